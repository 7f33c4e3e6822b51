#pragma once

#include "edit/operator.hpp"
#include "operators/condition.hpp"

namespace mutascape {

/// Holes that every rule has: the value 0, false or null of the type that is returned, and its
/// empty value.
inline constexpr std::string_view default_hole = "$DEFAULT";
inline constexpr std::string_view empty_hole = "$EMPTY";

/// One `match` or `insert` of an operator file, with the lines that go with it.
struct Rule {
  using Patterns = std::vector<std::shared_ptr<const Pattern>>;

  /// An `each` line.
  struct Choice {
    enum class Among { variables, calls, alternatives, expressions, neighbours };

    std::string hole;
    Among among = Among::variables;
  };

  /// Any of them. With none, the results are inserted at each insertion point.
  Patterns matches;
  /// Any of them, at each expression of the match that is in no statement within it.
  Patterns parts;
  std::vector<Choice> choices;
  std::vector<Condition> conditions;
  Patterns results;
};

/// The rewrites that rules give in a method's body, in the order of the text.
Rewrites rewrites_by(const std::vector<Rule>& rules, const Code& code, const Method& method);

}  // namespace mutascape
