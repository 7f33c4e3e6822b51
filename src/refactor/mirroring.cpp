#include "refactor/mirroring.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <nlohmann/json.hpp>

#include "model/answer.hpp"
#include "refactor/tree.hpp"
#include "syntax/lexer.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {

MUTASCAPE_JSON_FIELDS(MirrorStep, key, type, entity, name, parts, status, reason, incidental, files)

namespace {

/// A project's classes are there for what its build generates; its sources come first.
Strings libraries_of(const Checker& checker, const Program& program) {
  std::set<std::string> seen;
  Strings entries = checker.class_path_of(program);
  try {
    const Build build = checker.is_project(program) ? checker.build(program).build : Build();
    for (const Module& module : build.modules) {
      append(entries, module.class_path);
    }
    for (const Suite& suite : build.suites) {
      append(entries, suite.class_path);
    }
  } catch (const UserError& error) {
    if (error.code() != exit_declined) {
      throw;
    }
    log::warn(std::string("going on without the project's libraries, since ") + error.what());
  }
  std::erase_if(entries, [&](const std::string& entry) { return !seen.insert(entry).second; });
  return entries;
}

/// A project is built from its folder, so it gets a copy of that.
Program with_files(const Checker& checker, const Program& original, const SourceTexts& files) {
  Program changed{Language::java, files, {}, original.loose};
  if (checker.is_project(original)) {
    changed.root = Scratch::new_folder() / original.root.filename();
    write_tree(original, files, checker.options().project.encoding, changed.root);
  }
  return changed;
}

bool is_suspect(const Finding& finding) { return finding.is_fault() || finding.blames_after; }

/// The first step after which execution finds fault.
std::string culprit_of(Checker& checker, const Program& original,
                       const std::vector<MirrorStep>& steps) {
  SourceTexts files = original.files;
  std::string last;
  for (const MirrorStep& step : steps) {
    if (step.files.empty()) {
      continue;
    }
    last = step.key;
    overlay(files, step.files);
    if (is_suspect(checker.check(original, with_files(checker, original, files)))) {
      break;
    }
  }
  return last;
}

Strings words_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '$' && c < 128; }, ' ');
  return split(text, " ");
}

/// The word that a request gives as a new name or a destination, if it gives one.
std::string destination_in(const Strings& words) {
  const Strings fillers = split(
      "a an the its new class method field variable local private superclass subclass parent "
      "child base own to into named called as",
      " ");
  std::string found;
  bool announced = false;
  for (const std::string& word : words) {
    const bool announces = contains(Strings{"to", "into", "named", "called", "as"}, lower(word));
    if (announced && (!contains(fillers, word) && !contains(Strings{"in", "of", "from"}, word))) {
      found = word;
    }
    announced = announces || (announced && contains(fillers, word));
  }
  return found;
}

/// A refactoring that was asked for in words.
struct Asked {
  Strings words;
  /// The first word of its type, and the last. Any will do for an empty one.
  std::string action;
  std::string noun;
  std::string destination;

  [[nodiscard]] bool is_met_by(const MirrorStep& step) const {
    const bool is_move = step.type.starts_with("Move") || step.type.starts_with("Pu");
    std::string own = step.entity.substr(0, step.entity.find('#'));
    own = own.ends_with(')') ? own.substr(0, own.rfind('(')) : own;
    return (step.type.starts_with(action) || (action == "Move" && is_move)) &&
           (action == "Extract" || contains(words, own.substr(own.rfind('.') + 1))) &&
           step.type.ends_with(noun) && (destination.empty() || contains(words, step.name));
  }
};

/// Null for a type that we cannot recognise. `?` is a noun that none of ours has.
std::optional<Asked> read_request(const std::string& request) {
  const Strings plain = words_in(lower(request));
  const auto first_of = [&](const std::map<std::string, std::string>& meanings) {
    const auto found = std::ranges::find_if(plain, [&](auto& it) { return meanings.contains(it); });
    return found == plain.end() ? "" : meanings.at(*found);
  };
  std::string action = first_of({{"extract", "Extract"},
                                 {"inline", "Inline"},
                                 {"rename", "Rename"},
                                 {"pull", "Pull Up"},
                                 {"push", "Push Down"},
                                 {"move", "Move"}});
  if (action == "Move" && (contains(plain, "up") || contains(plain, "down"))) {
    action = contains(plain, "up") ? "Pull Up" : "Push Down";
  }
  const std::string noun = first_of({{"method", "Method"},
                                     {"function", "Method"},
                                     {"field", "Field"},
                                     {"attribute", "Field"},
                                     {"variable", "Variable"},
                                     {"local", "Variable"},
                                     {"parameter", "Parameter"},
                                     {"class", "Class"},
                                     {"interface", "?"},
                                     {"superclass", "?"},
                                     {"constant", "?"},
                                     {"package", "?"}});
  const bool moves = action != "Extract" && action != "Inline" && action != "Rename";
  // In "move x to class B", the class is not what moves.
  const bool noun_is_destination = moves && (noun == "Class" || noun == "?");
  const bool moves_class =
      noun_is_destination &&
      contains(std::span(plain).first(std::min<std::size_t>(3, plain.size())), "class");
  const Strings unknown{"Extract Field", "Extract Parameter", "Inline Field", "Inline Class",
                        "Inline Parameter"};
  if (action.empty() || moves_class || (!moves && noun == "?") ||
      contains(unknown, action + " " + noun)) {
    return std::nullopt;
  }
  const Strings words = words_in(request);
  const bool is_loose = noun_is_destination || action == "Extract" || noun == "Variable";
  return Asked{words, action, is_loose ? "" : noun,
               action == "Inline" ? "" : destination_in(words)};
}

/// Whether execution has had a look at all the changes.
bool vouches(const Finding& finding) {
  return finding.verdict == CheckVerdict::no_difference_found &&
         (finding.run.tests > 0 || finding.run.reached >= finding.run.changed);
}

}  // namespace

std::string MirrorStep::title() const {
  return fmt::format("{}: {}{}", type, entity, name.empty() ? "" : " -> " + name);
}

Mirrored mirror_rewrite(Checker& checker, const Program& original, const MirrorOrder& order) {
  Strings paths = order.paths;
  SourceTexts rewrite = order.rewrite;
  for (const auto& [path, text] : original.files) {
    if (rewrite.contains(path) && rewrite[path] == text) {
      rewrite.erase(path);
      std::erase(paths, path);
    } else if (order.paths.empty()) {
      paths.push_back(path);
    }
  }
  const Strings libraries = libraries_of(checker, original);
  bool trusting = order.trusting;
  for (Strings vetoed;;) {
    const Json reply = checker.ask({{"do", "mirror"},
                                    {"files", original.files},
                                    {"rewrite", rewrite},
                                    {"paths", paths},
                                    {"class", order.owner},
                                    {"trusting", trusting},
                                    {"vetoed", vetoed}},
                                   libraries);
    Mirrored result{original.files, reply.at("steps"), reply.at("rewritten"),
                    reply["error"].is_null() ? "" : reply["error"]};
    for (const MirrorStep& step : result.steps) {
      overlay(result.files, step.files);
    }
    if (order.execute && result.files != original.files &&
        (result.error.empty() || checker.is_project(original))) {
      const Program before = with_files(checker, original, original.files);
      result.execution = checker.check(before, with_files(checker, original, result.files));
      if (is_suspect(*result.execution)) {
        vetoed.push_back(culprit_of(checker, before, result.steps));
        continue;
      }
      if (trusting && !vouches(*result.execution)) {
        trusting = false;
        continue;
      }
    }
    result.is_trusting = trusting;
    std::erase_if(result.steps, [](const MirrorStep& step) { return step.incidental; });
    return result;
  }
}

std::optional<bool> performs(const std::vector<MirrorStep>& steps, const std::string& request) {
  const std::optional<Asked> asked = read_request(request);
  if (!asked) {
    return std::nullopt;
  }
  return std::ranges::any_of(steps, [&](const MirrorStep& step) { return asked->is_met_by(step); });
}

bool same_tokens(const SourceTexts& a, const SourceTexts& b) {
  const auto tokens_of = [](const SourceTexts& files) {
    std::multiset<Strings> types;
    for (const auto& file : files) {
      const SourceTexts parts = split_types(file.second);
      for (const auto& [path, text] : parts.empty() ? SourceTexts{file} : parts) {
        Strings words;
        for (const Span span : tokenize(text).spans) {
          words.emplace_back(span.in(text));
          if (words.back() == ";" && (words[0] == "import" || words[0] == "package")) {
            words.clear();
          }
        }
        types.insert(words);
      }
    }
    return types;
  };
  return tokens_of(a) == tokens_of(b);
}

void to_json(Json& json, const Mirrored& mirrored) {
  json = {{"files", mirrored.files},
          {"steps", mirrored.steps},
          {"rewritten", mirrored.rewritten},
          {"error", mirrored.error},
          {"execution", mirrored.execution ? Json(*mirrored.execution) : Json()}};
  for (Json& step : json["steps"]) {
    step["files"] = Json::object();
  }
}

void from_json(const Json& json, Mirrored& mirrored) {
  mirrored = {json.at("files"), json.at("steps"), json.at("rewritten"), json.at("error")};
  if (!json.at("execution").is_null()) {
    mirrored.execution = json["execution"].get<Finding>();
  }
}

}  // namespace mutascape
