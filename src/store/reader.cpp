#include "store/reader.hpp"

#include <algorithm>

#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr std::string_view select_variants =
    "SELECT v.id, v.run, coalesce(m.number, -1), v.edits, v.outcome, x.diff FROM t_variant v LEFT "
    "JOIN t_method "
    "m ON m.id = v.method LEFT JOIN t_external x ON x.variant = v.id";

StoredVariant variant_in(const Query& row) {
  return {row.integer(0),
          row.integer(1),
          row.small(2),
          row.text(3),
          static_cast<Outcome>(row.integer(4)),
          row.is_null(5) ? std::nullopt : std::optional(row.text(5))};
}

std::vector<StoredVariant> variants_in(Query& rows) {
  std::vector<StoredVariant> variants;
  while (rows.next()) {
    variants.push_back(variant_in(rows));
  }
  return variants;
}

/// Half of each, or more of one where the other has too few.
std::vector<StoredVariant> evenly(std::vector<StoredVariant> first,
                                  std::vector<StoredVariant> second, std::int64_t count) {
  first.resize(std::min(std::ssize(first), std::max((count + 1) / 2, count - std::ssize(second))));
  second.resize(std::min(std::ssize(second), count - std::ssize(first)));
  append(first, second);
  return first;
}

}  // namespace

void require_run(const Database& database, std::int64_t run) {
  if (!database->integer("SELECT id FROM t_run WHERE id = ?", run)) {
    throw usage_error("{} has no run {}. 'mutascape status' lists its runs.",
                      database.file().string(), run);
  }
}

StoredRun read_run(const Database& database, std::int64_t run) {
  require_run(database, run);
  Query header = database->query(
      "SELECT project, fingerprint, jdk, options, command FROM t_run WHERE id = ?", run);
  header.next();
  if (header.text(4) == "import") {
    throw usage_error(
        "run {} was imported from Gin, so it has no project to run. 'mutascape replay --patch "
        "TEXT --project DIR' runs one of its line patches.",
        run);
  }
  StoredRun stored{header.text(0), header.text(1), header.text(2), header.text(3)};
  for (Query row =
           database->query("SELECT suite, driver, class, key, name, standing, cpu_ns, wall_ns "
                           "FROM t_test WHERE run = ? ORDER BY number",
                           run);
       row.next();) {
    const auto standing = std::ranges::find(standing_names, row.text(5)) - standing_names.begin();
    stored.tests.push_back(
        {.test = {row.small(0), row.text(1), row.text(2), row.text(3), row.text(4)},
         .standing = static_cast<Standing>(standing),
         .cpu_ns = row.integer(6),
         .wall_ns = row.integer(7)});
  }
  Query tests = database->query(
      "SELECT t.number FROM t_method_test x JOIN t_test t ON t.id = x.test WHERE x.method = ? "
      "ORDER BY t.standing != 'must-fix', 1");
  for (Query row =
           database->query("SELECT m.id, s.path, m.signature, m.start_line FROM t_method m "
                           "JOIN t_source s ON s.id = m.source WHERE run = ? ORDER BY number",
                           run);
       row.next();) {
    stored.methods.push_back({row.text(1), row.text(2), row.small(3)});
    for (tests.with(row.integer(0)); tests.next();) {
      stored.methods.back().tests.push_back(tests.small(0));
    }
  }
  return stored;
}

StoredVariant read_variant(const Database& database, std::int64_t id) {
  Query row = database->query(fmt::format("{} WHERE v.id = ?", select_variants), id);
  if (!row.next()) {
    throw usage_error(
        "{} has no variant {}. To see some: mutascape query 'SELECT id, patch FROM variants LIMIT "
        "10'",
        database.file().string(), id);
  }
  return variant_in(row);
}

std::vector<StoredVariant> pick_for_audit(const Database& database,
                                          const std::vector<std::int64_t>& runs, std::int64_t count,
                                          AuditKind kind) {
  const auto pick = [&](std::string_view outcomes) {
    Query row = database->query(
        fmt::format("{} WHERE {} AND v.run NOT IN (SELECT id FROM t_run WHERE command = 'import') "
                    "AND v.outcome {} ORDER BY v.id IN (SELECT variant FROM t_audit WHERE "
                    "whole_suite = ?), v.duplicate OR v.identity, random() LIMIT ?",
                    select_variants, among_runs("v.run", runs), outcomes),
        kind, count);
    return variants_in(row);
  };
  const std::vector<StoredVariant> passing = pick("IN (2, 8)");
  const std::vector<StoredVariant> failing = pick("BETWEEN 3 AND 7");
  const std::vector<StoredVariant> rejected = pick("= 1");
  const std::int64_t compiled = std::max((count + 1) / 2, count - std::ssize(rejected));
  std::vector<StoredVariant> picked = evenly(evenly(passing, failing, compiled), rejected, count);
  std::ranges::sort(picked, {}, [](auto& it) { return std::tuple(it.run, it.method, it.id); });
  return picked;
}

std::vector<StoredVariant> pick_for_self_check(const Database& database, std::int64_t run,
                                               int count) {
  Query rows = database->query(
      fmt::format(
          "{} WHERE v.run = ? AND v.outcome IN (?2, ?3, ?4) AND NOT v.duplicate AND v.decided_by "
          "NOT IN (SELECT id FROM t_word WHERE text IN ('build', 'same-program', ?5)) ORDER BY "
          "v.outcome DESC, v.same_bytecode, random() LIMIT ?6",
          select_variants),
      run, Outcome::pass, Outcome::test_failure, Outcome::compile_error, by_self_check, count);
  return variants_in(rows);
}

std::vector<StoredVariant> read_doubtful(const Database& database, std::int64_t run) {
  const auto mark = database->integer("SELECT id FROM t_word WHERE text = ?", by_self_check);
  if (!mark) {
    return {};
  }
  Query rows = database->query(
      fmt::format("{} WHERE v.run = ?1 AND v.outcome NOT IN (?3, ?4) AND v.decided_by != ?2 AND "
                  "v.method IN (SELECT method FROM t_variant WHERE run = ?1 AND decided_by = ?2)",
                  select_variants),
      run, *mark, Outcome::refused, Outcome::does_not_apply);
  return variants_in(rows);
}

void record_audit(const Database& database, std::int64_t variant, AuditKind kind,
                  const Verdict& verdict, std::string_view failed_test,
                  std::string_view agreement) {
  database
      ->query("INSERT INTO t_audit VALUES (?,?,?,nullif(?,''),nullif(?,''),?,?,?,datetime())",
              variant, kind, verdict.outcome, verdict.reason, failed_test, agreement,
              verdict.compile_time.count(), verdict.test_time.count())
      .run();
}

}  // namespace mutascape
