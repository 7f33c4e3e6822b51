#include "store/reader.hpp"

#include <algorithm>

#include "util/error.hpp"

namespace mutascape {
namespace {

/// `condition` is on the variant `v`.
template <typename... Parameters>
std::vector<StoredVariant> variants_where(const Database& database, const std::string& condition,
                                          const Parameters&... parameters) {
  Query rows = database->query(
      "SELECT v.id, v.run, coalesce(m.number, -1), v.edits, v.outcome, x.diff FROM t_variant v "
      "LEFT JOIN t_method m ON m.id = v.method LEFT JOIN t_external x ON x.variant = v.id WHERE " +
          condition,
      parameters...);
  std::vector<StoredVariant> variants;
  for (StoredVariant it; rows.next(it.id, it.run, it.method, it.edits, it.outcome, it.diff);) {
    variants.push_back(it);
  }
  return variants;
}

std::vector<Baseline> read_tests(const Database& database, std::int64_t run) {
  Query rows = database->query(
      "SELECT suite, driver, class, key, name, standing FROM t_test WHERE run = ? ORDER BY number",
      run);
  std::vector<Baseline> tests;
  std::string standing;
  for (Test it; rows.next(it.suite, it.driver, it.class_name, it.key, it.name, standing);) {
    const auto number = std::ranges::find(standing_names, standing) - standing_names.begin();
    tests.push_back({.test = it, .standing = static_cast<Standing>(number)});
  }
  return tests;
}

std::vector<StoredMethod> read_stored_methods(const Database& database, std::int64_t run) {
  Query rows = database->query(
      "SELECT m.id, s.path, m.signature, m.start_line FROM t_method m "
      "JOIN t_source s ON s.id = m.source WHERE run = ? ORDER BY number",
      run);
  std::vector<StoredMethod> methods;
  std::int64_t id = 0;
  for (StoredMethod it; rows.next(id, it.file, it.signature, it.start_line);) {
    it.tests = database->column<int>(
        "SELECT t.number FROM t_method_test x JOIN t_test t ON t.id = x.test WHERE x.method = ? "
        "ORDER BY t.standing != 'must-fix', 1",
        id);
    methods.push_back(it);
  }
  return methods;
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
  StoredRun it{.tests = read_tests(database, run), .methods = read_stored_methods(database, run)};
  database
      ->query(
          "SELECT subject, command, engine, project, fingerprint, jdk, options, planned FROM t_run "
          "WHERE id = ?",
          run)
      .next(it.subject, it.command, it.engine, it.project_folder, it.fingerprint, it.jdk,
            it.options, it.planned);
  if (it.command == "import") {
    throw usage_error(
        "run {} was imported from Gin, so it has no project to run. 'mutascape replay --patch "
        "TEXT --project DIR' runs one of its line patches.",
        run);
  }
  return it;
}

StoredVariant read_variant(const Database& database, std::int64_t id) {
  const std::vector<StoredVariant> found = variants_where(database, "v.id = ?", id);
  if (found.empty()) {
    throw usage_error(
        "{} has no variant {}. To see some: mutascape query 'SELECT id, patch FROM variants LIMIT "
        "10'",
        database.file().string(), id);
  }
  return found[0];
}

std::map<std::string, std::string> read_texts(const Database& database, std::int64_t run) {
  Query rows = database->query("SELECT file, text FROM sources WHERE run_id = ?", run);
  std::map<std::string, std::string> texts;
  for (std::string file, text; rows.next(file, text);) {
    texts[file] = text;
  }
  return texts;
}

std::optional<std::int64_t> run_before(const Database& database, std::int64_t run) {
  return database->integer(
      "SELECT a.id FROM t_run a JOIN t_run b USING (project, command) WHERE b.id = ?1 AND a.id < "
      "?1 ORDER BY a.id DESC",
      run);
}

std::map<std::int64_t, StoredVerdict> read_verdicts(const Database& database, std::int64_t run) {
  std::map<std::int64_t, StoredVerdict> verdicts;
  std::int64_t sample = 0;
  Query rows = database->query(
      "SELECT v.sample, v.id, v.outcome, coalesce(v.reached, 1), v.same_bytecode, b.hash, w.text "
      "FROM t_variant v LEFT JOIN t_bytecode b ON b.variant = v.id "
      "LEFT JOIN t_word w ON w.id = v.reason WHERE v.run = ?",
      run);
  for (StoredVerdict it; rows.next(sample, it.id, it.outcome, it.reached, it.same_bytecode,
                                   it.bytecode, it.reason);) {
    verdicts[sample] = it;
  }
  Query failures = database->query(
      "SELECT v.sample, t.number FROM t_variant v JOIN t_result x USING (trial) "
      "JOIN t_test t ON t.id = x.test WHERE v.run = ? AND x.outcome < ? ORDER BY 1, 2",
      run, Outcome::pass);
  for (int test = 0; failures.next(sample, test);) {
    verdicts[sample].killers.push_back(test);
  }
  return verdicts;
}

std::string read_listing(const Database& database, const std::string& fingerprint) {
  return join(database->column<std::string>("SELECT files FROM t_listing WHERE fingerprint = ?",
                                            fingerprint),
              "");
}

std::optional<std::int64_t> latest_run_with(
    const Database& database, const std::vector<std::int64_t>& runs,
    const std::function<bool(const std::string&, int, int)>& fits) {
  Query methods = database->query(
      "SELECT run_id, file, start_line, end_line FROM methods JOIN runs USING (run_id) WHERE "
      "command != 'import' AND " +
      among_runs("run_id", runs) + " ORDER BY tests > 0 DESC, run_id DESC");
  std::int64_t run = 0;
  std::string file;
  for (int first = 0, last = 0; methods.next(run, file, first, last);) {
    if (fits(file, first, last)) {
      return run;
    }
  }
  return std::nullopt;
}

std::optional<Outcome> outcome_of_patch(const Database& database, std::int64_t run,
                                        const std::string& patch) {
  const auto id = database->integer(
      "SELECT id FROM variants WHERE run_id = ? AND patch = ? AND compiled NOT NULL", run, patch);
  return id ? std::optional(read_variant(database, *id).outcome) : std::nullopt;
}

std::vector<StoredVariant> pick_for_audit(const Database& database,
                                          const std::vector<std::int64_t>& runs, std::int64_t count,
                                          AuditKind kind) {
  const auto pick = [&](std::string_view outcomes, Outcome one, Outcome other) {
    return variants_where(
        database,
        fmt::format(
            "{} AND v.run NOT IN (SELECT id FROM t_run WHERE command = 'import') AND "
            "v.decided_by NOT IN (SELECT id FROM t_word WHERE text = 'set-aside') AND "
            "v.outcome {} ORDER BY v.id IN (SELECT variant FROM t_audit WHERE whole_suite = "
            "?), v.duplicate OR v.identity, random() LIMIT ?",
            among_runs("v.run", runs), outcomes),
        one, other, kind, count);
  };
  const auto passing = pick("IN (?, ?)", Outcome::compiled, Outcome::pass);
  const auto failing = pick("BETWEEN ? AND ?", Outcome::test_failure, Outcome::crash);
  const auto rejected = pick("IN (?, ?)", Outcome::compile_error, Outcome::compile_error);
  const std::int64_t compiled = std::max((count + 1) / 2, count - std::ssize(rejected));
  std::vector<StoredVariant> picked = evenly(evenly(passing, failing, compiled), rejected, count);
  std::ranges::sort(picked, {}, [](auto& it) { return std::tuple(it.run, it.method, it.id); });
  return picked;
}

std::vector<StoredVariant> pick_for_self_check(const Database& database, std::int64_t run,
                                               int count) {
  return variants_where(
      database,
      "v.run = ? AND v.outcome IN (?, ?, ?) AND NOT v.duplicate AND v.decided_by NOT IN (SELECT id "
      "FROM t_word WHERE text IN ('build', 'same-program', ?)) ORDER BY v.outcome DESC, "
      "v.same_bytecode, random() LIMIT ?",
      run, Outcome::pass, Outcome::test_failure, Outcome::compile_error, by_self_check, count);
}

std::vector<StoredVariant> read_doubtful(const Database& database, std::int64_t run) {
  const auto mark = database->integer("SELECT id FROM t_word WHERE text = ?", by_self_check);
  if (!mark) {
    return {};
  }
  return variants_where(
      database,
      "v.run = ?1 AND v.outcome NOT IN (?3, ?4) AND v.decided_by != ?2 AND v.method IN (SELECT "
      "method FROM t_variant WHERE run = ?1 AND decided_by = ?2)",
      run, *mark, Outcome::refused, Outcome::does_not_apply);
}

void record_audit(const Database& database, const Recheck& recheck, const Verdict& verdict,
                  std::string_view failed_test) {
  database.table("t_audit").insert({{"variant", recheck.variant},
                                    {"whole_suite", recheck.kind},
                                    {"outcome", verdict.outcome},
                                    {"reason", or_null(verdict.reason)},
                                    {"failed_test", or_null(failed_test)},
                                    {"agreement", verdict.agreement},
                                    {"compile_ns", verdict.compile_time},
                                    {"test_ns", verdict.test_time},
                                    {"audited", database.now()}});
}

}  // namespace mutascape
