#include "cli/refactor.hpp"
#include "cli/table.hpp"

namespace mutascape {
namespace {

const std::vector<CommandSpec>& refactor_actions() {
  static const std::string checking =
      " calls seed source tests classpath java-home release encoding jvm-arg heap no-confine "
      "include-tests exclude-tests project config format";
  static const std::string asking =
      " base-url model attempts temperature top-p max-tokens context extra-body request-timeout "
      "retries requests";
  static const std::vector<CommandSpec> all{
      {"refactor check", "BEFORE AFTER",
       "Compile and run two files, folders or git revisions, and look for a difference",
       "mutascape refactor check HEAD~1 HEAD --junit WitnessTest.java", "junit" + checking,
       run_check},
      {"refactor judge", "BEFORE [AFTER]",
       "Ask models whether a refactoring is sound, or can be applied",
       "mutascape refactor judge old/ new/ --base-url http://127.0.0.1:8080/v1 --model phi4",
       "refactoring strong-model junit" + asking + checking, run_judge},
      {"refactor mirror", "ORIGINAL REWRITE",
       "Redo the refactorings of a rewrite on the original, and drop all else",
       "mutascape refactor mirror src/main/java/Cart.java reply.md --write",
       "output write diff trust-conventions" + checking, run_mirror},
      {"refactor suggest", "FILE...",
       "Have a model suggest refactorings, and keep those that pass the gates",
       "mutascape refactor suggest Cart.java --base-url http://127.0.0.1:8080/v1 --model phi4",
       "prompt type entity output write diff trust-conventions" + asking + checking, run_suggest},
      {"refactor evaluate", "DATASET",
       "Score execution, models and the mirror on pairs; the same command again resumes",
       "mutascape refactor evaluate pairs/ --base-url http://127.0.0.1:8080/v1 --model phi4 "
       "--attempts 10",
       "task temperatures variants strong-model prompt replies ratings trust-conventions include "
       "exclude html" +
           asking + checking,
       run_evaluate},
  };
  return all;
}

Strings action_names() {
  Strings names;
  for (const CommandSpec& action : refactor_actions()) {
    names.push_back(split(action.name, " ")[1]);
  }
  return names;
}

}  // namespace

CommandSpec refactor_command() {
  static const std::string words = join(action_names(), " ");
  Strings options;
  for (const CommandSpec& action : refactor_actions()) {
    for (const std::string& option : split(action.options, " ")) {
      if (!contains(options, option)) {
        options.push_back(option);
      }
    }
  }
  return {"refactor",
          "ACTION PATH...",
          "Check and make refactorings: " + join(action_names(), ", "),
          refactor_actions()[0].example,
          join(options, " "),
          nullptr,
          true,
          words};
}

const CommandSpec& take_refactor_action(Strings& words) {
  for (const CommandSpec& action : refactor_actions()) {
    if (action.name == "refactor " + words[0]) {
      words.erase(words.begin());
      return action;
    }
  }
  throw usage_error("refactor takes one of {} first, not '{}'.{}", join(action_names(), ", "),
                    words[0], suggestion(words[0], action_names()));
}

ExitCode list_refactor_actions(const Strings& words) {
  std::string text = "Usage: mutascape refactor ACTION [OPTIONS]\n\nActions:\n";
  for (const CommandSpec& action : refactor_actions()) {
    text += fmt::format("  {:<24} {}\n", split(action.name, " ")[1] + " " + action.operand,
                        action.summary);
  }
  text += fmt::format(
      "\nExample:\n  {}\n\n'mutascape refactor ACTION --help' lists an action's options.\n",
      refactor_actions()[0].example);
  if (words.empty()) {
    throw usage_error("refactor needs an action.\n\n{}", text);
  }
  print(text);
  return exit_done;
}

}  // namespace mutascape
