#include <algorithm>

#include <nlohmann/json.hpp>

#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "edit/diff.hpp"
#include "project/build_tool.hpp"
#include "refactor/original.hpp"
#include "refactor/suggester.hpp"
#include "refactor/tree.hpp"
#include "util/draft.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// The nearest folder that holds `root` and all of `--source` and `--tests`.
fs::path around_sources(const Arguments& arguments, fs::path root) {
  for (const char* option : {"source", "tests"}) {
    for (const std::string& folder : arguments.all(option)) {
      while (!is_within(fs::weakly_canonical(arguments.base_of(option) / folder), root)) {
        root = root.parent_path();
      }
    }
  }
  return root;
}

/// A folder is a program of its own, unless it is among the sources of a larger one.
fs::path context_of_folder(const Arguments& arguments, const fs::path& folder) {
  if (!arguments.has("source")) {
    const fs::path project = project_above(folder);
    const bool is_source = !project.empty() && build_kind_of(folder) == BuildKind::folders &&
                           !glob_matches("*/src/*/resources/*", folder.native() + "/");
    return is_source ? project : folder;
  }
  const fs::path base = fs::weakly_canonical(arguments.base_of("source"));
  const bool is_source = std::ranges::any_of(arguments.all("source"), [&](const auto& source) {
    return is_within(folder, fs::weakly_canonical(base / source));
  });
  const fs::path root = around_sources(arguments, folder);
  return is_source && is_within(root, base) ? root : folder;
}

/// The folder whose files may have to follow. Empty if it is only a file's neighbours.
fs::path context_of(const Arguments& arguments, const fs::path& given) {
  if (arguments.has("project")) {
    return fs::canonical(read_project_folder(arguments));
  }
  if (fs::is_directory(given)) {
    return context_of_folder(arguments, fs::canonical(given));
  }
  return arguments.has("source") ? around_sources(arguments, fs::canonical(given).parent_path())
                                 : project_above(given);
}

std::pair<Original, CheckOptions> read_refactored(Arguments& arguments,
                                                  const std::vector<fs::path>& given,
                                                  const fs::path& rewrite) {
  const std::string encoding = arguments.text("encoding");
  for (const fs::path& path : given) {
    if (!fs::exists(path) ||
        (!fs::is_directory(path) && lower(path.extension().native()) != ".java") ||
        (given.size() > 1 && fs::is_directory(path))) {
      throw usage_error("'{}' is no Java file. Name .java files, or one folder.", path.string());
    }
  }
  const fs::path root = context_of(arguments, given[0]);
  Program program =
      root.empty() ? read_with_neighbours(given, rewrite, encoding) : read_program(root, encoding);
  CheckOptions options = read_check_options(arguments, root.empty() ? root : program.root);
  Original original = choose_original(std::move(program), options.project, given, rewrite);
  if (arguments.has("output") &&
      fs::weakly_canonical(fs::absolute(arguments.text("output"))) == original.program.root) {
    throw usage_error("--output names the original's own folder. To change that, use --write.");
  }
  if (arguments.has("output") && fs::is_regular_file(arguments.text("output"))) {
    throw usage_error("--output takes a folder, and {} is a file.", arguments.text("output"));
  }
  return {std::move(original), std::move(options)};
}

std::string diff_between(const SourceTexts& before, const SourceTexts& after) {
  std::string diff;
  for (const auto& [path, text] : after) {
    diff += unified_diff(path, before.contains(path) ? before.at(path) : "", text);
  }
  return diff;
}

std::string diff_of_those_gone(const SourceTexts& before, const SourceTexts& after) {
  std::string diff;
  for (const auto& [path, text] : before) {
    if (!after.contains(path)) {
      diff += replace_all(unified_diff(path, text, ""), "\n+++ b/" + path, "\n+++ /dev/null");
    }
  }
  return diff;
}

/// Whether each gate ran, by its name.
using Gates = std::vector<std::pair<std::string, std::string>>;

Gates gates_of(const Mirrored& result) {
  const bool whole = result.error.empty();
  std::string execution = whole ? "not run, since nothing was applied" : "not run";
  if (result.execution) {
    execution = split(as_text(*result.execution), "\n").at(0);
    if (result.execution->verdict == CheckVerdict::inconclusive) {
      execution += ". So only what the other gates prove is applied";
    }
  }
  return {
      {"diagnostics",
       whole ? "ran"
             : "compared before and after, since the original does not compile: " + result.error},
      {"bindings",
       whole ? "ran"
             : "ran on the names that resolve; the others' types are the rewrite's, unchecked"},
      {"effects",
       result.is_trusting ? "ran, taking getters and a missing @Override at their word" : "ran"},
      {"execution", execution}};
}

Json json_of(const Mirrored& result, const Gates& gates) {
  Json json{{"refactorings", Json::array()}};
  for (const MirrorStep& step : result.steps) {
    json["refactorings"].push_back({{"type", step.type},
                                    {"entity", step.entity},
                                    {"name", step.name},
                                    {"status", step.status},
                                    {"partial", step.is_applied() && !step.reason.empty()},
                                    {"reason", step.reason.empty() ? Json() : Json(step.reason)}});
  }
  for (const auto& [gate, state] : gates) {
    json["gates"][gate] = state;
  }
  return json;
}

std::string account_of(const Mirrored& result, const Gates& gates) {
  if (result.steps.empty()) {
    return "No refactoring was found.\n";
  }
  std::string text;
  for (const MirrorStep& step : result.steps) {
    text += fmt::format("{:<12}{}\n", step.status, step.title());
    if (!step.reason.empty()) {
      text += fmt::format("{:12}{}\n", "", step.reason);
    }
  }
  text += "\nGates:\n";
  for (const auto& [gate, state] : gates) {
    text += fmt::format("  {:<13}{}\n", gate, state);
  }
  return text;
}

void print_mirrored(const Arguments& arguments, const Mirrored& result, const std::string& diff,
                    const std::string& dropped, Json json) {
  const Gates gates = gates_of(result);
  if (wants_json(arguments)) {
    json.update(json_of(result, gates));
    json.update({{"diff", diff}, {"dropped", dropped}});
    print(pretty(json));
    return;
  }
  if (arguments.has("diff")) {
    print_exactly(diff);
    return;
  }
  print(account_of(result, gates));
  if (!dropped.empty()) {  // the margin keeps `patch` from taking it for a part of the diff
    print("\nDropped:\n| " + replace_all(dropped.substr(0, dropped.size() - 1), "\n", "\n| ") +
          "\n");
  }
  if (!diff.empty()) {
    print_exactly("\n" + diff);
  }
}

void deliver(const Arguments& arguments, const Program& original, const Mirrored& result,
             const std::string& dropped, Json json) {
  const std::string diff =
      diff_between(original.files, result.files) + diff_of_those_gone(original.files, result.files);
  print_mirrored(arguments, result, diff, dropped, std::move(json));
  const std::string encoding = arguments.text("encoding");
  if (arguments.has("output")) {
    const Draft draft(arguments.text("output"));
    write_tree(original, result.files, encoding, draft.path());
    draft.publish();
    log::info("Wrote " + arguments.text("output"));
  }
  if (arguments.has("write") && !diff.empty()) {
    const std::size_t changed = write_in_place(original, result.files, encoding);
    log::info(fmt::format("Changed {} in {}", counted(changed, "file"), original.root.string()));
  }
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

}  // namespace

ExitCode run_mirror(Arguments& arguments) {
  wants_json(arguments);
  const fs::path given = arguments.operands()[1];
  const Program rewrite = read_program(given, arguments.text("encoding"));
  const auto [original, options] = read_refactored(arguments, {arguments.operands()[0]}, given);
  const MirrorOrder order{place_rewrite(rewrite, original.program, arguments.operands()[0]),
                          original.paths, "", arguments.has("trust-conventions")};
  Checker checker(options);
  const Mirrored result = mirror_rewrite(checker, original.program, order);
  deliver(arguments, original.program, result, diff_between(result.files, result.rewritten),
          Json::object());
  return exit_done;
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
  const auto [original, options] =
      read_refactored(arguments, {arguments.operands().begin(), arguments.operands().end()}, {});
  const ModelOptions model_options = read_model_options(arguments);
  Checker checker(options);
  const RefactorLog log(read_database(arguments));
  ModelClient client(model_options, log);
  Suggester suggester(checker, client, panel, arguments.has("trust-conventions"), original.program);
  for (const std::string& path : original.paths) {
    suggester.improve(path, wish);
  }
  Strings counts;
  for (const auto& [what, count] : suggester.counts()) {
    if (count > 0) {
      counts.push_back(fmt::format("{} {}", count, replace_all(what, "_", " ")));
    }
  }
  log::info("Replies: " + (counts.empty() ? "none" : join(counts, ", ")));
  deliver(arguments, original.program, suggester.total(), "", {{"replies", suggester.counts()}});
  if (!suggester.failure().empty()) {
    throw usage_error(
        "some requests failed, the last with {}. The same command again asks only for those.",
        suggester.failure());
  }
  return exit_done;
}

}  // namespace mutascape
