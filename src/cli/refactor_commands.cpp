#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "refactor/judgement.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

void write_witness(const Arguments& arguments, const Finding& finding, const Program& after) {
  if (!arguments.has("junit") || !finding.witness) {
    return;
  }
  if (finding.witness->test.empty()) {
    log::warn("no JUnit test is written, since the witness is no sequence of Java calls");
    return;
  }
  fs::path file = arguments.text("junit");
  if (file.extension() != ".java") {
    file = file / replace_all(finding.witness->package, ".", "/") / "RefactoringWitnessTest.java";
  }
  const bool jupiter = join(arguments.all("classpath"), ":").find("jupiter") != std::string::npos ||
                       std::ranges::any_of(after.files, [](const auto& it) {
                         return it.second.find("org.junit.jupiter") != std::string::npos;
                       });
  write_named_file(file, ".java", as_junit(*finding.witness, file.stem(), jupiter));
}

Json json_of(const Judgement& judgement) {
  Json json = judgement.finding.value_or(Finding{.reason = "there is no program to run"});
  json["answer"] = nullptr;
  json["decided_by"] = nullptr;
  if (judgement.is_decided()) {
    json["answer"] = name_of(judgement.said);
    json["decided_by"] = judgement.by_execution ? "execution" : "opinion";
  }
  json["models_answer"] = name_of(judgement.ruling.said);
  json["performed"] = judgement.performed ? Json(*judgement.performed) : Json();
  json["program"] = judgement.program;
  for (const Opinion& it : judgement.ruling.opinions) {
    json["opinions"].push_back({{"model", it.model},
                                {"attempt", it.attempt},
                                {"answer", name_of(it.answer.said)},
                                {"explanation", it.answer.rest},
                                {"off_format", it.answer.off_format},
                                {"truncated", it.reply.truncated},
                                {"error", it.reply.error.empty() ? Json() : Json(it.reply.error)},
                                {"request_id", it.reply.request}});
  }
  return json;
}

std::string headline_of(const Judgement& judgement, bool is_request) {
  if (!judgement.is_decided()) {
    return "UNDECIDED";
  }
  const std::string answer = judgement.said == Said::yes ? "YES" : "NO";
  if (!judgement.by_execution) {
    return answer + ", by opinion alone: no execution backs it";
  }
  if (is_request && judgement.said == Said::no) {
    return answer + ": the program that the model gave is faulty";
  }
  const Said opinion = judgement.ruling.said;
  if (!is_request && opinion <= Said::no && opinion != judgement.said) {
    return answer + ", by execution, which outranks the opinion below";
  }
  return answer + ", by execution";
}

std::string paragraph_of(const Opinion& it) {
  std::string said = it.reply.error.empty() ? it.answer.rest : it.reply.error;
  std::ranges::replace_if(
      said, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
  return fmt::format("\n{}, attempt {}: {}{}{}\n", it.model, it.attempt, name_of(it.answer.said),
                     it.answer.off_format ? ", though not on the first line" : "",
                     said.empty() ? "" : "\n  " + replace_all(said, "\n", "\n  "));
}

std::string account_of(const Judgement& judgement, bool is_request) {
  std::string text = headline_of(judgement, is_request) + "\n";
  if (judgement.finding) {
    text += "\nExecution: " + as_text(*judgement.finding);
  }
  if (judgement.performed) {
    text += *judgement.performed ? "It has the refactoring that was asked for.\n"
                                 : "It lacks the refactoring that was asked for.\n";
  } else if (is_request && judgement.said == Said::yes) {
    text += "Whether it has that refactoring is not checked, since the type is not known.\n";
  }
  for (const Opinion& opinion : judgement.ruling.opinions) {
    text += paragraph_of(opinion);
  }
  return text;
}

}  // namespace

ExitCode run_check(Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  const Program before = read_operand(arguments, 0);
  const Program after = read_operand(arguments, 1);
  const Finding finding =
      Checker(read_check_options(arguments, before.loose ? "" : before.root)).check(before, after);
  print(as_json ? pretty(finding) : as_text(finding));
  write_witness(arguments, finding, after);
  return exit_code_of(finding);
}

ExitCode run_judge(Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  const bool is_request = arguments.has("refactoring");
  if (is_request != (arguments.operands().size() == 1)) {
    throw usage_error(
        "judge takes either BEFORE and AFTER, or one program and --refactoring 'what to do'.");
  }
  const Panel panel = read_panel(arguments);
  if (panel.voters.empty() ||
      (panel.voters[0].base_url.empty() && !fs::exists(read_database(arguments)))) {
    throw usage_error(
        "judge needs --base-url and --model. 'mutascape refactor check' needs no model.");
  }
  const Program before = read_operand(arguments, 0);
  const Program after = is_request ? Program() : read_operand(arguments, 1);
  if (is_request && before.language != Language::java) {
    throw usage_error(
        "--refactoring needs a Java program, since the result is checked by execution.");
  }
  const ModelOptions model_options = read_model_options(arguments);
  Checker checker(read_check_options(arguments, before.loose ? "" : before.root));
  const RefactorLog log(read_database(arguments));
  ModelClient client(model_options, log);
  Examiner examiner(checker, log);
  const Ruling ruling = consult(client, panel,
                                is_request ? request_prompt(before, arguments.text("refactoring"))
                                           : pair_prompt(before, after),
                                "judge " + join(arguments.operands(), " "));
  const Judgement judgement =
      is_request ? judge_request(examiner, ruling, before, arguments.text("refactoring"))
                 : judge_pair(checker, ruling, before, after);
  print(as_json ? pretty(json_of(judgement)) : account_of(judgement, is_request));
  if (judgement.finding) {
    write_witness(arguments, *judgement.finding, after);
  }
  if (ruling.said == Said::error) {
    log::error("no model answered. Check --base-url, --model and MUTASCAPE_API_KEY: " +
               ruling.opinions[0].reply.error);
  }
  if (judgement.said == Said::no) {
    return exit_difference;
  }
  if (ruling.said == Said::error) {
    return exit_usage;
  }
  return judgement.said == Said::yes ? exit_done : exit_inconclusive;
}

}  // namespace mutascape
