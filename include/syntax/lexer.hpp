#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

/// Bytes of a text, the end excluded.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Span&) const = default;
  [[nodiscard]] bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  [[nodiscard]] bool is_empty() const { return begin == end; }
  /// An empty span overlaps those that reach past it on both sides.
  [[nodiscard]] bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  [[nodiscard]] std::string_view in(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
};

struct Tokens {
  /// Without comments and white space.
  std::vector<Span> spans;
  /// False if the text ends inside a comment or a literal, or has a Unicode escape that could move
  /// a token's bounds. javac's tokens may then differ, or depend on the text that follows.
  bool certain = true;
};

/// Splits any text, valid Java or not.
Tokens tokenize(std::string_view text);

/// Whether a byte can be part of a name, a keyword or a number.
bool is_in_word(char c);

/// Tokens stay apart where they were apart, and together where they were together.
std::string compact(std::string_view text, std::span<const Span> tokens);

}  // namespace mutascape
