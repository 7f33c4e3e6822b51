// Gaps as text, JSON and CSV.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "gaps/formats.hpp"
#include "util/csv.hpp"

namespace mutascape {
namespace {

constexpr std::size_t tests_named = 3;
constexpr std::size_t gap_context = 1;
constexpr std::size_t gap_diff_lines = 12;

struct MutantCounts {
  /// These are of the mutants that compile to other bytecode.
  std::size_t judged = 0;
  std::size_t noticed = 0;
  std::size_t dismissed = 0;
  std::size_t logging = 0;
};

MutantCounts count_mutants(const std::vector<Mutant>& mutants) {
  MutantCounts counts;
  for (const Mutant& it : mutants) {
    const bool is_noticed = is_failure(it.verdict.outcome);
    counts.judged += is_noticed || it.survives() ? 1 : 0;
    counts.noticed += is_noticed ? 1 : 0;
    counts.dismissed += it.excuse == Excuse::comment ? 1 : 0;
    counts.logging += it.excuse == Excuse::logging ? 1 : 0;
  }
  return counts;
}

Strings names_of_tests(const Gap& gap, const Experiment& experiment) {
  Strings names;
  for (const int test : tests_that_run(*gap.mutant, experiment)) {
    names.push_back(experiment.tests[test].test.name);
  }
  std::ranges::sort(names);
  return names;
}

std::string indented_diff(const Mutant& mutant, const Experiment& experiment) {
  const Target& target = experiment.targets[mutant.target];
  const std::string diff = short_diff(target.method->region.in(target.file.java->text),
                                      region_of(mutant, experiment), gap_context);
  std::vector<std::string_view> lines = lines_of(diff);
  if (lines.size() > gap_diff_lines) {
    const auto middle =
        lines.erase(lines.begin() + gap_diff_lines / 2, lines.end() - gap_diff_lines / 2 + 1);
    lines.insert(middle, " ...\n");
  }
  std::string text;
  for (const std::string_view line : lines) {
    text.append("  ").append(line);
  }
  return text;
}

std::string describe_gap(const Gap& gap, const Experiment& experiment) {
  const Mutant& mutant = *gap.mutant;
  const Target& target = experiment.targets[mutant.target];
  std::string text =
      fmt::format("{}:{}: {}: {}, in {}\n{}  {}\n", target.file.java->path, mutant.line, gap.kind(),
                  mutant.op(), target.method->signature, indented_diff(mutant, experiment),
                  tests_in_words(gap, experiment));
  if (!gap.others.empty()) {
    text +=
        fmt::format("  It stands for {} here.\n", counted(gap.others.size() + 1, "passing edit"));
  }
  return text + "\n";
}

std::string summarise_gaps(const GapSurvey& survey) {
  const MutantCounts counts = count_mutants(survey.mutants);
  const std::size_t unnoticed = std::ranges::count_if(survey.gaps, &Gap::is_reached);
  std::string text = "No gaps.";
  if (!survey.gaps.empty()) {
    text = fmt::format("{}: {} unnoticed, {} unreached.", counted(survey.gaps.size(), "gap"),
                       unnoticed, survey.gaps.size() - unnoticed);
  }
  if (counts.judged == 0) {
    text += " There is no edit to judge in the chosen lines.";
  } else {
    text += fmt::format(" The tests notice {} of {}.", grouped(counts.noticed),
                        counted(counts.judged, "edit"));
  }
  if (counts.dismissed > 0) {
    text += fmt::format(" Comments dismiss {}.", counted(counts.dismissed, "edit"));
  }
  if (counts.logging > 0) {
    text += fmt::format(" --logging would add {}.", counted(counts.logging, "edit"));
  }
  if (!survey.gaps.empty()) {
    text += "\nTo dismiss a line, end it with: // mutascape: ignore";
  }
  return text + "\n";
}

}  // namespace

std::string diff_of(const Mutant& mutant, const Experiment& experiment) {
  const Target& target = experiment.targets[mutant.target];
  const JavaFile& file = *target.file.java;
  const std::string region =
      without_emptied_lines(target.method->region.in(file.text), region_of(mutant, experiment));
  return unified_diff(file.path, file.text, edited_file(file, *target.method, region));
}

std::string tests_in_words(const Gap& gap, const Experiment& experiment) {
  if (!gap.is_reached()) {
    return "No test runs this code.";
  }
  Strings names = names_of_tests(gap, experiment);
  if (names.empty()) {
    return "The tests of its method still pass.";
  }
  if (const std::size_t count = names.size(); count > tests_named) {
    names.resize(tests_named);
    names.push_back("and " + counted(count - tests_named, "other test"));
  }
  return fmt::format("Run without a failure by {}.", join(names, ", "));
}

std::string json_document(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string as_text(const GapSurvey& survey) {
  std::string text;
  for (const Gap& gap : survey.gaps) {
    text += describe_gap(gap, survey.experiment);
  }
  return text + summarise_gaps(survey);
}

std::string as_json(const GapSurvey& survey) {
  Json gaps = Json::array();
  for (const Gap& gap : survey.gaps) {
    const Mutant& mutant = *gap.mutant;
    const Target& target = survey.experiment.targets[mutant.target];
    Json others = Json::array();
    for (const Mutant* other : gap.others) {
      others.push_back(other->verdict.id);
    }
    gaps.push_back({{"file", target.file.java->path},
                    {"line", mutant.line},
                    {"kind", gap.kind()},
                    {"operator", mutant.op()},
                    {"method", target.method->signature},
                    {"variant", mutant.verdict.id},
                    {"other_variants", others},
                    {"tests", names_of_tests(gap, survey.experiment)},
                    {"diff", diff_of(mutant, survey.experiment)}});
  }
  const MutantCounts counts = count_mutants(survey.mutants);
  return json_document({{"gaps", gaps},
                        {"edits", counts.judged},
                        {"noticed", counts.noticed},
                        {"dismissed", counts.dismissed},
                        {"logging", counts.logging}});
}

std::string as_csv(const GapSurvey& survey) {
  std::string csv = "file,line,kind,operator,method,variant,tests,diff\n";
  for (const Gap& gap : survey.gaps) {
    const Mutant& mutant = *gap.mutant;
    const Target& target = survey.experiment.targets[mutant.target];
    csv += format_csv({target.file.java->path, std::to_string(mutant.line), std::string(gap.kind()),
                       mutant.op(), target.method->signature, std::to_string(mutant.verdict.id),
                       join(names_of_tests(gap, survey.experiment), " "),
                       diff_of(mutant, survey.experiment)}) +
           "\n";
  }
  return csv;
}

}  // namespace mutascape
