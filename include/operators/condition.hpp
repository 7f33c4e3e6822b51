#pragma once

#include "operators/match.hpp"

namespace mutascape {

/// A `where` line: `$A is int or long`, `match is not literal`, `$V fits $A`.
struct Condition {
  /// A hole, `match`, or `result` for the type that is returned.
  std::string subject;
  bool is_negated = false;
  /// Any of them has to hold.
  Strings words;
  /// In place of the words: the subject whose type it has to fit.
  std::string fitted;

  /// A mistake is a UserError.
  static Condition parse(std::string_view text);

  [[nodiscard]] Strings holes() const;
  [[nodiscard]] bool needs_types() const;

  /// The match must have its holes. The scope is the match's, or null if it is unknown.
  [[nodiscard]] bool holds(const Code& code, const Match& match, const Typing::Scope* scope) const;
};

}  // namespace mutascape
