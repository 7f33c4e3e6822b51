// Gin's statement edits beyond the paper's four. Its matched copy and delete are the plain ones.

#include "operators/coded.hpp"

namespace mutascape {
namespace {

using Peers = std::map<std::string_view, std::shared_ptr<const std::vector<const Node*>>>;

std::string_view kind_of(const Code& code, const Node& node) {
  return code.file().statements[node.statement].kind;
}

Peers by_kind(const Code& code, const std::vector<const Node*>& nodes) {
  std::map<std::string_view, std::vector<const Node*>> groups;
  for (const Node* node : nodes) {
    groups[kind_of(code, *node)].push_back(node);
  }
  Peers peers;
  for (auto& [kind, group] : groups) {
    peers[kind] = shared(std::move(group));
  }
  return peers;
}

Rewriter matched_replace(const Code& code) {
  return [&code, peers = by_kind(code, movable_statements(code))](const Method& method) {
    std::vector<Rewrites> lists;
    for (const Node* target : movable_statements(code, method.statements)) {
      lists.push_back(one_for_each(peers.at(kind_of(code, *target)), [target](const Node* source) {
        return Rewrite{{replacing(*target, {source->span}, *source)}, source->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

Rewriter matched_swap(const Code& code) {
  return [&code](const Method& method) {
    const std::vector<const Node*> targets = movable_statements(code, method.statements);
    std::vector<Rewrites> lists;
    for (const Node* a : targets) {
      std::vector<const Node*> later = targets;
      std::erase_if(later, [&](const Node* b) {
        return b->span.begin < a->span.end || kind_of(code, *a) != kind_of(code, *b);
      });
      lists.push_back(one_for_each(shared(std::move(later)), [a](const Node* b) {
        return Rewrite{{replacing(*a, {b->span}, *b), replacing(*b, {a->span}, *a)}, b->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

Rewriter move_statement(const Code& code) {
  return [&code](const Method& method) {
    const std::vector<const Node*> sources = movable_statements(code, method.statements);
    std::vector<Rewrites> lists;
    for (const Rewrite::Part& point : insertion_points(code, method)) {
      std::vector<const Node*> apart = sources;
      std::erase_if(apart, [&](const Node* source) { return source->span.contains(point.span()); });
      lists.push_back(one_for_each(shared(std::move(apart)), [point](const Node* source) {
        return Rewrite{{{point.target, point.way, {source->span}}, removing(*source)},
                       source->statement};
      }));
    }
    return joined(std::move(lists));
  };
}

}  // namespace

std::vector<Operator> matched_operators() {
  return {{.name = "matched-replace",
           .family = "gin",
           .example = "return a;  ->  return b;  (a statement of the same kind)",
           .rewriter = matched_replace},
          {.name = "matched-swap",
           .family = "gin",
           .example = "a(); int n; b();  ->  b(); int n; a();",
           .rewriter = matched_swap},
          {.name = "move",
           .family = "gin",
           .example = "a(); b(); c();  ->  b(); c(); a();",
           .target = Operator::Target::insertion_point,
           .rewriter = move_statement}};
}

}  // namespace mutascape
