#include "store/dataset.hpp"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "store/database.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/numbers.hpp"

namespace mutascape {
namespace {

/// The last column is equal for runs of one dataset. The largest of a subject's runs comes first.
constexpr std::string_view select_runs = R"sql(
SELECT id, subject, fingerprint, engine, tested, state = 'finished',
       CASE WHEN command = 'run' AND json_array_length(options, '$.levels') = 0 THEN 'patches made elsewhere'
            ELSE coalesce(json_extract(options, '$.design'), command) END,
       json_extract(options, '$.operators'),
       json_extract(options, '$.per_method'), json_extract(options, '$.all_tests'),
       json_array(subject, fingerprint, engine, tested, command, jdk,
         json_extract(options, '$.design', '$.operators', '$.per_method', '$.all_tests', '$.timeout_ns', '$.must_fix',
                      '$.project.jvm_arguments', '$.project.release', '$.project.heap'),
         CASE WHEN command != 'import' AND EXISTS (
           SELECT 1 FROM t_run WHERE subject = r.subject AND command = r.command AND id != r.id)
         THEN (SELECT group_concat(signature || (
                 SELECT count(*) || ' ' || total(t.number * t.number) FROM t_method_test x
                 JOIN t_test t ON t.id = x.test WHERE x.method = m.id))
               FROM t_method m WHERE m.run = r.id) END)
FROM t_run r WHERE {} ORDER BY subject, done DESC, id)sql";

Dataset dataset_of(const Query& run) {
  Dataset dataset{.subject = run.text(1),
                  .design = run.text(6),
                  .fingerprint = run.text(2),
                  .engine = run.text(3),
                  .enumerates = run.text(6) == "enumerate",
                  .tested = run.integer(4) != 0,
                  .all_tests = run.integer(9) != 0};
  const Strings operators = split(run.text(7), "[\",]");
  for (const std::string& name : operators) {
    dataset.operators.push_back(operator_named(name).value());
  }
  dataset.design = dataset.enumerates ? "enumeration" : dataset.design;
  if (!operators.empty() && operators.size() < operator_names.size()) {
    dataset.design += " of " + join(operators, "+");
  }
  dataset.design += run.integer(8) != 0 ? " per method" : "";
  dataset.design += dataset.tested ? "" : ", compile only";
  dataset.design += dataset.is_imported() ? " by Gin" : "";
  return dataset;
}

std::vector<Dataset> group_runs(const Database& database, const std::vector<std::int64_t>& runs) {
  std::vector<Dataset> datasets;
  std::map<std::string, std::size_t> by_key;
  std::map<std::string, int> names;
  for (Query run = database->query(fmt::format(select_runs, among_runs("id", runs))); run.next();) {
    const auto [position, added] = by_key.emplace(run.text(10), datasets.size());
    if (added) {
      Dataset& dataset = datasets.emplace_back(dataset_of(run));
      if (names[dataset.subject + "\n" + dataset.design]++ > 0) {
        dataset.design += fmt::format(" (run {})", run.integer(0));
      }
    }
    Dataset& dataset = datasets[position->second];
    dataset.runs.push_back(run.integer(0));
    dataset.finished = dataset.finished && run.integer(5) != 0;
  }
  return datasets;
}

/// Gives the index of each row of t_method.
std::map<std::int64_t, int> read_methods(const Database& database, Dataset& dataset) {
  std::map<std::int64_t, int> indices;
  std::map<std::string, int> by_name;
  for (Query row = database->query(
           "SELECT m.id, s.path, signature, lines, statements, line_space, statement_space, "
           "insertion_points, tests, lines_covered, lines_coverable, branches_covered, branches, "
           "hot_samples, end_line - start_line + 1, cyclomatic, ncss, npath, def_use_mean, "
           "def_use_median FROM t_method m JOIN t_source s ON s.id = m.source "
           "LEFT JOIN t_metric x ON x.method = m.id WHERE " +
           among_runs("m.run", dataset.runs) + " ORDER BY m.start_line IS NULL, m.run, m.number");
       row.next();) {
    const auto number = [&row](int column) {
      const Value value = row.value(column);
      const auto* real = std::get_if<double>(&value);
      return row.is_null(column) ? no_number : real != nullptr ? *real : row.integer(column);
    };
    // Gin names a method's file only along with its patches.
    const auto [known, added] = by_name.emplace(
        (dataset.is_imported() ? "" : row.text(1)) + "\n" + row.text(2), dataset.methods.size());
    indices[row.integer(0)] = known->second;
    if (added) {
      dataset.methods.push_back({row.integer(0),
                                 row.text(1),
                                 row.text(2),
                                 {number(3), number(4)},
                                 {number(5), number(6)},
                                 number(7),
                                 number(8),
                                 number(9),
                                 number(10),
                                 number(11),
                                 number(12),
                                 number(13),
                                 number(14),
                                 number(15),
                                 number(16),
                                 number(17),
                                 number(18),
                                 number(19)});
    }
  }
  return indices;
}

void read_tests_and_audits(const Database& database, Dataset& dataset) {
  Query tests = database->query(
      "SELECT count(DISTINCT CASE WHEN used THEN name END), count(DISTINCT CASE WHEN NOT used THEN "
      "name END) FROM tests WHERE " +
      among_runs("run_id", dataset.runs));
  tests.next();
  dataset.tests_used = tests.integer(0);
  dataset.tests_left_out = tests.integer(1);
  for (Query audit = database->query(
           "SELECT v.outcome, x.compile_ns + x.test_ns FROM t_audit x CROSS JOIN t_variant v ON "
           "v.id = x.variant WHERE NOT x.whole_suite AND " +
           among_runs("v.run", dataset.runs));
       audit.next();) {
    dataset.audits.push_back(
        {static_cast<Outcome>(audit.integer(0)), static_cast<double>(audit.integer(1))});
  }
}

bool has_every_edit(const Dataset& dataset) {
  std::array<double, 2> missing{};
  for (const Drawn& row : dataset.rows) {
    --missing[static_cast<int>(row.level)];
  }
  for (const Level level : {Level::line, Level::statement}) {
    double& count = missing[static_cast<int>(level)];
    for (const Operator op : count == 0 ? std::vector<Operator>() : dataset.operators) {
      for (const StudiedMethod& method : dataset.methods) {
        count += method.edits(level, op);
      }
    }
  }
  return missing[0] == 0 && missing[1] == 0;
}

template <typename T>
const T* entry_of(const std::map<std::int64_t, T>& entries, std::int64_t id) {
  const auto found = id == 0 ? entries.end() : entries.find(id);
  return found == entries.end() ? nullptr : &found->second;
}

}  // namespace

double StudiedMethod::edits(Level level, Operator op) const {
  const double count = targets[static_cast<int>(level)];
  const double points = level == Level::line ? count : insertion_points;
  const double sources =
      (space[static_cast<int>(level)] - count - count * count) / (points + count);
  return std::array{points * sources, count, count * sources, count * count}[static_cast<int>(op)];
}

Results::Results(const Database& source, const std::vector<std::int64_t>& runs) : database(source) {
  database->execute("BEGIN");  // one moment of a run that is going
  datasets = group_runs(database, runs);
  read_shared();
  for (Dataset& dataset : datasets) {
    read_rows(dataset, read_methods(database, dataset));
    read_tests_and_audits(database, dataset);
    dataset.exact = dataset.enumerates && has_every_edit(dataset);
  }
  database->execute("COMMIT");
}

std::string Results::edits_of(const Drawn& row) const {
  Query edits = database->query("SELECT edits FROM t_variant WHERE id = ?", row.id);
  return edits.next() ? edits.text(0) : "";
}

std::string Results::test_name(std::int64_t test) const {
  Query name = database->query("SELECT name FROM t_test WHERE id = ?", test);
  return name.next() ? name.text(0) : "";
}

void Results::read_shared() {
  for (Query row = database->query("SELECT id, start_line, start_col, end_line, end_col, kind, "
                                   "height, fan_out FROM t_place WHERE start_line > 0");
       row.next();) {
    places_[row.integer(0)] = {{row.small(1), row.small(2), row.small(3), row.small(4)},
                               row.text(5),
                               row.small(6),
                               row.small(7)};
  }
  for (Query row = database->query("SELECT id, text FROM t_word"); row.next();) {
    words_[row.integer(0)] = row.text(1);
  }
  for (Query row =
           database->query("SELECT trial, test FROM t_result WHERE outcome < ?", Outcome::pass);
       row.next();) {
    failed_tests_[row.integer(0)].push_back(row.integer(1));
  }
}

void Results::read_rows(Dataset& dataset, const std::map<std::int64_t, int>& methods) const {
  const bool pooled = dataset.runs.size() > 1;
  std::unordered_map<std::uint64_t, int> by_patch;
  std::unordered_set<std::uint64_t> draws;
  std::vector<std::uint64_t> prefixes;
  // The + keeps SQLite from the index, which would visit the rows in no order.
  for (Query row = database->query(
           "SELECT v.id, v.sample, v.method, v.size, v.level, v.outcome, v.identity, v.duplicate, "
           "v.reached, v.same_bytecode, v.operator, e.target, e.source, v.reason, v.trial, "
           "v.find_ns + v.apply_ns, v.compile_ns, v.test_ns, v.edits, r.seed FROM t_variant v "
           "CROSS JOIN t_run r ON r.id = v.run LEFT JOIN t_edit e ON v.size = 1 AND e.variant = "
           "v.id WHERE " +
           among_runs("+v.run", dataset.runs));
       row.next();) {
    throw_if_interrupted();
    const bool external = static_cast<Level>(row.integer(4)) == Level::external;
    const int method = external ? 0 : methods.at(row.integer(2));
    const std::string edits = external ? row.text(1) : row.text(18);
    const std::uint64_t patch = hash_of(edits).low + method;
    const bool is_new = by_patch.emplace(patch, dataset.rows.size()).second;
    if (pooled &&
        !(dataset.enumerates
              ? is_new
              : draws.insert(Hash{patch}.then(row.text(1)).then(row.text(19)).low).second)) {
      continue;
    }
    const std::string* reason = entry_of(words_, row.integer(13));
    dataset.rows.push_back({.id = row.integer(0),
                            .sample = row.integer(1),
                            .method = method,
                            .size = row.small(3),
                            .level = static_cast<Level>(row.integer(4)),
                            .outcome = static_cast<Outcome>(row.integer(5)),
                            .identity = row.integer(6) != 0,
                            .duplicate = pooled && !external ? !is_new : row.integer(7) != 0,
                            .reached = row.integer(8) != 0,
                            .same_bytecode = row.integer(9) != 0,
                            .op = static_cast<Operator>(row.integer(10)),
                            .target = entry_of(places_, row.integer(11)),
                            .source = entry_of(places_, row.integer(12)),
                            .reason = reason == nullptr ? std::string_view() : *reason,
                            .failed_tests = entry_of(failed_tests_, row.integer(14)),
                            .edit_ns = static_cast<double>(row.integer(15)),
                            .compile_ns = static_cast<double>(row.integer(16)),
                            .test_ns = static_cast<double>(row.integer(17))});
    prefixes.push_back(hash_of(std::string_view(edits).substr(0, edits.rfind(" | "))).low + method);
  }
  for (std::size_t i = 0; i < prefixes.size(); ++i) {
    const auto found = dataset.rows[i].size > 1 ? by_patch.find(prefixes[i]) : by_patch.end();
    dataset.rows[i].prefix = found == by_patch.end() ? -1 : found->second;
  }
  if (!dataset.rows.empty() && dataset.rows[0].level == Level::external) {
    dataset.external = std::exchange(dataset.rows, {});
  }
}

}  // namespace mutascape
