#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "syntax/lexer.hpp"

namespace mutascape {

/// A node of a Java syntax tree, valid while it is being visited.
class Cursor {
 public:
  using Visitor = std::function<void(const Cursor&)>;

  /// Parses a text and visits its root.
  static void visit_text(std::string_view text, const Visitor& visit);

  /// The grammar's name for the node; a keyword or symbol is its own name.
  [[nodiscard]] std::string_view type() const;
  /// The role that it has in its parent, or nothing.
  [[nodiscard]] std::string_view field() const;
  [[nodiscard]] bool is_named() const;
  [[nodiscard]] Span span() const;
  /// Whether it, or anything in it, did not parse.
  [[nodiscard]] bool is_damaged() const;

  /// In source order, comments left out.
  void visit_children(const Visitor& visit) const;

 private:
  struct State;
  explicit Cursor(State& state) : state_(state) {}

  State& state_;
};

}  // namespace mutascape
