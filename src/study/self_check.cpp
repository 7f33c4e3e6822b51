#include "study/self_check.hpp"

#include <algorithm>
#include <atomic>

#include "study/audit.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;
using Breadth = ReferenceEngine::Breadth;

constexpr int parts_of_the_time = 20;
/// However short the run, each lane makes one check if it takes no longer than this.
constexpr Duration first_check = 2s;
/// For compiling a file and starting a JVM.
constexpr Duration fixed_cost = 400ms;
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
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> checked = 0;
    Queue<std::pair<StoredVariant, Verdict>> differing(candidates.size() + 1);
    const auto check = [&](int lane) {
      ReferenceEngine engine(workshop_, lane);
      Duration least = first_check;
      for (std::size_t i = next++; i < candidates.size(); i = next++) {
        const StoredVariant& stored = candidates[i];
        const std::optional<Breadth> breadth =
            affordable(stored, std::max(least, budget - watch.elapsed()));
        if (!breadth) {
          continue;
        }
        least = {};
        const Audited audited =
            audit_one(engine, restore_variant(experiment_, stored), stored.outcome, *breadth);
        ++checked;
        if (audited.agreement == "differ") {
          differing.push({stored, audited.verdict});
        }
      }
    };
    run_threads(lanes_, check, [] {});
    const auto found = differing.take_all();
    log::debug(fmt::format("checked {} in {}, and {} differ", counted(checked, "verdict"),
                           format_duration(watch.elapsed()), found.size()));
    for (const auto& [stored, verdict] : found) {
      log::warn(fmt::format("variant {} was stored as {}, but a slower check gives {}", stored.id,
                            name_of(stored.outcome), name_of(verdict.outcome)));
      writer_.correct(stored.id, verdict);
    }
    writer_.commit();
    return !found.empty();
  }

  /// Of the methods in which a verdict has ever been corrected. That includes those that a run
  /// which was stopped did not get to, and the rows that have been added since.
  void judge_doubtful_methods_again() {
    const std::vector<StoredVariant> variants = read_doubtful(writer_.database(), writer_.id());
    if (variants.empty()) {
      return;
    }
    std::map<std::tuple<int, std::string, std::optional<std::string>>,
             std::vector<const StoredVariant*>>
        twins;
    for (const StoredVariant& variant : variants) {
      twins[{variant.method, variant.edits, variant.diff}].push_back(&variant);
    }
    Queue<std::vector<const StoredVariant*>> open(twins.size());
    for (auto& [patch, rows] : twins) {
      open.push(std::move(rows));
    }
    open.close();
    Queue<std::pair<const StoredVariant*, Verdict>> decided(variants.size());
    const auto judge = [&](int lane) {
      ReferenceEngine engine(workshop_, lane);
      while (const auto rows = open.pop()) {
        const Verdict verdict = engine.judge(restore_variant(experiment_, *rows->front()));
        for (const StoredVariant* row : *rows) {
          decided.push({row, verdict});
        }
      }
    };
    Progress progress("variants judged again", 0, std::ssize(variants));
    std::size_t changed = 0;
    const auto store = [&] {
      for (const auto& [row, verdict] : decided.take_all()) {
        writer_.correct(row->id, verdict);
        changed += agree(row->outcome, verdict.outcome) ? 0 : 1;
        progress.advance(1);
      }
      writer_.commit();
    };
    run_threads(lanes_, judge, store);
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

  /// The widest check that fits the time, if any does.
  [[nodiscard]] std::optional<Breadth> affordable(const StoredVariant& stored,
                                                  Duration left) const {
    if (left < fixed_cost) {
      return std::nullopt;
    }
    const Duration tool_cost(experiment_.project.build.recipe.wall_ns);
    if (stored.method < 0) {
      return tool_cost < left ? std::optional(Breadth::whole_suite) : std::nullopt;
    }
    const Target& target = experiment_.targets[stored.method];
    if (fixed_cost + experiment_.time_of(experiment_.all_tests_for(target)) < left) {
      return Breadth::whole_suite;
    }
    if (fixed_cost + experiment_.time_of(target.tests) < left) {
      return Breadth::own_tests;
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
