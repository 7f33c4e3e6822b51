// The paper's edits, each followed by a check for null. There is one edit for each variable that
// the guarded statement dereferences.

#include <algorithm>

#include "operators/coded.hpp"
#include "operators/fit.hpp"

namespace mutascape {
namespace {

struct Guardable {
  const Node* statement = nullptr;
  int variable = -1;
};

void add_dereferenced(const Code& code, const Node& node, std::vector<int>& variables) {
  const bool is_dereferenced = node.field == "object" || node.field == "array";
  const Typing::Expression* typed = is_dereferenced ? code.expression_at(node) : nullptr;
  if (typed != nullptr && typed->variable >= 0 && !contains(variables, typed->variable)) {
    variables.push_back(typed->variable);
  }
  for (const Node& child : node.children) {
    if (child.statement < 0) {
      add_dereferenced(code, child, variables);
    }
  }
}

/// A declaration is none, since the guard would hide its variable.
std::vector<Guardable> guardable_among(const Code& code, const std::vector<const Node*>& nodes) {
  std::vector<Guardable> all;
  for (const Node* node : nodes) {
    std::vector<int> variables;
    if (shape_of({node, 1}) == Statements::one) {
      add_dereferenced(code, *node, variables);
    }
    for (const int variable : variables) {
      const std::uint32_t declared = code.typing().variables.at(variable).declared_at;
      if (!node->span.contains({declared, declared + 1})) {
        all.push_back({node, variable});
      }
    }
  }
  return all;
}

Pieces guarded(const Code& code, const Guardable& it) {
  return {"if (" + code.typing().variables.at(it.variable).name + " != null) ", it.statement->span};
}

Rewriter guarded_copy(const Code& code) {
  const auto sources = shared(guardable_among(code, movable_statements(code)));
  return [&code, sources](const Method& method) {
    std::vector<Rewrites> lists;
    for (const Rewrite::Part& point : insertion_points(code, method)) {
      lists.push_back(one_for_each(sources, [&code, point](const Guardable& source) {
        return Rewrite{{{point.target, point.way, guarded(code, source)}},
                       source.statement->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

Rewriter guarded_replace(const Code& code) {
  const auto sources = shared(guardable_among(code, movable_statements(code)));
  return [&code, sources](const Method& method) {
    std::vector<Rewrites> lists;
    for (const Node* target : movable_statements(code, method.statements)) {
      lists.push_back(one_for_each(sources, [&code, target](const Guardable& source) {
        return Rewrite{{replacing(*target, guarded(code, source), *source.statement)},
                       source.statement->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

/// The guard goes on the statement that now comes earlier.
Rewriter guarded_swap(const Code& code) {
  return [&code](const Method& method) {
    const std::vector<const Node*> targets = movable_statements(code, method.statements);
    const std::vector<Guardable> sources = guardable_among(code, targets);
    std::vector<Rewrites> lists;
    for (const Node* a : targets) {
      std::vector<Guardable> later = sources;
      std::erase_if(later,
                    [a](const Guardable& b) { return b.statement->span.begin < a->span.end; });
      lists.push_back(one_for_each(shared(std::move(later)), [&code, a](const Guardable& b) {
        return Rewrite{
            {replacing(*a, guarded(code, b), *b.statement), replacing(*b.statement, {a->span}, *a)},
            b.statement->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

/// The guard goes on the next statement to dereference a variable that the deleted one has.
Rewriter guarded_delete(const Code& code) {
  return [&code](const Method& method) {
    const std::vector<const Node*> targets = movable_statements(code, method.statements);
    const std::vector<Guardable> users = guardable_among(code, targets);
    std::vector<Rewrites> lists;
    for (const Node* target : targets) {
      std::vector<Guardable> next;
      for (const Guardable& user : users) {
        if (user.statement->span.begin >= target->span.end &&
            std::ranges::count(next, user.variable, &Guardable::variable) == 0 &&
            std::ranges::count(code.expressions_in(*target), user.variable,
                               &Typing::Expression::variable) > 0) {
          next.push_back(user);
        }
      }
      lists.push_back(one_for_each(shared(std::move(next)), [&code, target](const Guardable& user) {
        return Rewrite{
            {removing(*target), replacing(*user.statement, guarded(code, user), *user.statement)}};
      }));
    }
    return joined(std::move(lists));
  };
}

}  // namespace

std::vector<Operator> guarded_operators() {
  std::vector<Operator> all{{.name = "guarded-copy",
                             .example = "a.f(); b();  ->  a.f(); b(); if (a != null) a.f();",
                             .target = Operator::Target::insertion_point,
                             .rewriter = guarded_copy},
                            {.name = "guarded-delete",
                             .example = "a = b(); a.f();  ->  if (a != null) a.f();",
                             .rewriter = guarded_delete},
                            {.name = "guarded-replace",
                             .example = "b(); a.f();  ->  if (a != null) a.f(); a.f();",
                             .rewriter = guarded_replace},
                            {.name = "guarded-swap",
                             .example = "b(); a.f();  ->  if (a != null) a.f(); b();",
                             .rewriter = guarded_swap}};
  for (Operator& op : all) {
    op.family = "guarded";
    op.needs_types = true;
  }
  return all;
}

}  // namespace mutascape
