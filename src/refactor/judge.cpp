#include "refactor/judge.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "refactor/mirroring.hpp"
#include "util/hash.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr std::string_view expert =
    "You are a refactoring assistant with long experience of the mistakes that refactoring tools "
    "make.\n\n";

/// A lone file's name may give the answer away, and says nothing that its text does not.
std::string listing(const Program& program, const Program* without_those_of = nullptr) {
  std::string text;
  for (const auto& [path, code] : program.files) {
    if (without_those_of != nullptr && without_those_of->files.contains(path) &&
        without_those_of->files.at(path) == code) {
      continue;
    }
    std::string fence = "```";
    while (code.find(fence) != std::string::npos) {
      fence += '`';
    }
    text += fmt::format("{}{}{}\n{}\n{}\n", program.loose ? "" : path + ":\n", fence,
                        name_of(program.language),
                        code.substr(0, code.find_last_not_of("\r\n") + 1), fence);
  }
  return text;
}

std::size_t bytes_of(const Program& program) {
  std::size_t bytes = 0;
  for (const auto& [path, code] : program.files) {
    bytes += code.size();
  }
  return bytes;
}

Solution run_solution(Examiner& examiner, const Program& original, const Opinion& opinion) {
  Solution solution{.program = {.language = Language::java, .loose = true}};
  if (!opinion.reply.truncated) {
    solution.program.files = split_types(code_in(opinion.answer.rest));
  }
  if (solution.program.files.empty()) {
    return solution;
  }
  solution.finding = examiner.check(original, solution.program);
  Program completed =
      solution.program;  // for an answer that leaves out the types that it did not change
  for (const auto& [path, text] : original.files) {
    completed.files.merge(split_types(text));
  }
  if (completed.files != solution.program.files) {
    Finding finding = examiner.check(original, completed);
    if (finding.verdict != CheckVerdict::compile_error &&
        (solution.finding.verdict == CheckVerdict::compile_error || finding.is_fault() ||
         !solution.finding.is_fault())) {
      return {completed, finding};
    }
  }
  return solution;
}

}  // namespace

std::string pair_prompt(const Program& before, const Program& after) {
  const bool large = before.files.size() > 1 && bytes_of(before) > 24'000;
  return fmt::format(
      "{}A tool has refactored a program.{} This is the program before:\n\n{}\nThis is the program "
      "after:\n\n{}\nDecide two things. Does the program after compile? Does it behave just as the "
      "program before does, for every caller and every input? A new name alone is no change of "
      "behaviour.\n\nIf both hold, write exactly YES on the first line. If not, write exactly NO "
      "on "
      "the first line, and on the second either \"Reason: compile error\" or \"Reason: behaviour "
      "change\". Then explain briefly.",
      expert, large ? " Only the files that it changed are shown." : "",
      listing(before, large ? &after : nullptr), listing(after, large ? &before : nullptr));
}

std::string request_prompt(const Program& program, const std::string& refactoring) {
  return fmt::format(
      "{}Here is a program:\n\n{}\nA developer asks for this refactoring: {}\n\nCan it be applied "
      "so "
      "that the program still compiles and behaves as it does now? If it can, write exactly YES on "
      "the first line, and then the whole refactored program in one fenced code block. If it "
      "cannot, write exactly NO on the first line, and then why.",
      expert, listing(program), refactoring);
}

Opinion opinion_of(const Question& question, ModelReply reply) {
  const Answer answer =
      reply.error.empty() ? read_answer(reply.text, reply.truncated) : Answer{Said::error};
  return {question.model.name, question.attempt, std::move(reply), answer};
}

Said majority(const std::vector<const Opinion*>& opinions) {
  const auto votes = [&](Said said) {
    return std::ranges::count_if(opinions, [&](auto* it) { return it->answer.said == said; });
  };
  if (votes(Said::yes) + votes(Said::no) == 0) {
    return votes(Said::error) == std::ssize(opinions) ? Said::error : Said::unparsed;
  }
  return votes(Said::yes) > votes(Said::no) ? Said::yes : Said::no;
}

bool is_doubtful(const std::vector<const Opinion*>& opinions) {
  return std::ranges::any_of(opinions, [&](const Opinion* it) {
    return it->answer.said > Said::no || it->answer.said != opinions[0]->answer.said;
  });
}

Ruling consult(ModelClient& client, const Panel& panel, const std::string& prompt,
               const std::string& purpose) {
  Ruling ruling;
  const auto hear = [&](const std::vector<Model>& models) {
    std::vector<Question> questions;
    for (const Model& model : models) {
      for (int attempt = 1; attempt <= panel.attempts; ++attempt) {
        questions.push_back({model, prompt, purpose, client.options().temperature, attempt});
      }
    }
    const std::vector<ModelReply> replies = client.ask(questions);
    ruling.opinions.reserve(ruling.opinions.size() + replies.size());
    std::vector<const Opinion*> heard;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      heard.push_back(&ruling.opinions.emplace_back(opinion_of(questions[i], replies[i])));
    }
    return heard;
  };
  const std::vector<const Opinion*> votes = hear(panel.voters);
  ruling.said = majority(votes);
  if (panel.strong && is_doubtful(votes)) {
    const Said stronger = majority(hear({*panel.strong}));
    ruling.said = stronger <= Said::no || ruling.said == Said::error ? stronger : ruling.said;
  }
  return ruling;
}

Json Examiner::remembered(const std::string& topic, const Program& one, const Program& other,
                          const std::function<Json()>& work) {
  const CheckOptions& options = checker_.options();
  if (checker_.is_project(one) || !options.project.class_path.empty() ||
      one.language == Language::c) {
    return work();  // it depends on more than the texts
  }
  const std::string jdk = one.language == Language::java
                              ? find_jdk(options.project.java_home).version
                              : find_program("python3").native();
  const std::string key =
      hash_of(pretty({topic, version(), worker_jar().filename(), jdk, options.project.release,
                      options.calls, options.seed, one.files, other.files, other.loose}))
          .hex();
  if (const auto known = log_.find_result(key)) {
    return Json::parse(*known);
  }
  Json result = work();
  log_.add_result(key, pretty(result));
  return result;
}

Finding Examiner::check(const Program& before, const Program& after) {
  return remembered("check", before, after, [&] { return Json(checker_.check(before, after)); });
}

Solution examine_solution(Examiner& examiner, const Program& original, const std::string& request,
                          const Opinion& opinion) {
  Solution solution = run_solution(examiner, original, opinion);
  if (!solution.program.files.empty() && !solution.finding.is_fault()) {
    const Mirrored seen = examiner.remembered("detect", original, solution.program, [&] {
      return Json(mirror_rewrite(examiner.checker(), original,
                                 {solution.program.files, {}, "", true, false}));
    });
    solution.performed =
        same_tokens(solution.program.files, original.files) ? false : performs(seen.steps, request);
  }
  return solution;
}

}  // namespace mutascape
