#pragma once

#include "project/build.hpp"
#include "util/error.hpp"
#include "util/process.hpp"

namespace mutascape {

/// For a build tool's own JVM, which ends before its optimising compiler has paid for itself. The
/// simpler one makes larger frames, and javac may need very many.
constexpr std::string_view flags_of_a_tool = "-XX:TieredStopAtLevel=1 -Xss16m";

struct BuildTool {
  std::string_view name;
  /// The script that a project may bring, and the program on PATH.
  std::string_view wrapper;
  std::string_view program;
  /// What its output holds once it has started, which a wrapper with no network never does.
  std::string_view sign_of_life;
  /// What the user can run to check the project.
  std::string_view check;
};

/// By the build file in a folder. Maven's comes first.
BuildKind build_kind_of(const fs::path& folder);
BuildKind build_kind_of(const ProjectOptions& options);

/// "Maven", "Gradle" or "JUnit's console"
std::string_view name_of(BuildKind kind);

/// The top folder of the build of which the project is a module. Else the project's own.
fs::path top_folder_of(const ProjectOptions& options);

/// The ways to start the tool in the top folder: its wrapper, and then the installed program.
std::vector<Strings> programs_of(const BuildTool& tool, const BuildRequest& request);

struct ToolExit : Exit {
  Strings program;
  /// Set if the project's wrapper could not start the tool: what it was to fetch.
  std::string wanted_by_wrapper;
};

/// Runs the first of its programs that starts. `command` has no program yet, and
/// writes to `folder`.
ToolExit run_build_tool(const BuildTool& tool, const BuildRequest& request, Command command,
                        const fs::path& folder);

/// A failed build that another JDK might mend.
class WrongJava : public UserError {
 public:
  enum class Wants { older, newer };

  WrongJava(Wants wants, const std::string& message)
      : UserError(exit_declined, message), wants_(wants) {}
  [[nodiscard]] Wants wants() const { return wants_; }

 private:
  Wants wants_;
};

/// What a failed build's output says of the JDK, if anything.
std::optional<WrongJava::Wants> java_wanted_by(const std::string& output);

/// Declines the project, perhaps as WrongJava, and gives the cure that the output calls for.
/// `account` says what failed.
[[noreturn]] void decline_build(const BuildRequest& request, const std::string& account,
                                const std::string& output, std::string usual_cure);

/// The same for a build tool, quoting the `relevant` lines of its output.
[[noreturn]] void explain_failure(const BuildTool& tool, const BuildRequest& request,
                                  const ToolExit& exit, const std::string& relevant);

/// Declines a build that has failed, unless it has built some module that the project needs and no
/// other JDK might build the rest.
void require_some_module(const BuildTool& tool, const BuildRequest& request, const ToolExit& exit,
                         const std::string& relevant, Build& build);

/// Drops the options that are for the module path, for javac's own JVM, or for a style checker.
Strings portable_javac_options(const Strings& given);

}  // namespace mutascape
