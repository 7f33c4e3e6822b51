#include "operators/rule.hpp"

#include <algorithm>
#include <set>

#include "operators/fill.hpp"

namespace mutascape {
namespace {

using Matches = std::vector<Match>;

constexpr std::size_t longest_borrowed_expression = 80;

/// Those that only give a value, and are more than a name or a literal.
void add_expressions(const Code& code, const Node& node,
                     std::map<std::string_view, const Node*>& found) {
  const bool gives_a_value =
      node.is({"array_access", "binary_expression", "cast_expression", "field_access",
               "instanceof_expression", "method_invocation", "object_creation_expression",
               "ternary_expression", "unary_expression"});
  const std::string_view text = code.text_of(node);
  if (gives_a_value && text.size() <= longest_borrowed_expression && !contains(text, '\n')) {
    found.emplace(text, &node);
  }
  for (const Node& child : node.children) {
    add_expressions(code, child, found);
  }
}

/// One more and one less than a literal. They are worked out if it is a plain decimal.
Strings neighbours_of(std::string_view literal) {
  const std::optional<std::int64_t> value = parse_integer(literal);
  if (value && std::to_string(*value) == literal) {
    return {std::to_string(*value + 1), std::to_string(*value - 1)};
  }
  return {"(" + std::string(literal) + " + 1)", "(" + std::string(literal) + " - 1)"};
}

/// A rule at one node of a file.
class Attempt {
 public:
  Attempt(const Rule& rule, const Code& code, const Node& body, const Node& node, Rewrite::Way way)
      : rule_(&rule), code_(&code), body_(&body), node_(&node), way_(way) {}

  [[nodiscard]] std::vector<Rewrite> rewrites() const {
    Matches matches = first_match();
    if (matches.empty()) {
      return {};
    }
    if (!rule_->parts.empty()) {
      Matches of_parts;
      add_parts(matches[0], matches[0].nodes[0], of_parts);
      matches = those_that_hold(std::move(of_parts));
    }
    for (const Rule::Choice& choice : rule_->choices) {
      matches = those_that_hold(with_each(choice, matches));
    }
    std::vector<Rewrite> all;
    for (const auto& result : rule_->results) {
      add_rewrites(*result, matches, all);
    }
    return all;
  }

 private:
  [[nodiscard]] const Typing::Scope* scope() const {
    if (way_ != Rewrite::Way::after) {
      return code_->scope_at(*node_);
    }
    const Typing::Statement* typed = code_->statement_at(*node_);
    return typed == nullptr ? nullptr : &code_->typing().scopes.at(typed->after);
  }

  /// One or none.
  [[nodiscard]] Matches first_match() const {
    std::optional<Match> match = rule_->matches.empty() ? std::optional(Match()) : std::nullopt;
    for (auto pattern = rule_->matches.begin(); !match && pattern != rule_->matches.end();
         ++pattern) {
      match = match_at(**pattern, *code_, *node_);
    }
    if (!match) {
      return {};
    }
    if (const Typing::Scope* here = scope(); here != nullptr && here->result >= 0) {
      const Typing::Type& result = code_->typing().types.at(here->result);
      match->captures.push_back({.name = default_hole, .java = result.default_value});
      if (!result.empty_value.empty()) {
        match->captures.push_back({.name = empty_hole, .java = result.empty_value});
      }
    }
    return those_that_hold({std::move(*match)});
  }

  /// A condition on a hole that is not filled yet is left for later.
  [[nodiscard]] Matches those_that_hold(Matches matches) const {
    const Typing::Scope* here = scope();
    for (const Condition& condition : rule_->conditions) {
      const Strings holes = condition.holes();
      std::erase_if(matches, [&](const Match& match) {
        const auto is_filled = [&match](auto& hole) { return match.capture(hole) != nullptr; };
        return std::ranges::all_of(holes, is_filled) && !condition.holds(*code_, match, here);
      });
    }
    return matches;
  }

  void add_parts(const Match& whole, const Node& node, Matches& matches) const {
    for (const auto& pattern : rule_->parts) {
      if (std::optional<Match> part = match_at(*pattern, *code_, node, whole.captures)) {
        matches.push_back({whole.nodes, std::move(part->captures)});
      }
    }
    for (const Node& child : node.children) {
      if (child.statement < 0) {
        add_parts(whole, child, matches);
      }
    }
  }

  [[nodiscard]] std::vector<Capture> options_for(const Rule::Choice& choice) const {
    using enum Rule::Choice::Among;
    const Typing& typing = code_->typing();
    const Typing::Scope* here = scope();
    const Typing::Expression* typed = code_->expression_at(*node_);
    std::vector<Capture> options;
    if (choice.among == variables && here != nullptr) {
      for (const int id : here->variables) {
        const Typing::Variable& variable = typing.variables.at(id);
        options.push_back(
            {.name = choice.hole, .java = variable.name, .variable = id, .type = variable.type});
      }
    } else if (choice.among == calls && here != nullptr) {
      for (const int id : here->calls) {
        const Typing::Call& call = typing.calls.at(id);
        options.push_back({.name = choice.hole, .java = call.java, .type = call.type});
      }
    } else if (choice.among == alternatives && typed != nullptr) {
      for (const std::string& name : typed->alternatives) {
        options.push_back({.name = choice.hole, .java = name});
      }
    } else if (choice.among == neighbours) {
      for (std::string& number : neighbours_of(code_->text_of(*node_))) {
        options.push_back({.name = choice.hole, .java = std::move(number)});
      }
    } else if (choice.among == expressions) {
      std::map<std::string_view, const Node*> found;
      add_expressions(*code_, *body_, found);
      for (const auto& [text, node] : found) {
        options.push_back({.name = choice.hole, .nodes = {node, 1}});
      }
    }
    return options;
  }

  [[nodiscard]] Matches with_each(const Rule::Choice& choice, const Matches& matches) const {
    Matches all;
    for (const Capture& option : matches.empty() ? std::vector<Capture>() : options_for(choice)) {
      for (const Match& match : matches) {
        all.emplace_back(match).captures.push_back(option);
      }
    }
    return all;
  }

  /// Where a result is filled in several ways, each has to give something new.
  void add_rewrites(const Pattern& result, const Matches& matches,
                    std::vector<Rewrite>& all) const {
    std::set<std::string> texts;
    if (!rule_->choices.empty()) {
      texts.emplace(code_->text_of(*node_));
    }
    for (const Match& match : matches) {
      std::optional<Pieces> pieces = fill(result, match);
      if (pieces && texts.insert(text_of(*pieces, code_->file())).second) {
        const Span target = match.nodes.empty() ? node_->span : span_of(match.nodes);
        all.push_back({.parts = {{target, way_, std::move(*pieces)}}});
      }
    }
  }

  const Rule* rule_;
  const Code* code_;
  /// The method's.
  const Node* body_;
  const Node* node_;
  Rewrite::Way way_;
};

/// Rewrites are not kept, as they are very many. But they are often asked for in their order.
Rewrite rewrite_of(const std::shared_ptr<const Attempt>& attempt, std::int64_t number) {
  thread_local std::shared_ptr<const Attempt> latest;
  thread_local std::vector<Rewrite> rewrites;
  if (latest != attempt) {
    rewrites = attempt->rewrites();
    latest = attempt;
  }
  return rewrites.at(number);
}

/// Lists the rewrites of one method.
class Lister {
 public:
  Lister(const std::vector<Rule>& rules, const Code& code, const Node& body)
      : rules_(rules), code_(code), body_(body) {}

  Rewrites list() {
    visit(body_);
    return joined(std::move(lists_));
  }

 private:
  void visit(const Node& node) {
    if (node.type.ends_with("annotation") || !(node.is_named || node.statement >= 0)) {
      return;
    }
    const Statement* statement =
        node.statement < 0 ? nullptr : &code_.file().statements[node.statement];
    for (const Rule& rule : rules_) {
      if (!rule.matches.empty()) {
        add({rule, code_, body_, node, Rewrite::Way::replace});
        continue;
      }
      if (statement != nullptr && statement->is_block()) {
        add({rule, code_, body_, node, Rewrite::Way::at_block_start});
      }
      if (statement != nullptr && statement->slot == Slot::list) {
        add({rule, code_, body_, node, Rewrite::Way::after});
      }
    }
    for (const Node& child : node.children) {
      visit(child);
    }
  }

  void add(const Attempt& attempt) {
    if (const std::int64_t count = std::ssize(attempt.rewrites()); count > 0) {
      lists_.push_back({count, [kept = std::make_shared<const Attempt>(attempt)](
                                   std::int64_t number) { return rewrite_of(kept, number); }});
    }
  }

  const std::vector<Rule>& rules_;
  const Code& code_;
  const Node& body_;
  std::vector<Rewrites> lists_;
};

}  // namespace

Rewrites rewrites_by(const std::vector<Rule>& rules, const Code& code, const Method& method) {
  return Lister(rules, code, code.node_of(code.file().statement_at(method.body))).list();
}

}  // namespace mutascape
