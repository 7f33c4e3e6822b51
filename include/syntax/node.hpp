#pragma once

#include <initializer_list>
#include <vector>

#include "syntax/tree.hpp"

namespace mutascape {

/// A part of a syntax tree that outlives its visit. It has no comments.
struct Node {
  explicit Node(const Cursor& cursor);
  /// Moving it keeps its children's `parent` right.
  Node(Node&& other) noexcept;

  /// The tree of a whole text.
  static Node parse(std::string_view text);

  [[nodiscard]] bool is(std::initializer_list<std::string_view> types) const;
  /// The first that has this role, or null.
  [[nodiscard]] const Node* child(std::string_view role) const;
  /// What stands inside any round brackets around it.
  [[nodiscard]] const Node& unbracketed() const;
  /// A name is none where it declares something, or names a member or a label.
  [[nodiscard]] bool is_expression() const;
  /// Whether it stands among statements, where any number of them could stand.
  [[nodiscard]] bool is_listed() const;

  std::string_view type;
  std::string_view field;
  Span span;
  bool is_named;
  bool is_damaged;
  /// Its index among the statements of a `Code`'s file, or -1.
  int statement = -1;
  const Node* parent = nullptr;
  std::vector<Node> children;
};

}  // namespace mutascape
