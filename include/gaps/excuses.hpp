#pragma once

#include <set>

#include "syntax/code.hpp"

namespace mutascape {

/// Why an edit that no test notices would be no gap.
enum class Excuse { none, logging, comment };

enum class Logging { left_out, judged };

/// The lines that an edit of this place belongs to: those before the first statement in it.
std::pair<int, int> own_lines(const JavaFile& file, Span place);

/// What a file's logging calls and dismissing comments excuse.
class Excuses {
 public:
  Excuses(const std::shared_ptr<const JavaFile>& file, Logging logging);

  [[nodiscard]] Excuse of(Span place, const std::string& op) const;

 private:
  void read_comments(Span between_tokens);
  [[nodiscard]] bool is_dismissed(Span place, const std::string& op) const;
  [[nodiscard]] bool is_logger(const Node* value) const;
  [[nodiscard]] bool is_logging_call(int statement) const;
  [[nodiscard]] bool only_asks(const Node& condition) const;
  /// Why no test has to notice that the statement is gone.
  [[nodiscard]] Excuse for_deleting(int statement) const;
  [[nodiscard]] Excuse for_deleting_all(const std::vector<int>& statements) const;

  Code code_;
  Logging logging_;
  /// The names that the file declares as a `Logger` or a `Log`.
  std::set<std::string_view> loggers_;
  /// Globs for operators, by the line.
  std::multimap<int, std::string> dismissed_;
};

}  // namespace mutascape
