// libclang is loaded when it is needed, so these declare the few parts of its stable C interface
// that we use.

#include <array>
#include <cstdlib>
#include <set>

#include "refactor/checker.hpp"
#include "util/library.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

struct ClangString {
  const void* data;
  unsigned flags;
};
struct ClangCursor {
  int kind;
  int extra;
  std::array<const void*, 3> data;
};
struct ClangType {
  int kind;
  std::array<void*, 2> data;
};
struct ClangLocation {
  std::array<const void*, 2> data;
  unsigned offset;
};

constexpr int clang_warning = 2;
constexpr int clang_function = 8;
constexpr int clang_variable = 9;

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

template <typename... Arguments>
std::string clang_text(const char* function, Arguments... arguments) {
  const auto text = libclang().call<ClangString>(function, arguments...);
  const auto* bytes = libclang().call<const char*>("clang_getCString", text);
  std::string copy = bytes == nullptr ? "" : bytes;
  libclang().call<void>("clang_disposeString", text);
  return copy;
}

struct CUnit {
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  /// The type of each function and variable at file level, by its name.
  std::map<std::string, std::string> signatures;
};

int note_signature(ClangCursor cursor, ClangCursor /*parent*/, void* unit) {
  const SharedLibrary& clang = libclang();
  if ((cursor.kind == clang_function || cursor.kind == clang_variable) &&
      clang.call<int>("clang_Location_isFromMainFile",
                      clang.call<ClangLocation>("clang_getCursorLocation", cursor)) != 0) {
    static_cast<CUnit*>(unit)->signatures[clang_text("clang_getCursorSpelling", cursor)] =
        clang_text("clang_getTypeSpelling",
                   clang.call<ClangType>("clang_getCanonicalType",
                                         clang.call<ClangType>("clang_getCursorType", cursor)));
  }
  return 1;  // on to the next sibling
}

void note_diagnostics(void* parsed, const fs::path& folder, CUnit& unit) {
  const SharedLibrary& clang = libclang();
  for (unsigned i = 0; i < clang.call<unsigned>("clang_getNumDiagnostics", parsed); ++i) {
    auto* one = clang.call<void*>("clang_getDiagnostic", parsed, i);
    void* file = nullptr;
    unsigned line = 0;
    clang.call<void>("clang_getExpansionLocation",
                     clang.call<ClangLocation>("clang_getDiagnosticLocation", one), &file, &line,
                     nullptr, nullptr);
    const Diagnostic diagnostic{
        replace_all(clang_text("clang_getFileName", file), folder.native() + "/", ""),
        static_cast<int>(line), clang_text("clang_getDiagnosticOption", one, nullptr),
        clang_text("clang_getDiagnosticSpelling", one)};
    const int severity = clang.call<int>("clang_getDiagnosticSeverity", one);
    if (severity >= clang_warning) {
      (severity > clang_warning ? unit.errors : unit.warnings).push_back(diagnostic);
    }
    clang.call<void>("clang_disposeDiagnostic", one);
  }
}

CUnit parse_c(const Program& program) {
  const SharedLibrary& clang = libclang();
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
  auto* index = clang.call<void*>("clang_createIndex", 0, 0);
  for (const auto& [path, text] : program.files) {
    if (!path.ends_with(".c") && program.files.size() > 1) {
      continue;
    }
    auto* parsed =
        clang.call<void*>("clang_parseTranslationUnit", index, (folder / path).c_str(),
                          arguments.data(), static_cast<int>(arguments.size()), nullptr, 0U, 0U);
    if (parsed == nullptr) {
      unit.errors.push_back({path, 0, "", "libclang cannot parse it"});
      continue;
    }
    note_diagnostics(parsed, folder, unit);
    clang.call<unsigned>("clang_visitChildren",
                         clang.call<ClangCursor>("clang_getTranslationUnitCursor", parsed),
                         &note_signature, &unit);
    clang.call<void>("clang_disposeTranslationUnit", parsed);
  }
  clang.call<void>("clang_disposeIndex", index);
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
