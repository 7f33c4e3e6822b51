#include "exchange/export.hpp"

#include <set>

#include "exchange/gin_syntax.hpp"
#include "store/sites.hpp"
#include "util/csv.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

/// Gin quotes every field.
std::string gin_row(std::initializer_list<std::string_view> fields) {
  std::string row;
  for (const std::string_view field : fields) {
    row += (row.empty() ? "\"" : ",\"") + replace_all(as_no_formula(field), "\"", "\"\"") + '"';
  }
  return row + "\n";
}

const char* gin_truth(bool value) { return value ? "true" : "false"; }

std::string or_absent(const std::string& text) { return text.empty() ? "N/A" : text; }

/// Numbers a subject's methods, hottest first, and its tests. Both of Gin's files use the numbers,
/// so they depend on the runs alone and not on which rows are chosen.
class GinIndex {
 public:
  struct Entry {
    std::int64_t index = 0;
    std::int64_t samples = 0;
  };

  explicit GinIndex(const Database& database) : database_(database) {
    for (const auto& [method, samples] : methods_by_heat(database)) {
      methods_.emplace(key_of(method), Entry{std::ssize(methods_) + 1, samples});
    }
  }

  [[nodiscard]] const Entry& method(const MethodName& name) const {
    return methods_.at(key_of(name));
  }

  std::string test(const std::string& name) {
    return std::to_string(tests_.emplace(name, tests_.size() + 1).first->second);
  }

  const Strings& tests(const MethodName& method) {
    const auto [known, added] = lists_.try_emplace({method.run, key_of(method)});
    if (added) {
      known->second = tests_of(database_, method);
    }
    return known->second;
  }

 private:
  static std::string key_of(const MethodName& name) {
    return join({name.subject, name.file, name.method}, "\n");
  }

  const Database& database_;
  std::map<std::string, Entry> methods_;
  std::map<std::string, std::size_t> tests_;
  std::map<std::pair<std::int64_t, std::string>, Strings> lists_;
};

/// The tests for which Gin would have a row. Those whose results are not stored get the variant's
/// outcome, and after a failure nothing is known of them.
std::vector<std::pair<std::string, TestResult>> gin_results(const Database& database,
                                                            const VariantRow& variant,
                                                            const Strings& tests) {
  std::vector<std::pair<std::string, TestResult>> results = results_of(database, variant.id);
  std::set<std::string> stored;
  for (const auto& [test, result] : results) {
    stored.insert(test);
  }
  // Gin runs a refused patch unedited.
  const TestResult assumed{.outcome = variant.outcome == Outcome::refused ? Outcome::pass
                                                                          : variant.outcome};
  for (const std::string& test : tests) {
    if (!is_failure(variant.outcome) && stored.insert(test).second) {
      results.emplace_back(test, assumed);
    }
  }
  if (results.empty()) {
    results.emplace_back(variant.failed_test, assumed);
  }
  return results;
}

}  // namespace

bool has_unique_samples(VariantRows variants) {
  std::set<std::int64_t> seen;
  bool is_unique = true;
  while (const auto variant = variants.next()) {
    if (variant->level == Level::external) {
      throw usage_error(
          "Gin has no syntax for a patch that was made elsewhere. Choose another --format, or "
          "other variants with --run.");
    }
    is_unique = is_unique && seen.insert(variant->sample).second;
  }
  return is_unique;
}

void write_gin_sampler(const Database& database, VariantRows variants, bool keeps_samples,
                       Write write) {
  write(gin_row({"PatchIndex", "PatchSize", "Patch", "MethodIndex", "TestIndex", "UnitTest",
                 "RepNumber", "PatchValid", "PatchCompiled", "TestPassed", "TestExecutionTime(ns)",
                 "TestCPUTime(ns)", "TestTimedOut", "TestExceptionType", "TestExceptionMessage",
                 "AssertionExpectedValue", "AssertionActualValue", "NoOp", "EditsValid"}));
  GinIndex index(database);
  for (std::int64_t count = 1; const auto variant = variants.next(); ++count) {
    const std::string patch = format_gin_patch(variant->patch);
    const std::string valid = applied_edits(database, variant->id);
    for (const auto& [test, result] : gin_results(database, *variant, index.tests(*variant))) {
      write(gin_row(
          {std::to_string(keeps_samples ? variant->sample : count), std::to_string(variant->size),
           patch, std::to_string(index.method(*variant).index), index.test(test),
           test.empty() ? "N/A" : gin_test(test, variant->file), "1",
           gin_truth(valid.find('0') == std::string::npos),
           gin_truth(variant->outcome != Outcome::compile_error),
           result.outcome == Outcome::compiled ? "N/A" : gin_truth(!result.failed()),
           std::to_string(result.wall.count()), std::to_string(result.cpu.count()),
           gin_truth(result.outcome == Outcome::timeout), or_absent(result.reason),
           or_absent(result.message), "N/A", "N/A", gin_truth(variant->identity), valid}));
    }
  }
}

void write_gin_profiler(const Database& database, const std::vector<MethodName>& methods,
                        Write write) {
  GinIndex index(database);
  std::map<std::int64_t, std::string> rows;  // of the last run that has the method
  for (const MethodName& it : methods) {
    Strings tests;
    for (const std::string& test : index.tests(it)) {
      tests.push_back(gin_test(test, it.file));
    }
    const GinIndex::Entry& entry = index.method(it);
    rows[entry.index] =
        gin_row({it.subject, std::to_string(entry.index), gin_method(it.method, it.file),
                 std::to_string(entry.samples), join(tests, ",")});
  }
  write(gin_row({"Project", "MethodIndex", "Method", "Count", "Tests"}));
  for (const auto& [number, row] : rows) {
    write(row);
  }
}

std::int64_t write_diffs(const Database& database, VariantRows variants, const fs::path& folder) {
  fs::create_directories(folder);
  StoredSites sites(database);
  std::int64_t count = 0;
  while (const auto variant = variants.next()) {
    const std::string diff = sites.diff_of(variant->id, true).value_or("");
    if (!diff.empty()) {
      write_file(folder / fmt::format("{}.diff", variant->id), diff);
      ++count;
    }
  }
  return count;
}

}  // namespace mutascape
