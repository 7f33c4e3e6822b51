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

std::string hash_with(const RunIdentity& identity, const std::string& options) {
  const StoredRun& run = identity.run;
  const Hash header = hash_of(dump({options_that_count(options), identity.command, identity.subject,
                                    run.fingerprint, run.jdk, identity.engine}));
  return with_methods(with_tests(header, run), run).hex();
}

/// All but the tests and methods, by the names that users know.
Json facts_of(const RunIdentity& identity) {
  Json facts = options_that_count(without_shard(identity.run.options));
  facts.update(Json(facts["project"]));
  facts.erase("project");
  facts.update({{"subject", identity.subject},
                {"command", identity.command},
                {"engine", identity.engine},
                {"JDK", identity.run.jdk},
                {"the project's fingerprint", identity.run.fingerprint}});
  return facts;
}

}  // namespace

RunIdentity read_identity(const Database& database, std::int64_t run) {
  StoredRun stored = read_run(database, run);
  Query row = database->query("SELECT subject, command, engine FROM runs WHERE id = ?", run);
  row.next();
  return {row.text(0), row.text(1), row.text(2), std::move(stored)};
}

std::string options_text(const Settings& settings) { return dump(settings); }

std::string without_shard(const std::string& options) {
  Json whole = Json::parse(options);
  whole["shard"] = whole["shards"] = 1;
  return dump(whole);
}

std::string run_key(const RunIdentity& identity, Split split) {
  const std::string& options = identity.run.options;
  const Design design = parse_settings(options).design;
  if (design.shards == 1 || split == Split::by_hash) {
    return hash_with(identity, options);
  }
  return fmt::format("{}/{}/{}", hash_with(identity, without_shard(options)), design.shard,
                     design.shards);
}

Strings differences_between(const RunIdentity& a, const RunIdentity& b) {
  const Json ours = facts_of(a);
  const Json theirs = facts_of(b);
  Strings differences;
  for (const auto& [name, value] : ours.items()) {
    if (const Json other = theirs.value(name, Json()); other != value) {
      differences.push_back(
          fmt::format("{} ({} and {})", replace_all(name, "_", " "), dump(value), dump(other)));
    }
  }
  if (with_tests({}, a.run) != with_tests({}, b.run)) {
    differences.emplace_back("the tests that are used");
  } else if (with_methods({}, a.run) != with_methods({}, b.run)) {
    differences.emplace_back("the methods or their tests");
  }
  return differences;
}

}  // namespace mutascape
