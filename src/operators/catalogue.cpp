#include "operators/catalogue.hpp"

#include <algorithm>

#include "operators/coded.hpp"
#include "operators/definition.hpp"
#include "util/embedded.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

const Operators& built_in_operators() {
  static const std::array coded{matched_operators(), guarded_operators(), typed_operators()};
  static const Operators all = [] {
    Operators found;
    for (const std::vector<Operator>& family : coded) {
      for (const Operator& op : family) {
        found.push_back(&op);
      }
    }
    for (const std::string_view text :
         {gin_family(), mutation_family(), neutral_family(), repair_family(), slips_family()}) {
      append(found, define_operators(text, "data/operators"));
    }
    return found;
  }();
  return all;
}

bool is_named_by(const Operator& op, const std::string& word) {
  return glob_matches(word, lower(op.name)) || word == lower(op.family) ||
         (word == "all" && !op.rewrites());
}

UserError unknown_operator(const std::string& word, const Operators& known) {
  Strings families;
  for (const Operator* op : known) {
    if (!contains(families, op->family)) {
      families.push_back(op->family);
    }
  }
  Strings words = names_of(known);
  append(words, families);
  return usage_error(
      "--operators takes names, globs, all, or the families {}; not '{}'.{} 'mutascape operators' "
      "lists them.",
      join(families, ", "), word, suggestion(word, words));
}

}  // namespace

const Operator* find_among(const Operators& operators, std::string_view name) {
  const auto found =
      std::ranges::find(operators, lower(name), [](auto* op) { return lower(op->name); });
  return found == operators.end() ? nullptr : *found;
}

Operators all_operators(const Operators& own) {
  Operators others = own;
  for (const Operator* op : built_in_operators()) {
    if (find_among(own, op->name) == nullptr) {
      others.push_back(op);
    }
  }
  std::ranges::sort(others, {}, &Operator::name);
  Operators all = papers_operators();
  append(all, others);
  return all;
}

Operators choose_operators(std::string_view list, const Operators& own) {
  const Strings words = split(lower(list), ",; ");
  const auto is_papers = [](const std::string& word) {
    return word == "all" || papers_operator(word) != nullptr;
  };
  // Reading the built-in ones takes a moment.
  const bool needs_all = words.empty() || !std::ranges::all_of(words, is_papers);
  const Operators known = needs_all ? all_operators(own) : papers_operators();
  for (const std::string& word : words.empty() ? Strings{""} : words) {
    if (std::ranges::none_of(known, [&](auto* op) { return is_named_by(*op, word); })) {
      throw unknown_operator(word, known);
    }
  }
  Operators chosen = known;
  std::erase_if(chosen, [&](const Operator* op) {
    return std::ranges::none_of(words, [&](auto& word) { return is_named_by(*op, word); });
  });
  return chosen;
}

Operators stored_operators(const Strings& names, std::string_view definitions) {
  Operators known = define_operators(definitions, "a stored run");
  append(known, papers_operators());
  Operators operators;
  for (const std::string& name : names) {
    const Operator* op = find_among(known, name);
    operators.push_back(op != nullptr ? op : find_among(built_in_operators(), name));
    if (operators.back() == nullptr) {
      throw usage_error("a run has the operator '{}', which this mutascape lacks. Use a newer one.",
                        name);
    }
  }
  return operators;
}

}  // namespace mutascape
