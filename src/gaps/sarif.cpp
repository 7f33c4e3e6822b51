// Gaps as annotations for a pull request.

#include <cctype>

#include <nlohmann/json.hpp>

#include "edit/diff.hpp"
#include "gaps/formats.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

std::string as_uri(std::string_view path) {
  std::string uri;
  for (const unsigned char c : path) {
    if (std::isalnum(c) != 0 || contains(std::string_view("/-._~"), static_cast<char>(c))) {
      uri += static_cast<char>(c);
    } else {
      uri += fmt::format("%{:02X}", c);
    }
  }
  return uri;
}

/// In a message, braces would be placeholders and brackets links.
std::string as_message(std::string text) {
  for (const auto& [from, to] : {std::pair{"{", "{{"}, {"}", "}}"}, {"[", "\\["}, {"]", "\\]"}}) {
    text = replace_all(text, from, to);
  }
  return text;
}

Json sarif_rule(std::string_view id, std::string_view summary, std::string_view cure) {
  return {
      {"id", id},
      {"shortDescription", {{"text", summary}}},
      {"fullDescription", {{"text", cure}}},
      {"help",
       {{"text", fmt::format("{} To dismiss the line, end it with: // mutascape: ignore", cure)}}}};
}

Json sarif_result(const Gap& gap, const Experiment& experiment, const std::string& prefix) {
  const Mutant& mutant = *gap.mutant;
  const Target& target = experiment.targets[mutant.target];
  const JavaFile& file = *target.file.java;
  const std::string words = fmt::format(
      "Every test passes after this edit ({}). {}\n{}", mutant.op(),
      tests_in_words(gap, experiment),
      short_diff(target.method->region.in(file.text), region_of(mutant, experiment), 0));
  const Json location{{"artifactLocation", {{"uri", as_uri(prefix + file.path)}}},
                      {"region", {{"startLine", mutant.line}}}};
  return {{"ruleId", gap.kind()},
          {"level", "warning"},
          {"message", {{"text", as_message(words)}}},
          {"locations", Json::array({{{"physicalLocation", location}}})},
          {"properties", {{"operator", mutant.op()}, {"diff", diff_of(mutant, experiment)}}}};
}

}  // namespace

std::string as_sarif(const GapSurvey& survey, const std::string& prefix) {
  Json results = Json::array();
  for (const Gap& gap : survey.gaps) {
    results.push_back(sarif_result(gap, survey.experiment, prefix));
  }
  const Json rules{sarif_rule("unnoticed", "No test notices a change to this code",
                              "Assert what the code does, or remove it if it does nothing."),
                   sarif_rule("unreached", "No test runs this code",
                              "Add a test that gets here, or remove the code if nothing can.")};
  const Json driver{{"name", "mutascape"}, {"version", version()}, {"rules", rules}};
  const Json only_run{{"tool", {{"driver", driver}}}, {"results", results}};
  return json_document({{"version", "2.1.0"}, {"runs", Json::array({only_run})}});
}

}  // namespace mutascape
