#include "model/client.hpp"

#include <atomic>
#include <cstdlib>
#include <mutex>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "model/answer.hpp"
#include "model/http.hpp"
#include "util/encoding.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/json.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

constexpr Duration first_back_off = std::chrono::milliseconds(500);
constexpr Duration longest_wait = std::chrono::minutes(2);
/// After so many requests in a row have failed, a model is asked no more.
constexpr int max_failures_in_a_row = 5;
/// Source code takes about this many bytes for a token, or more.
constexpr std::int64_t bytes_in_a_token = 3;

std::string api_key() {
  const char* key = std::getenv("MUTASCAPE_API_KEY");
  return key == nullptr ? "" : std::string(trim(key));
}

Json field_at(const Json& json, const char* pointer) {
  const Json::json_pointer path(pointer);
  return json.is_object() && json.contains(path) ? json[path] : Json();
}

}  // namespace

ModelReply read_model_reply(int status, std::string_view body) {
  const std::string text = valid_utf8(body);
  const Json json = Json::parse(text, nullptr, false);
  const Json message = field_at(json, "/choices/0/message");
  if (status / 100 != 2 || !message.is_object()) {
    std::string said = valid_utf8(trim(text).substr(0, 300));
    for (const char* place : {"/error", "/error/message"}) {
      said = field_at(json, place).is_string() ? field_at(json, place).get<std::string>() : said;
    }
    return {.error = status == 0 ? said
                                 : fmt::format("{} {}: {}",
                                               status / 100 == 2 ? "no chat completion, with status"
                                                                 : "status",
                                               status, said)};
  }
  std::string content;
  const Json given = field_at(message, "/content");
  for (const Json& part : given.is_array() ? given : Json::array({{{"text", given}}})) {
    content += field_at(part, "/text").is_string() ? part["text"].get<std::string>() : "";
  }
  return {.text = without_reasoning(content),
          .truncated = field_at(json, "/choices/0/finish_reason") == "length"};
}

std::string ModelClient::body_of(const Question& question) const {
  Json body{
      {"model", valid_utf8(question.model.name)},
      {"messages", {{{"role", "user"}, {"content", valid_utf8(question.prompt)}}}},
      {"temperature", question.temperature},
      {"top_p", options_.top_p},
      {"max_tokens", options_.max_tokens},
      {"seed", (static_cast<std::uint64_t>(options_.seed) + question.attempt - 1) % 0x7fffffff}};
  body.merge_patch(Json::parse(options_.extra_body));
  body["stream"] = false;
  return body.dump();
}

void ModelClient::send(Exchange& exchange) const {
  const Stopwatch watch;
  const std::string key = api_key();
  for (Duration back_off = first_back_off;; back_off = std::min(2 * back_off, longest_wait)) {
    const HttpReply reply = post_json(exchange.url, key, exchange.body, options_.patience);
    exchange.status = reply.status;
    exchange.reply = key.size() < 8 ? reply.body : replace_all(reply.body, key, "[the key]");
    const bool passing =
        reply.status == 429 || reply.status >= 500 || (reply.status == 0 && !reply.timed_out);
    if (++exchange.tries > options_.retries || !passing) {
      break;
    }
    sleep_interruptibly(std::min(reply.retry_after.value_or(back_off), longest_wait));
  }
  exchange.error = read_model_reply(exchange.status, exchange.reply).error;
  exchange.wall_ns = watch.elapsed().count();
}

std::vector<ModelReply> ModelClient::ask(const std::vector<Question>& questions) {
  std::vector<ModelReply> replies(questions.size());
  std::mutex mutex;
  std::map<std::string, std::pair<int, std::string>> failures;
  Progress progress("requests", 0, std::ssize(questions));
  const auto answer = [&](const Question& question) -> ModelReply {
    const Model& model = question.model;
    Exchange exchange{.url = model.base_url + "/chat/completions",
                      .purpose = question.purpose,
                      .attempt = question.attempt,
                      .body = body_of(question)};
    exchange.key = hash_of(exchange.body).hex();
    const std::int64_t tokens = std::ssize(question.prompt) / bytes_in_a_token;
    std::unique_lock lock(mutex);
    progress.advance(1);
    if (const auto known = log_.find_exchange(exchange.key)) {
      exchange = *known;
    } else if (model.base_url.empty()) {
      return {.error = "the database has no such reply, and no --base-url is given"};
    } else if (options_.context > 0 && tokens + options_.max_tokens > options_.context) {
      return {.error = fmt::format(
                  "a prompt of about {} tokens and --max-tokens {} do not fit --context {}", tokens,
                  options_.max_tokens, options_.context)};
    } else if (failures[model.name].first >= max_failures_in_a_row) {
      return {.error = "not asked, since the last requests all failed with " +
                       failures[model.name].second};
    } else {
      lock.unlock();
      send(exchange);
      lock.lock();
      log_.add(exchange);
      auto& [count, last] = failures[model.name];
      count =
          exchange.error.empty() || exchange.status == 400 ? 0 : count + 1;  // 400 is the prompt's
      last = exchange.error;
    }
    ModelReply reply = read_model_reply(exchange.status, exchange.reply);
    reply.request = exchange.id;
    return reply;
  };
  std::atomic<std::size_t> next = 0;
  run_threads(
      options_.at_once,
      [&](int /*thread*/) {
        for (std::size_t i = next++; i < questions.size(); i = next++) {
          replies[i] = answer(questions[i]);
        }
      },
      [] {});
  return replies;
}

}  // namespace mutascape
