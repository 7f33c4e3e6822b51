#pragma once

#include "store/database.hpp"

namespace mutascape {

/// One request to a model, and what came back.
struct Exchange {
  std::int64_t id = 0;
  /// Of the body, which holds the model, the prompt, the settings and the seed.
  std::string key;
  std::string url;
  std::string purpose;
  int attempt = 1;
  std::string body;
  int status = 0;
  std::string reply;
  /// Empty if the reply is an answer.
  std::string error;
  int tries = 0;
  std::int64_t wall_ns = 0;
};

/// One scored answer of an evaluation.
struct ScoredAnswer {
  std::string item;
  /// `type-1`, `type-2`, or a prompt level.
  std::string task;
  std::string judge;
  std::string kind;
  std::string label;
  /// 0 for the item itself, else the number of its metamorphic variant.
  int variant = 0;
  /// Null where no model was asked.
  std::optional<double> temperature;
  int attempt = 1;
  std::string answer;
  bool correct = false;
  /// With the true reason, or with code that holds up.
  bool sound = false;
  /// An exchange's id, or 0.
  std::int64_t request = 0;
};

/// What the refactor commands keep in a database. Each write is committed at once.
class RefactorLog {
 public:
  explicit RefactorLog(const fs::path& file) : database_(file, Database::Access::create) {}

  /// The latest one that was answered. With no URL, any server's will do if no other has answered.
  [[nodiscard]] std::optional<Exchange> find_exchange(const std::string& key,
                                                      const std::string& url) const;
  /// Gives it its id.
  void add(Exchange& exchange) const;

  /// Results of execution, as JSON, by a hash of all that they depend on.
  [[nodiscard]] std::optional<std::string> find_result(const std::string& key) const;
  void add_result(const std::string& key, const std::string& json) const;

  /// In the place of any that an earlier run gave to the same questions.
  void add(const std::string& dataset, const std::vector<ScoredAnswer>& answers) const;

 private:
  Database database_;
};

}  // namespace mutascape
