#include "store/refactor_log.hpp"

#include <fmt/core.h>

#include "util/encoding.hpp"

namespace mutascape {

std::string_view refactor_schema() {
  return R"sql(
CREATE {temp}TABLE t_request (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, url TEXT NOT NULL, purpose TEXT NOT NULL,
  attempt INTEGER NOT NULL, body TEXT NOT NULL, status INTEGER, reply TEXT NOT NULL, error TEXT,
  tries INTEGER NOT NULL, wall_ns INTEGER NOT NULL, finished TEXT NOT NULL, model TEXT,
  temperature REAL, seed INTEGER, prompt_tokens INTEGER, completion_tokens INTEGER, finish_reason TEXT);
CREATE INDEX t_request_key ON t_request (key);

CREATE {temp}VIEW model_requests AS
SELECT id, model, url, purpose, attempt, temperature, seed, body AS request, status, reply, error,
       finish_reason, prompt_tokens, completion_tokens, tries, wall_ns, finished
FROM t_request;

CREATE {temp}TABLE t_execution (key TEXT PRIMARY KEY, result TEXT NOT NULL) WITHOUT ROWID;

CREATE {temp}TABLE t_answer (
  dataset TEXT, item TEXT, task TEXT, judge TEXT, variant INTEGER, temperature REAL, attempt INTEGER,
  kind TEXT, label TEXT, answer TEXT, correct INTEGER, sound INTEGER, request INTEGER,
  PRIMARY KEY (dataset, item, task, judge, variant, temperature, attempt)) WITHOUT ROWID;

CREATE {temp}VIEW refactor_answers AS
SELECT dataset, item, kind AS refactoring_type, label, task, judge, variant,
       nullif(temperature, -1) AS temperature, attempt, answer, correct, sound,
       nullif(request, 0) AS request_id
FROM t_answer;
)sql";
}

std::optional<Exchange> RefactorLog::find_exchange(const std::string& key) const {
  Query found = database_->query(
      "SELECT id, reply FROM t_request WHERE key = ? AND error IS NULL ORDER BY id DESC", key);
  if (!found.next()) {
    return std::nullopt;
  }
  return Exchange{.id = found.integer(0), .key = key, .status = 200, .reply = found.text(1)};
}

void RefactorLog::add(Exchange& exchange) const {
  exchange.id = database_
                    ->query(
                        "INSERT INTO t_request SELECT NULL, ?1, ?2, ?3, ?4, ?5, nullif(?6, 0), ?7, "
                        "nullif(?8, ''), ?9, ?10, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), "
                        "json_extract(?5, '$.model'), json_extract(?5, '$.temperature'), "
                        "json_extract(?5, '$.seed'), json_extract(r, '$.usage.prompt_tokens'), "
                        "json_extract(r, '$.usage.completion_tokens'), "
                        "json_extract(r, '$.choices[0].finish_reason') "
                        "FROM (SELECT CASE WHEN json_valid(?7) THEN ?7 END AS r)",
                        exchange.key, exchange.url, valid_utf8(exchange.purpose), exchange.attempt,
                        exchange.body, exchange.status, valid_utf8(exchange.reply),
                        valid_utf8(exchange.error), exchange.tries, exchange.wall_ns)
                    .run();
}

std::optional<std::string> RefactorLog::find_result(const std::string& key) const {
  Query found = database_->query("SELECT result FROM t_execution WHERE key = ?", key);
  return found.next() ? std::optional(found.text(0)) : std::nullopt;
}

void RefactorLog::add_result(const std::string& key, const std::string& json) const {
  database_->query("INSERT OR REPLACE INTO t_execution VALUES (?, ?)", key, json).run();
}

void RefactorLog::add(const std::string& dataset, const std::vector<ScoredAnswer>& answers) const {
  database_->execute("BEGIN IMMEDIATE");
  Query insert =
      database_->query("INSERT OR REPLACE INTO t_answer VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)");
  for (const ScoredAnswer& it : answers) {
    insert
        .with(valid_utf8(dataset), valid_utf8(it.item), it.task, valid_utf8(it.judge), it.variant,
              fmt::format("{}", it.temperature.value_or(-1)), it.attempt, valid_utf8(it.kind),
              it.label, it.answer, it.correct, it.sound, it.request)
        .run();
  }
  database_->execute("COMMIT");
}

}  // namespace mutascape
