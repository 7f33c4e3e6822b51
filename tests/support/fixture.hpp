#pragma once

#include <functional>

#include <gmock/gmock.h>

#include "util/process.hpp"

namespace mutascape::test {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::Pair;

struct Reply {
  int status = 0;
  std::string out;
  std::string err;
};

/// The outcome of deleting each statement, by the statement's first line.
using Outcomes = std::multimap<std::string, std::string>;

MATCHER_P2(Gives, statement, outcome, "") {
  const auto [first, last] = arg.equal_range(statement);
  return first != last && std::all_of(first, last, [&](auto& it) { return it.second == outcome; });
}

/// A jar from Maven Central, as `group:artifact:version`.
std::string jar(const std::string& coordinates);
Strings junit4(const std::string& version = "4.13.2");
/// Without a launcher.
Strings junit5(const std::string& minor = "12.2");

/// Runs a script of `tests/node`, with the packages that it needs from npm.
Exit run_node(const std::string& script, const Strings& arguments);

/// The titles and tips of the plots that Chromium draws for a report, in any of its designs.
std::string plots_in(const fs::path& report);

/// The text of all the fenced blocks of one language in a page of `docs`.
std::string blocks_in_manual(const std::string& page, const std::string& language);

/// Waits up to a minute.
bool eventually(const std::function<bool()>& condition);

/// A small project in a folder of its own, with its own cache and database, and the real binary.
class Fixture {
 public:
  explicit Fixture(const std::string& folder_name = "subject");

  [[nodiscard]] const fs::path& home() const { return home_; }
  [[nodiscard]] const fs::path& project() const { return project_; }

  void write(const fs::path& file, const std::string& text) const;

  /// Add a class to src/main/java or src/test/java. The usual imports come first, on the same line.
  void main_class(const std::string& name, const std::string& text) const;
  void junit4_class(const std::string& name, const std::string& text) const;
  void junit5_class(const std::string& name, const std::string& text) const;

  /// A pom with current plugins. `more` goes inside <project>, and `surefire` into its
  /// configuration.
  void pom(const std::string& name, const Strings& dependencies, const std::string& surefire = "",
           const std::string& more = "") const;

  /// The class path of a project that has no build file.
  Strings libraries = junit4();
  /// Given to every command that takes a project.
  Strings options;
  std::map<std::string, std::string> environment;
  /// Shell commands to run before the binary.
  std::string prelude;

  /// Runs the binary in the fixture's home, where the default database is.
  [[nodiscard]] Reply run(const Strings& arguments) const;
  /// The same, for a command that takes the project.
  [[nodiscard]] Reply on_project(const std::string& command, const Strings& arguments = {}) const;
  /// Expects it to succeed.
  Reply must(const std::string& command,
             const Strings& arguments = {}) const;  // NOLINT(modernize-use-nodiscard)

  /// Runs a page's shell commands in the fixture's home, beside a copy of the example project.
  [[nodiscard]] Exit run_manual(const std::string& page) const;

  /// Starts a project command. Its process id goes to `pid()`.
  [[nodiscard]] std::unique_ptr<Process> start(const std::string& command,
                                               const Strings& arguments) const;
  [[nodiscard]] pid_t pid() const;

  /// The processes that have our folder in their environment: the binary and all that it started.
  [[nodiscard]] std::vector<pid_t> processes() const;

  /// Each row's columns, joined by `|`.
  [[nodiscard]] Strings rows(const std::string& sql,
                             const std::string& database = "mutascape.db") const;
  [[nodiscard]] std::string value(const std::string& sql) const { return rows(sql).at(0); }

  /// What makes two runs' rows the same.
  [[nodiscard]] Strings verdicts(const std::string& database,
                                 const std::string& condition = "1") const;

  /// Deletes each statement of the methods that match, on one fast worker and then on the reference
  /// engine. Expects the same rows from both, and an untouched project.
  Outcomes deletes(const std::string& methods,
                   const Strings& arguments = {}) const;  // NOLINT(modernize-use-nodiscard)

  /// Deletes each line of the project's methods, and expects of a line that ends in `// OUTCOME`
  /// that outcome. Gives the command's messages.
  std::string expect_marks(const Strings& arguments = {}) const;  // NOLINT(modernize-use-nodiscard)

  /// Expects the build tool to agree with so many of the stored variants.
  void expect_build_agrees(int count) const;

  /// Expects the same rows of a command from both engines. The fast one's are in mutascape.db.
  void expect_engines_agree(const std::string& command, Strings arguments) const;

 private:
  [[nodiscard]] Strings project_arguments(const std::string& command,
                                          const Strings& arguments) const;
  [[nodiscard]] Command command_for(const Strings& arguments) const;

  fs::path home_;
  fs::path project_;
};

}  // namespace mutascape::test
