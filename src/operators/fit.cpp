#include "operators/fit.hpp"

#include <map>

namespace mutascape {
namespace {

/// From the loosest to the tightest. Binary operators lie between the first two and the rest.
enum Precedence : int {
  assignment = 1,
  conditional = 2,
  relational = 9,
  prefix = 13,
  postfix,
  new_array,
  primary,
};

int precedence_of(const Node& expression) {
  static const std::map<std::string_view, int> binary{
      {"||", 3}, {"&&", 4}, {"|", 5},  {"^", 6},  {"&", 7},   {"==", 8},  {"!=", 8},
      {"<", 9},  {"<=", 9}, {">", 9},  {">=", 9}, {"<<", 10}, {">>", 10}, {">>>", 10},
      {"+", 11}, {"-", 11}, {"*", 12}, {"/", 12}, {"%", 12}};
  static const std::map<std::string_view, int> others{
      {"assignment_expression", assignment}, {"lambda_expression", assignment},
      {"ternary_expression", conditional},   {"instanceof_expression", relational},
      {"unary_expression", prefix},          {"cast_expression", prefix},
      {"switch_expression", prefix},         {"array_creation_expression", new_array}};
  if (expression.type == "binary_expression") {
    return binary.at(expression.child("operator")->type);
  }
  if (expression.type == "update_expression") {
    return expression.children[0].is_named ? postfix : prefix;
  }
  const auto found = others.find(expression.type);
  return found == others.end() ? primary : found->second;
}

/// After a cast to a class, a sign would be read as a binary operator.
int needed_in_cast(const Node& cast, const Node& shape) {
  const bool is_signed = !shape.children.empty() && shape.children[0].is({"+", "-", "++", "--"});
  const bool is_primitive = cast.child("type")->is({"integral_type", "floating_point_type"});
  return is_signed && !is_primitive ? postfix : prefix;
}

/// The loosest that can stand in a place with no brackets.
int needed_at(const Node& place, const Node& shape) {
  const Node& parent = *place.parent;
  const bool is_first = &place == parent.children.data();
  if (parent.type == "binary_expression") {
    return precedence_of(parent) + (is_first ? 0 : 1);
  }
  if (parent.type == "ternary_expression" && place.field != "consequence") {
    return conditional + (is_first ? 1 : 0);
  }
  if (parent.type == "cast_expression" && place.field == "value") {
    return needed_in_cast(parent, shape);
  }
  if (parent.is({"unary_expression", "update_expression"})) {
    return precedence_of(parent);
  }
  if (!is_first) {
    return assignment;
  }
  if (parent.is({"field_access", "method_invocation", "method_reference",
                 "object_creation_expression", "assignment_expression"})) {
    return new_array;
  }
  if (parent.type == "array_access") {
    return primary;
  }
  return parent.type == "instanceof_expression" ? relational : assignment;
}

bool is_followed_by_else(const Node& place) {
  const Node* last = &place;
  while (last->parent != nullptr && last == &last->parent->children.back()) {
    last = last->parent;
  }
  return last->parent != nullptr && last[1].type == "else";
}

}  // namespace

Pieces fit_expression(const Pieces& pieces, const Node& shape, const Node& place) {
  return precedence_of(shape) < needed_at(place, shape) ? surrounded("(", pieces, ")") : pieces;
}

Statements shape_of(std::span<const Node> statements) {
  if (statements.size() != 1 || statements[0].type.ends_with("_declaration")) {
    return Statements::other;
  }
  return statements[0].is({"block", "constructor_body"}) ? Statements::block : Statements::one;
}

Pieces fit_statements(const Pieces& pieces, Statements shape, const Node& place) {
  const bool takes_any_one =
      place.parent->is({"if_statement", "while_statement", "do_statement", "for_statement",
                        "enhanced_for_statement", "labeled_statement"}) &&
      !is_followed_by_else(place);
  if (place.is_listed() || shape == Statements::block ||
      (shape == Statements::one && takes_any_one)) {
    return pieces;
  }
  return surrounded("{ ", pieces, " }");
}

}  // namespace mutascape
