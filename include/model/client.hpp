#pragma once

#include <map>
#include <mutex>
#include <set>

#include "store/refactor_log.hpp"
#include "util/clock.hpp"

namespace mutascape {

struct Model {
  std::string name;
  /// Ends in `/v1`, usually. Empty if only stored replies are to be used.
  std::string base_url;
};

struct ModelOptions {
  double temperature = 0.6;
  double top_p = 0.95;
  std::int64_t max_tokens = 4096;
  /// The model's context in tokens, or 0 if it is not known.
  std::int64_t context = 0;
  std::int64_t seed = 123;
  /// A JSON object whose fields are added to each request.
  std::string extra_body = "{}";
  Duration patience = std::chrono::minutes(20);
  int retries = 4;
  int at_once = 1;
};

struct Question {
  Model model;
  std::string prompt;
  /// For the log.
  std::string purpose;
  double temperature = 0;
  /// From 1. Each has a seed of its own.
  int attempt = 1;
};

struct ModelReply {
  /// Without the reasoning.
  std::string text;
  /// It was cut off at the limit of tokens.
  bool truncated = false;
  /// Why there is no answer. A failed request says nothing about the model.
  std::string error;
  /// Its row in the log, or 0.
  std::int64_t request = 0;
};

/// Asks OpenAI-compatible servers. It logs every exchange, and never repeats one that the log has.
class ModelClient {
 public:
  ModelClient(ModelOptions options, const RefactorLog& log)
      : options_(std::move(options)), log_(log) {}

  /// In the questions' order.
  std::vector<ModelReply> ask(const std::vector<Question>& questions);

  [[nodiscard]] const ModelOptions& options() const { return options_; }

 private:
  /// What a model's server has shown of itself.
  struct Record {
    int failures_in_a_row = 0;
    std::string last_failure;
    /// The fields of a request that it does not take.
    std::set<std::string> unsupported;
  };

  [[nodiscard]] std::string body_of(const Question& question,
                                    const std::set<std::string>& unsupported) const;
  ModelReply answer(const Question& question);
  /// Empty if the question may be sent.
  [[nodiscard]] std::string obstacle_to(const Question& question, const Record& record) const;
  void send(Exchange& exchange) const;

  ModelOptions options_;
  const RefactorLog& log_;
  /// For the log too.
  std::mutex mutex_;
  /// By the URL and the name.
  std::map<std::pair<std::string, std::string>, Record> records_;
};

/// Reads the body of a server's reply, which may be anything.
ModelReply read_model_reply(int status, std::string_view body);

}  // namespace mutascape
