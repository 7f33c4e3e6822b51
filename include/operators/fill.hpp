#pragma once

#include "edit/rewrite.hpp"
#include "operators/match.hpp"

namespace mutascape {

/// A pattern with its holes filled from a match, as it has to be written in the match's place or,
/// if that has no nodes, in a block. Null if the match lacks a hole, or has a statement for one
/// that needs an expression.
std::optional<Pieces> fill(const Pattern& pattern, const Match& match);

}  // namespace mutascape
