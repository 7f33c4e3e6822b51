#include <clang-c/Index.h>

#include <cstdlib>
#include <set>

#include "refactor/checker.hpp"
#include "util/library.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// Warnings of breaches of the standard, which current compilers reject.
const Strings breaches{"-Wimplicit-function-declaration",
                       "-Wint-conversion",
                       "-Wimplicit-int",
                       "-Wincompatible-pointer-types",
                       "-Wreturn-mismatch",
                       "-Wincompatible-function-pointer-types"};

const SharedLibrary& libclang() {
  static const SharedLibrary library([] {
    if (const char* named = std::getenv("MUTASCAPE_LIBCLANG")) {
      return Strings{named};
    }
    Strings names{"libclang.so"};
    for (int version = 30; version >= 7; --version) {
      append(names,
             {fmt::format("libclang-{}.so.1", version), fmt::format("libclang-{0}.so.{0}", version),
              fmt::format("libclang.so.{}", version), fmt::format("libclang.so.{}.1", version)});
    }
    return names;
  }());
  return library;
}

#define CLANG(name) MUTASCAPE_FUNCTION(libclang(), name)

std::string taken(CXString text) {
  const char* bytes = CLANG(clang_getCString)(text);
  std::string copy = bytes == nullptr ? "" : bytes;
  CLANG(clang_disposeString)(text);
  return copy;
}

struct CUnit {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  /// The type of each function and variable at file level, by its name.
  std::map<std::string, std::string> signatures;
};

CXChildVisitResult note_signature(CXCursor cursor, CXCursor /*parent*/, CXClientData unit) {
  if ((cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) &&
      CLANG(clang_Location_isFromMainFile)(CLANG(clang_getCursorLocation)(cursor)) != 0) {
    const CXType type = CLANG(clang_getCanonicalType)(CLANG(clang_getCursorType)(cursor));
    static_cast<CUnit*>(unit)->signatures[taken(CLANG(clang_getCursorSpelling)(cursor))] =
        taken(CLANG(clang_getTypeSpelling)(type));
  }
  return CXChildVisit_Continue;
}

void note_diagnostics(CXTranslationUnit parsed, const fs::path& folder, CUnit& unit) {
  for (unsigned i = 0; i < CLANG(clang_getNumDiagnostics)(parsed); ++i) {
    CXDiagnostic one = CLANG(clang_getDiagnostic)(parsed, i);
    CXFile file = nullptr;
    unsigned line = 0;
    const CXSourceLocation place = CLANG(clang_getDiagnosticLocation)(one);
    CLANG(clang_getExpansionLocation)(place, &file, &line, nullptr, nullptr);
    const Diagnostic diagnostic{
        replace_all(taken(CLANG(clang_getFileName)(file)), folder.native() + "/", ""),
        static_cast<int>(line), taken(CLANG(clang_getDiagnosticOption)(one, nullptr)),
        taken(CLANG(clang_getDiagnosticSpelling)(one))};
    const CXDiagnosticSeverity severity = CLANG(clang_getDiagnosticSeverity)(one);
    if (severity >= CXDiagnostic_Error) {
      unit.errors.push_back(diagnostic);
    } else if (severity == CXDiagnostic_Warning) {
      unit.warnings.push_back(diagnostic);
    }
    CLANG(clang_disposeDiagnostic)(one);
  }
}

CUnit parse_c(const Program& program) {
  const fs::path folder = Scratch::new_folder();
  write_sources(program.files, folder);
  const Strings options{"-xc",
                        "-Wall",
                        "-Wconversion",
                        "-I" + folder.native(),
                        "-I" + (folder / "include").native(),
                        "-I" + (program.root / ".").native()};
  std::vector<const char*> arguments;
  for (const std::string& option : options) {
    arguments.push_back(option.c_str());
  }
  CUnit unit;
  CXIndex index = CLANG(clang_createIndex)(0, 0);
  for (const auto& [path, text] : program.files) {
    if (!path.ends_with(".c") && program.files.size() > 1) {
      continue;
    }
    CXTranslationUnit parsed =
        CLANG(clang_parseTranslationUnit)(index, (folder / path).c_str(), arguments.data(),
                                          static_cast<int>(arguments.size()), nullptr, 0U, 0U);
    if (parsed == nullptr) {
      unit.errors.push_back({path, 0, "", "libclang cannot parse it"});
      continue;
    }
    note_diagnostics(parsed, folder, unit);
    CLANG(clang_visitChildren)
    (CLANG(clang_getTranslationUnitCursor)(parsed), &note_signature, &unit);
    CLANG(clang_disposeTranslationUnit)(parsed);
  }
  CLANG(clang_disposeIndex)(index);
  return unit;
}

}  // namespace

Finding check_c(const Program& before, const Program& after) {
  if (!libclang()) {
    return {.reason =
                "C needs libclang, which is not installed. Install it (on Debian, libclang1), or "
                "name its file in MUTASCAPE_LIBCLANG"};
  }
  const CUnit old = parse_c(before);
  if (!old.errors.empty()) {
    return {.reason = "the program before does not compile", .diagnostics = old.errors};
  }
  const CUnit now = parse_c(after);
  Finding finding{.diagnostics = now.errors};
  std::multiset<std::string> known;
  for (const Diagnostic& warning : old.warnings) {
    known.insert(warning.key);
  }
  std::vector<Diagnostic> new_warnings;
  for (const Diagnostic& warning : now.warnings) {
    if (!known.contains(warning.key)) {
      (contains(breaches, warning.key) ? finding.diagnostics : new_warnings).push_back(warning);
    }
  }
  int retyped = 0;
  for (const auto& [name, type] : old.signatures) {
    const auto kept = now.signatures.find(name);
    if (kept == now.signatures.end()) {
      finding.notes.push_back(fmt::format("Removed: {}, {}", name, type));
    } else if (kept->second != type) {
      ++retyped;
      finding.notes.push_back(fmt::format("Changed: {}, from {} to {}", name, type, kept->second));
    }
  }
  for (const auto& [name, type] : now.signatures) {
    if (!old.signatures.contains(name)) {
      finding.notes.push_back(fmt::format("Added: {}, {}", name, type));
    }
  }
  if (!finding.diagnostics.empty()) {
    finding.verdict = CheckVerdict::compile_error;
    return finding;
  }
  finding.reason = fmt::format("C is not run. Both programs compile, with {} and {}",
                               counted(retyped, "changed signature"),
                               counted(new_warnings.size(), "new warning"));
  finding.diagnostics = new_warnings;
  return finding;
}

}  // namespace mutascape
