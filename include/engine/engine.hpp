#pragma once

#include <functional>

#include "engine/limits.hpp"
#include "engine/verdict.hpp"

namespace mutascape {

enum class EngineKind { fast, reference };

inline std::string_view name_of(EngineKind kind) {
  return kind == EngineKind::fast ? "fast" : "reference";
}

struct Variant {
  int target = 0;
  /// What stands in its method's region.
  std::string region;
};

/// What all lanes of a run share.
struct Workshop {
  Workshop(const Experiment& subject, int lanes)
      : experiment(subject),
        limits(subject.tests, subject.rules.timeout),
        tools(subject.project.jdk, lanes, javac_jvm_arguments(subject.project)) {}

  const Experiment& experiment;
  Limits limits;
  ToolJvm tools;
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

  /// Reports each variant once, in any order. All are of one file, sorted by target.
  virtual void judge(const std::vector<Variant>& variants, const Report& report) = 0;
};

}  // namespace mutascape
