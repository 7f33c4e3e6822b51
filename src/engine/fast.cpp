#include "engine/fast.hpp"

#include <fmt/core.h>

#include "engine/by_build.hpp"
#include "engine/shape.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_batch_bodies = 2000;
constexpr std::size_t max_batch_bytes = 1 << 20;
constexpr std::size_t max_remembered = 50'000;

}  // namespace

void FastEngine::judge(const std::vector<Candidate>& batch, const Report& report) {
  if (batch.at(0).variant.is_wide()) {
    report(0, judge_wide(batch[0].variant.change, workshop_.whole, batch[0].variant.patience));
    return;
  }
  report_ = &report;
  const SourceFile& file = experiment_.targets[batch[0].variant.target].file;
  fidelity_ = workshop_.findings.fidelity_of(experiment_.project, file, compiler_);
  if (fidelity_ == Fidelity::rejected) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (claim(i)) {
        report(i, by_build(batch[i].variant, std::nullopt));
      }
    }
    return;
  }
  std::vector<Open> siblings = parse(batch);
  if (siblings.size() < least_batch_) {
    append(alone_, std::exchange(siblings, {}));
  }
  screen(siblings);
  for (std::span<Open> left = siblings; !left.empty();) {
    std::size_t count = 0;
    for (std::size_t bytes = 0;
         count < std::min(left.size(), max_batch_bodies) && bytes < max_batch_bytes; ++count) {
      bytes += left[count].text.size();
    }
    judge_batch(left.first(count));
    left = left.subspan(count);
  }
  for (Open& open : std::exchange(alone_, {})) {
    judge_alone(std::move(open));
  }
}

std::vector<FastEngine::Open> FastEngine::parse(const std::vector<Candidate>& batch) {
  const Stopwatch watch;
  std::vector<Open> members;
  std::vector<Shape> shapes;
  std::optional<Shaper> shaper;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Target& target = experiment_.targets[batch[i].variant.target];
    if (i == 0 || batch[i].variant.target != batch[i - 1].variant.target) {
      shaper.emplace(*target.file.java, *target.method);
    }
    Shape shape = shaper->shape_of(region_of(batch[i].variant, experiment_));
    if (shape.member) {
      members.push_back({i, &batch[i].variant, shape.is_body, std::move(*shape.member)});
      shapes.push_back(std::move(shape));
    } else {
      alone_.push_back({i, &batch[i].variant, shape.is_body});
    }
  }
  if (members.empty()) {
    return {};
  }
  std::vector<Parsed> parsed = compiler_.parse(target_of(members[0]).file, families_of(members));
  const Duration share = watch.elapsed() / members.size();
  log::debug(fmt::format("parse {} ms={:.1f}", members.size(), 1000 * in_seconds(watch.elapsed())));
  std::vector<Open> siblings;
  for (std::size_t i = 0; i < members.size(); ++i) {
    Open& open = members[i];
    open.compile_time = share;
    const std::string& error = parsed[i].error;
    if (!error.empty() && (parsed[i].inside || !shapes[i].balanced)) {
      report(open, compile_verdict({.error = error}, "parser"));
    } else if (error.empty() && shapes[i].body) {
      open.text = std::move(*shapes[i].body);
      open.free_names = std::move(parsed[i].free_names);
      siblings.push_back(std::move(open));
    } else {
      alone_.push_back(std::move(open));
    }
  }
  return siblings;
}

void FastEngine::screen(std::vector<Open>& siblings) {
  std::size_t bytes = 0;
  for (const Open& open : siblings) {
    bytes += open.text.size();
  }
  // Asking compiles the whole file once more, which so few bodies cannot make up for.
  if (siblings.empty() || bytes < target_of(siblings[0]).file.java->text.size()) {
    return;
  }
  const Stopwatch watch;
  for (const Open& open : siblings) {
    scopes_.note(*target_of(open).method, open.free_names);
  }
  scopes_.ask(compiler_, target_of(siblings[0]).file);
  const Duration share = watch.elapsed() / siblings.size();
  log::debug(
      fmt::format("screen {} ms={:.1f}", siblings.size(), 1000 * in_seconds(watch.elapsed())));
  for (Open& open : std::exchange(siblings, {})) {
    open.compile_time += share;
    if (std::string error = scopes_.error_of(*target_of(open).method, open.free_names);
        !error.empty()) {
      report(open, compile_verdict({.error = std::move(error)}, "names"));
    } else {
      siblings.push_back(std::move(open));
    }
  }
}

void FastEngine::judge_batch(std::span<Open> batch) {
  const Stopwatch watch;
  std::optional<CompiledBatch> compiled = compiler_.compile_batch(
      target_of(batch[0]).file, families_of(batch), !experiment_.rules.compile_only);
  const Duration share = watch.elapsed() / batch.size();
  log::debug(fmt::format("batch {} ms={:.1f} ok={}", batch.size(),
                         1000 * in_seconds(watch.elapsed()), compiled.has_value()));
  for (Open& open : batch) {
    open.compile_time += share;
  }
  if (!compiled && batch.size() <= 4) {
    alone_.insert(alone_.end(), batch.begin(), batch.end());
    return;
  }
  if (!compiled) {
    judge_batch(batch.first(batch.size() / 2));
    judge_batch(batch.subspan(batch.size() / 2));
    return;
  }
  tester_.use_bundle(std::move(compiled->bundle));
  // Rejections come first, so that what stays open is the tests' work.
  std::vector<std::pair<const Open*, const CompiledSibling*>> accepted;
  auto open = batch.begin();
  for (const auto& family : compiled->siblings) {
    for (const std::optional<CompiledSibling>& sibling : family) {
      if (!sibling) {
        alone_.push_back(*open);
      } else if (sibling->error.empty() && !experiment_.rules.compile_only) {
        accepted.emplace_back(&*open, &*sibling);
      } else {
        report(*open, compile_verdict(*sibling, "batch"));
      }
      ++open;
    }
  }
  for (const auto& [variant, sibling] : accepted) {
    judge_compiled(*variant, *sibling, sibling, std::nullopt);
  }
}

void FastEngine::judge_alone(Open open) {
  const Stopwatch watch;
  CompiledFile compiled = compile_whole(*open.variant);
  compiled.goes_beyond_body = !open.is_body && !compiled.same_bytecode;
  open.compile_time += watch.elapsed();
  if (compiled.error.empty() && !experiment_.rules.compile_only) {
    judge_compiled(open, compiled, nullptr, compiled);
  } else {
    report(open, compile_verdict(compiled, "javac"));
  }
}

void FastEngine::judge_compiled(const Open& open, const Compiled& compiled,
                                const CompiledSibling* sibling, std::optional<CompiledFile> whole) {
  if (!claim(open.index)) {
    return;
  }
  const int target = open.variant->target;
  const Hash key =
      hash_of(compiled.same_bytecode ? "" : compiled.hash).then(std::to_string(target));
  if (const auto known = by_bytecode_.find(key); known != by_bytecode_.end()) {
    report(open, known->second.reused("same-bytecode"));
    return;
  }
  Verdict verdict = fidelity_ == Fidelity::same ? test(*open.variant, compiled, sibling, whole)
                                                : by_build(*open.variant, compiled);
  if (fidelity_ == Fidelity::same && verdict.outcome != Outcome::compiled &&
      tester_.ignore_lines(target_of(open).tests)) {
    if (by_bytecode_.size() == max_remembered) {
      by_bytecode_.clear();
    }
    by_bytecode_.emplace(key, verdict);
  }
  report(open, std::move(verdict));
}

Verdict FastEngine::test(const Variant& variant, const Compiled& compiled,
                         const CompiledSibling* sibling, std::optional<CompiledFile>& whole) {
  const Target& target = experiment_.targets[variant.target];
  const Stopwatch watch;
  Duration compile_time{};
  const auto real_classes = [&] {
    if (!whole) {
      const Stopwatch compiling;
      whole = compile_whole(variant);
      compile_time = compiling.elapsed();
    }
    if (!whole->error.empty()) {
      throw std::logic_error(
          fmt::format("javac accepts this as a sibling, but gives {} in its place:\n{}",
                      whole->error, region_of(variant, experiment_)));
    }
    return Overlay{whole->classes};
  };
  Trial trial = examiner_.test({target, compiled, sibling, real_classes, variant.patience});
  const Target& widest = target.is_narrowed ? target : workshop_.whole;
  Verdict verdict =
      leaves_it_to_the_build(trial, compiled.goes_beyond_body ? widest : target, experiment_)
          ? by_build(variant, compiled)
          : test_verdict(compiled, std::move(trial), target, experiment_);
  verdict.compile_time = compile_time;
  verdict.test_time = watch.elapsed() - compile_time;
  if (sibling != nullptr || verdict.decided_by == "build" || !whole || whole->same_api) {
    return verdict;
  }
  return mind_the_callers(verdict, [&] {
    const Stopwatch compiling;
    const std::optional<std::string> error = recompiler_.error_in_others(target.file, *whole);
    const Duration screening = compiling.elapsed();
    Verdict with_callers = verdict;
    with_callers.compile_time = with_callers.test_time = {};
    if (!error) {
      with_callers = judge_wide(change_of(variant, experiment_), widest, variant.patience);
    } else if (!error->empty()) {
      with_callers = compile_verdict({.error = *error}, "javac");
    }
    with_callers.compile_time += screening;
    return with_callers;
  });
}

Verdict FastEngine::by_build(const Variant& variant, const std::optional<Compiled>& compiled) {
  return judge_by_build(workshop_, tester_.fresh(), change_of(variant, experiment_),
                        experiment_.targets[variant.target], compiled);
}

Verdict FastEngine::judge_wide(const Change& change, const Target& target, int patience) {
  Stopwatch watch;
  const std::optional<Recompiled> compiled = recompiler_.recompile(change);
  const Duration compile_time = watch.lap();
  Verdict verdict = compiled ? compile_verdict(*compiled, "javac")
                             : judge_by_build(workshop_, tester_.fresh(), change, target);
  if (compiled && compiled->error.empty() && !experiment_.rules.compile_only) {
    Trial trial =
        examiner_.test({target, *compiled, nullptr, [&] { return compiled->classes; }, patience});
    verdict = leaves_it_to_the_build(trial, target, experiment_)
                  ? judge_by_build(workshop_, tester_.fresh(), change, target, *compiled)
                  : test_verdict(*compiled, std::move(trial), target, experiment_);
    verdict.test_time = watch.lap();
  }
  verdict.compile_time += compile_time;
  return verdict;
}

CompiledFile FastEngine::compile_whole(const Variant& variant) {
  const Target& target = experiment_.targets[variant.target];
  return compiler_.compile(target.file, text_of(variant, experiment_));
}

void FastEngine::report(const Open& open, Verdict verdict) const {
  verdict.compile_time += open.compile_time;
  (*report_)(open.index, verdict);
}

std::vector<Family> FastEngine::families_of(std::span<const Open> variants) const {
  std::vector<Family> families;
  for (const Open& open : variants) {
    if (families.empty() || families.back().method != target_of(open).method) {
      families.push_back({target_of(open).method});
    }
    families.back().texts.push_back(open.text);
  }
  return families;
}

}  // namespace mutascape
