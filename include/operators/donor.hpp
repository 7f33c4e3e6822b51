#pragma once

#include <optional>

#include "edit/rewrite.hpp"
#include "syntax/code.hpp"

namespace mutascape {

/// A statement that is to be put somewhere else in its file.
class Donor {
 public:
  /// javac must have described the statement.
  Donor(const Code& code, const Node& statement);

  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] const Typing::Statement& typed() const { return *typed_; }

  /// Whether the scope has all that it needs, if variables may be renamed.
  [[nodiscard]] bool fits(const Typing::Scope& scope) const { return renaming(scope).has_value(); }

  /// Its text for a scope that it fits.
  [[nodiscard]] Pieces pieces_for(const Typing::Scope& scope) const;

 private:
  /// A variable that it uses and does not declare.
  struct Use {
    int variable = -1;
    bool is_written = false;
  };

  void find_declared(const Node& node);
  /// The variable that stands for each of `uses_`. One that the scope lacks becomes its namesake,
  /// or else the nearest of the same type that the statement does not use yet.
  [[nodiscard]] std::optional<std::vector<int>> renaming(const Typing::Scope& scope) const;
  [[nodiscard]] int stand_in(const Use& use, const Typing::Scope& scope,
                             const std::vector<int>& taken) const;

  const Code* code_;
  const Node* node_;
  const Typing::Statement* typed_;
  std::vector<Use> uses_;
  std::vector<std::string_view> declared_;
};

}  // namespace mutascape
