#pragma once

#include "refactor/evaluation.hpp"
#include "refactor/mirroring.hpp"

namespace mutascape {

/// mirror_rewrite on an item's `before`, unless the log has the result.
Mirrored mirror_case(Examiner& examiner, const Case& item, const MirrorOrder& order);

/// Mirrors each item's `after`: what is detected and applied again, and which bugs get through.
void score_mirror(Evaluation& evaluation, bool trusting, Report& report);

struct SuggestionTrial {
  /// For the models of the panel.
  Strings levels;
  /// Holds ITEM/NAME.txt for each recorded reply. May be empty.
  fs::path replies;
  /// People's ratings, as CSV. May be empty.
  fs::path ratings;
};

/// Scores suggestions for each item's `before` against its `after`.
void score_suggestions(Evaluation& evaluation, const SuggestionTrial& trial, Report& report);

}  // namespace mutascape
