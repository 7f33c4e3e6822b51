#include "operators/coded.hpp"

#include "operators/fit.hpp"

namespace mutascape {

std::vector<const Node*> movable_statements(const Code& code, IndexRange range) {
  constexpr std::array slots{Slot::list, Slot::case_list, Slot::then_branch, Slot::else_branch,
                             Slot::loop_body};
  std::vector<const Node*> nodes;
  for (int i = range.begin; i < range.end; ++i) {
    if (contains(slots, code.file().statements[i].slot)) {
      nodes.push_back(&code.node_of(i));
    }
  }
  return nodes;
}

std::vector<const Node*> movable_statements(const Code& code) {
  return movable_statements(code, {0, static_cast<int>(code.file().statements.size())});
}

std::vector<Rewrite::Part> insertion_points(const Code& code, const Method& method) {
  const std::vector<Statement>& statements = code.file().statements;
  std::vector<Rewrite::Part> points;
  for (const int block : method.blocks) {
    points.push_back({statements[block].span, Rewrite::Way::at_block_start});
    for (const int child : statements[block].children) {
      points.push_back({statements[child].span, Rewrite::Way::after});
    }
  }
  return points;
}

Rewrite::Part replacing(const Node& target, const Pieces& pieces, const Node& source) {
  return {.target = target.span, .pieces = fit_statements(pieces, shape_of({&source, 1}), target)};
}

Rewrite::Part removing(const Node& target) {
  return {.target = target.span, .pieces = fit_statements({}, Statements::other, target)};
}

}  // namespace mutascape
