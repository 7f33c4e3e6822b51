// Mutants by mutation-testing-report-schema.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "gaps/formats.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

/// Stryker's own, in percent. They only choose the viewer's colours.
constexpr int high_score = 80;
constexpr int low_score = 60;

/// With its reason.
std::pair<std::string_view, std::string> status_of(const Mutant& mutant) {
  const StoredVerdict& verdict = mutant.verdict;
  if (!mutant.is_judged()) {
    return {"Ignored",
            mutant.excuse == Excuse::logging ? "It only logs" : "A comment dismisses it"};
  }
  if (verdict.same_bytecode) {
    return {"Ignored", "Its bytecode is the unedited program's"};
  }
  switch (verdict.outcome) {
    case Outcome::pass:
      return {verdict.reached ? "Survived" : "NoCoverage", ""};
    case Outcome::compile_error:
      return {"CompileError", verdict.reason};
    case Outcome::timeout:
      return {"Timeout", ""};
    default:
      return {"Killed",
              verdict.reason.empty() ? std::string(name_of(verdict.outcome)) : verdict.reason};
  }
}

Strings test_ids(const std::vector<int>& tests) {
  Strings ids;
  for (const int test : tests) {
    ids.push_back(std::to_string(test));
  }
  return ids;
}

Json stryker_mutant(const Mutant& mutant, const Experiment& experiment) {
  const Target& target = experiment.targets[mutant.target];
  const JavaFile& file = *target.file.java;
  const Splice splice =
      splice_between(file.text, target.method->region, region_of(mutant, experiment));
  const Span span{std::min(mutant.place.begin, splice.span.begin),
                  std::max(mutant.place.end, splice.span.end)};
  const auto position = [&file](std::uint32_t offset) {
    const Extent at = file.extent({offset, offset + 1});
    return Json{{"line", at.start_line}, {"column", at.start_col}};
  };
  const auto [status, reason] = status_of(mutant);
  Json json{{"id", std::to_string(mutant.number)},
            {"mutatorName", mutant.op()},
            {"replacement", spliced(file.text, span, splice)},
            {"location", {{"start", position(span.begin)}, {"end", position(span.end)}}},
            {"status", status},
            {"coveredBy", test_ids(tests_that_run(mutant, experiment))},
            {"killedBy", test_ids(mutant.verdict.killers)}};
  if (!reason.empty()) {
    json["statusReason"] = reason;
  }
  return json;
}

}  // namespace

std::string as_stryker(const GapSurvey& survey) {
  const Experiment& experiment = survey.experiment;
  Json files = Json::object();
  std::set<int> tests;
  for (const Mutant& mutant : survey.mutants) {
    const Target& target = experiment.targets[mutant.target];
    Json& file = files[target.file.java->path];
    if (file.is_null()) {
      file = {{"language", "java"}, {"source", target.file.java->text}};
    }
    file["mutants"].push_back(stryker_mutant(mutant, experiment));
    tests.insert(target.tests.begin(), target.tests.end());
    tests.insert(mutant.verdict.killers.begin(), mutant.verdict.killers.end());
  }
  Json test_files = Json::object();
  for (const int id : tests) {
    const std::string& name = experiment.tests[id].test.name;
    test_files[name.substr(0, name.find('#'))]["tests"].push_back(
        {{"id", std::to_string(id)}, {"name", name}});
  }
  return json_document({{"schemaVersion", "2"},
                        {"thresholds", {{"high", high_score}, {"low", low_score}}},
                        {"framework", {{"name", "mutascape"}, {"version", version()}}},
                        {"files", files},
                        {"testFiles", test_files}});
}

}  // namespace mutascape
