#pragma once

#include <functional>

#include "model/answer.hpp"
#include "model/client.hpp"
#include "refactor/checker.hpp"

namespace mutascape {

/// Type I: does `after` compile, and behave as `before` does?
std::string pair_prompt(const Program& before, const Program& after);

/// Type II: can this refactoring be applied, and what is the program then?
std::string request_prompt(const Program& program, const std::string& refactoring);

struct Opinion {
  std::string model;
  int attempt = 1;
  ModelReply reply;
  Answer answer;
};

Opinion opinion_of(const Question& question, ModelReply reply);

/// The models whose answers count, and perhaps one more for their doubtful cases.
struct Panel {
  std::vector<Model> voters;
  std::optional<Model> strong;
  int attempts = 1;
};

/// The commoner of YES and NO. A tie is NO, since a refactoring is safe only if that is clear.
Said majority(const std::vector<const Opinion*>& opinions);

/// Whether any is no verdict, or two disagree.
bool is_doubtful(const std::vector<const Opinion*>& opinions);

struct Ruling {
  std::vector<Opinion> opinions;
  Said said = Said::unparsed;
};

Ruling consult(ModelClient& client, const Panel& panel, const std::string& prompt,
               const std::string& purpose);

/// Checks pairs, and keeps what it found in the log.
class Examiner {
 public:
  Examiner(Checker& checker, const RefactorLog& log) : checker_(checker), log_(log) {}

  Finding check(const Program& before, const Program& after);

  /// What `work` gives, unless the log has it for these programs and this `topic`.
  Json remembered(const std::string& topic, const Program& one, const Program& other,
                  const std::function<Json()>& work);

  [[nodiscard]] Checker& checker() const { return checker_; }

 private:
  Checker& checker_;
  const RefactorLog& log_;
};

/// The program that came with a YES to a Type II question.
struct Solution {
  /// Without files if the code is unusable.
  Program program;
  Finding finding{.reason = "the answer holds no whole program"};

  /// Whether it has the refactoring that was asked for. Null if that cannot be recognised.
  std::optional<bool> performed;

  [[nodiscard]] bool holds() const {
    return finding.verdict == CheckVerdict::no_difference_found && performed != false;
  }
};

Solution examine_solution(Examiner& examiner, const Program& original, const std::string& request,
                          const Opinion& opinion);

}  // namespace mutascape
