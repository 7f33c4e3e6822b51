#include "cli/commands.hpp"

#include <algorithm>

#include "cli/manual.hpp"
#include "cli/refactor.hpp"
#include "cli/table.hpp"
#include "cluster/awaited.hpp"
#include "util/interrupt.hpp"
#include "util/scratch.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

ExitCode run_generate(Arguments& arguments) {
  const std::map<std::string, std::string (*)()> makers{{"man", man_page},
                                                        {"bash", bash_completions},
                                                        {"zsh", zsh_completions},
                                                        {"fish", fish_completions}};
  const auto maker = makers.find(lower(arguments.operands()[0]));
  if (maker == makers.end()) {
    throw usage_error("generate takes man, bash, zsh or fish, not '{}'.", arguments.operands()[0]);
  }
  print(maker->second());
  return exit_done;
}

}  // namespace

const std::vector<CommandSpec>& commands() {
  static const std::string project =
      " timeout methods pin include exclude include-tests exclude-tests source tests classpath "
      "java-home "
      "release encoding jvm-arg heap no-confine subject config format jobs";
  static const std::string judging = " engine all-tests compile-only must-fix scratch" + project;
  static const std::string drawing =
      "level edits walk patches per-method seed operators operator-file";
  static const std::string searching =
      "budget steps seed operators operator-file diff scratch" + project;
  static const std::vector<CommandSpec> all{
      {"profile", "[PROJECT]",
       "Build, run the unedited tests, record their coverage, rank the hot methods",
       "mutascape profile ~/commons-cli", project, run_profile},
      {"methods", "[PROJECT]",
       "List the chosen methods with their tests, targets and edit-space sizes",
       "mutascape methods --include '*Parser*' --format csv", "compile-only" + project,
       run_methods},
      {"operators", "[PROJECT]",
       "List the operators and, for a project, how many edits each has there",
       "mutascape operators ~/commons-cli --operator-file mine.ini",
       "operators operator-file definitions" + project, run_operators},
      {"sample", "[PROJECT]", "Judge random patches; the same command again resumes",
       "mutascape sample ~/commons-cli --edits 1-5 --patches 10000",
       drawing + " list shard" + judging, run_sample, false},
      {"enumerate", "[PROJECT]", "Judge every single edit; the same command again resumes",
       "mutascape enumerate --level statement --operators delete,swap",
       "level operators operator-file list shard" + judging, run_enumerate, false},
      {"run", "[PROJECT]",
       "Judge patches that were made elsewhere: diffs, patch text or JSON lines",
       "mutascape run --patches-from candidates --must-fix '*ParserTest#testBug'",
       "patches-from shard" + judging, run_run, false},
      {"gaps", "[PROJECT]", "List what could be deleted or changed with every test still passing",
       "mutascape gaps --since main",
       "since logging operators operator-file output engine all-tests scratch" + project, run_gaps,
       false},
      {"repair", "[PROJECT]", "Search for patches that make the failing tests pass",
       "mutascape repair --diff | patch -p1", "must-fix " + searching, run_repair, false},
      {"improve", "[PROJECT]", "Search for a patch that passes and takes less time, memory or code",
       "mutascape improve --include-tests '*Benchmark*' --budget 300", "goal search " + searching,
       run_improve, false},
      {"reduce", "ID", "Find the fewest of a variant's edits that keep its outcome and its gain",
       "mutascape reduce 42 --diff", "diff project java-home format jobs", run_reduce},
      {"study", "FILE", "Run each subject of a study file under each of its settings",
       "mutascape study paper.conf --db paper.db", drawing + " shard" + judging, run_study, false},
      {"submit", "COMMAND [PATH]",
       "Run sample, enumerate, run or study on Slurm; the same command again resumes",
       "mutascape submit --shards 64 --time 30 --mem 4G sample ~/gson --patches 100000",
       "shards at-once partition account time mem cpus-per-task sbatch dry-run patches-from " +
           drawing + judging,
       run_submit, true, "sample enumerate run study"},
      {"merge", "[FILE...]", "Join shards, or the databases of several subjects, into --db",
       "mutascape merge shard-*.db --db study.db", "format", run_merge, false},
      {"show", "ID", "Print a variant's outcome and diff", "mutascape show 42 --diff | patch -p1",
       "diff", run_show, false},
      {"replay", "[ID]",
       "Run one variant, or any patch, on the reference engine, with all its output",
       "mutascape replay 42", "patch run project java-home", run_replay},
      {"audit", "",
       "Run stored variants again on the reference engine or the build tool, and compare",
       "mutascape audit --count 300", "count whole-suite build run project java-home jobs",
       run_audit},
      {"status", "", "List the runs in a database and their progress, or print one's config",
       "mutascape status --db study.db", "run by-shard format", run_status, false},
      {"query", "[SQL]", "Run read-only SQL on the results",
       "mutascape query 'SELECT outcome, count(*) FROM variants GROUP BY 1'", "views run format",
       run_query, false},
      {"report", "", "Analyse the results: rates, failures, costs, self-repair, plasticity",
       "mutascape report --html report.html", "html run format", run_report, false},
      {"export", "", "Write variants as CSV, JSON lines, diffs or Gin's CSV files",
       "mutascape export --format diffs --where 'passed AND size = 1' --output survivors",
       "where output run format", run_export, false},
      {"import", "FILE...", "Store the CSV files of Gin's samplers and Profiler as runs",
       "mutascape import gson.Profiler.csv gson.RandomSampler*.csv --project ~/gson",
       "project encoding subject format", run_import, false},
      {"compare", "A B", "Check two databases or runs against each other, patch by patch",
       "mutascape compare original.db repeat.db:2", "format", run_compare, false},
      refactor_command(),
      {"generate", "WHAT", "Print the man page, or completions for bash, zsh or fish",
       "mutascape generate zsh > ~/.zfunc/_mutascape", "", run_generate, false,
       "man bash zsh fish"},
  };
  return all;
}

Strings options_of(const CommandSpec& command) { return split(command.options + " db help", " "); }

namespace {

std::string overview() {
  std::string text =
      "mutascape edits Java methods, and finds out how often they still compile and pass their "
      "tests.\n\n"
      "Usage: mutascape COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandSpec& command : commands()) {
    text += fmt::format("  {:<22} {}\n", command.name + " " + command.operand, command.summary);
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

ExitCode run_command(const CommandSpec& command, Arguments& arguments) {
  try {
    std::optional<Scratch> scratch;
    if (command.starts_workers) {
      scratch.emplace();
    }
    return command.run(arguments);
  } catch (const std::exception& failure) {
    if (caught_signal() == 0 && is_due_to_lost_cache(failure)) {
      throw cache_lost();
    }
    throw;
  }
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
  Strings rest(words.begin() + 1, words.end());
  if (words[0] == "refactor" && (rest.empty() || rest[0] == "--help" || rest[0] == "-h")) {
    return list_refactor_actions(rest);
  }
  const CommandSpec& command =
      words[0] == "refactor" ? take_refactor_action(rest) : command_named(words[0]);
  if (command.name == "submit") {  // whose command may be set apart
    std::erase(rest, "--");
  }
  Arguments arguments(rest, options_of(command), command.name);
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
  if (arguments.operands().size() + std::ranges::count(command.operand, '[') < most) {
    throw usage_error("{} needs its {}, as in: {}", command.name, command.operand, command.example);
  }
  if (words[0] == "refactor" && arguments.has("config")) {
    arguments.read_config(arguments.text("config"));
  }
  const ExitCode code = run_command(command, arguments);
  trim_cache(entries_that_jobs_await);
  return code;
}

}  // namespace mutascape
