#include "study/identity.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "util/hash.hpp"

namespace mutascape {
namespace {

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json options_that_count(const std::string& text) {
  Json options = Json::parse(text);
  for (const char* name :
       {"methods", "include", "exclude", "include_tests", "exclude_tests", "patches"}) {
    options.erase(name);
  }
  for (const char* name : {"folder", "java_home", "class_path"}) {
    options["project"].erase(name);
  }
  return options;
}

Hash with_tests(Hash hash, const StoredRun& run) {
  for (const Baseline& test : run.tests) {
    hash = hash.then(dump({test.test.class_name, test.test.key, test.is_usable()}));
  }
  return hash;
}

Hash with_methods(Hash hash, const StoredRun& run) {
  for (const StoredMethod& method : run.methods) {
    hash = hash.then(dump({method.file, method.signature, method.tests}));
  }
  return hash;
}

/// All but the tests and methods, by the names that users know.
Json facts_of(const StoredRun& run) {
  Json facts = options_that_count(without_shard(run.options));
  facts.update(Json(facts["project"]));
  facts.erase("project");
  facts["definitions"] = hash_of(facts.value("definitions", "")).hex().substr(0, 8);
  facts["walk"] = facts.value("walk", 0);
  facts.update({{"subject", run.subject},
                {"command", run.command},
                {"engine", run.engine},
                {"JDK", run.jdk},
                {"the project's fingerprint", run.fingerprint}});
  return facts;
}

}  // namespace

std::string options_text(const Settings& settings) { return dump(settings); }

std::string without_shard(const std::string& options) {
  Json whole = Json::parse(options);
  whole["shard"] = whole["shards"] = 1;
  return dump(whole);
}

std::string run_key(const StoredRun& run) {
  const Hash header = hash_of(dump({options_that_count(without_shard(run.options)), run.command,
                                    run.subject, run.fingerprint, run.jdk, run.engine}));
  std::string whole = with_methods(with_tests(header, run), run).hex();
  const Design design = parse_settings(run.options).design;
  if (design.shards == 1) {
    return whole;
  }
  return fmt::format("{}/{}/{}", whole, design.shard, design.shards);
}

Strings differences_between(const StoredRun& a, const StoredRun& b) {
  const Json ours = facts_of(a);
  const Json theirs = facts_of(b);
  Strings differences;
  for (const auto& [name, value] : ours.items()) {
    if (const Json other = theirs.value(name, Json()); other != value) {
      differences.push_back(
          fmt::format("{} ({} and {})", replace_all(name, "_", " "), dump(value), dump(other)));
    }
  }
  if (with_tests({}, a) != with_tests({}, b)) {
    differences.emplace_back("the tests that are used");
  } else if (with_methods({}, a) != with_methods({}, b)) {
    differences.emplace_back("the methods or their tests");
  }
  return differences;
}

}  // namespace mutascape
