#include "study/self_check.hpp"

#include <algorithm>

#include "engine/auditor.hpp"
#include "engine/shape.hpp"
#include "study/restore.hpp"
#include "study/scheduler.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

constexpr int parts_of_the_time = 20;
/// However short the run, each lane makes one check if it takes no longer than this.
constexpr Duration first_check = 2s;
/// For compiling a file and starting a JVM.
constexpr Duration fixed_cost = 400ms;
/// What a test framework that is still cold spends around each case.
constexpr Duration cost_of_a_case = 2ms;
constexpr int most_candidates = 400;

class SelfCheck {
 public:
  SelfCheck(Workshop& workshop, RunWriter& writer, int lanes)
      : workshop_(workshop), experiment_(workshop.experiment), writer_(writer), lanes_(lanes) {}

  /// False if nothing differs.
  bool check_some(Duration budget) {
    const std::vector<StoredVariant> candidates =
        in_order_of_doubt(pick_for_self_check(writer_.database(), writer_.id(), most_candidates));
    const Stopwatch watch;
    int checks = 0;
    const auto produce = [&](Intake& intake) {
      for (const StoredVariant& stored : candidates) {
        intake.await(lanes_ - 1);
        const Duration left = budget - watch.elapsed();
        if (const auto kind =
                affordable(stored, checks < lanes_ ? std::max(first_check, left) : left)) {
          intake.add(restore_candidate(experiment_, stored, *kind));
          ++checks;
        }
      }
    };
    std::deque<Judged> differing;
    const auto hear = [&](const Judged& row) {
      if (row.verdict.agreement == "differ") {
        differing.push_back(row);
      }
    };
    judge_all({produce, hear}, experiment_.targets,
              {lanes_, [&](int lane) { return std::make_unique<Auditor>(workshop_, lane); }});
    log::debug(fmt::format("checked {} in {}, and {} differ", counted(checks, "verdict"),
                           format_duration(watch.elapsed()), differing.size()));
    for (const Judged& row : differing) {
      const Recheck& stored = row.origin.recheck.value();
      log::warn(fmt::format("variant {} was stored as {}, but a slower check gives {}",
                            stored.variant, name_of(stored.outcome), name_of(row.verdict.outcome)));
    }
    writer_.correct(differing);
    return !differing.empty();
  }

  /// Of the methods in which a verdict has ever been corrected. That includes those that a run
  /// which was stopped did not get to, and the rows that have been added since.
  void judge_doubtful_methods_again() {
    const std::vector<StoredVariant> variants = read_doubtful(writer_.database(), writer_.id());
    if (variants.empty()) {
      return;
    }
    const auto produce = [&](Intake& intake) {
      for (const StoredVariant& variant : variants) {
        intake.add(restore_candidate(experiment_, variant));
      }
    };
    Progress progress("variants judged again", 0, std::ssize(variants));
    std::int64_t changed = 0;
    const auto record = [&](const std::deque<Judged>& rows) {
      writer_.correct(rows);
      changed += std::ranges::count_if(rows, [](const Judged& row) {
        return !agree(row.origin.recheck.value().outcome, row.verdict.outcome);
      });
      progress.advance(std::ssize(rows));
    };
    judge_all({produce}, experiment_.targets,
              {lanes_, [&](int lane) { return std::make_unique<ReferenceEngine>(workshop_, lane); },
               Schedule::Batches::of_one_program, record});
    log::warn(
        fmt::format("the shortcuts do not hold for {}, so {} were judged again on the reference "
                    "engine, and {} more corrected",
                    methods_of(variants), counted(variants.size(), "variant"), grouped(changed)));
  }

 private:
  /// Passes come first, and among those one of each method.
  static std::vector<StoredVariant> in_order_of_doubt(std::vector<StoredVariant> variants) {
    std::map<std::pair<bool, int>, int> seen;
    std::map<std::int64_t, int> ranks;
    for (const StoredVariant& variant : variants) {
      ranks[variant.id] = seen[{variant.outcome == Outcome::pass, variant.method}]++;
    }
    std::ranges::stable_sort(variants, {}, [&](const StoredVariant& variant) {
      return std::pair(variant.outcome != Outcome::pass, ranks[variant.id]);
    });
    return variants;
  }

  /// The reference engine leaves to the build tool what changes more than a method's body.
  [[nodiscard]] bool may_need_the_build(const StoredVariant& stored) const {
    const Variant variant = restore_candidate(experiment_, stored).variant;
    if (variant.is_wide()) {
      return true;
    }
    const Target& target = experiment_.targets[variant.target];
    return stored.outcome != Outcome::compile_error &&
           !Shaper(*target.file.java, *target.method)
                .shape_of(region_of(variant, experiment_))
                .body;
  }

  [[nodiscard]] Duration cost_of(const std::vector<int>& tests) const {
    Duration cost = fixed_cost + experiment_.time_of(tests);
    for (const int id : tests) {
      cost += cost_of_a_case * experiment_.tests[id].cases.size();
    }
    return cost;
  }

  /// The widest check that fits the time, if any does.
  [[nodiscard]] std::optional<AuditKind> affordable(const StoredVariant& stored,
                                                    Duration left) const {
    if (left < fixed_cost) {
      return std::nullopt;
    }
    const Duration tool_cost(experiment_.project.build.recipe.wall_ns);
    if (may_need_the_build(stored)) {
      return tool_cost < left ? std::optional(AuditKind::whole_suite) : std::nullopt;
    }
    const Target& target = experiment_.targets[stored.method];
    if (cost_of(experiment_.all_tests_for(target)) < left) {
      return AuditKind::whole_suite;
    }
    if (cost_of(target.tests) < left) {
      return AuditKind::own_tests;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string methods_of(const std::vector<StoredVariant>& variants) const {
    std::set<std::string> names;
    for (const StoredVariant& variant : variants) {
      names.insert(variant.method < 0 ? "changes beyond a method"
                                      : experiment_.targets[variant.method].method->signature);
    }
    return join({names.begin(), names.end()}, ", ");
  }

  Workshop& workshop_;
  const Experiment& experiment_;
  RunWriter& writer_;
  int lanes_;
};

}  // namespace

void check_own_verdicts(Workshop& workshop, RunWriter& writer, int lanes, Duration judging) {
  SelfCheck check(workshop, writer, lanes);
  check.judge_doubtful_methods_again();
  // One difference makes others likely, so each earns the check its time again.
  while (check.check_some(judging / parts_of_the_time)) {
    check.judge_doubtful_methods_again();
  }
}

}  // namespace mutascape
