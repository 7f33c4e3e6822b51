#include "refactor/suggest.hpp"

#include <set>

#include "model/answer.hpp"

namespace mutascape {
namespace {

constexpr std::string_view setting =
    "You are a Java developer, and your team lead has handed you some code to improve.";
constexpr std::string_view if_found =
    "If you find an opportunity, apply it and give all of the code that you were shown, "
    "refactored, in one fenced block. "
    "Keep its behaviour, and change nothing else. If you find none, say only that no refactoring "
    "is needed.";

std::string prompt_of(const std::string& task, const std::string& code,
                      std::string_view closing = if_found) {
  return fmt::format("{} {}\n\nThe code:\n```java\n{}\n```\n\n{}", setting, task, trim(code),
                     closing);
}

std::string task_for(const RefactoringType& type) {
  return fmt::format("Look for an opportunity for {}, which serves to {}.", type.name,
                     type.purpose);
}

std::string task_for(const Subcategory& it) {
  return fmt::format(
      "{} The pattern to look for is {}.\n\nFor example, "
      "this:\n```java\n{}\n```\nbecomes:\n```java\n{}\n```\n{}",
      task_for(*type_named(it.type)), it.pattern, it.before, it.after, it.done);
}

void add_narrowed(const std::string& text, const Subcategory& it, const std::string& entity,
                  std::vector<Prompt>& prompts) {
  std::set<std::string> shown;
  std::map<std::string, int> overloads;
  for (const Excerpt& excerpt : excerpts_of(text, it)) {
    const std::string place = excerpt.owner + (excerpt.member.empty() ? "" : "." + excerpt.member);
    const bool wanted =
        entity.empty() || entity == excerpt.owner || entity == excerpt.member || entity == place;
    if (wanted && shown.insert(excerpt.code).second) {
      const std::string topic = it.scope == Scope::fields ? excerpt.owner : place;
      prompts.push_back(
          {fmt::format("{} ({}) in {} #{}", it.type, it.name, topic, ++overloads[topic]),
           excerpt.owner,
           prompt_of(fmt::format("{}\n\nThe code below is from the class {}.", task_for(it),
                                 excerpt.owner),
                     excerpt.code)});
    }
  }
}

}  // namespace

std::vector<Prompt> suggestion_prompts(const std::string& text, const Wish& wish) {
  const auto is_wanted = [&](std::string_view type) {
    return wish.types.empty() || contains(wish.types, type);
  };
  if (wish.level == "p1") {
    return {{"any refactoring", "", prompt_of("Look for any opportunity to refactor it.", text)}};
  }
  std::vector<Prompt> prompts;
  std::string list;
  for (const RefactoringType& type : refactoring_types()) {
    list += fmt::format("\n- {}, to {}", type.name, type.purpose);
    if (wish.level == "p2" && is_wanted(type.name)) {
      prompts.push_back({std::string(type.name), "", prompt_of(task_for(type), text)});
    } else if (wish.level == "p3" && is_wanted(type.name)) {
      prompts.push_back({std::string(type.name), "",
                         prompt_of(fmt::format("Apply {}, which serves to {}, to this: {}",
                                               type.name, type.purpose, wish.entity),
                                   text,
                                   "Give all of the refactored code in one fenced block. Keep its "
                                   "behaviour, and change nothing else.")});
    }
  }
  if (wish.level == "p2-all") {
    return {{"all nine types", "",
             prompt_of("Look for opportunities for these refactorings:" + list, text)}};
  }
  for (const Subcategory& it : subcategories()) {
    if (wish.level == "subcategory" && is_wanted(it.type)) {
      prompts.push_back(
          {fmt::format("{} ({})", it.type, it.name), "", prompt_of(task_for(it), text)});
    } else if (wish.level == "narrow" && is_wanted(it.type)) {
      add_narrowed(text, it, wish.entity, prompts);
    }
  }
  return prompts;
}

std::string suggested_code(const ModelReply& reply) {
  const std::string code = reply.truncated ? "" : code_in(reply.text);
  return code.find_first_of(";{") == std::string::npos ? "" : code;
}

}  // namespace mutascape
