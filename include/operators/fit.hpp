#pragma once

#include <span>

#include "edit/rewrite.hpp"
#include "syntax/node.hpp"

/// The brackets and braces that new code needs in the place of a node.
namespace mutascape {

/// `shape` is an expression with the same outermost operator as the pieces.
Pieces fit_expression(const Pieces& pieces, const Node& shape, const Node& place);

enum class Statements { block, one, other };

/// A declaration, or any other number of statements than one, is `other`.
Statements shape_of(std::span<const Node> statements);

Pieces fit_statements(const Pieces& pieces, Statements shape, const Node& place);

}  // namespace mutascape
