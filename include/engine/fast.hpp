#pragma once

#include <span>
#include <unordered_map>

#include "engine/examiner.hpp"
#include "engine/recompiler.hpp"
#include "engine/scopes.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// Gives the reference engine's verdicts by way of javac's parser, batched compiles and warm tests.
/// What a shortcut cannot be sure of goes down a slower path.
class FastEngine : public Engine {
 public:
  /// Fewer variants than `least_batch` are compiled one by one.
  FastEngine(Workshop& workshop, int lane, std::size_t least_batch = 1)
      : workshop_(workshop),
        least_batch_(least_batch),
        experiment_(workshop.experiment),
        compiler_(workshop.tools, lane, experiment_.project, Compiler::Manner::quick),
        recompiler_(experiment_.project, compiler_),
        tester_(workshop),
        examiner_(experiment_, tester_) {}

  void judge(const std::vector<Candidate>& batch, const Report& report) override;

 private:
  /// A variant that has no verdict yet.
  struct Open {
    std::size_t index = 0;
    const Variant* variant = nullptr;
    bool is_body = false;
    /// What is to be parsed, and later its body.
    std::string text;
    Duration compile_time{};
    Strings free_names;
  };

  /// Gives the variants that can be siblings. The rest that stay open go to `alone_`.
  std::vector<Open> parse(const std::vector<Candidate>& batch);
  /// Reports the siblings that use a name that does not exist, and takes them out.
  void screen(std::vector<Open>& siblings);
  void judge_batch(std::span<Open> batch);
  void judge_alone(Open open);
  void judge_compiled(const Open& open, const Compiled& compiled, const CompiledSibling* sibling,
                      std::optional<CompiledFile> whole);
  /// `whole` is the variant's own classes, once they have been compiled.
  Verdict test(const Variant& variant, const Compiled& compiled, const CompiledSibling* sibling,
               std::optional<CompiledFile>& whole);
  Verdict by_build(const Variant& variant, const std::optional<Compiled>& compiled);
  Verdict judge_wide(const Change& change, const Target& target, int patience);
  CompiledFile compile_whole(const Variant& variant);
  void report(const Open& open, Verdict verdict) const;
  [[nodiscard]] std::vector<Family> families_of(std::span<const Open> variants) const;
  [[nodiscard]] const Target& target_of(const Open& open) const {
    return experiment_.targets[open.variant->target];
  }

  Workshop& workshop_;
  std::size_t least_batch_;
  const Experiment& experiment_;
  Compiler compiler_;
  Recompiler recompiler_;
  Scopes scopes_;
  WarmTester tester_;
  Examiner examiner_;
  /// Of the file whose variants are being judged.
  Fidelity fidelity_ = Fidelity::same;
  std::unordered_map<Hash, Verdict> by_bytecode_;
  const Report* report_ = nullptr;
  std::vector<Open> alone_;
};

}  // namespace mutascape
