#pragma once

#include <bitset>

#include "edit/change.hpp"
#include "edit/patch.hpp"
#include "edit/splice.hpp"
#include "engine/experiment.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// What a candidate makes of the project: a splice in one target's region, or a wider change.
struct Variant {
  int target = -1;
  Splice splice;
  Change change;
  /// If not 0, it is set aside once the tests that must be fixed take so many times their usual
  /// allowance of steps.
  int patience = 0;

  [[nodiscard]] bool is_wide() const { return target < 0; }
};

/// The variant in which this stands in a target's region.
Variant variant_of(const Experiment& experiment, int target, std::string_view region);

/// What stands in its target's region, and its target's whole file. It must not be wide.
std::string region_of(const Variant& variant, const Experiment& experiment);
std::string text_of(const Variant& variant, const Experiment& experiment);

Change change_of(const Variant& variant, const Experiment& experiment);

/// A patch that was made elsewhere.
struct OutsidePatch {
  std::string label;
  /// The caller's id as JSON, to be given back. It is not stored.
  std::string id;
  /// The first that it changes.
  std::string file;
  /// Our patch text, or the diff, or what was given if that does not apply.
  std::string text;
  /// Null if it does not apply.
  std::optional<std::string> diff;
  /// What its maker calls the operator that made it, if anything.
  std::string op;
};

/// Who judges again. The column `audits.whole_suite` has these numbers.
enum class AuditKind : std::uint8_t { own_tests, whole_suite, build };

/// A stored row that is judged again.
struct Recheck {
  std::int64_t variant = 0;
  Outcome outcome = Outcome::refused;
  AuditKind kind = AuditKind::whole_suite;
};

/// What a search notes of a candidate.
struct SearchNote {
  /// Equal for candidates with the same tokens.
  std::int64_t key = 0;
  /// That of the edit which the search has added last, if any.
  const Operator* op = nullptr;
  int patience = 0;
  /// When it was decided, since the search began.
  Duration elapsed{};
};

/// Where a candidate comes from: all of its row but the verdict.
struct Origin {
  std::int64_t sample = 0;
  /// The target within whose lines it lies, or -1.
  int target = -1;
  /// It has no edits if it is `external`.
  Patch patch;
  std::bitset<Patch::max_edits> applied;
  bool identity = false;
  bool duplicate = false;
  Duration find_time{};
  Duration apply_time{};
  std::shared_ptr<const OutsidePatch> outside;
  std::optional<Recheck> recheck;
  std::optional<SearchNote> search;

  [[nodiscard]] int size() const { return outside ? 1 : static_cast<int>(patch.edits.size()); }
};

/// A patch that has been applied and is to be judged, whatever has made it.
struct Candidate {
  Origin origin;
  Variant variant;
  /// Equal only for candidates that are the same program.
  Hash program;
  /// Whether its verdict is worth keeping for candidates that come much later.
  bool may_recur = false;
};

}  // namespace mutascape
