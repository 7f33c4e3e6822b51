#pragma once

#include <optional>

#include "operators/pattern.hpp"

namespace mutascape {

/// What a hole stands for: neighbouring nodes of a file, or Java that is new to the place.
struct Capture {
  std::string_view name;
  std::span<const Node> nodes;
  bool are_statements = false;
  std::optional<std::string> java;
  /// If `java` is a variable's name.
  int variable = -1;
  /// Of `java`, if it is known.
  int type = -1;
};

struct Match {
  /// The expression, or one or more statements.
  std::span<const Node> nodes;
  std::vector<Capture> captures;

  /// Null if there is none.
  [[nodiscard]] const Capture* capture(std::string_view name) const;
};

/// From the first node's start to the last one's end. There must be some.
Span span_of(std::span<const Node> nodes);

/// The match that starts at a node, if any. Holes that `known` has must stand for the same again,
/// and a list is as short as it can be.
std::optional<Match> match_at(const Pattern& pattern, const Code& code, const Node& node,
                              std::vector<Capture> known = {});

}  // namespace mutascape
