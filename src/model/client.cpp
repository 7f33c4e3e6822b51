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
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

constexpr Duration first_back_off = std::chrono::milliseconds(500);
constexpr Duration longest_wait = std::chrono::minutes(2);
constexpr int bad_request = 400;
/// After so many requests in a row have failed, a model is asked no more.
constexpr int max_failures_in_a_row = 5;
/// Source code takes about this many bytes for a token, or more.
constexpr std::int64_t bytes_in_a_token = 3;

std::string api_key() {
  const char* key = std::getenv("MUTASCAPE_API_KEY");
  return key == nullptr ? "" : std::string(trim(key));
}

/// OpenAI's reasoning models take none of the three, and say so of one at a time.
std::string unsupported_field(const Exchange& exchange) {
  const std::string reply = lower(exchange.reply);
  const Json sent = Json::parse(exchange.body);
  for (const char* field : {"max_tokens", "temperature", "top_p"}) {
    if (exchange.status == bad_request && sent.contains(field) && mentions_any(reply, {field}) &&
        mentions_any(reply, {"unsupported", "not support"})) {
      return field;
    }
  }
  return "";
}

/// Such a request says nothing of the next. The words are OpenAI's, llama.cpp's and Ollama's.
bool is_the_prompts_fault(const Exchange& exchange) {
  return exchange.status == bad_request &&
         mentions_any(lower(exchange.reply),
                      {"context_length_exceeded", "exceed_context_size", "context length",
                       "invalid_prompt", "content_filter"});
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

std::string ModelClient::body_of(const Question& question,
                                 const std::set<std::string>& unsupported) const {
  Json body{
      {"model", valid_utf8(question.model.name)},
      {"messages", {{{"role", "user"}, {"content", valid_utf8(question.prompt)}}}},
      {"temperature", question.temperature},
      {"top_p", options_.top_p},
      {"max_tokens", options_.max_tokens},
      {"seed", (static_cast<std::uint64_t>(options_.seed) + question.attempt - 1) % 0x7fffffff}};
  for (const std::string& field : unsupported) {
    body.erase(field);
  }
  if (unsupported.contains("max_tokens")) {
    body["max_completion_tokens"] = options_.max_tokens;
  }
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

std::string ModelClient::obstacle_to(const Question& question, const Record& record) const {
  const std::int64_t tokens = std::ssize(question.prompt) / bytes_in_a_token;
  if (question.model.base_url.empty()) {
    return "the database has no such reply, or has several servers', and no --base-url is given";
  }
  if (options_.context > 0 && tokens + options_.max_tokens > options_.context) {
    return fmt::format("a prompt of about {} tokens and --max-tokens {} do not fit --context {}",
                       tokens, options_.max_tokens, options_.context);
  }
  if (record.failures_in_a_row >= max_failures_in_a_row) {
    return "not asked, since the last requests all failed with " + record.last_failure;
  }
  return "";
}

ModelReply ModelClient::answer(const Question& question) {
  const Model& model = question.model;
  // The key is of what we would like to send, so that it does not depend on the server.
  const Exchange unsent{.key = hash_of(body_of(question, {})).hex(),
                        .url = model.base_url.empty() ? "" : model.base_url + "/chat/completions",
                        .purpose = question.purpose,
                        .attempt = question.attempt};
  std::unique_lock lock(mutex_);
  Record& record = records_[{model.base_url, model.name}];
  std::optional<Exchange> done = log_.find_exchange(unsent.key, unsent.url);
  if (const std::string obstacle = obstacle_to(question, record); !done && !obstacle.empty()) {
    return {.error = obstacle};
  }
  while (!done) {
    Exchange exchange = unsent;
    exchange.body = body_of(question, record.unsupported);
    lock.unlock();
    send(exchange);
    lock.lock();
    log_.add(exchange);
    if (const std::string field = unsupported_field(exchange);
        !field.empty() && record.unsupported.insert(field).second && field != "max_tokens") {
      log::warn(
          fmt::format("{} takes no {}, so all its answers are at its own", model.name, field));
    }
    if (exchange.error.empty()) {
      record.failures_in_a_row = 0;
    } else if (exchange.body != body_of(question, record.unsupported)) {
      continue;
    } else if (!is_the_prompts_fault(exchange)) {
      ++record.failures_in_a_row;
      record.last_failure = exchange.error;
    }
    done = exchange;
  }
  ModelReply reply = read_model_reply(done->status, done->reply);
  reply.request = done->id;
  return reply;
}

std::vector<ModelReply> ModelClient::ask(const std::vector<Question>& questions) {
  std::vector<ModelReply> replies(questions.size());
  Progress progress("requests", 0, std::ssize(questions));
  std::atomic<std::size_t> next = 0;
  run_threads(
      options_.at_once,
      [&](int /*thread*/) {
        for (std::size_t i = next++; i < questions.size(); i = next++) {
          replies[i] = answer(questions[i]);
          const std::lock_guard lock(mutex_);
          progress.advance(1);
        }
      },
      [] {});
  return replies;
}

}  // namespace mutascape
