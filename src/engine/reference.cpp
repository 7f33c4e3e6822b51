#include "engine/reference.hpp"

#include <unistd.h>

#include "edit/apply.hpp"
#include "engine/by_build.hpp"

namespace mutascape {

void ReferenceEngine::judge(const std::vector<Variant>& variants, const Report& report) {
  for (std::size_t i = 0; i < variants.size(); ++i) {
    report(i, judge(variants[i]));
  }
}

Verdict ReferenceEngine::judge(const Variant& variant) {
  if (variant.is_wide()) {
    return judge_by_build(workshop_, tester_, variant.change, verbose_);
  }
  const Target& target = experiment_.targets[variant.target];
  Stopwatch watch;
  const CompiledFile compiled = compiler_.compile(
      target.file, edited_file(*target.file.java, *target.method, variant.region), verbose_);
  write_all(STDOUT_FILENO, compiled.output);
  const Duration compile_time = watch.lap();
  Verdict verdict = compile_verdict(compiled, "javac");
  if (compiled.error.empty() && !experiment_.rules.compile_only) {
    verdict = test_verdict(compiled, tester_.test(target.tests, {compiled.classes}, verbose_),
                           target, experiment_);
    verdict.test_time = watch.lap();
  }
  verdict.compile_time = compile_time;
  return verdict;
}

}  // namespace mutascape
