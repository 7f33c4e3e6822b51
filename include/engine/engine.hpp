#pragma once

#include <functional>

#include "engine/candidate.hpp"
#include "engine/delays.hpp"
#include "engine/findings.hpp"
#include "engine/limits.hpp"
#include "engine/verdict.hpp"

namespace mutascape {

enum class EngineKind { fast, reference };

inline std::string_view name_of(EngineKind kind) {
  return kind == EngineKind::fast ? "fast" : "reference";
}

/// What all lanes of a run share.
struct Workshop {
  Workshop(const Experiment& subject, int lanes)
      : experiment(subject),
        limits(subject.tests, subject.rules.timeout),
        tools(subject.project.jdk, lanes, javac_jvm_arguments(subject.project)),
        whole{.tests = subject.usable_tests()},
        delays(subject.tests) {}

  const Experiment& experiment;
  Limits limits;
  ToolJvm tools;
  /// Stands for the target of a wide change. It has no method, and every test.
  Target whole;
  Findings findings;
  Delays delays;
};

/// Gives verdicts on one thread.
class Engine {
 public:
  /// Takes a candidate's index.
  using Report = std::function<void(std::size_t, const Verdict&)>;
  /// The same. False if another lane has taken that candidate over.
  using Claim = std::function<bool(std::size_t)>;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  void ask_before_testing(Claim claim) { claim_ = std::move(claim); }

  /// Reports each candidate once, in any order, unless its claim fails. All are of one file and
  /// sorted by target, or it is one wide change.
  virtual void judge(const std::vector<Candidate>& batch, const Report& report) = 0;

 protected:
  /// An engine that never asks keeps its whole batch.
  [[nodiscard]] bool claim(std::size_t index) const { return !claim_ || claim_(index); }

 private:
  Claim claim_;
};

}  // namespace mutascape
