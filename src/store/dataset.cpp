#include "store/dataset.hpp"

#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "operators/catalogue.hpp"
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
            WHEN command = 'gaps' THEN command
            ELSE coalesce(json_extract(options, '$.design'), command) END,
       json_extract(options, '$.operators'), json_extract(options, '$.definitions'), json_extract(options, '$.walk'),
       json_extract(options, '$.per_method'), json_extract(options, '$.all_tests'),
       json_array(subject, fingerprint, engine, tested, command, jdk,
         json_extract(options, '$.design', '$.operators', '$.per_method', '$.all_tests', '$.timeout_ns', '$.must_fix',
                      '$.project.jvm_arguments', '$.project.release', '$.project.heap', '$.definitions', '$.walk'),
         CASE WHEN command != 'import' AND EXISTS (
           SELECT 1 FROM t_run WHERE subject = r.subject AND command = r.command AND id != r.id)
         THEN (SELECT group_concat(signature || (
                 SELECT count(*) || ' ' || total(t.number * t.number) FROM t_method_test x
                 JOIN t_test t ON t.id = x.test WHERE x.method = m.id))
               FROM t_method m WHERE m.run = r.id) END)
FROM t_run r WHERE {} AND command NOT IN ('repair', 'improve', 'reduce') ORDER BY subject, done DESC, id)sql";

/// By their families if they are many.
std::string describe_operators(const Operators& operators) {
  if (operators.size() <= papers_operators().size()) {
    return join(names_of(operators), "+");
  }
  std::set<std::string> families;
  for (const Operator* op : operators) {
    families.insert(op->family);
  }
  return fmt::format("{} operators ({})", operators.size(),
                     join({families.begin(), families.end()}, "+"));
}

/// Completes its name.
void describe_design(Dataset& dataset, bool per_method) {
  dataset.enumerates = dataset.design == "enumerate" || dataset.design == "gaps";
  if (dataset.design == "enumerate") {
    dataset.design = "enumeration";
  } else if (dataset.walk > 0) {
    dataset.design = fmt::format("{}-step walks", dataset.walk);
  }
  if (!dataset.operators.empty() && dataset.operators != papers_operators()) {
    dataset.design += " of " + describe_operators(dataset.operators);
  }
  dataset.design += per_method ? " per method" : "";
  dataset.design += dataset.tested ? "" : ", compile only";
  dataset.design += dataset.is_imported() ? " by Gin" : "";
}

std::vector<Dataset> group_runs(const Database& database, const std::vector<std::int64_t>& runs) {
  std::vector<Dataset> datasets;
  std::map<std::string, std::size_t> by_key;
  std::map<std::string, int> names;
  Query rows = database->query(fmt::format(select_runs, among_runs("id", runs)));
  std::int64_t run = 0;
  std::string operators;
  std::string definitions;
  bool per_method = false;
  std::string key;
  for (Dataset own;
       rows.next(run, own.subject, own.fingerprint, own.engine, own.tested, own.finished,
                 own.design, operators, definitions, own.walk, per_method, own.all_tests, key);) {
    const auto [position, added] = by_key.emplace(key, datasets.size());
    if (added) {
      Dataset& dataset = datasets.emplace_back(own);
      dataset.operators = stored_operators(split(operators, "[\",]"), definitions);
      describe_design(dataset, per_method);
      if (names[dataset.subject + "\n" + dataset.design]++ > 0) {
        dataset.design += fmt::format(" (run {})", run);
      }
    }
    Dataset& dataset = datasets[position->second];
    dataset.runs.push_back(run);
    dataset.finished = dataset.finished && own.finished;
  }
  return datasets;
}

/// Gives the index of each row of t_method.
std::map<std::int64_t, int> read_methods(const Database& database, Dataset& dataset) {
  std::map<std::int64_t, int> indices;
  std::map<std::string, int> by_name;
  Query rows = database->query(
      "SELECT m.id, s.path, signature, lines, statements, line_space, statement_space, "
      "insertion_points, tests, lines_covered, lines_coverable, branches_covered, branches, "
      "hot_samples, end_line - start_line + 1, cyclomatic, ncss, npath, def_use_mean, "
      "def_use_median FROM t_method m JOIN t_source s ON s.id = m.source "
      "LEFT JOIN t_metric x ON x.method = m.id WHERE " +
      among_runs("m.run", dataset.runs) + " ORDER BY m.start_line IS NULL, m.run, m.number");
  StudiedMethod it;
  while (rows.next(it.id, it.file, it.signature, it.targets[0], it.targets[1], it.space[0],
                   it.space[1], it.insertion_points, it.tests, it.lines_covered, it.lines_coverable,
                   it.branches_covered, it.branches, it.hot_samples, it.length, it.cyclomatic,
                   it.ncss, it.npath, it.def_use_mean, it.def_use_median)) {
    // Gin names a method's file only along with its patches.
    const auto [known, added] = by_name.emplace(
        (dataset.is_imported() ? "" : it.file) + "\n" + it.signature, dataset.methods.size());
    indices[it.id] = known->second;
    if (added) {
      dataset.methods.push_back(it);
    }
  }
  Query spaces = database->query(
      "SELECT x.method, o.name, x.edits FROM t_space x JOIN t_operator o ON o.id = x.operator JOIN "
      "t_method m ON m.id = x.method WHERE " +
      among_runs("m.run", dataset.runs));
  std::string name;
  for (double edits = 0; spaces.next(it.id, name, edits);) {
    dataset.methods[indices.at(it.id)].rewrites[name] = edits;
  }
  return indices;
}

void read_tests_and_audits(const Database& database, Dataset& dataset) {
  database
      ->query(
          "SELECT count(DISTINCT CASE WHEN used THEN name END), count(DISTINCT CASE WHEN NOT used "
          "THEN "
          "name END) FROM tests WHERE " +
          among_runs("run_id", dataset.runs))
      .next(dataset.tests_used, dataset.tests_left_out);
  Query audits = database->query(
      "SELECT v.outcome, x.compile_ns + x.test_ns FROM t_audit x CROSS JOIN t_variant v ON "
      "v.id = x.variant WHERE NOT x.whole_suite AND " +
      among_runs("v.run", dataset.runs));
  for (AuditCost cost; audits.next(cost.outcome, cost.ns);) {
    dataset.audits.push_back(cost);
  }
}

bool has_every_edit(const Dataset& dataset) {
  std::map<Level, double> missing;
  for (const Drawn& row : dataset.rows) {
    --missing[row.level];
  }
  for (auto& [level, count] : missing) {
    for (const Operator* op : dataset.operators) {
      for (const StudiedMethod& method : dataset.methods) {
        count += method.edits(level, *op);
      }
    }
    if (count != 0) {
      return false;
    }
  }
  return true;
}

/// The keys of two patches: all the edits of one but the last, and that edit.
using Halves = std::pair<std::uint64_t, std::uint64_t>;

Halves halves_of(std::string_view edits, int method) {
  constexpr std::string_view separator = " | ";
  std::size_t at = edits.rfind(separator);
  if (contains(edits, '"')) {  // which may hold one
    at = edits.size() - split_edits(edits).back().size() - separator.size();
  }
  if (at >= edits.size()) {
    return {};
  }
  return {hash_of(edits.substr(0, at)).low + method,
          hash_of(edits.substr(at + separator.size())).low + method};
}

void link_rows(std::vector<Drawn>& rows, const std::vector<Halves>& halves,
               const std::unordered_map<std::uint64_t, int>& by_patch) {
  const auto index_of = [&](std::uint64_t patch) {
    return by_patch.contains(patch) ? by_patch.at(patch) : -1;
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].prefix = rows[i].size > 1 ? index_of(halves[i].first) : -1;
    rows[i].second = rows[i].size == 2 ? index_of(halves[i].second) : -1;
  }
}

template <typename T>
const T* entry_of(const std::map<std::int64_t, T>& entries, std::int64_t id) {
  const auto found = id == 0 ? entries.end() : entries.find(id);
  return found == entries.end() ? nullptr : &found->second;
}

}  // namespace

double StudiedMethod::edits(Level level, const Operator& op) const {
  if (!op.edits_at(level)) {
    return 0;
  }
  if (op.rewrites()) {
    return rewrites.contains(op.name) ? rewrites.at(op.name) : 0;
  }
  const double count = targets[static_cast<int>(level)];
  const double points = level == Level::line ? count : insertion_points;
  // The space is that of the paper's four operators.
  const double sources =
      (space[static_cast<int>(level)] - count - count * count) / (points + count);
  return op.count(count, points, sources);
}

Results::Results(const Database& source, const std::vector<std::int64_t>& runs) : database(source) {
  const Transaction reading(database, Transaction::Kind::reading);
  datasets = group_runs(database, runs);
  searches = read_searches(database, runs);
  read_shared();
  for (Dataset& dataset : datasets) {
    read_rows(dataset, read_methods(database, dataset));
    read_tests_and_audits(database, dataset);
    dataset.exact = dataset.enumerates && has_every_edit(dataset);
  }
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
  std::int64_t id = 0;
  Query places = database->query(
      "SELECT id, start_line, start_col, end_line, end_col, kind, height, fan_out FROM t_place "
      "WHERE start_line > 0");
  for (Place it; places.next(id, it.extent.start_line, it.extent.start_col, it.extent.end_line,
                             it.extent.end_col, it.kind, it.height, it.fan_out);) {
    places_[id] = it;
  }
  Query words = database->query("SELECT id, text FROM t_word");
  for (std::string text; words.next(id, text);) {
    words_[id] = text;
  }
  Query failures =
      database->query("SELECT trial, test FROM t_result WHERE outcome < ?", Outcome::pass);
  for (std::int64_t test = 0; failures.next(id, test);) {
    failed_tests_[id].push_back(test);
  }
}

std::map<std::int64_t, const Operator*> Results::operators_of(const Dataset& dataset) const {
  Operators known = papers_operators();
  append(known, dataset.operators);
  std::map<std::int64_t, const Operator*> by_id;
  for (const Operator* op : known) {
    if (const auto id = database->integer("SELECT id FROM t_operator WHERE name = ?", op->name)) {
      by_id[*id] = op;
    }
  }
  return by_id;
}

bool Results::read_row(Query& rows, Drawn& row, RowKey& key) const {
  std::int64_t target = 0;
  std::int64_t source = 0;
  std::int64_t reason = 0;
  std::int64_t trial = 0;
  if (!rows.next(row.id, row.sample, row.size, row.level, row.outcome, row.identity, row.duplicate,
                 row.reached, row.same_bytecode, row.edit_ns, row.compile_ns, row.test_ns,
                 row.bytecode, key.op, target, source, reason, trial, key.method, key.edits,
                 key.seed)) {
    return false;
  }
  row.target = entry_of(places_, target);
  row.source = entry_of(places_, source);
  row.reason = reason == 0 ? std::string_view() : words_.at(reason);
  row.failed_tests = entry_of(failed_tests_, trial);
  return true;
}

void Results::read_rows(Dataset& dataset, const std::map<std::int64_t, int>& methods) const {
  // The + keeps SQLite from the index, which would visit the rows in no order.
  Query rows = database->query(
      "SELECT v.id, v.sample, v.size, v.level, v.outcome, v.identity, v.duplicate, v.reached, "
      "v.same_bytecode, v.find_ns + v.apply_ns, v.compile_ns, v.test_ns, b.hash, v.operator, "
      "e.target, "
      "e.source, v.reason, v.trial, v.method, v.edits, r.seed FROM t_variant v CROSS JOIN t_run r "
      "ON "
      "r.id = v.run LEFT JOIN t_edit e ON v.size = 1 AND e.variant = v.id "
      "LEFT JOIN t_bytecode b ON b.variant = v.id WHERE " +
      among_runs("+v.run", dataset.runs));
  const bool is_pooled = dataset.runs.size() > 1;
  std::unordered_map<std::uint64_t, int> by_patch;
  std::unordered_set<std::uint64_t> draws;
  const std::map<std::int64_t, const Operator*> operators = operators_of(dataset);
  std::vector<Halves> halves;
  Drawn row;
  for (RowKey key; read_row(rows, row, key);) {
    throw_if_interrupted();
    const auto is_new_draw = [&](std::uint64_t patch) {
      return !is_pooled ||
             draws.insert(Hash{patch}.then(fmt::format("{} {}", row.sample, key.seed)).low).second;
    };
    if (row.level == Level::external) {
      if (is_new_draw(0)) {
        dataset.external.push_back(row);
      }
      continue;
    }
    row.method = methods.at(key.method);
    row.op = key.op ? operators.at(*key.op) : nullptr;
    const std::uint64_t patch = hash_of(key.edits).low + row.method;
    if (dataset.walk > 0) {
      if (is_new_draw(patch)) {
        dataset.steps.push_back(row);
      }
      continue;
    }
    const bool is_new = by_patch.emplace(patch, dataset.rows.size()).second;
    if (is_pooled && !(dataset.enumerates ? is_new : is_new_draw(patch))) {
      continue;
    }
    row.duplicate = is_pooled ? !is_new : row.duplicate;
    dataset.rows.push_back(row);
    halves.push_back(halves_of(key.edits, row.method));
  }
  link_rows(dataset.rows, halves, by_patch);
}

}  // namespace mutascape
