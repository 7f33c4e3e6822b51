#pragma once

#include <array>

#include "engine/experiment.hpp"
#include "worker/compiler.hpp"

namespace mutascape {

/// Most variants that compile fail, and any one failing test settles that. So a method's tests run
/// in rounds, and the costly ones only for the variants that are left.
enum class Round : std::uint8_t {
  /// Quick, deterministic, and undone by a rollback.
  steady,
  /// The same, but a failure has to be repeated.
  chancy,
  /// Quick, but it needs the variant's real classes, a new loader or a fresh JVM.
  isolated,
  slow,
  slow_and_isolated,
};

inline constexpr std::array all_rounds{Round::steady, Round::chancy, Round::isolated, Round::slow,
                                       Round::slow_and_isolated};

bool is_slow(const Baseline& test);
Round round_of(const Baseline& test);

/// Says, from the baseline alone, which of a method's tests one variant needs in each round. All
/// lists are in running order.
class Rounds {
 public:
  /// `departures` are CompiledSibling::sure_lines. Without them, any test may notice the variant.
  Rounds(const Experiment& experiment, const Target& target, const Steps* departures);

  /// Empty if none of the round's own may notice the variant. The cheap tests of earlier rounds
  /// are among them, since they may set state for those or see what those leave.
  [[nodiscard]] std::vector<int> tests_of(Round round) const;

  /// The start of the steady round, which is enough to fail most variants. It may be empty.
  [[nodiscard]] std::vector<int> opening() const;

  /// Whether a test that may notice the variant takes another way through the method after the
  /// rest of the suite than it does alone.
  [[nodiscard]] bool depends_on_other_tests() const;

 private:
  [[nodiscard]] bool may_notice(const Baseline& test) const;
  [[nodiscard]] bool may_begin(int line, const std::vector<int>& probes) const;

  const Experiment& experiment_;
  const Target& target_;
  const Steps* departures_;
  /// The method's that we run ourselves and that need no fix, and those of them that may notice.
  std::vector<int> tests_;
  std::vector<int> noticing_;
};

/// The tests up to one of them, with their companions.
std::vector<int> tests_up_to(const Experiment& experiment, const std::vector<int>& tests, int last);

}  // namespace mutascape
