// The commands that describe a project: profile and methods.

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "study/prepare.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

constexpr int hot_methods_shown = 20;

Value share_of(Fraction part, Format format) {
  if (part.total == 0) {
    return {};
  }
  const double share = static_cast<double>(part.covered) / part.total;
  return format == Format::table ? percentage(share) : share;
}

std::string describe_coverage(const std::vector<Target>& targets) {
  Fraction lines;
  Fraction branches;
  for (const Target& target : targets) {
    lines = {lines.covered + target.coverage.lines.covered,
             lines.total + target.coverage.lines.total};
    branches = {branches.covered + target.coverage.branches.covered,
                branches.total + target.coverage.branches.total};
  }
  return fmt::format("{}, with {} of {} lines and {} of {} branches covered",
                     counted(targets.size(), "method"), grouped(lines.covered),
                     grouped(lines.total), grouped(branches.covered), grouped(branches.total));
}

}  // namespace

ExitCode run_profile(Arguments& arguments) {
  const Settings settings = read_settings(arguments);
  const Format format = read_format(arguments);
  const Study study = prepare_study(settings, Ranking::always);
  const Experiment& experiment = study.experiment;
  const Database database(settings.database, Database::Access::create);
  RunWriter writer(database, header_of(study, settings, "profile", 0), experiment);
  writer.close(Limits(experiment.tests, experiment.rules.timeout));

  std::vector<Target> ranked = experiment.targets;
  std::ranges::stable_sort(ranked, std::greater(), &Target::hot_samples);
  if (format == Format::table) {
    print(fmt::format("{} (run {} of {})\n{}\n{}\n\nThe hottest methods:\n", study.subject,
                      writer.id(), settings.database.string(), summarise_tests(experiment.tests),
                      describe_coverage(ranked)));
    std::erase_if(ranked, [](const Target& target) { return target.hot_samples == 0; });
    ranked.resize(std::min<std::size_t>(ranked.size(), hot_methods_shown));
  }
  TablePrinter table({"hot_samples", "tests", "line_coverage", "branch_coverage", "method"},
                     format);
  for (const Target& target : ranked) {
    table.add({target.hot_samples.value_or(0), std::ssize(target.tests),
               share_of(target.coverage.lines, format), share_of(target.coverage.branches, format),
               target.method->signature});
  }
  table.finish();
  return exit_done;
}

ExitCode run_methods(Arguments& arguments) {
  const Settings settings = read_settings(arguments);
  const Format format = read_format(arguments);
  const Study study = prepare_study(settings);
  // CSV and JSON name the tests, so that the CSV can be narrowed and given to --methods.
  Strings columns{"test_count", "lines", "statements", "line_space", "statement_space", "method"};
  if (format != Format::table) {
    append(columns, {"file", "start_line", "end_line", "tests"});
  }
  TablePrinter table(columns, format);
  std::int64_t line_space = 0;
  std::int64_t statement_space = 0;
  for (const Target& target : study.experiment.targets) {
    const Site site{target.file.java, target.method};
    const EditSpace lines(site, Level::line);
    const EditSpace statements(site, Level::statement);
    line_space += lines.size();
    statement_space += statements.size();
    Strings tests;
    for (const int test : target.tests) {
      tests.push_back(study.experiment.tests[test].test.name);
    }
    std::vector<Value> row{std::ssize(target.tests), lines.targets(),
                           statements.targets(),     lines.size(),
                           statements.size(),        target.method->signature,
                           site.file->path,          target.method->first_line,
                           target.method->last_line, join(tests, " ")};
    row.resize(columns.size());
    table.add(row);
  }
  table.finish();
  if (format == Format::table) {
    print(fmt::format("\n{}, with {} line edits and {} statement edits\n",
                      counted(study.experiment.targets.size(), "method"), grouped(line_space),
                      grouped(statement_space)));
  }
  return exit_done;
}

}  // namespace mutascape
