#include "store/import_writer.hpp"

#include <algorithm>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "store/metrics.hpp"
#include "store/rows.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

RunHeader header_of_import(const ImportedRun& run) {
  const Json options{
      {"file", run.origin},
      {"design", run.design},
      {"all_tests", true},
      {"operators", run.design == "enumerate" ? Strings{"delete"} : names_of(papers_operators())}};
  return {
      .key = hash_of(run.hash).then(run.subject).hex(),
      .subject = run.subject,
      .command = "import",
      .engine = "gin",
      .tested = std::ranges::count(run.variants, Outcome::compiled, &ImportedVariant::outcome) == 0,
      .options = options.dump(-1, ' ', false, Json::error_handler_t::replace),
      .planned = std::ssize(run.variants)};
}

class ImportWriter {
 public:
  ImportWriter(RunRows& rows, const ImportedRun& run) : rows_(rows), run_(run) {}

  void write() {
    for (const auto& [key, method] : run_.methods) {
      MethodRow row{method.site, method.file, run_.encoding, method.signature};
      row.hot_samples = method.hot_samples;
      for (const std::string& name : method.tests) {
        row.tests.push_back(test(name));
      }
      rows_.add_method(row);
      methods_.emplace(key, methods_.size());
    }
    for (const ImportedVariant& variant : run_.variants) {
      throw_if_interrupted();
      write_variant(variant);
    }
  }

 private:
  int test(const std::string& name) {
    const auto [known, is_new] = tests_.emplace(name, tests_.size());
    if (is_new) {
      rows_.add_test({.test = {0, "gin", name.substr(0, name.find('#')), name, name},
                      .cases = {{"", "passed"}}});
    }
    return known->second;
  }

  Verdict verdict_of(const ImportedVariant& variant) {
    std::vector<TestResult> results = variant.results;
    Verdict verdict{.outcome = variant.outcome,
                    .tests_run = static_cast<int>(results.size()),
                    .decided_by = "gin"};
    for (TestResult& result : results) {
      result.test = test(run_.tests[result.test]);
      verdict.test_time += result.wall;
    }
    if (const TestResult* failure = first_failure(results)) {
      verdict.reason = failure->reason;
      verdict.failed_test = failure->test;
    }
    if (!results.empty()) {
      verdict.kept = std::make_shared<KeptResults>(KeptResults{std::move(results)});
    }
    return verdict;
  }

  void write_variant(const ImportedVariant& variant) {
    const bool is_new =
        seen_.insert(hash_of(variant.edits).then(std::to_string(variant.method))).second;
    const bool knows_places = variant.patch.level == Level::line;
    rows_.add_variant({variant.sample, methods_.at(variant.method), variant.patch, variant.applied,
                       variant.identity, !is_new},
                      verdict_of(variant), variant.edits,
                      knows_places ? run_.methods.at(variant.method).site.file.get() : nullptr);
  }

  RunRows& rows_;
  const ImportedRun& run_;
  /// Their numbers in the stored run.
  std::map<std::string, int> tests_;
  std::map<std::int64_t, int> methods_;
  std::unordered_set<Hash> seen_;
};

}  // namespace

std::pair<std::int64_t, bool> store_import(const Database& database, const ImportedRun& run) {
  RunRows rows(database, header_of_import(run));
  if (rows.is_new()) {
    ImportWriter(rows, run).write();
    measure_methods(database);
    database->query("UPDATE t_run SET state = 'finished', done = planned WHERE id = ?", rows.id())
        .run();
  }
  return {rows.id(), rows.is_new()};
}

}  // namespace mutascape
