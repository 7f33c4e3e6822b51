#pragma once

#include <functional>
#include <variant>

#include "edit/level.hpp"
#include "syntax/java_file.hpp"

namespace mutascape {

/// New text, or a span of the unedited file, which gives the text that it has come to have.
using Piece = std::variant<std::string, Span>;
using Pieces = std::vector<Piece>;

/// What an edit by any operator but the paper's four does. It says so in full, and can be applied
/// with no knowledge of its operator.
struct Rewrite {
  enum class Way { replace, after, at_block_start };

  struct Part {
    Span target;
    Way way = Way::replace;
    Pieces pieces;

    /// What it takes the place of. That is empty for an insertion.
    [[nodiscard]] Span span() const;
  };

  /// At least one. They do not overlap.
  std::vector<Part> parts;
  /// The index of the statement that it takes its text from, if any. Its text does not keep this.
  int source = -1;
  std::string op;
  Level level = Level::statement;
};

/// The rewrites of a method, which are made only when they are asked for.
struct Rewrites {
  std::int64_t count = 0;
  /// From 0.
  std::function<Rewrite(std::int64_t)> at;
};

/// One list after another.
Rewrites joined(std::vector<Rewrites> lists);

/// Adds a piece. Neighbours that are both new text become one.
void add_piece(Pieces& pieces, Piece piece);
Pieces surrounded(std::string before, const Pieces& pieces, std::string after);

/// Adds Java to a text, after a space if its first token would otherwise join the last one there.
void append_tokens(std::string& text, std::string_view more);

/// What the pieces are in the unedited file.
std::string text_of(const Pieces& pieces, const JavaFile& file);

}  // namespace mutascape
