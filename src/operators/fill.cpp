#include "operators/fill.hpp"

#include "operators/fit.hpp"

namespace mutascape {
namespace {

/// What a capture of one node is as an expression. Null if it is a statement with no value.
const Node* as_expression(const Capture& capture) {
  const Node& node = capture.nodes[0];
  if (!capture.are_statements) {
    return &node;
  }
  return node.type == "expression_statement" ? node.children.data() : nullptr;
}

Pieces pieces_of(const Capture& capture) {
  if (capture.java) {
    return {*capture.java};
  }
  return capture.nodes.empty() ? Pieces() : Pieces{span_of(capture.nodes)};
}

Statements captured_shape(const Capture& capture) {
  return capture.are_statements ? shape_of(capture.nodes) : Statements::one;
}

std::optional<Pieces> fill_hole(const Pattern::Hole& hole, const Capture& capture) {
  if (hole.is_statement) {
    const Pieces pieces = surrounded("", pieces_of(capture), capture.are_statements ? "" : ";");
    return fit_statements(pieces, captured_shape(capture), *hole.node);
  }
  if (capture.java || hole.is_list()) {
    return pieces_of(capture);
  }
  const Node* value = as_expression(capture);
  return value == nullptr ? std::nullopt
                          : std::optional(fit_expression({value->span}, *value, *hole.node));
}

/// For a list that is empty: the hole with a comma beside it, which no earlier hole has taken.
Span with_comma(const Node& hole, std::uint32_t written) {
  const Node& before = (&hole)[-1];
  const Node& after = (&hole)[1];
  if (before.type == "," && before.span.begin >= written) {
    return {before.span.begin, hole.span.end};
  }
  return {hole.span.begin, after.type == "," ? (&after)[1].span.begin : hole.span.end};
}

Pieces fit_whole(const Pieces& pieces, const Pattern& pattern, const Match& match) {
  const std::span<const Node> nodes = pattern.nodes();
  const Pattern::Hole* whole = nodes.size() == 1 ? pattern.hole_at(nodes[0]) : nullptr;
  const Capture* capture = whole == nullptr ? nullptr : match.capture(whole->name);
  if (pattern.level() == Level::statement) {
    return fit_statements(pieces, capture == nullptr ? shape_of(nodes) : captured_shape(*capture),
                          match.nodes[0]);
  }
  const bool is_captured = capture != nullptr && !capture->java;
  return fit_expression(pieces, is_captured ? *as_expression(*capture) : nodes[0], match.nodes[0]);
}

}  // namespace

std::optional<Pieces> fill(const Pattern& pattern, const Match& match) {
  const Span whole = pattern.nodes().empty() ? Span() : span_of(pattern.nodes());
  Pieces pieces;
  std::uint32_t written = whole.begin;
  for (const Pattern::Hole& hole : pattern.holes()) {
    const Capture* capture = match.capture(hole.name);
    const std::optional<Pieces> filling =
        capture == nullptr ? std::nullopt : fill_hole(hole, *capture);
    if (!filling) {
      return std::nullopt;
    }
    const bool leaves_a_gap = hole.is_list() && !hole.is_statement && filling->empty();
    const Span taken = leaves_a_gap ? with_comma(*hole.node, written) : hole.node->span;
    add_piece(pieces, std::string(pattern.text_of({written, taken.begin})));
    for (const Piece& piece : *filling) {
      add_piece(pieces, piece);
    }
    written = taken.end;
  }
  add_piece(pieces, std::string(pattern.text_of({written, whole.end})));
  return match.nodes.empty() ? pieces : fit_whole(pieces, pattern, match);
}

}  // namespace mutascape
