#include "syntax/node.hpp"

#include <optional>

#include "util/text.hpp"

namespace mutascape {

Node::Node(const Cursor& cursor)
    : type(cursor.type()),
      field(cursor.field()),
      span(cursor.span()),
      is_named(cursor.is_named()),
      is_damaged(cursor.is_damaged()) {
  cursor.visit_children([this](const Cursor& part) { children.emplace_back(part); });
  children.shrink_to_fit();
  for (Node& part : children) {
    part.parent = this;
  }
  if (!children.empty() && !type.ends_with("_literal")) {  // it may count a comment that follows
    span.end = children.back().span.end;
  }
}

Node::Node(Node&& other) noexcept
    : type(other.type),
      field(other.field),
      span(other.span),
      is_named(other.is_named),
      is_damaged(other.is_damaged),
      statement(other.statement),
      parent(other.parent),
      children(std::move(other.children)) {
  for (Node& part : children) {
    part.parent = this;
  }
}

Node Node::parse(std::string_view text) {
  std::optional<Node> root;
  Cursor::visit_text(text, [&root](const Cursor& cursor) { root.emplace(cursor); });
  return std::move(root).value();
}

bool Node::is(std::initializer_list<std::string_view> types) const { return contains(types, type); }

const Node* Node::child(std::string_view role) const {
  for (const Node& candidate : children) {
    if (candidate.field == role) {
      return &candidate;
    }
  }
  return nullptr;
}

const Node& Node::unbracketed() const {
  return type == "parenthesized_expression" ? children.at(1).unbracketed() : *this;
}

bool Node::is_expression() const {
  if (!is_named || field == "field") {
    return false;
  }
  if (type != "identifier") {
    return type.ends_with("_expression") || type.ends_with("_literal") ||
           is({"true", "false", "this", "array_access", "field_access", "method_invocation",
               "method_reference"});
  }
  if (parent->type == "method_reference") {
    return this == parent->children.data();
  }
  return field != "name" && field != "parameters" &&
         !parent->is({"labeled_statement", "break_statement", "continue_statement",
                      "inferred_parameters", "type_pattern", "record_pattern",
                      "record_pattern_component"});
}

bool Node::is_listed() const {
  return parent->is({"block", "constructor_body", "switch_block_statement_group"});
}

}  // namespace mutascape
