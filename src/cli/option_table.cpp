#include <algorithm>

#include "cli/options.hpp"
#include "edit/operator.hpp"

namespace mutascape {

const std::vector<Option>& all_options() {
  static const std::string operators = join(names_of(all_operators()), " ") + " all";
  static const std::string operators_help = "Some of " + join(names_of(all_operators()), ", ") +
                                            ", or all [sample: all; enumerate: delete]";
  static const std::vector<Option> options{
      {"level", "LEVEL", "line, statement or both [both]", false, "line statement both"},
      {"edits", "N|A-B", "Edits in a patch; a range gives each patch's prefixes too [1]"},
      {"patches", "N", "Patches for each level and size [1000]"},
      {"per-method", "N", "Patches for each method, level and size, in place of --patches"},
      {"seed", "N", "The same seed gives the same patches [123]"},
      {"operators", "LIST", operators_help, false, operators},
      {"patches-from", "SOURCE", "A folder, a file, - for stdin, run:ID or FILE:ID"},
      {"must-fix", "GLOB", "Tests that fail on the unedited program and have to pass", true},
      {"list", "", "Print the patches and run nothing"},
      {"shard", "K/N", "Do only part K of N, from 1"},
      {"scratch", "DIR",
       "Work in this local folder, and save --db every half minute [submit: TMPDIR]"},
      {"shards", "N", "Into how many jobs a run is split [as before, else 8]"},
      {"at-once", "N", "How many of a run's jobs may run at once [all]"},
      {"partition", "NAME", "Passed to sbatch"},
      {"account", "NAME", "Passed to sbatch"},
      {"time", "LIMIT", "Passed to sbatch: each job's time, such as 30 or 2:00:00"},
      {"mem", "SIZE", "Passed to sbatch: each job's memory; a worker needs about 2G"},
      {"cpus-per-task", "N", "Passed to sbatch: each job's cores"},
      {"sbatch", "OPTION", "Any other option for sbatch, as in --sbatch=--qos=long", true},
      {"dry-run", "", "Build, profile and print the job script, but submit nothing"},
      {"engine", "NAME", "fast or reference [fast]", false, "fast reference"},
      {"all-tests", "", "Go on after a failing test, and store every test's result"},
      {"compile-only", "", "Stop at the compile verdict; needs no tests"},
      {"timeout", "SECONDS",
       "A flat wall-clock limit for each test [ten times the unedited test's CPU time]"},
      {"methods", "WHICH", "covered, hot, all or a CSV file [covered; with --compile-only, all]",
       false, "covered hot all"},
      {"pin", "METHOD", "A signature and then its tests, in place of --methods", true},
      {"include", "GLOB", "Only methods whose signature matches; * and ? are special", true},
      {"exclude", "GLOB", "No methods whose signature matches", true},
      {"include-tests", "GLOB", "Only tests whose pkg.Class#name matches", true},
      {"exclude-tests", "GLOB", "No tests whose pkg.Class#name matches; they are never run", true},
      {"source", "DIR", "Main sources, to build with javac in place of a build tool", true},
      {"tests", "DIR", "Test sources, with --source", true},
      {"classpath", "CP", "Jars and folders, with --source; JUnit belongs here", true},
      {"java-home", "DIR", "The JDK to build and test with [JAVA_HOME, else javac's on PATH]"},
      {"release", "N", "The Java release to compile for [the build's]"},
      {"encoding", "NAME", "The sources' encoding [the build's, else UTF-8]"},
      {"jvm-arg", "ARG", "A further argument for the test JVMs", true},
      {"heap", "SIZE", "The test JVMs' heap, such as 2g [the build's, else 768m]"},
      {"no-confine", "", "Run tests and variants with all your rights"},
      {"subject", "NAME", "The project's name in the results [the build's, else the folder's]"},
      {"config", "FILE", "Options as 'name = value' lines [mutascape.conf in the project]"},
      {"count", "N", "How many variants [100]"},
      {"whole-suite", "", "Run every test, which checks the choice of tests too"},
      {"build", "", "Have the build tool judge each variant, in a clean copy"},
      {"project", "DIR", "Where the project is now [where the run found it; import: no sources]"},
      {"diff", "", "Print only a patch for 'patch -p1' in the project's root"},
      {"patch", "TEXT", "A patch in our syntax, or a line patch in Gin's, in place of ID"},
      {"html", "FILE", "Write one HTML file, with plots and heat maps"},
      {"where", "SQL", "A condition on the view variants; for gin-profiler, on methods"},
      {"output", "PATH", "The file to write, or a folder for diffs or a refactored tree [stdout]"},
      {"views", "", "List the views and their columns"},
      {"run", "ID", "Only this run [all]", true},
      {"by-shard", "", "List each shard"},
      {"format", "NAME",
       "table, csv or json [table]. status: also config. report: text, json or html. export: csv, "
       "jsonl, json, diffs, gin-sampler or gin-profiler",
       false, "table csv json config text html jsonl diffs gin-sampler gin-profiler"},
      {"calls", "N", "Generated calls, for each eight changed methods [20000]"},
      {"junit", "PATH", "Write a witness as a JUnit test, to this .java file or source folder"},
      {"refactoring", "TEXT", "Ask whether this refactoring can be applied, and check the result"},
      {"base-url", "URL", "An OpenAI-compatible server, such as http://127.0.0.1:8080/v1"},
      {"model", "NAME", "A model of that server, or NAME@URL; several vote", true},
      {"strong-model", "NAME", "The model that decides where the others disagree or fail"},
      {"attempts", "N", "Requests for each question, each with its own seed [1]"},
      {"temperature", "X", "How freely a model answers, from 0 to 2 [0.6]"},
      {"top-p", "X", "The share of likely tokens that it draws from [0.95]"},
      {"max-tokens", "N", "For an answer, reasoning included [4096, or half of --context]"},
      {"context", "N", "The model's context in tokens; a prompt that cannot fit is not sent"},
      {"extra-body", "JSON", "Further fields for each request"},
      {"request-timeout", "SECONDS", "For each request [1200]"},
      {"retries", "N", "After 429, 5xx or a broken connection [4]"},
      {"requests", "N", "How many may be under way at once [1]"},
      {"write", "", "Change the original's files"},
      {"trust-conventions", "",
       "Take unknown getters to only read, and a missing @Override at its word"},
      {"prompt", "LEVEL",
       "narrow, p1, p2, p2-all, subcategory or p3; evaluate takes a list [narrow]", false,
       "narrow p1 p2 p2-all subcategory p3"},
      {"type", "NAME", "Only this type of refactoring, such as extract-method [all nine]", true},
      {"entity", "NAME", "Only this class or member; for p3, what to refactor"},
      {"task", "LIST", "What to score, of judge, mirror and suggest [judge]", false,
       "judge mirror suggest"},
      {"replies", "DIR", "Recorded suggestions to score, as DIR/ITEM/MODEL.LEVEL.txt"},
      {"ratings", "FILE", "People's ratings of suggestions, as CSV"},
      {"temperatures", "LIST", "Also ask at each of these; sweep is 0 to 1 by 0.1", false, "sweep"},
      {"variants", "N", "Also ask about so many metamorphic variants of each pair [0]"},
      {"jobs", "N", "Workers; also -j [the cores that this process may use]"},
      {"db", "FILE", "The results [mutascape.db]"},
      {"help", "", "Show this help; also -h"},
  };
  return options;
}

const Option& option_named(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  if (found == all_options().end()) {
    throw std::logic_error("there is no option " + std::string(name));
  }
  return *found;
}

}  // namespace mutascape
