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

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Reports each candidate once, in any order. All are of one file and sorted by target, or it is
  /// one wide change.
  virtual void judge(const std::vector<Candidate>& batch, const Report& report) = 0;
};

}  // namespace mutascape
