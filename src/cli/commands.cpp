#include "cli/commands.hpp"

#include <algorithm>

#include "cli/table.hpp"
#include "util/scratch.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

struct CommandSpec {
  std::string name;
  /// A word for each; in brackets if it may be left out, with dots if it may be repeated.
  std::string operand;
  std::string summary;
  std::string example;
  /// Separated by spaces.
  std::string options;
  ExitCode (*run)(Arguments&);
  bool starts_workers = true;
};

const std::vector<CommandSpec>& commands() {
  static const std::string project =
      " timeout methods include exclude include-tests exclude-tests source tests classpath "
      "java-home "
      "release encoding jvm-arg heap no-confine subject config format jobs";
  static const std::string judging = " list shard engine all-tests compile-only" + project;
  static const std::vector<CommandSpec> all{
      {"profile", "[PROJECT]",
       "Build, run the unedited tests, record their coverage, rank the hot methods",
       "mutascape profile ~/commons-cli", project, run_profile},
      {"methods", "[PROJECT]",
       "List the chosen methods with their tests, targets and edit-space sizes",
       "mutascape methods --include '*Parser*' --format csv", "compile-only" + project,
       run_methods},
      {"sample", "[PROJECT]", "Judge random patches; the same command again resumes",
       "mutascape sample ~/commons-cli --edits 1-5 --patches 10000",
       "level edits patches per-method seed operators" + judging, run_sample},
      {"enumerate", "[PROJECT]", "Judge every single edit; the same command again resumes",
       "mutascape enumerate --level statement --operators delete,swap", "level operators" + judging,
       run_enumerate},
      {"show", "ID", "Print a variant's outcome and diff", "mutascape show 42 --diff | patch -p1",
       "diff", run_show, false},
      {"replay", "ID", "Run one variant again on the reference engine, with all its output",
       "mutascape replay 42", "project java-home", run_replay},
      {"audit", "", "Run stored variants again on the reference engine, and compare",
       "mutascape audit --count 300", "count whole-suite run project java-home jobs", run_audit},
      {"status", "", "List the runs in a database and their progress",
       "mutascape status --db study.db", "run format", run_status, false},
      {"query", "[SQL]", "Run read-only SQL on the results",
       "mutascape query 'SELECT outcome, count(*) FROM variants GROUP BY 1'", "views run format",
       run_query, false},
      {"compare", "A B", "Check two databases or runs against each other, patch by patch",
       "mutascape compare original.db repeat.db:2", "format", run_compare, false},
  };
  return all;
}

Strings options_of(const CommandSpec& command) { return split(command.options + " db help", " "); }

std::string overview() {
  std::string text =
      "mutascape edits Java methods, and finds out how often they still compile and pass their "
      "tests.\n\n"
      "Usage: mutascape COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandSpec& command : commands()) {
    text += fmt::format("  {:<21}{}\n", command.name + " " + command.operand, command.summary);
  }
  return text +
         "\nExample:\n  mutascape sample path/to/project\n\n"
         "'mutascape COMMAND --help' lists a command's options; --version prints the version.\n";
}

std::string help_of(const CommandSpec& command) {
  std::string text = fmt::format(
      "Usage: mutascape {} [OPTIONS]\n\n{}.\n\nOptions, with their defaults in brackets:\n",
      trim(command.name + " " + command.operand), command.summary);
  for (const std::string& name : options_of(command)) {
    const Option& option = option_named(name);
    text += fmt::format("  --{:<20}{}{}\n", fmt::format("{} {}", name, option.value), option.help,
                        option.repeatable ? " (repeatable)" : "");
  }
  return text + fmt::format("\nExample:\n  {}\n", command.example);
}

const CommandSpec& command_named(const std::string& name) {
  Strings names;
  for (const CommandSpec& command : commands()) {
    if (command.name == name) {
      return command;
    }
    names.push_back(command.name);
  }
  throw usage_error("'{}' is no command.{} 'mutascape --help' lists them.", name,
                    suggestion(name, names));
}

}  // namespace

ExitCode run_command_line(const Strings& words) {
  if (words.empty()) {
    throw usage_error("a command is needed.\n\n{}", overview());
  }
  if (words[0] == "--version") {
    print(fmt::format("mutascape {}\n", version()));
    return exit_done;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print(words.size() > 1 ? help_of(command_named(words[1])) : overview());
    return exit_done;
  }
  const CommandSpec& command = command_named(words[0]);
  Arguments arguments({words.begin() + 1, words.end()}, options_of(command), command.name);
  if (arguments.has("help")) {
    print(help_of(command));
    return exit_done;
  }
  const std::size_t most = split(command.operand, " ").size();
  if (arguments.operands().size() > most && command.operand.find("...") == std::string::npos) {
    throw usage_error(
        "{} does not expect '{}'. Put quotes around a glob or SQL; see 'mutascape {} --help'.",
        command.name, arguments.operands()[most], command.name);
  }
  if (arguments.operands().size() < most && !command.operand.starts_with('[')) {
    throw usage_error("{} needs its {}, as in: {}", command.name, command.operand, command.example);
  }
  std::optional<Scratch> scratch;
  if (command.starts_workers) {
    scratch.emplace();
  }
  return command.run(arguments);
}

}  // namespace mutascape
