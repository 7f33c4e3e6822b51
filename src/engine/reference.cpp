#include "engine/reference.hpp"

#include <unistd.h>

#include "engine/by_build.hpp"
#include "engine/chance.hpp"

namespace mutascape {

void ReferenceEngine::judge(const std::vector<Candidate>& batch, const Report& report) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    report(i, judge(batch[i].variant));
  }
}

Verdict ReferenceEngine::judge(const Variant& variant, Breadth breadth) {
  if (variant.is_wide()) {
    return by_build(variant);
  }
  const Target& target = experiment_.targets[variant.target];
  const Fidelity fidelity =
      workshop_.findings.fidelity_of(experiment_.project, target.file, compiler_);
  if (fidelity == Fidelity::rejected) {
    return by_build(variant);
  }
  const Stopwatch watch;
  const CompiledFile compiled =
      compiler_.compile(target.file, text_of(variant, experiment_), verbose_);
  write_all(STDOUT_FILENO, printable(compiled.output));
  const Duration compile_time = watch.elapsed();
  Verdict verdict = compile_verdict(compiled, "javac");
  if (compiled.error.empty() && !experiment_.rules.compile_only) {
    verdict =
        fidelity == Fidelity::same ? test(variant, compiled, breadth) : by_build(variant, compiled);
  }
  verdict.compile_time += compile_time;
  return verdict;
}

Verdict ReferenceEngine::by_build(const Variant& variant, const std::optional<Compiled>& compiled) {
  const Target& target = variant.is_wide() ? workshop_.whole : experiment_.targets[variant.target];
  return judge_by_build(workshop_, tester_, change_of(variant, experiment_), target, compiled,
                        verbose_);
}

bool ReferenceEngine::changes_the_api(const Variant& variant) {
  if (variant.is_wide()) {
    return false;
  }
  const Target& target = experiment_.targets[variant.target];
  return workshop_.findings.fidelity_of(experiment_.project, target.file, compiler_) ==
             Fidelity::same &&
         !compiler_.compile(target.file, text_of(variant, experiment_)).same_api;
}

Verdict ReferenceEngine::test(const Variant& variant, const CompiledFile& compiled,
                              Breadth breadth) {
  const Target& target = experiment_.targets[variant.target];
  const std::vector<int> tests =
      breadth == Breadth::whole_suite ? experiment_.all_tests_for(target) : target.tests;
  const Stopwatch watch;
  Trial trial =
      by_majority(experiment_, [&] { return tester_.test(tests, {compiled.classes}, verbose_); });
  if (leaves_it_to_the_build(trial, target, experiment_)) {
    return by_build(variant, compiled);
  }
  Verdict verdict = test_verdict(compiled, std::move(trial), target, experiment_);
  verdict.test_time = watch.elapsed();
  if (compiled.same_api) {
    return verdict;
  }
  return mind_the_callers(verdict, [&] { return by_build(variant, compiled); });
}

}  // namespace mutascape
