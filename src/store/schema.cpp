// Constraints: the views are a contract and need only a stock SQLite; the tables may change, with a
// migration. A single-edit variant stays under 250 bytes, so what repeats is stored by number.

#include "store/schema.hpp"

#include <regex>

#include <fmt/core.h>

#include "edit/patch.hpp"
#include "worker/test.hpp"

namespace mutascape {
namespace {

constexpr const char* format_1 = R"sql(
CREATE TABLE t_run (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, subject TEXT NOT NULL, command TEXT NOT NULL,
  engine TEXT NOT NULL, tested INTEGER NOT NULL, seed INTEGER, options TEXT NOT NULL, project TEXT NOT NULL,
  fingerprint TEXT NOT NULL, jdk TEXT NOT NULL, tool_version TEXT NOT NULL, state TEXT NOT NULL,
  planned INTEGER NOT NULL, done INTEGER NOT NULL, parts_left_out INTEGER NOT NULL,
  started TEXT NOT NULL, updated TEXT NOT NULL, wall_ns INTEGER NOT NULL);
CREATE TABLE t_word (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE t_source (
  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, path TEXT NOT NULL, encoding TEXT NOT NULL,
  text TEXT NOT NULL);
CREATE TABLE t_place (
  id INTEGER PRIMARY KEY, source INTEGER NOT NULL, level INTEGER NOT NULL,
  start_line INTEGER, start_col INTEGER, end_line INTEGER, end_col INTEGER,
  kind TEXT, slot TEXT, height INTEGER, fan_out INTEGER,
  UNIQUE (source, level, start_line, start_col, end_line, end_col));
CREATE TABLE t_test (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, suite INTEGER NOT NULL,
  driver TEXT NOT NULL, class TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
  standing TEXT NOT NULL, reason TEXT, message TEXT, cpu_ns INTEGER, wall_ns INTEGER,
  cpu_limit_ns INTEGER, wall_limit_ns INTEGER, UNIQUE (run, number));
CREATE TABLE t_case (test INTEGER NOT NULL, name TEXT NOT NULL, result TEXT NOT NULL);
CREATE TABLE t_method (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, number INTEGER NOT NULL, source INTEGER NOT NULL,
  signature TEXT NOT NULL, start_line INTEGER, end_line INTEGER, lines INTEGER, statements INTEGER,
  insertion_points INTEGER, line_space INTEGER, statement_space INTEGER, tests INTEGER,
  lines_covered INTEGER, lines_coverable INTEGER, branches_covered INTEGER, branches INTEGER,
  hot_samples INTEGER, UNIQUE (run, number));
CREATE TABLE t_method_test (method INTEGER, test INTEGER, PRIMARY KEY (method, test)) WITHOUT ROWID;
CREATE TABLE t_variant (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, level INTEGER NOT NULL, sample INTEGER NOT NULL,
  size INTEGER NOT NULL, method INTEGER NOT NULL, operator INTEGER, edits TEXT NOT NULL,
  outcome INTEGER NOT NULL, identity INTEGER NOT NULL, duplicate INTEGER NOT NULL, reason INTEGER,
  failed_test INTEGER, tests_run INTEGER NOT NULL, decided_by INTEGER NOT NULL, reached INTEGER,
  same_bytecode INTEGER, trial INTEGER, find_ns INTEGER NOT NULL, apply_ns INTEGER NOT NULL,
  compile_ns INTEGER NOT NULL, test_ns INTEGER NOT NULL, UNIQUE (run, level, sample, size));
CREATE TABLE t_edit (
  variant INTEGER, position INTEGER, operator INTEGER NOT NULL, applied INTEGER NOT NULL,
  at_block_start INTEGER NOT NULL, target INTEGER NOT NULL, source INTEGER,
  PRIMARY KEY (variant, position)) WITHOUT ROWID;
CREATE TABLE t_result (
  trial INTEGER, test INTEGER, outcome INTEGER NOT NULL, reason INTEGER, message TEXT,
  wall_ns INTEGER, cpu_ns INTEGER, PRIMARY KEY (trial, test)) WITHOUT ROWID;
CREATE TABLE t_audit (
  variant INTEGER NOT NULL, whole_suite INTEGER NOT NULL, outcome INTEGER NOT NULL, reason TEXT,
  failed_test TEXT, agreement TEXT NOT NULL, compile_ns INTEGER, test_ns INTEGER, audited TEXT NOT NULL);
)sql";

/// What format 2 adds to format 1. A patch that was made elsewhere has a row in t_external, no
/// edits, and the method 0 unless it lies in one.
constexpr const char* format_2 = R"sql(
CREATE TABLE t_metric (
  method INTEGER PRIMARY KEY, cyclomatic INTEGER NOT NULL, ncss INTEGER NOT NULL, npath NUMERIC NOT NULL,
  def_use_mean REAL, def_use_median REAL);

CREATE TABLE t_external (
  variant INTEGER PRIMARY KEY, label TEXT NOT NULL, file TEXT, patch TEXT, diff TEXT, failed_test TEXT);

CREATE TABLE t_shard (
  run INTEGER, shards INTEGER, shard INTEGER, patches INTEGER NOT NULL, planned INTEGER NOT NULL,
  done INTEGER NOT NULL, wall_ns INTEGER NOT NULL, PRIMARY KEY (run, shards, shard)) WITHOUT ROWID;

CREATE TABLE t_request (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, url TEXT NOT NULL, purpose TEXT NOT NULL,
  attempt INTEGER NOT NULL, body TEXT NOT NULL, status INTEGER, reply TEXT NOT NULL, error TEXT,
  tries INTEGER NOT NULL, wall_ns INTEGER NOT NULL, finished TEXT NOT NULL, model TEXT,
  temperature REAL, seed INTEGER, prompt_tokens INTEGER, completion_tokens INTEGER, finish_reason TEXT);
CREATE INDEX t_request_key ON t_request (key);

CREATE TABLE t_execution (key TEXT PRIMARY KEY, result TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE t_answer (
  dataset TEXT, item TEXT, task TEXT, judge TEXT, variant INTEGER, temperature REAL, attempt INTEGER,
  kind TEXT, label TEXT, answer TEXT, correct INTEGER, sound INTEGER, request INTEGER,
  PRIMARY KEY (dataset, item, task, judge, variant, temperature, attempt)) WITHOUT ROWID;
)sql";

/// Older rows have the paper's operators by these numbers.
constexpr const char* format_3 = R"sql(
CREATE TABLE t_operator (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, inserts INTEGER NOT NULL);
INSERT INTO t_operator VALUES (0, 'copy', 1), (1, 'delete', 0), (2, 'replace', 0), (3, 'swap', 0);
CREATE TABLE t_listing (fingerprint TEXT PRIMARY KEY, files TEXT NOT NULL);
CREATE TABLE t_test_source (
  fingerprint TEXT, test TEXT, path TEXT NOT NULL, first_line INTEGER NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (fingerprint, test));
CREATE TABLE t_space (
  method INTEGER, operator INTEGER, edits INTEGER NOT NULL, PRIMARY KEY (method, operator)) WITHOUT ROWID;
CREATE TABLE t_bytecode (variant INTEGER PRIMARY KEY, hash INTEGER NOT NULL);
CREATE TABLE t_candidate (
  variant INTEGER PRIMARY KEY, key INTEGER NOT NULL, operator INTEGER, patience INTEGER NOT NULL,
  elapsed_ns INTEGER NOT NULL, mended INTEGER NOT NULL, mended_tests INTEGER NOT NULL,
  breaks INTEGER NOT NULL, cost REAL);
CREATE TABLE t_solution (
  variant INTEGER PRIMARY KEY, rank INTEGER NOT NULL, accepted INTEGER NOT NULL, alike INTEGER,
  inputs INTEGER, changed INTEGER, measure TEXT, gain REAL, gain_low REAL, gain_high REAL,
  pairs INTEGER, witness TEXT, doubt TEXT);
CREATE TABLE t_share (
  variant INTEGER, position INTEGER, edit TEXT NOT NULL, share REAL,
  PRIMARY KEY (variant, position)) WITHOUT ROWID;
)sql";

constexpr std::array<const char*, format_version> additions{format_1, format_2, format_3};

constexpr const char* views = R"sql(
CREATE VIEW runs AS
SELECT id, id AS run_id, subject, command, state, done, planned, engine, seed, options, project, fingerprint, jdk,
       tool_version, parts_left_out, started, updated, wall_ns
FROM t_run;

CREATE VIEW variants AS
SELECT v.id, v.run AS run_id, r.subject, {v_level} AS level, v.sample, v.size,
       coalesce(x.file, s.path) AS file,
       m.signature AS method, coalesce(x.patch, x.diff, s.path || ' | ' || v.edits) AS patch,
       {v_outcome} AS outcome,
       {did_compile} AS compiled, {did_pass} AS passed, v.identity, v.duplicate,
       (SELECT text FROM t_word WHERE id = v.reason) AS reason,
       coalesce((SELECT name FROM t_test WHERE id = v.failed_test), x.failed_test) AS failed_test, v.tests_run,
       (SELECT text FROM t_word WHERE id = v.decided_by) AS decided_by, v.reached, v.same_bytecode,
       v.find_ns, v.apply_ns, v.compile_ns, v.test_ns, x.label,
       (SELECT hash FROM t_bytecode WHERE variant = v.id) AS bytecode
FROM t_variant v JOIN t_run r ON r.id = v.run LEFT JOIN t_method m ON m.id = v.method
     LEFT JOIN t_source s ON s.id = m.source LEFT JOIN t_external x ON x.variant = v.id;

CREATE VIEW edits AS
SELECT e.variant AS variant_id, e.position, o.name AS operator, e.applied,
       CASE WHEN NOT o.inserts THEN NULL WHEN e.at_block_start THEN 'block-start' ELSE 'after' END
         AS placement,
       t.start_line, t.start_col, t.end_line, t.end_col, t.kind, t.slot, t.height, t.fan_out,
       s.start_line AS src_start_line, s.start_col AS src_start_col, s.end_line AS src_end_line,
       s.end_col AS src_end_col, s.kind AS src_kind, s.slot AS src_slot, s.height AS src_height,
       s.fan_out AS src_fan_out
FROM t_edit e JOIN t_operator o ON o.id = e.operator
     JOIN t_place t ON t.id = e.target LEFT JOIN t_place s ON s.id = e.source;

CREATE VIEW t_counts AS
SELECT v.run, v.method, v.level, v.size, v.operator,
       sum(NOT v.identity AND NOT v.duplicate) AS variants,
       sum((NOT v.identity AND NOT v.duplicate) * {did_compile}) AS compiled,
       sum((NOT v.identity AND NOT v.duplicate) * {did_pass}) AS passed,
       sum(NOT v.identity) AS draws, sum((NOT v.identity) * {did_compile}) AS draws_compiled,
       sum((NOT v.identity) * {did_pass}) AS draws_passed
FROM t_variant v WHERE v.outcome != {does-not-apply} GROUP BY v.run, v.method, v.level, v.size, v.operator;

CREATE VIEW rates AS
SELECT c.run AS run_id, r.subject, {rates}
GROUP BY c.run, c.level, c.size, k.apart, CASE WHEN k.apart THEN c.operator END;

CREATE VIEW method_rates AS
SELECT c.run AS run_id, r.subject, s.path AS file, m.signature AS method, {rates}
WHERE m.id NOT NULL GROUP BY c.run, c.method, c.level, c.size, k.apart, CASE WHEN k.apart THEN c.operator END;

CREATE VIEW tests AS
SELECT t.run AS run_id, r.subject, t.name || coalesce(c.name, '') AS name, t.name AS test,
       CASE WHEN t.standing IN ('pass', 'failing', 'must-fix') AND c.result = 'skipped' THEN 'skipped' ELSE t.standing END AS status,
       t.standing IN ('pass', 'skipped', 'must-fix') AS used, t.reason, t.message, t.cpu_ns, t.wall_ns,
       t.cpu_limit_ns, t.wall_limit_ns
FROM t_test t JOIN t_run r ON r.id = t.run JOIN t_case c ON c.test = t.id;

CREATE VIEW method_tests AS
SELECT m.run AS run_id, s.path AS file, m.signature AS method, t.name AS test
FROM t_method_test x JOIN t_method m ON m.id = x.method JOIN t_test t ON t.id = x.test
     JOIN t_source s ON s.id = m.source;

CREATE VIEW test_results AS
SELECT v.id AS variant_id, v.run AS run_id, t.name AS test, {x_outcome} AS outcome,
       CASE x.outcome WHEN {skipped} THEN NULL ELSE x.outcome = {pass} END AS passed,
       (SELECT text FROM t_word WHERE id = x.reason) AS reason, x.message, x.wall_ns, x.cpu_ns
FROM t_variant v JOIN t_result x ON x.trial = v.trial JOIN t_test t ON t.id = x.test;

CREATE VIEW test_matrix AS
SELECT v.id AS variant_id, v.run AS run_id, t.name AS test,
       coalesce(x.outcome < {pass}, 0) AS killed
FROM t_run r JOIN t_variant v ON v.run = r.id JOIN t_test t ON t.run = r.id
     LEFT JOIN t_result x ON x.trial = v.trial AND x.test = t.id
WHERE json_extract(r.options, '$.all_tests') AND v.outcome BETWEEN {test-failure} AND {pass}
  AND (x.test NOT NULL OR EXISTS (SELECT 1 FROM t_method_test WHERE method = v.method AND test = t.id));

CREATE VIEW audits AS
SELECT x.variant AS variant_id, v.run AS run_id, x.whole_suite, {v_outcome} AS stored_outcome,
       {x_outcome} AS outcome, x.reason, x.failed_test, x.agreement, x.compile_ns, x.test_ns, x.audited
FROM t_audit x JOIN t_variant v ON v.id = x.variant;

CREATE VIEW sources AS
SELECT DISTINCT m.run AS run_id, s.path AS file, s.encoding, s.text
FROM t_method m JOIN t_source s ON s.id = m.source;

CREATE VIEW methods AS
SELECT m.run AS run_id, r.subject, s.path AS file, m.signature AS method, m.start_line, m.end_line,
       m.lines, m.statements, m.insertion_points, m.line_space, m.statement_space, m.tests,
       m.lines_covered, m.lines_coverable, 1.0 * m.lines_covered / m.lines_coverable AS line_coverage,
       m.branches_covered, m.branches, 1.0 * m.branches_covered / m.branches AS branch_coverage,
       m.hot_samples, m.end_line - m.start_line + 1 AS length, x.cyclomatic, x.ncss, x.npath,
       x.def_use_mean, x.def_use_median
FROM t_method m JOIN t_run r ON r.id = m.run JOIN t_source s ON s.id = m.source
     LEFT JOIN t_metric x ON x.method = m.id;

CREATE VIEW spaces AS
SELECT m.run AS run_id, s.path AS file, m.signature AS method, o.name AS operator, x.edits
FROM t_space x JOIN t_method m ON m.id = x.method JOIN t_source s ON s.id = m.source
     JOIN t_operator o ON o.id = x.operator;

CREATE VIEW steps AS
SELECT v.id AS variant_id, v.run AS run_id, {v_level} AS level, (v.sample - 1) / r.steps + 1 AS walk,
       (v.sample - 1) % r.steps + 1 AS step, v.size - 1 AS distance
FROM (SELECT id, json_extract(options, '$.walk') AS steps FROM t_run) r JOIN t_variant v ON v.run = r.id
WHERE r.steps > 0;

CREATE VIEW candidates AS
SELECT c.variant AS variant_id, v.run AS run_id, v.sample AS step, c.elapsed_ns, o.name AS operator,
       CASE WHEN r.command = 'repair' THEN c.mended END AS mended,
       CASE WHEN r.command = 'repair' THEN c.breaks END AS breaks, c.cost
FROM t_candidate c JOIN t_variant v ON v.id = c.variant JOIN t_run r ON r.id = v.run
     LEFT JOIN t_operator o ON o.id = c.operator;

CREATE VIEW solutions AS
SELECT s.variant AS variant_id, v.run_id, s.rank, s.accepted, v.patch, s.alike, s.inputs, s.changed,
       s.measure, s.gain, s.gain_low, s.gain_high, s.pairs, s.witness, s.doubt
FROM t_solution s JOIN variants v ON v.id = s.variant;

CREATE VIEW solution_edits AS
SELECT x.variant AS variant_id, v.run AS run_id, x.position, x.edit, x.share
FROM t_share x JOIN t_variant v ON v.id = x.variant;

CREATE VIEW shards AS SELECT run AS run_id, shard, shards, planned, done, wall_ns FROM t_shard;

CREATE VIEW model_requests AS
SELECT id, model, url, purpose, attempt, temperature, seed, body AS request, status, reply, error,
       finish_reason, prompt_tokens, completion_tokens, tries, wall_ns, finished
FROM t_request;

CREATE VIEW refactor_answers AS
SELECT dataset, item, kind AS refactoring_type, label, task, judge, variant,
       nullif(temperature, -1) AS temperature, attempt, answer, correct, sound,
       nullif(request, 0) AS request_id
FROM t_answer;
)sql";

/// Single edits count twice: for their operator, and in the row for all operators.
constexpr const char* rates = R"sql({c_level} AS level, c.size,
       CASE WHEN k.apart THEN (SELECT name FROM t_operator WHERE id = c.operator) END AS operator, sum(c.variants) AS variants,
       coalesce(sum(c.compiled), 0) AS compiled, {tested} coalesce(sum(c.passed), 0) END AS passed,
       1.0 * sum(c.compiled) / sum(c.variants) AS compile_rate,
       {tested} 1.0 * sum(c.passed) / sum(c.variants) END AS smr,
       {tested} 1.0 * sum(c.passed) / sum(c.compiled) END AS nvr, sum(c.draws) AS draws,
       coalesce(sum(c.draws_compiled), 0) AS draws_compiled,
       {tested} coalesce(sum(c.draws_passed), 0) END AS draws_passed
FROM t_counts c JOIN t_run r ON r.id = c.run LEFT JOIN t_method m ON m.id = c.method
     LEFT JOIN t_source s ON s.id = m.source
     JOIN (SELECT 0 AS apart UNION ALL SELECT 1) k ON c.size = 1 AND (c.level != {external} OR c.operator NOT NULL) OR NOT k.apart)sql";

template <std::size_t Size>
std::string named(std::string_view column, const std::array<std::string_view, Size>& names) {
  std::string sql = fmt::format("CASE {}", column);
  for (std::size_t i = 0; i < Size; ++i) {
    sql += fmt::format(" WHEN {} THEN '{}'", i, names[i]);
  }
  return sql + " END";
}

std::string all_views() {
  std::string sql = views;
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"{rates}", rates},
           {"{v_level}", named("v.level", level_names)},
           {"{c_level}", named("c.level", level_names)},
           {"{v_outcome}", named("v.outcome", outcome_names)},
           {"{x_outcome}", named("x.outcome", outcome_names)},
           {"{did_compile}",
            "CASE WHEN v.outcome NOT IN ({refused}, {does-not-apply}) THEN v.outcome != "
            "{compile-error} END"},
           {"{did_pass}",
            "CASE WHEN v.outcome NOT IN ({refused}, {compiled}, {does-not-apply}) THEN v.outcome = "
            "{pass} END"},
           {"{tested}", "CASE WHEN r.tested THEN"},
           {"{external}", std::to_string(static_cast<int>(Level::external))}}) {
    sql = replace_all(sql, name, text);
  }
  for (std::size_t number = 0; number < outcome_names.size(); ++number) {
    sql = replace_all(sql, fmt::format("{{{}}}", outcome_names[number]), std::to_string(number));
  }
  return sql;
}

}  // namespace

std::string schema_after(std::int64_t format, bool is_temporary) {
  std::string sql;
  for (; format < format_version; ++format) {
    sql += additions.at(format);
  }
  sql += all_views();
  if (is_temporary) {
    return replace_all(replace_all(sql, "CREATE TABLE", "CREATE TEMP TABLE"), "CREATE VIEW",
                       "CREATE TEMP VIEW");
  }
  return std::regex_replace(sql, std::regex(R"(CREATE VIEW (\w+))"), "DROP VIEW IF EXISTS $1; $&");
}

}  // namespace mutascape
