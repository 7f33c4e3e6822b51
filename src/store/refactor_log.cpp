#include "store/refactor_log.hpp"

namespace mutascape {

std::optional<Exchange> RefactorLog::find_exchange(const std::string& key,
                                                   const std::string& url) const {
  Query found = database_->query(
      "SELECT max(id), reply FROM t_request WHERE key = ? AND ? IN (url, '') AND error IS NULL "
      "GROUP BY key HAVING count(DISTINCT url) = 1",
      key, url);
  Exchange exchange{.key = key, .status = 200};
  return found.next(exchange.id, exchange.reply) ? std::optional(exchange) : std::nullopt;
}

void RefactorLog::add(Exchange& exchange) const {
  Transaction adding(database_, Transaction::Kind::writing);
  exchange.id = database_.table("t_request")
                    .insert({{"key", exchange.key},
                             {"url", exchange.url},
                             {"purpose", exchange.purpose},
                             {"attempt", exchange.attempt},
                             {"body", exchange.body},
                             {"reply", exchange.reply},
                             {"error", or_null(exchange.error)},
                             {"tries", exchange.tries},
                             {"wall_ns", exchange.wall_ns},
                             {"finished", replace_all(database_.now(), " ", "T") + "Z"}});
  Query details = database_->query(R"sql(
      UPDATE t_request SET status = nullif(?2, 0), model = json_extract(body, '$.model'),
        temperature = json_extract(body, '$.temperature'), seed = json_extract(body, '$.seed'),
        (prompt_tokens, completion_tokens, finish_reason) = (
          SELECT json_extract(reply, '$.usage.prompt_tokens'), json_extract(reply, '$.usage.completion_tokens'),
                 json_extract(reply, '$.choices[0].finish_reason') WHERE json_valid(reply))
      WHERE id = ?1)sql");
  details.with(exchange.id, exchange.status).run();
  adding.commit();
}

std::optional<std::string> RefactorLog::find_result(const std::string& key) const {
  Query found = database_->query("SELECT result FROM t_execution WHERE key = ?", key);
  return found.next() ? std::optional(found.text(0)) : std::nullopt;
}

void RefactorLog::add_result(const std::string& key, const std::string& json) const {
  database_->query("INSERT OR REPLACE INTO t_execution VALUES (?, ?)", key, json).run();
}

void RefactorLog::add(const std::string& dataset, const std::vector<ScoredAnswer>& answers) const {
  constexpr double no_temperature = -1;  // a key has no NULL
  Transaction adding(database_, Transaction::Kind::writing);
  TableWriter table = database_.table("t_answer", TableWriter::OnConflict::replace);
  for (const ScoredAnswer& it : answers) {
    table.insert({{"dataset", dataset},
                  {"item", it.item},
                  {"task", it.task},
                  {"judge", it.judge},
                  {"variant", it.variant},
                  {"temperature", it.temperature.value_or(no_temperature)},
                  {"attempt", it.attempt},
                  {"kind", it.kind},
                  {"label", it.label},
                  {"answer", it.answer},
                  {"correct", it.correct},
                  {"sound", it.sound},
                  {"request", it.request}});
  }
  adding.commit();
}

}  // namespace mutascape
