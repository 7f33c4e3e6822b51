#pragma once

#include "edit/operator.hpp"
#include "syntax/code.hpp"

/// The built-in operators that take code from one statement to another, which no pattern can say.
namespace mutascape {

/// Gin's matched replace and swap, and its move.
std::vector<Operator> matched_operators();

/// The paper's four, each with a null guard.
std::vector<Operator> guarded_operators();

/// Copy, replace and swap of what fits the place.
std::vector<Operator> typed_operators();

/// The statements of a range that could be moved or replaced: those that stand in a block, a case,
/// a branch or a loop.
std::vector<const Node*> movable_statements(const Code& code, IndexRange range);
std::vector<const Node*> movable_statements(const Code& code);

/// A part for each of a method's insertion points, which has no pieces yet.
std::vector<Rewrite::Part> insertion_points(const Code& code, const Method& method);

/// Puts the pieces, which have the shape of `source`, in the place of `target`.
Rewrite::Part replacing(const Node& target, const Pieces& pieces, const Node& source);

/// Takes it away, or leaves an empty block where a statement is needed.
Rewrite::Part removing(const Node& target);

/// A rewrite for each of the items, which are shared with other lists.
template <typename Item, typename Make>
Rewrites one_for_each(std::shared_ptr<const std::vector<Item>> items, Make make) {
  return {std::ssize(*items),
          [items, make](std::int64_t number) { return make(items->at(number)); }};
}

template <typename Item>
std::shared_ptr<const std::vector<Item>> shared(std::vector<Item> items) {
  return std::make_shared<const std::vector<Item>>(std::move(items));
}

}  // namespace mutascape
