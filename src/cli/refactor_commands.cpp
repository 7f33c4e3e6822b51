#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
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
  write_named_file(file, as_junit(*finding.witness, file.stem(), jupiter));
}

/// What `judge` has to say.
struct Judgement {
  Ruling ruling;
  /// Null where there is nothing to run.
  std::optional<Finding> finding;
  Said said = Said::unparsed;
  bool by_execution = false;
  SourceTexts program;
  std::optional<bool> performed;
};

Judgement judge_pair(Examiner& examiner, const Ruling& ruling, const Program& before,
                     const Program& after) {
  const Finding finding = examiner.checker().check(before, after);
  const bool decided = finding.verdict != CheckVerdict::inconclusive;
  return {ruling, finding,
          !decided             ? ruling.said
          : finding.is_fault() ? Said::no
                               : Said::yes,
          decided};
}

/// One program that holds up settles it, whoever wrote it.
Judgement judge_request(Examiner& examiner, const Ruling& ruling, const Program& original,
                        const std::string& request) {
  Judgement judgement{ruling, std::nullopt, ruling.said};
  for (const Opinion& opinion : ruling.opinions) {
    if (opinion.answer.said != Said::yes) {
      continue;
    }
    const Solution solution = examine_solution(examiner, original, request, opinion);
    if (solution.holds()) {
      return {ruling, solution.finding,       Said::yes,
              true,   solution.program.files, solution.performed};
    }
    if (ruling.said == Said::yes && !judgement.by_execution) {
      const bool faulty = solution.finding.is_fault() || solution.performed == false;
      judgement = {ruling, solution.finding,       faulty ? Said::no : Said::unparsed,
                   faulty, solution.program.files, solution.performed};
    }
  }
  return judgement;
}

Json json_of(const Judgement& judgement) {
  Json json = judgement.finding.value_or(Finding{.reason = "there is no program to run"});
  json["answer"] = judgement.said <= Said::no ? Json(name_of(judgement.said)) : Json();
  json["decided_by"] = judgement.by_execution       ? Json("execution")
                       : judgement.said <= Said::no ? Json("opinion")
                                                    : Json();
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

std::string text_of(const Judgement& judgement, bool is_request) {
  std::string text = judgement.said > Said::no     ? "UNDECIDED"
                     : judgement.said == Said::yes ? "YES"
                                                   : "NO";
  if (judgement.by_execution) {
    text += is_request && judgement.said == Said::no ? ": the program that the model gave is faulty"
                                                     : ", by execution";
    text +=
        !is_request && judgement.ruling.said <= Said::no && judgement.ruling.said != judgement.said
            ? ", which outranks the opinion below"
            : "";
  } else if (judgement.said <= Said::no) {
    text += ", by opinion alone: no execution backs it";
  }
  text += "\n" + (judgement.finding ? "\nExecution: " + as_text(*judgement.finding) : "");
  if (judgement.performed || (is_request && judgement.said == Said::yes)) {
    text += !judgement.performed
                ? "Whether it has that refactoring is not checked, since the type is not known.\n"
            : *judgement.performed ? "It has the refactoring that was asked for.\n"
                                   : "It lacks the refactoring that was asked for.\n";
  }
  for (const Opinion& it : judgement.ruling.opinions) {
    std::string said = it.reply.error.empty() ? it.answer.rest : it.reply.error;
    std::replace_if(
        said.begin(), said.end(), [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; },
        ' ');
    text += fmt::format("\n{}, attempt {}: {}{}{}\n", it.model, it.attempt, name_of(it.answer.said),
                        it.answer.off_format ? ", though not on the first line" : "",
                        said.empty() ? "" : "\n  " + replace_all(said, "\n", "\n  "));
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
                 : judge_pair(examiner, ruling, before, after);
  print(as_json ? pretty(json_of(judgement)) : text_of(judgement, is_request));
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
  return ruling.said == Said::error    ? exit_usage
         : judgement.said == Said::yes ? exit_done
                                       : exit_inconclusive;
}

}  // namespace mutascape
