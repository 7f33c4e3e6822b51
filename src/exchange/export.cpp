#include "exchange/export.hpp"

#include <algorithm>
#include <set>

#include "exchange/gin_syntax.hpp"
#include "store/sites.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

/// A query's columns by name.
class NamedColumns {
 public:
  explicit NamedColumns(const Query& query) : query_(query), names_(query.columns()) {}

  /// Empty for NULL.
  std::string operator[](std::string_view name) const {
    return query_.text(
        static_cast<int>(std::find(names_.begin(), names_.end(), name) - names_.begin()));
  }

 private:
  const Query& query_;
  Strings names_;
};

/// Gin quotes every field.
std::string gin_row(std::initializer_list<std::string_view> fields) {
  std::string row;
  for (const std::string_view field : fields) {
    row += (row.empty() ? "\"" : ",\"") + replace_all(std::string(field), "\"", "\"\"") + '"';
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
    for (Query row =
             database->query("SELECT subject || '\n' || file || '\n' || method, max(hot_samples) "
                             "FROM methods GROUP "
                             "BY 1 ORDER BY min(subject), 2 DESC, min(file), min(start_line), 1");
         row.next();) {
      methods_.emplace(row.text(0), Entry{std::ssize(methods_) + 1, row.integer(1)});
    }
  }

  [[nodiscard]] const Entry& method(const NamedColumns& row) const {
    return methods_.at(name_in(row));
  }

  std::string test(const std::string& name) {
    return std::to_string(tests_.emplace(name, tests_.size() + 1).first->second);
  }

  const Strings& tests_of(const NamedColumns& row) {
    const auto [known, added] = lists_.try_emplace(row["run_id"] + "\n" + name_in(row));
    if (added) {
      for (Query test = database_->query(
               "SELECT test FROM method_tests WHERE run_id = ? AND file = ? AND method = ?",
               row["run_id"], row["file"], row["method"]);
           test.next();) {
        known->second.push_back(test.text(0));
      }
    }
    return known->second;
  }

 private:
  static std::string name_in(const NamedColumns& row) {
    return row["subject"] + "\n" + row["file"] + "\n" + row["method"];
  }

  const Database& database_;
  std::map<std::string, Entry> methods_;
  std::map<std::string, std::size_t> tests_;
  std::map<std::string, Strings> lists_;
};

bool has_unique_samples(Query& variants) {
  const NamedColumns row(variants);
  std::set<std::string> seen;
  bool unique = true;
  while (variants.next()) {
    if (row["level"] == name_of(Level::external)) {
      throw usage_error(
          "Gin has no syntax for a patch that was made elsewhere. Choose another --format, or "
          "other variants with --run.");
    }
    unique = unique && seen.insert(row["sample"]).second;
  }
  return unique;
}

}  // namespace

Query chosen_rows(const Database& database, std::string_view view, std::string_view condition) {
  const std::string_view bare =
      trim(condition.substr(0, condition.find_last_not_of("; \t\r\n") + 1));
  try {
    Query rows = database->query(
        fmt::format("SELECT * FROM {} WHERE ({}\n) ORDER BY {}", view, bare.empty() ? "1" : bare,
                    view == "variants" ? "run_id, level, size, sample" : "run_id"));
    if (rows.rest().empty()) {
      return rows;
    }
  } catch (const UserError& error) {
    throw usage_error(
        "{} --where takes a condition on the view '{}', whose columns 'mutascape query "
        "--views' lists.",
        error.what(), view);
  }
  throw usage_error("--where takes one condition, such as 'passed AND size = 1'.");
}

void write_gin_sampler(const Database& database, Query& variants, Write write) {
  const bool keeps_samples = has_unique_samples(variants);
  write(gin_row({"PatchIndex", "PatchSize", "Patch", "MethodIndex", "TestIndex", "UnitTest",
                 "RepNumber", "PatchValid", "PatchCompiled", "TestPassed", "TestExecutionTime(ns)",
                 "TestCPUTime(ns)", "TestTimedOut", "TestExceptionType", "TestExceptionMessage",
                 "AssertionExpectedValue", "AssertionActualValue", "NoOp", "EditsValid"}));
  GinIndex index(database);
  Query edits =
      database->query("SELECT applied FROM main.edits WHERE variant_id = ? ORDER BY position");
  Query results = database->query(
      "SELECT test, outcome, wall_ns, cpu_ns, reason, message FROM main.test_results WHERE "
      "variant_id = ?");
  const NamedColumns row(variants.with());
  for (std::int64_t count = 1; variants.next(); ++count) {
    const std::string head =
        gin_row({keeps_samples ? row["sample"] : std::to_string(count), row["size"],
                 format_gin_patch(row["patch"]), std::to_string(index.method(row).index)});
    std::string valid;
    for (edits.with(row["id"]); edits.next();) {
      valid += edits.text(0);
    }
    const auto write_test = [&](const std::string& test, std::string_view passed,
                                const Query* result) {
      const auto of_result = [result](int column) {
        return result == nullptr ? "" : result->text(column);
      };
      write(head.substr(0, head.size() - 1) + "," +
            gin_row({index.test(test), test.empty() ? "N/A" : gin_test(test, row["file"]), "1",
                     gin_truth(valid.find('0') == std::string::npos),
                     gin_truth(row["compiled"] != "0"), passed,
                     result == nullptr ? "0" : of_result(2), result == nullptr ? "0" : of_result(3),
                     gin_truth(of_result(1) == "timeout"), or_absent(of_result(4)),
                     or_absent(of_result(5)), "N/A", "N/A", gin_truth(row["identity"] == "1"),
                     valid}));
    };
    std::set<std::string> written;
    for (results.with(row["id"]); results.next();) {
      write_test(results.text(0),
                 gin_truth(results.text(1) == "pass" || results.text(1) == "skipped"), &results);
      written.insert(results.text(0));
    }
    // After a failure, nothing is known of the other tests. Gin runs a refused patch unedited.
    const std::string outcome = row["outcome"];
    const bool failed = row["compiled"] == "1" && row["passed"] == "0";
    const char* passed =
        outcome == "compiled" ? "N/A" : gin_truth(outcome == "pass" || outcome == "refused");
    for (const std::string& test : index.tests_of(row)) {
      if (!failed && written.insert(test).second) {
        write_test(test, passed, nullptr);
      }
    }
    if (written.empty()) {
      write_test(row["failed_test"], passed, nullptr);
    }
  }
}

void write_gin_profiler(const Database& database, Query& methods, Write write) {
  GinIndex index(database);
  std::map<std::int64_t, std::string> rows;  // of the last run that has the method
  for (const NamedColumns row(methods); methods.next();) {
    Strings tests;
    for (const std::string& test : index.tests_of(row)) {
      tests.push_back(gin_test(test, row["file"]));
    }
    const GinIndex::Entry& entry = index.method(row);
    rows[entry.index] = gin_row({row["subject"], std::to_string(entry.index),
                                 gin_method(row["method"], row["file"]),
                                 std::to_string(entry.samples), join(tests, ",")});
  }
  write(gin_row({"Project", "MethodIndex", "Method", "Count", "Tests"}));
  for (const auto& [number, row] : rows) {
    write(row);
  }
}

std::int64_t write_diffs(const Database& database, Query& variants, const fs::path& folder) {
  fs::create_directories(folder);
  StoredSites sites(database);
  std::int64_t count = 0;
  for (const NamedColumns row(variants); variants.next();) {
    const std::string diff = sites.diff_of(parse_integer(row["id"]).value(), true).value_or("");
    if (!diff.empty()) {
      write_file(folder / (row["id"] + ".diff"), diff);
      ++count;
    }
  }
  return count;
}

}  // namespace mutascape
