#pragma once

#include "engine/engine.hpp"

namespace mutascape {

/// A patch that a user has typed or pasted: ours, or a line patch of Gin's.
class PatchText {
 public:
  /// Any other text is a UserError.
  explicit PatchText(std::string_view text);

  /// Whether its first edit is in these lines. Gin's path may start in another folder than ours.
  [[nodiscard]] bool lies_in(std::string_view path, int first_line, int last_line) const;

  /// If none of the experiment's methods has these edits, that is a UserError.
  [[nodiscard]] Variant variant_in(const Experiment& experiment) const;

  [[nodiscard]] const std::string& edits() const { return edits_; }

 private:
  std::string file_;
  std::string edits_;
  int line_ = 0;
};

}  // namespace mutascape
