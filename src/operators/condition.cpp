#include "operators/condition.hpp"

#include <algorithm>
#include <cctype>

#include "util/error.hpp"

namespace mutascape {
namespace {

/// What a condition speaks of. It may lack any part.
struct Subject {
  const Code& code;
  const Typing::Scope* scope = nullptr;
  const Node* statement = nullptr;
  /// Without its brackets. A statement that is only an expression has both.
  const Node* expression = nullptr;
  const Typing::Expression* typed = nullptr;
  int type = -1;
  int variable = -1;

  [[nodiscard]] const Typing::Variable* as_variable() const {
    return variable < 0 ? nullptr : &code.typing().variables.at(variable);
  }
  [[nodiscard]] bool has_operator(std::initializer_list<std::string_view> symbols) const {
    const Node* symbol = expression == nullptr ? nullptr : expression->child("operator");
    return symbol != nullptr && symbol->is(symbols);
  }
};

bool is_a_condition(const Subject& it) {
  const Node* outer = it.expression;
  while (outer != nullptr && outer->parent->type == "parenthesized_expression") {
    outer = outer->parent;
  }
  if (outer == nullptr || outer->parent->type == "switch_expression") {
    return false;
  }
  const Node* symbol = outer->parent->child("operator");
  return outer->field == "condition" || (symbol != nullptr && symbol->is({"&&", "||", "!"}));
}

bool is_unused(const Subject& it) {
  return it.expression != nullptr &&
         (it.expression->parent->type == "expression_statement" || it.expression->field == "init" ||
          it.expression->field == "update");
}

/// Whether each local variable in it can be read before the match.
bool is_visible(const Subject& it) {
  if (it.expression == nullptr || it.scope == nullptr) {
    return false;
  }
  return std::ranges::all_of(it.code.expressions_in(*it.expression), [&it](const auto& part) {
    return part.variable < 0 || contains(it.scope->variables, part.variable);
  });
}

bool is_a_jump(const Subject& it) {
  const auto* typed = it.statement == nullptr ? nullptr : it.code.statement_at(*it.statement);
  return typed != nullptr && !typed->completes;
}

using Tests = std::map<std::string_view, bool (*)(const Subject&)>;

const Tests& tests_of_syntax() {
  using It = const Subject&;
  static const Tests tests{
      {"body",
       [](It it) {
         return it.statement != nullptr && it.statement->parent->type == "method_declaration";
       }},
      {"call",
       [](It it) {
         return it.expression != nullptr && it.expression->type == "method_invocation";
       }},
      {"comparison",
       [](It it) {
         return it.has_operator({"==", "!=", "<", "<=", ">", ">="});
       }},
      {"condition", is_a_condition},
      {"listed", [](It it) { return it.statement != nullptr && it.statement->is_listed(); }},
      {"literal",
       [](It it) {
         return it.expression != nullptr &&
                (it.expression->type.ends_with("_literal") || it.expression->is({"true", "false"}));
       }},
      {"logical",
       [](It it) {
         return it.has_operator({"&&", "||", "!"});
       }},
      {"this", [](It it) { return it.expression != nullptr && it.expression->type == "this"; }},
      {"unused", is_unused},
  };
  return tests;
}

const Tests& tests_of_types() {
  using It = const Subject&;
  static const Tests tests{
      {"final", [](It it) { return it.variable >= 0 && it.as_variable()->is_final; }},
      {"in-loop", [](It it) { return it.scope != nullptr && it.scope->is_in_loop; }},
      {"jump", is_a_jump},
      {"local", [](It it) { return it.variable >= 0 && it.as_variable()->is_local; }},
      {"variable", [](It it) { return it.variable >= 0; }},
      {"visible", is_visible},
      {"written", [](It it) { return it.typed != nullptr && it.typed->is_written; }},
  };
  return tests;
}

const Strings& words_for_types() {
  static const Strings words = split(
      "array boolean byte char double float int integer long null number primitive reference "
      "short void",
      " ");
  return words;
}

bool names_a_class(std::string_view word) {
  return std::isupper(word[0]) != 0 || word.find('.') != std::string_view::npos;
}

void check_word(const std::string& word) {
  Strings known = words_for_types();
  append(known, statement_kinds());
  for (const Tests* tests : {&tests_of_syntax(), &tests_of_types()}) {
    for (const auto& [name, test] : *tests) {
      known.emplace_back(name);
    }
  }
  if (!names_a_class(word) && !contains(known, word)) {
    std::ranges::sort(known);
    throw usage_error("'{}' is no class's name, and none of: {}.{}", word, join(known, ", "),
                      suggestion(word, known));
  }
}

Subject subject_named(std::string_view name, const Code& code, const Match& match,
                      const Typing::Scope* scope) {
  Subject it{code, scope};
  const Capture* capture = match.capture(name);
  if (name == "result") {
    it.type = scope == nullptr ? -1 : scope->result;
  } else if (capture != nullptr) {
    it.variable = capture->variable;
    it.type = capture->type;
  }
  const std::span<const Node> nodes = capture != nullptr ? capture->nodes : match.nodes;
  if (name == "result" || nodes.size() != 1) {
    return it;
  }
  const Node& node = nodes[0];
  it.statement = code.is_statement(node) ? &node : nullptr;
  const Node& value = node.type == "expression_statement" ? node.children[0] : node;
  it.expression = value.is_expression() ? &value.unbracketed() : nullptr;
  it.typed = it.expression == nullptr ? nullptr : code.expression_at(*it.expression);
  if (it.typed != nullptr) {
    it.type = it.typed->type;
    it.variable = it.typed->variable;
  }
  return it;
}

bool is(const Subject& it, const std::string& word) {
  for (const Tests* tests : {&tests_of_syntax(), &tests_of_types()}) {
    if (const auto test = tests->find(word); test != tests->end()) {
      return test->second(it);
    }
  }
  if (it.statement != nullptr && it.code.file().statements[it.statement->statement].kind == word) {
    return true;
  }
  return it.type >= 0 && contains(it.code.typing().types.at(it.type).words, word);
}

}  // namespace

Condition Condition::parse(std::string_view text) {
  Strings words = split(text, " \t\n,");
  std::erase(words, "or");
  const auto is_subject = [](const std::string& word) {
    return word.starts_with('$') || word == "match" || word == "result";
  };
  if (words.size() == 3 && words[1] == "fits" && is_subject(words[0]) && is_subject(words[2])) {
    return {.subject = words[0], .fitted = words[2]};
  }
  const bool is_negated = words.size() > 2 && words[2] == "not";
  const std::ptrdiff_t first = is_negated ? 3 : 2;
  if (std::ssize(words) <= first || !is_subject(words[0]) || words[1] != "is") {
    throw usage_error(
        "'{}' is no condition. One is like '$A is int or long', 'match is not literal' or '$V fits "
        "$A'.",
        text);
  }
  std::for_each(words.begin() + first, words.end(), check_word);
  return {words[0], is_negated, {words.begin() + first, words.end()}};
}

Strings Condition::holes() const {
  Strings names{subject, fitted};
  std::erase_if(names, [](const std::string& name) { return !name.starts_with('$'); });
  return names;
}

bool Condition::needs_types() const {
  return !fitted.empty() || std::ranges::any_of(words, [](const std::string& word) {
    return !tests_of_syntax().contains(word) && !contains(statement_kinds(), word);
  });
}

bool Condition::holds(const Code& code, const Match& match, const Typing::Scope* scope) const {
  const Subject it = subject_named(subject, code, match, scope);
  if (fitted.empty()) {
    return is_negated != std::ranges::any_of(words, [&it](auto& word) { return is(it, word); });
  }
  const int wanted = subject_named(fitted, code, match, scope).type;
  return it.type >= 0 && (it.type == wanted ||
                          std::ranges::binary_search(code.typing().types.at(it.type).fits, wanted));
}

}  // namespace mutascape
