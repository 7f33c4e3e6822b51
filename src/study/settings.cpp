#include "study/settings.hpp"

#include <nlohmann/json.hpp>

#include "operators/catalogue.hpp"
#include "operators/definition.hpp"

namespace mutascape {

void to_json(Json& json, const Settings& settings) {
  const Design& design = settings.design;
  const Rules& rules = settings.rules;
  json = {{"project", settings.project},
          {"methods", settings.methods},
          {"include", settings.method_filter.include},
          {"exclude", settings.method_filter.exclude},
          {"include_tests", settings.test_filter.include},
          {"exclude_tests", settings.test_filter.exclude},
          {"compile_only", rules.compile_only},
          {"all_tests", rules.all_tests},
          {"timeout_ns", rules.timeout ? Json(rules.timeout->count()) : Json()},
          {"levels", Json::array()},
          {"operators", names_of(design.operators)},
          {"min_edits", design.min_edits},
          {"max_edits", design.max_edits},
          {"seed", design.seed},
          {"patches", design.patches},
          {"per_method", design.per_method},
          {"shard", design.shard},
          {"shards", design.shards}};
  if (!settings.must_fix.empty()) {  // these five would change the key of every run without them
    json["must_fix"] = settings.must_fix;
  }
  if (!design.origin.empty()) {
    json["design"] = design.origin;
  }
  if (const std::string definitions = definitions_of(design.operators); !definitions.empty()) {
    json["definitions"] = definitions;
  }
  if (design.walk > 0) {
    json["walk"] = design.walk;
  }
  if (const Ambition& it = settings.ambition; !it.goal.empty()) {
    json.update({{"goal", it.goal}, {"search", it.strategy}, {"workload", it.workload}});
  }
  for (const Level level : design.levels) {
    json["levels"].push_back(name_of(level));
  }
}

void from_json(const Json& json, Settings& settings) {
  settings.project = json.at("project");
  settings.rules = {json.at("compile_only"), json.at("all_tests")};
  if (!json.at("timeout_ns").is_null()) {
    settings.rules.timeout = Duration(json["timeout_ns"]);
  }
  settings.methods = json.at("methods");
  settings.method_filter = {json.at("include"), json.at("exclude")};
  settings.test_filter = {json.at("include_tests"), json.at("exclude_tests")};
  settings.design = {.min_edits = json.at("min_edits"),
                     .max_edits = json.at("max_edits"),
                     .walk = json.value("walk", 0),
                     .seed = json.at("seed"),
                     .patches = json.at("patches"),
                     .per_method = json.at("per_method"),
                     .shard = json.at("shard"),
                     .shards = json.at("shards"),
                     .origin = json.value("design", "")};
  for (const std::string level : json.at("levels")) {
    settings.design.levels.push_back(level_named(level));
  }
  settings.design.operators = stored_operators(json.at("operators"), json.value("definitions", ""));
  settings.design.enumerates = settings.design.origin == "enumerate";
  settings.must_fix = json.value("must_fix", Strings());
  settings.ambition = {json.value("goal", ""), json.value("search", ""),
                       json.value("workload", Strings())};
}

Settings parse_settings(std::string_view options) { return Json::parse(options); }

}  // namespace mutascape
