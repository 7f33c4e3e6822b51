#include "engine/onlookers.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "syntax/lexer.hpp"

namespace mutascape {
namespace {

using Words = std::vector<std::string_view>;

/// How one source file uses names.
struct Usage {
  bool is_certain = true;
  Words words;
  /// Its classes.
  Words declared;
  /// What follows a dot, and is not called.
  Words selected;
  /// The classes whose members it may inherit or import, among other words.
  std::set<std::string_view> borrowed_from;
};

/// Past the first of the `ends` from `at` on.
std::size_t after_any(const Words& words, std::size_t at, const Words& ends) {
  while (at < words.size() && std::ranges::count(ends, words[at]) == 0) {
    ++at;
  }
  return std::min(at + 1, words.size());
}

/// Past the class that `new` at `at` names, if it has a body. Otherwise `at`.
std::size_t after_anonymous_parent(const Words& words, std::size_t at) {
  const std::size_t arguments = after_any(words, at, {"(", "{", ";"});
  std::size_t end = arguments;
  for (int depth = words[arguments - 1] == "(" ? 1 : 0; depth > 0 && end < words.size(); ++end) {
    depth += words[end] == "(" ? 1 : 0;
    depth -= words[end] == ")" ? 1 : 0;
  }
  return end < words.size() && words[end] == "{" ? arguments : at;
}

/// Past the names of the classes that the word at `at` brings members from.
std::size_t after_lenders(const Words& words, std::size_t at) {
  if (words[at] == "new") {
    return after_anonymous_parent(words, at);
  }
  const bool is_static_import = words[at] == "static" && at > 0 && words[at - 1] == "import";
  if (words[at] == "extends" || words[at] == "implements" || is_static_import) {
    return after_any(words, at, {"{", ";"});
  }
  return at;
}

Usage usage_of(std::string_view text) {
  const Tokens tokens = tokenize(text);
  Usage usage{tokens.certain};
  Words& words = usage.words;
  for (const Span token : tokens.spans) {
    words.push_back(token.in(text));
  }
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    if (words[i] == "class" || words[i] == "interface" || words[i] == "enum" ||
        words[i] == "record") {
      usage.declared.push_back(words[i + 1]);
    }
    if (words[i] == "." && words[i + 2] != "(") {
      usage.selected.push_back(words[i + 1]);
    }
    for (std::size_t name = i + 1, end = after_lenders(words, i); name < end; ++name) {
      usage.borrowed_from.insert(words[name]);
    }
  }
  return usage;
}

bool is_method(std::string_view member) { return member.ends_with('('); }

/// Such a cast is checked as a class that inherits from them all.
bool may_cast_to_several(const Usage& usage, std::string_view type) {
  return contains(usage.words, "&") && contains(usage.words, type);
}

bool may_name(const Usage& usage, std::string_view member) {
  if (is_method(member)) {
    return contains(usage.words, member.substr(0, member.size() - 1));
  }
  return contains(usage.selected, member);
}

}  // namespace

std::vector<std::size_t> onlookers_of(const Strings& members, const std::string& owner,
                                      const Strings& others) {
  if (members.empty()) {
    return {};
  }
  std::vector<Usage> usages;
  std::set<std::size_t> onlookers;
  for (const std::string& text : others) {
    const Usage& usage = usages.emplace_back(usage_of(text));
    const auto is_named = [&](const std::string& member) { return may_name(usage, member); };
    if (!usage.is_certain || std::ranges::any_of(members, is_named)) {
      onlookers.insert(usages.size() - 1);
    }
  }
  // An heir may have to implement a method that it never names. A field it has to name.
  const bool has_methods = std::ranges::any_of(members, is_method);
  const auto is_member = [&](std::string_view word) { return contains(members, word); };
  for (Words lenders = usage_of(owner).declared; !lenders.empty();) {
    const std::string_view lender = lenders.back();
    lenders.pop_back();
    for (std::size_t i = 0; i < usages.size(); ++i) {
      Usage& usage = usages[i];
      const bool is_heir = !usage.is_certain || usage.borrowed_from.contains(lender);
      if (has_methods ? is_heir || may_cast_to_several(usage, lender)
                      : is_heir && std::ranges::any_of(usage.words, is_member)) {
        onlookers.insert(i);
      }
      if (is_heir) {
        append(lenders, std::exchange(usage, {}).declared);
      }
    }
  }
  return {onlookers.begin(), onlookers.end()};
}

}  // namespace mutascape
