#include "worker/test.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace mutascape {

const TestResult* first_failure(const std::vector<TestResult>& results) {
  const auto found = std::ranges::find_if(results, &TestResult::failed);
  return found == results.end() ? nullptr : &*found;
}

ClassFiles all_classes_of(const Overlay& overlay) {
  ClassFiles all;
  for (const ClassFiles& folder : overlay) {
    all.files.insert(folder.files.begin(), folder.files.end());
    append(all.removed, folder.removed);
  }
  return all;
}

void to_json(Json& json, const TestOrder& order) {
  json = {{"id", order.id},
          {"driver", order.test->driver},
          {"class", order.test->class_name},
          {"key", order.test->key},
          {"spared", order.test->spared_cases},
          {"cpu_limit_ns", order.limit.cpu.count()},
          {"wall_limit_ns", order.limit.wall.count()}};
}

Outcome outcome_named(std::string_view name) {
  const auto* found = std::ranges::find(outcome_names, name);
  if (found == outcome_names.end()) {
    throw std::runtime_error("a worker reported an unknown outcome");
  }
  return static_cast<Outcome>(found - outcome_names.begin());
}

void from_json(const Json& json, TestResult& result) {
  result = {.test = json.at("id"),
            .outcome = outcome_named(json.at("outcome").get<std::string>()),
            .reason = json.value("reason", ""),
            .message = json.value("message", ""),
            .wall = Duration(json.at("wall_ns")),
            .cpu = Duration(json.at("cpu_ns")),
            .place = json.value("place", ""),
            .passes = json.value("passes", 0),
            .failures = json.value("failures", 0)};
}

}  // namespace mutascape
