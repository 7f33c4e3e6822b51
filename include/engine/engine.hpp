#pragma once

#include <functional>

#include "edit/change.hpp"
#include "engine/findings.hpp"
#include "engine/limits.hpp"
#include "engine/verdict.hpp"

namespace mutascape {

enum class EngineKind { fast, reference };

inline std::string_view name_of(EngineKind kind) {
  return kind == EngineKind::fast ? "fast" : "reference";
}

/// An edit of one target, or a wider change.
struct Variant {
  int target = -1;
  /// What stands in the target's region.
  std::string region;
  Change change;

  [[nodiscard]] bool is_wide() const { return target < 0; }
};

/// What all lanes of a run share.
struct Workshop {
  Workshop(const Experiment& subject, int lanes)
      : experiment(subject),
        limits(subject.tests, subject.rules.timeout),
        tools(subject.project.jdk, lanes, javac_jvm_arguments(subject.project)),
        whole{.tests = subject.usable_tests()} {}

  const Experiment& experiment;
  Limits limits;
  ToolJvm tools;
  /// Stands for the target of a wide change. It has no method, and every test.
  Target whole;
  Findings findings;
};

/// Gives verdicts on one thread.
class Engine {
 public:
  /// Takes a variant's index.
  using Report = std::function<void(std::size_t, const Verdict&)>;

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Reports each variant once, in any order. All are of one file and sorted by target, or it is
  /// one wide change.
  virtual void judge(const std::vector<Variant>& variants, const Report& report) = 0;
};

}  // namespace mutascape
