#include "store/views.hpp"

#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr const char* variant_columns =
    "run_id, subject, file, method, id, level, sample, size, label, patch, outcome, identity, "
    "duplicate, reason, failed_test";
constexpr const char* variant_order = "run_id, level, size, sample";
constexpr const char* message_column =
    "(SELECT message FROM test_results r WHERE variant_id = v.id AND r.passed = 0) AS message";

Query chosen_rows(const Database& database, std::string_view columns, std::string_view view,
                  std::string_view condition, std::string_view order) {
  const std::string_view bare =
      trim(condition.substr(0, condition.find_last_not_of("; \t\r\n") + 1));
  try {
    Query rows = database->query(fmt::format("SELECT {} FROM {} WHERE ({}\n) ORDER BY {}", columns,
                                             view, bare.empty() ? "1" : bare, order));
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

NamedValues columns_of_variant(const Database& database, std::int64_t id,
                               std::string_view columns) {
  Query row = database->query(fmt::format("SELECT {} FROM variants v WHERE id = ?", columns), id);
  row.next();
  const Strings names = row.columns();
  NamedValues named;
  for (Value& value : row.values()) {
    named.emplace_back(names[named.size()], std::move(value));
  }
  return named;
}

}  // namespace

VariantRows VariantRows::chosen(const Database& database, std::string_view condition) {
  return VariantRows(chosen_rows(database, variant_columns, "variants", condition, variant_order));
}

VariantRows VariantRows::of_run(const Database& database, std::int64_t run) {
  return chosen(database, among_runs("run_id", {run}));
}

VariantRows VariantRows::by_patch(const Database& database, const std::vector<std::int64_t>& runs) {
  return VariantRows(
      chosen_rows(database, variant_columns, "variants", among_runs("run_id", runs),
                  "patch, subject, sample, compiled, passed, method, identity, duplicate"));
}

VariantRow VariantRows::with_id(const Database& database, std::int64_t id) {
  return chosen(database, fmt::format("id = {}", id)).next().value();
}

std::optional<VariantRow> VariantRows::next() {
  VariantRow it;
  std::string level;
  std::string outcome;
  if (!rows_.next(it.run, it.subject, it.file, it.method, it.id, level, it.sample, it.size,
                  it.label, it.patch, outcome, it.identity, it.duplicate, it.reason,
                  it.failed_test)) {
    return std::nullopt;
  }
  it.level = level_named(level);
  it.outcome = outcome_named(outcome);
  return it;
}

Query chosen_variants(const Database& database, std::string_view condition) {
  return chosen_rows(database, "*", "variants", condition, variant_order);
}

std::vector<MethodName> chosen_methods(const Database& database, std::string_view condition) {
  Query rows =
      chosen_rows(database, "run_id, subject, file, method", "methods", condition, "run_id");
  std::vector<MethodName> methods;
  for (MethodName it; rows.next(it.run, it.subject, it.file, it.method);) {
    methods.push_back(it);
  }
  return methods;
}

std::vector<std::pair<MethodName, std::int64_t>> methods_by_heat(const Database& database) {
  Query rows = database->query(
      "SELECT subject, file, method, max(hot_samples) AS samples FROM methods GROUP BY subject, "
      "file, method ORDER BY subject, samples DESC, file, min(start_line), method");
  std::vector<std::pair<MethodName, std::int64_t>> methods;
  std::int64_t samples = 0;
  for (MethodName it; rows.next(it.subject, it.file, it.method, samples);) {
    methods.emplace_back(it, samples);
  }
  return methods;
}

Strings tests_of(const Database& database, const MethodName& method) {
  return database->column<std::string>(
      "SELECT test FROM method_tests WHERE run_id = ? AND file = ? AND method = ?", method.run,
      method.file, method.method);
}

std::string sole_operator(const Database& database, std::int64_t variant) {
  return join(
      database->column<std::string>(
          "SELECT name FROM t_variant v JOIN t_operator o ON o.id = v.operator WHERE v.id = ?",
          variant),
      "");
}

std::string applied_edits(const Database& database, std::int64_t variant) {
  return join(database->column<std::string>(
                  "SELECT applied FROM t_edit WHERE variant = ? ORDER BY position", variant),
              "");
}

std::vector<std::pair<std::string, TestResult>> results_of(const Database& database,
                                                           std::int64_t variant) {
  Query rows = database->query(
      "SELECT t.name, x.outcome, w.text, x.message, x.wall_ns, x.cpu_ns FROM t_variant v JOIN "
      "t_result x USING (trial) JOIN t_test t ON t.id = x.test LEFT JOIN t_word w ON w.id = "
      "x.reason "
      "WHERE v.id = ?",
      variant);
  std::vector<std::pair<std::string, TestResult>> results;
  std::string test;
  for (TestResult it; rows.next(test, it.outcome, it.reason, it.message, it.wall, it.cpu);) {
    results.emplace_back(test, it);
  }
  return results;
}

std::vector<Rates> read_rates(const Database& database, std::int64_t run) {
  Query rows = database->query(
      "SELECT level, size, operator, variants, compiled, passed, compile_rate, smr, nvr FROM rates "
      "WHERE run_id = ? ORDER BY level, size, operator",
      run);
  std::vector<Rates> rates;
  for (Rates it; rows.next(it.level, it.size, it.op, it.variants, it.compiled, it.passed,
                           it.compile_rate, it.smr, it.nvr);) {
    rates.push_back(it);
  }
  return rates;
}

Query all_of_rates(const Database& database, const std::vector<std::int64_t>& runs) {
  return chosen_rows(database, "*", "rates", among_runs("run_id", runs),
                     "run_id, level, size, operator");
}

RowCounts count_rows(const Database& database, std::int64_t run) {
  RowCounts counts;
  database
      ->query(
          "SELECT count(*), sum(identity), sum(duplicate AND NOT identity AND outcome != ?2), "
          "sum(outcome = ?2) FROM t_variant WHERE run = ?1",
          run, Outcome::does_not_apply)
      .next(counts.all, counts.identities, counts.duplicates, counts.not_applying);
  return counts;
}

NamedValues describe_variant(const Database& database, std::int64_t id) {
  return columns_of_variant(
      database, id,
      fmt::format(
          "id AS variant, run_id AS run, subject, label, method, CASE WHEN NOT instr(patch, "
          "char(10)) THEN nullif(patch, '') END AS patch, outcome, reason, failed_test, {}, "
          "decided_by, nullif(identity, 0) AS identity, nullif(duplicate, 0) AS duplicate, "
          "reached, same_bytecode",
          message_column));
}

NamedValues answer_for(const Database& database, std::int64_t id) {
  return columns_of_variant(
      database, id,
      fmt::format(
          "id AS variant, run_id, sample, label, file, method, outcome, compiled, passed, "
          "reason, failed_test, {}, tests_run, identity, duplicate, reached, same_bytecode, "
          "decided_by, compile_ns, test_ns",
          message_column));
}

Query list_views(const Database& database) {
  return database->query(
      "SELECT name AS view, (SELECT group_concat(name, ' ') FROM pragma_table_info(m.name)) AS "
      "columns FROM (SELECT name, type FROM sqlite_master UNION SELECT name, type FROM "
      "sqlite_temp_master) m WHERE type = 'view' AND name NOT GLOB 't_*' ORDER BY 1");
}

Query users_query(const Database& database, const std::string& sql) {
  Query query = database->query(sql);
  const Query rest = database->query(query.rest());
  if (query.columns().empty() || !query.is_read_only() || !rest.columns().empty() ||
      !rest.is_read_only()) {
    throw usage_error("query takes one statement that only reads, such as a SELECT.");
  }
  return query;
}

}  // namespace mutascape
