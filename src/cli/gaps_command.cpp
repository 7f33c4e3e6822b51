#include <algorithm>

#include "cli/commands.hpp"
#include "cli/design_reader.hpp"
#include "cli/judging.hpp"
#include "cli/settings_reader.hpp"
#include "gaps/formats.hpp"
#include "study/memory.hpp"
#include "study/spaces.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// Judges them as a run of their own, and gives each its verdict.
void judge_mutants(std::vector<Mutant>& mutants, const std::vector<Site>& sites, const Study& study,
                   Settings settings, bool staged) {
  const Experiment& experiment = study.experiment;
  settings.jobs = lanes_that_fit(experiment.project, settings.jobs);
  settings.design.origin = digest_of(mutants, experiment);
  settings.design.patches = std::ranges::count_if(mutants, &Mutant::is_judged);
  if (settings.design.patches == 0) {
    return;
  }
  with_database(settings.database, staged, [&](const Database& database) {
    RunWriter writer(database, header_of(study, settings, "gaps", settings.design.patches),
                     experiment);
    writer.add_spaces(sites);
    judge_and_tell(source_of(mutants, experiment), study, settings, writer, std::nullopt);
    for (auto& [number, verdict] : read_verdicts(database, writer.id())) {
      mutants.at(number - 1).verdict = std::move(verdict);
    }
  });
}

std::string in_format(const GapSurvey& survey, const std::string& format, const fs::path& project) {
  if (format == "sarif") {
    return as_sarif(survey, place_in_repository(project));
  }
  if (format == "stryker") {
    return as_stryker(survey);
  }
  if (format == "json") {
    return as_json(survey);
  }
  return format == "csv" ? as_csv(survey) : as_text(survey);
}

}  // namespace

ExitCode run_gaps(Arguments& arguments) {
  Settings settings = read_settings(arguments);
  if (!arguments.has("methods") && settings.pins.empty()) {
    settings.methods = "all";
  }
  settings.design = {.operators = read_operators(arguments, "delete,mutation")};
  const std::string format =
      arguments.choice("format", {"text", "table", "csv", "json", "sarif", "stryker"});
  const Scratch scratch(read_scratch(arguments));
  const TouchedLines touched = arguments.has("since")
                                   ? TouchedLines(settings.project.folder, arguments.text("since"))
                                   : TouchedLines();
  Study study;
  std::vector<Mutant> mutants;
  if (touched.is_empty()) {
    log::info(fmt::format("No line of Java has changed since {}", arguments.text("since")));
  } else {
    check_before_the_build(settings.database);
    study = prepare_study(settings);
    keep_touched_methods(study.experiment, touched);
    const std::vector<Site> sites = sites_of(study.experiment, settings.design.operators);
    mutants = list_mutants(study.experiment, sites, settings.design.operators, touched,
                           arguments.has("logging") ? Logging::judged : Logging::left_out);
    judge_mutants(mutants, sites, study, settings, arguments.has("scratch"));
  }
  const GapSurvey survey{study.experiment, mutants, gaps_among(mutants, study.experiment.targets)};
  print_to(arguments.text("output", "-"), {".json", ".sarif", ".csv", ".txt"},
           [&] { print(in_format(survey, format, settings.project.folder)); });
  return survey.gaps.empty() ? exit_done : exit_difference;
}

}  // namespace mutascape
