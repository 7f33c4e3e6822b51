#include "study/spaces.hpp"

#include <algorithm>
#include <atomic>

#include "syntax/code.hpp"
#include "util/interrupt.hpp"
#include "util/parallel.hpp"
#include "worker/compiler.hpp"

namespace mutascape {
namespace {

/// More would only cost memory, since a run's workers have not started.
constexpr int most_typing_threads = 4;
constexpr Duration typing_pause = std::chrono::milliseconds(10);

/// The sites are of one file.
void list_rewrites(const std::shared_ptr<const Code>& code, const Operator* op,
                   const std::vector<Site*>& sites) {
  const auto rewriter = std::make_shared<const Rewriter>(op->rewriter(*code));
  for (Site* site : sites) {
    throw_if_interrupted();
    Rewrites list = (*rewriter)(*site->method);
    if (list.count == 0) {
      continue;
    }
    // What it refers to has to last as long as it does.
    site->rewrites[op] = {list.count,
                          [code, rewriter, op, at = std::move(list.at)](std::int64_t number) {
                            Rewrite rewrite = at(number);
                            rewrite.op = op->name;
                            rewrite.level = op->level;
                            return rewrite;
                          }};
  }
}

}  // namespace

std::vector<Site> sites_of(const Experiment& experiment, const Operators& operators,
                           const std::function<bool(int target)>& wanted) {
  std::vector<Site> sites;
  sites.reserve(experiment.targets.size());
  std::vector<std::pair<const SourceFile*, std::vector<Site*>>> files;
  for (const Target& target : experiment.targets) {
    sites.push_back({target.file.java, target.method});
    if (wanted && !wanted(static_cast<int>(sites.size()) - 1)) {
      continue;
    }
    if (files.empty() || files.back().first->java != target.file.java) {
      files.push_back({&target.file, {}});
    }
    files.back().second.push_back(&sites.back());
  }
  if (std::ranges::none_of(operators, &Operator::rewrites)) {
    return sites;
  }
  const int threads = std::min(available_cores(), most_typing_threads);
  std::optional<ToolJvm> tools;
  if (std::ranges::any_of(operators, &Operator::needs_types)) {
    tools.emplace(experiment.project.jdk, threads, javac_jvm_arguments(experiment.project));
  }
  std::atomic<std::size_t> next = 0;
  const auto work = [&](int thread) {
    for (std::size_t i = next++; i < files.size(); i = next++) {
      const SourceFile& file = *files[i].first;
      const auto code = std::make_shared<const Code>(
          file.java, tools ? Compiler(*tools, thread, experiment.project, Compiler::Manner::quick)
                                 .typing_of(file)
                           : Typing());
      for (const Operator* op : operators) {
        if (op->rewrites()) {
          list_rewrites(code, op, files[i].second);
        }
      }
    }
  };
  run_threads(
      threads, work, [] {}, typing_pause);
  return sites;
}

}  // namespace mutascape
