#pragma once

#include <optional>

#include "jvm/tool_jvm.hpp"
#include "project/project.hpp"
#include "syntax/typing.hpp"
#include "worker/test.hpp"

namespace mutascape {

/// Pairs of lines, or of probes, between which control passes.
using Steps = std::vector<std::pair<int, int>>;

/// What javac made of one variant.
struct Compiled {
  /// javac's key for the first error. Empty if it compiled.
  std::string error;
  /// Equal for variants of one method with the same bytecode, if they were compiled the same way.
  std::string hash;
  bool same_bytecode = false;
  /// It differs in no more than the annotations on its methods, and new fields that it never uses.
  bool same_code = false;
  /// Where it first departs from the unedited code. Line 0 is the method's entry.
  Steps changed_lines;
  /// It is more than another body for its method, so tests that never enter that may notice it.
  bool goes_beyond_body = false;
};

struct CompiledFile : Compiled {
  ClassFiles classes;
  /// Other files would compile against it as they did.
  bool same_api = true;
  /// Set if the API differs by nothing that counts in this build but the members of these names.
  /// A method's ends in `(`.
  std::optional<Strings> changed_members;
  /// javac's messages, if asked for.
  std::string output;
};

/// Paths and texts.
using PathsAndTexts = std::vector<std::pair<std::string, std::string>>;

/// What javac made of several files.
struct CompiledFiles {
  std::string error;
  /// By names such as `pkg/Name`.
  std::map<std::string, std::string> classes;
  /// Of their bytecode, and of all in them that can matter when other files are compiled.
  std::string hash;
  std::string api;
};

struct CompiledSibling : Compiled {
  /// Selects it in its bundle.
  int id = 0;
  /// Where it departs from its control, by that one's probes.
  Steps changed_probes;
  /// The same by lines that a run must have begun in order to depart, with 0 where there is none.
  Steps sure_lines;
  /// In its method's place, it may give the class other synthetic members or another initialiser.
  bool may_reshape = false;
};

/// How javac, given one unedited file, compares with the build.
enum class Fidelity : std::uint8_t {
  same,
  /// The build has other class files: it weaves or enhances them, or uses another compiler.
  other_classes,
  /// javac rejects the file.
  rejected,
};

/// What javac's parser made of a member.
struct Parsed {
  /// javac's key for the first error. Empty if there is none.
  std::string error;
  /// The parser stopped before it saw anything that follows the member.
  bool inside = false;
  /// Variables, and types before a dot, that its body uses and does not declare.
  Strings free_names;
};

/// Texts for one method: members to parse, or bodies to compile.
struct Family {
  const Method* method = nullptr;
  Strings texts;
};

struct CompiledBatch {
  /// By family and body. Null where the batch says nothing of a body.
  std::vector<std::vector<std::optional<CompiledSibling>>> siblings;
  ClassFiles bundle;
};

/// Opens javac's packages, to annotation processors and to KeptFiles.java.
Strings javac_jvm_arguments(const Project& project);

/// One lane's javac.
class Compiler {
 public:
  /// A quick one keeps the class path's listings, and stops a file at its first error.
  enum class Manner { plain, quick };

  Compiler(ToolJvm& jvm, int channel, const Project& project, Manner manner)
      : jvm_(jvm), channel_(channel), project_(project), manner_(manner) {}

  Fidelity fidelity_of(const SourceFile& file);

  Typing typing_of(const SourceFile& file);

  /// Compiles a whole file against the unedited classes. Its fidelity must not be `rejected`.
  CompiledFile compile(const SourceFile& file, const std::string& text, bool verbose = false);

  /// Compiles files of one module together, up to the first error. With `path_changes`, what a
  /// folder on the class path holds may differ from one call to the next.
  CompiledFiles compile_files(const Module& module, const Strings& class_path,
                              const PathsAndTexts& sources, bool path_changes = false);

  /// Parses each text as a member of the classes around its method, in the order given.
  std::vector<Parsed> parse(const SourceFile& file, const std::vector<Family>& families);

  /// Compiles bodies as siblings of their methods, which must be in the file's order and able to
  /// have siblings. Null if the batch as a whole fails.
  std::optional<CompiledBatch> compile_batch(const SourceFile& file,
                                             const std::vector<Family>& families, bool runnable);

  /// Like compile_batch, but finds only the errors that javac reports first.
  std::optional<CompiledBatch> screen_batch(const SourceFile& file,
                                            const std::vector<Family>& families);

  static bool can_have_siblings(const Method& method);

 private:
  std::optional<CompiledBatch> ask_batch(const SourceFile& file,
                                         const std::vector<Family>& families, Json request);
  Json ask(const SourceFile& file, Json request);

  ToolJvm& jvm_;
  int channel_;
  const Project& project_;
  Manner manner_;
};

}  // namespace mutascape
