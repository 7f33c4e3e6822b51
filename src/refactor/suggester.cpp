#include "refactor/suggester.hpp"

#include <algorithm>
#include <set>

#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// With no answer among them, the server is taken to be the wrong one.
constexpr int failures_to_give_up = 3;

}  // namespace

void Suggester::improve(const std::string& path, const Wish& wish) {
  if (!current_.files.contains(path)) {
    return;
  }
  // There are no more prompts than for the original, so that suggestions cannot feed each other.
  const std::size_t planned = suggestion_prompts(original_.files.at(path), wish).size();
  std::vector<Prompt> prompts = suggestion_prompts(current_.files.at(path), wish);
  Progress progress("prompts", 0, static_cast<std::int64_t>(planned));
  log::info(fmt::format("{}: {}", path, counted(planned, "prompt")));
  std::set<std::string> asked;
  const auto is_new = [&](const Prompt& prompt) { return !asked.contains(prompt.topic); };
  while (asked.size() < planned && std::ranges::any_of(prompts, is_new)) {
    const Prompt next = *std::ranges::find_if(prompts, is_new);
    asked.insert(next.topic);
    if (ask(path, next)) {
      if (!current_.files.contains(path)) {  // its class has been renamed
        return;
      }
      prompts = suggestion_prompts(current_.files.at(path), wish);
    }
    progress.advance(1);
  }
}

// All answer for the same text, so the first that is of use is the only one.
bool Suggester::ask(const std::string& path, const Prompt& prompt) {
  for (const Model& model : panel_.voters) {
    for (int attempt = 1; attempt <= panel_.attempts; ++attempt) {
      const Question question{model, prompt.text, "suggest " + path + ": " + prompt.topic,
                              client_.options().temperature, attempt};
      const std::string code = take(client_.ask({question})[0]);
      if (!code.empty() && mirror({{{"reply", code}}, {path}, prompt.owner, trusting_})) {
        return true;
      }
    }
  }
  return false;
}

bool Suggester::mirror(const MirrorOrder& order) {
  const Mirrored result = mirror_rewrite(checker_, current_, order);
  for (const MirrorStep& step : result.steps) {
    ++counts_[step.is_applied() ? "refactorings_applied" : "refactorings_withheld"];
    if (step.is_applied()) {
      total_.steps.push_back(step);
    }
  }
  total_.error = result.error;
  total_.is_trusting = total_.is_trusting || result.is_trusting;
  if (result.execution) {
    total_.execution = result.execution;
  }
  total_.files = current_.files = result.files;
  return std::ranges::any_of(result.steps, &MirrorStep::is_applied);
}

std::string Suggester::take(const ModelReply& reply) {
  std::string code = suggested_code(reply);
  if (!reply.error.empty()) {
    failure_ = reply.error;
    if (++counts_["failed"] >= failures_to_give_up && counts_.size() == 1) {
      throw usage_error("the model does not answer. Check --base-url and --model: {}", failure_);
    }
  } else if (reply.truncated) {
    ++counts_["truncated"];
  } else {
    ++counts_[code.empty() ? "without_code" : "with_code"];
  }
  return code;
}

}  // namespace mutascape
