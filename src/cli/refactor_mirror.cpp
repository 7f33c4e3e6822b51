#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "edit/diff.hpp"
#include "refactor/suggest.hpp"
#include "refactor/tree.hpp"
#include "util/log.hpp"
#include "util/outputs.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// What is to be refactored, with all the files that may have to follow.
struct Original {
  Program program;
  /// Those that the user has named. None stands for all.
  Strings paths;
  CheckOptions options;
};

fs::path context_of(const Arguments& arguments, const fs::path& file) {
  if (arguments.has("project")) {
    return fs::canonical(read_project_folder(arguments));
  }
  if (!arguments.has("source")) {
    return project_above(file);
  }
  fs::path root = fs::canonical(file).parent_path();
  for (const char* option : {"source", "tests"}) {
    for (const std::string& folder : arguments.all(option)) {
      while (!is_within(fs::weakly_canonical(arguments.base_of(option) / folder), root)) {
        root = root.parent_path();
      }
    }
  }
  return root;
}

Original read_refactored(Arguments& arguments, const std::vector<fs::path>& given,
                         const fs::path& rewrite) {
  const std::string encoding = arguments.text("encoding");
  for (const fs::path& path : given) {
    if (!fs::exists(path) ||
        (!fs::is_directory(path) && lower(path.extension().native()) != ".java") ||
        (given.size() > 1 && fs::is_directory(path))) {
      throw usage_error("'{}' is no Java file. Name .java files, or one folder.", path.string());
    }
  }
  const fs::path root = fs::is_directory(given[0]) && !arguments.has("project")
                            ? given[0]
                            : context_of(arguments, given[0]);
  Original it{root.empty() ? read_with_neighbours(given, rewrite, encoding)
                           : read_program(root, encoding)};
  it.options = read_check_options(arguments, root.empty() ? root : it.program.root);
  Strings folders = it.options.project.source_folders;
  append(folders, folders.empty() ? Strings() : it.options.project.test_folders);
  std::erase_if(it.program.files, [&](const auto& file) {
    const fs::path path = it.program.root / file.first;
    const bool chosen = std::ranges::any_of(folders, [&](auto& folder) {
      return is_within(path, (it.program.root / folder).lexically_normal());
    });
    return (!folders.empty() && !chosen) ||
           (!rewrite.empty() && is_within(path, fs::weakly_canonical(rewrite)) &&
            !fs::equivalent(rewrite, given[0])) ||
           glob_matches("*/src/*/resources/*", "/" + file.first);
  });
  for (const fs::path& path : given) {
    const std::size_t known = it.paths.size();
    for (const auto& file : it.program.files) {
      append(it.paths, Strings(is_within(it.program.root / file.first, fs::canonical(path)) ? 1 : 0,
                               file.first));
    }
    if (it.paths.size() == known || it.program.language != Language::java) {
      throw usage_error("'{}' is not among the Java sources of {}. Check --project and --source.",
                        path.string(), it.program.root.string());
    }
  }
  if (arguments.has("output") &&
      fs::weakly_canonical(fs::absolute(arguments.text("output"))) == it.program.root) {
    throw usage_error("--output names the original's own folder. To change that, use --write.");
  }
  return it;
}

std::string diff_between(const SourceTexts& before, const SourceTexts& after) {
  std::string diff;
  for (const auto& [path, text] : after) {
    diff += unified_diff(path, before.contains(path) ? before.at(path) : "", text);
  }
  return diff;
}

/// Whether each gate ran, by its name.
std::vector<std::pair<std::string, std::string>> gates_of(const Mirrored& result, bool trusting) {
  const bool whole = result.error.empty();
  const std::optional<Finding>& run = result.execution;
  const std::string said = run ? as_text(*run) : "";
  return {
      {"diagnostics",
       whole ? "ran"
             : "compared before and after, since the original does not compile: " + result.error},
      {"bindings",
       whole ? "ran"
             : "ran on the names that resolve; the others' types are the rewrite's, unchecked"},
      {"effects", trusting ? "ran, taking getters and a missing @Override at their word" : "ran"},
      {"execution", !run ? whole ? "not run, since nothing was applied" : "not run"
                         : said.substr(0, said.find('\n'))}};
}

ExitCode deliver(const Arguments& arguments, const Original& original, const Mirrored& result,
                 const std::string& dropped, Json json) {
  const std::string diff = diff_between(original.program.files, result.files);
  std::string text;
  json["refactorings"] = Json::array();
  for (const MirrorStep& step : result.steps) {
    text += fmt::format("{:<12}{}\n{}", step.status, step.title(),
                        step.reason.empty() ? "" : fmt::format("{:12}{}\n", "", step.reason));
    json["refactorings"].push_back({{"type", step.type},
                                    {"entity", step.entity},
                                    {"name", step.name},
                                    {"status", step.status},
                                    {"partial", step.is_applied() && !step.reason.empty()},
                                    {"reason", step.reason.empty() ? Json() : Json(step.reason)}});
  }
  text += result.steps.empty() ? "No refactoring was found.\n" : "\nGates:\n";
  for (const auto& [gate, state] : gates_of(result, arguments.has("trust-conventions"))) {
    text += result.steps.empty() ? "" : fmt::format("  {:<13}{}\n", gate, state);
    json["gates"][gate] = state;
  }
  // The margin keeps `patch` from taking what was dropped for a part of the diff.
  text += dropped.empty()
              ? ""
              : "\nDropped:\n| " +
                    replace_all(dropped.substr(0, dropped.size() - 1), "\n", "\n| ") + "\n";
  json["diff"] = diff;
  json["dropped"] = dropped;
  print(wants_json(arguments)   ? pretty(json)
        : arguments.has("diff") ? diff
                                : text + (diff.empty() ? "" : "\n" + diff));
  const std::string encoding = arguments.text("encoding");
  if (arguments.has("output")) {
    write_tree(original.program, result.files, encoding, fs::absolute(arguments.text("output")));
    remember_output(arguments.text("output"));
    log::info("Wrote " + arguments.text("output"));
  }
  if (arguments.has("write") && !diff.empty()) {
    for (const auto& [path, old] : original.program.files) {
      if (result.files.at(path) != old &&
          read_program(original.program.root / path, encoding).files.begin()->second != old) {
        throw usage_error("{} has changed meanwhile, so nothing is written. Run the command again.",
                          path);
      }
    }
    SourceTexts changed = result.files;
    std::erase_if(changed,
                  [&](const auto& file) { return contains(original.program.files, file); });
    write_changes(original.program, changed, encoding, original.program.root);
    log::info(fmt::format("Changed {} in {}", counted(changed.size(), "file"),
                          original.program.root.string()));
  }
  return exit_done;
}

Wish read_wish(const Arguments& arguments) {
  Wish wish{arguments.choice("prompt", prompt_levels), {}, arguments.text("entity")};
  for (const std::string& given : split(join(arguments.all("type"), ","), ",")) {
    if (type_named(given) == nullptr) {
      throw usage_error(
          "--type takes extract-class, -method or -variable, inline-method or -variable, or "
          "rename-field, -method, "
          "-parameter or -variable, not '{}'.",
          given);
    }
    wish.types.emplace_back(type_named(given)->name);
  }
  if (wish.level == "p3" && (wish.types.empty() || wish.entity.empty())) {
    throw usage_error("--prompt p3 needs --type and --entity, to say what is to be done to what.");
  }
  return wish;
}

/// Asks about a program as it is by now, and mirrors each reply on it.
struct Suggester {
  Checker& checker;
  ModelClient& client;
  Panel panel;
  bool trusting;
  Program current;
  Mirrored total{current.files};
  std::map<std::string, int> replies;
  std::string failure;

  /// Whether the program has changed.
  bool ask(const std::string& path, const Prompt& prompt) {
    const std::size_t known = total.steps.size();
    std::vector<Question> questions;
    for (const Model& model : panel.voters) {
      for (int attempt = 1; attempt <= panel.attempts; ++attempt) {
        questions.push_back({model, prompt.text, "suggest " + path + ": " + prompt.topic,
                             client.options().temperature, attempt});
      }
    }
    // They all answer for the same text, so the first that is of use is the only one.
    for (auto question = questions.begin();
         question != questions.end() && total.steps.size() == known; ++question) {
      const ModelReply reply = client.ask({*question})[0];
      const std::string code = suggested_code(reply);
      ++replies[!reply.error.empty() ? "failed"
                : reply.truncated    ? "truncated"
                : code.empty()       ? "without_code"
                                     : "with_code"];
      failure = reply.error.empty() ? failure : reply.error;
      if (replies["failed"] >= 3 && replies.size() == 1) {
        throw usage_error("the model does not answer. Check --base-url and --model: {}", failure);
      }
      if (code.empty()) {
        continue;
      }
      const Mirrored result =
          mirror_rewrite(checker, current, {{{"reply", code}}, {path}, prompt.owner, trusting});
      for (const MirrorStep& step : result.steps) {
        ++replies[step.is_applied() ? "refactorings_applied" : "refactorings_withheld"];
        append(total.steps, std::vector(step.is_applied() ? 1 : 0, step));
      }
      total.error = result.error;
      total.execution = result.execution ? result.execution : total.execution;
      total.files = current.files = result.files;
    }
    return total.steps.size() > known;
  }
};

}  // namespace

ExitCode run_mirror(Arguments& arguments) {
  wants_json(arguments);
  const fs::path given = arguments.operands()[1];
  Program rewrite = read_program(given, arguments.text("encoding"));
  const Original original = read_refactored(arguments, {arguments.operands()[0]}, given);
  MirrorOrder order{{}, original.paths, "", arguments.has("trust-conventions")};
  const fs::path within =
      fs::canonical(arguments.operands()[0]).lexically_relative(original.program.root);
  for (const auto& [path, text] : rewrite.files) {
    const std::string place = rewrite.loose || within.has_extension()
                                  ? path
                                  : (within / path).lexically_normal().native();
    const bool is_reply = rewrite.language != Language::java || trim(text).starts_with("```");
    order.rewrite[place] = is_reply ? code_in(without_reasoning(text)) : text;
  }
  Checker checker(original.options);
  const Mirrored result = mirror_rewrite(checker, original.program, order);
  return deliver(arguments, original, result, diff_between(result.files, result.rewritten),
                 Json::object());
}

ExitCode run_suggest(Arguments& arguments) {
  wants_json(arguments);
  const Wish wish = read_wish(arguments);
  const Panel panel = read_panel(arguments);
  if (panel.voters.empty()) {
    throw usage_error(
        "suggest needs --base-url and --model. 'mutascape refactor mirror' takes a rewrite that "
        "you have.");
  }
  const Original original =
      read_refactored(arguments, {arguments.operands().begin(), arguments.operands().end()}, {});
  const ModelOptions model_options = read_model_options(arguments);
  Checker checker(original.options);
  const RefactorLog log(read_database(arguments));
  ModelClient client(model_options, log);
  Suggester suggester{checker, client, panel, arguments.has("trust-conventions"), original.program};
  for (const std::string& path : original.paths) {
    // There are no more prompts than for the original, so that suggestions cannot feed each other.
    const std::vector<Prompt> planned = suggestion_prompts(original.program.files.at(path), wish);
    std::vector<Prompt> fresh = suggestion_prompts(suggester.current.files.at(path), wish);
    Progress progress("prompts", 0, std::ssize(planned));
    log::info(fmt::format("{}: {}", path, counted(planned.size(), "prompt")));
    std::set<std::string> asked;
    for (std::size_t left = planned.size(); left > 0; --left) {
      const auto next =
          std::ranges::find_if(fresh, [&](const Prompt& it) { return !asked.contains(it.topic); });
      if (next == fresh.end()) {
        break;
      }
      asked.insert(next->topic);
      if (suggester.ask(path, *next)) {
        fresh = suggestion_prompts(suggester.current.files.at(path), wish);
      }
      progress.advance(1);
    }
  }
  Strings counts;
  for (const auto& [what, count] : suggester.replies) {
    append(counts,
           Strings(count > 0 ? 1 : 0, fmt::format("{} {}", count, replace_all(what, "_", " "))));
  }
  log::info("Replies: " + (counts.empty() ? "none" : join(counts, ", ")));
  deliver(arguments, original, suggester.total, "", {{"replies", suggester.replies}});
  if (!suggester.failure.empty()) {
    throw usage_error(
        "some requests failed, the last with {}. The same command again asks only for those.",
        suggester.failure);
  }
  return exit_done;
}

}  // namespace mutascape
