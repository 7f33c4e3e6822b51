#pragma once

#include "edit/level.hpp"
#include "syntax/code.hpp"

namespace mutascape {

/// An expression or some statements in Java, with holes: `$A` for one node, `$$$A` for a list.
class Pattern {
 public:
  struct Hole {
    const Node* node = nullptr;
    /// With its dollar signs.
    std::string_view name;
    bool is_statement = false;

    [[nodiscard]] bool is_list() const { return name.starts_with("$$$"); }
  };

  /// Null if the text is no Java of that level. Statements may be none.
  static std::shared_ptr<const Pattern> parse(std::string_view java, Level level);

  /// `text` is a whole class.
  Pattern(std::string text, Level level);
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  [[nodiscard]] Level level() const { return level_; }
  /// The expression, or each statement.
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  /// In the order of the text.
  [[nodiscard]] const std::vector<Hole>& holes() const { return holes_; }
  /// Null if the node is none.
  [[nodiscard]] const Hole* hole_at(const Node& node) const;
  [[nodiscard]] std::string_view text_of(Span span) const { return span.in(text_); }

 private:
  void find_holes(const Node& node);
  [[nodiscard]] bool is_sound(const std::vector<std::uint32_t>& added_semicolons) const;

  std::string text_;
  Level level_;
  Node root_;
  std::span<const Node> nodes_;
  std::vector<Hole> holes_;
};

/// Its tokens, with one space where there was any space or a comment.
std::string on_one_line(std::string_view java);

}  // namespace mutascape
