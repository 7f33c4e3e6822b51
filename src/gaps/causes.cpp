#include "gaps/causes.hpp"

#include <algorithm>

namespace mutascape {
namespace {

std::int64_t width_of(Span span) { return span.end - span.begin; }

/// A block's braces share their lines with what is around it, so only its statements count.
bool is_never_run(const Target& target, const Statement& statement) {
  const JavaFile& file = *target.file.java;
  if (statement.is_block()) {
    return std::ranges::all_of(statement.children, [&](int child) {
      return is_never_run(target, file.statements[child]);
    });
  }
  const std::set<int>& run = target.coverage.lines_run;
  return run.lower_bound(file.line_at(statement.span.begin)) ==
         run.upper_bound(file.line_at(statement.span.end - 1));
}

/// For a mutant that no test reaches: the widest statement around it that none does.
Span cause_of(const Mutant& mutant, const Target& target) {
  const IndexRange statements = target.method->statements;
  for (int index = statements.begin; !mutant.verdict.reached && index < statements.end; ++index) {
    const Statement& statement = target.file.java->statements[index];
    if (statement.span.contains(mutant.place) && is_never_run(target, statement)) {
      return statement.span;
    }
  }
  return mutant.place;
}

bool are_one_program(const Mutant& a, const Mutant& b) {
  return a.verdict.bytecode && a.verdict.bytecode == b.verdict.bytecode;
}

struct Cause {
  Span span;
  /// The first is the widest of those that begin first.
  std::vector<const Mutant*> mutants;

  [[nodiscard]] bool is_reached() const { return mutants[0]->verdict.reached; }

  [[nodiscard]] bool explains(const Mutant& mutant, Span its_cause) const {
    if (std::ranges::any_of(mutants, [&](auto* it) { return are_one_program(*it, mutant); })) {
      return true;
    }
    if (mutant.verdict.reached && !is_reached()) {  // as when a whole `if` goes with its branch
      return mutant.place.contains(mutants[0]->place);
    }
    return span.contains(its_cause);
  }

  /// The widest edit says the most, and the narrowest way to the same program says it best.
  [[nodiscard]] Gap as_gap() const {
    Gap gap{mutants[0], mutants};
    for (const Mutant* it : mutants) {
      if (are_one_program(*it, *mutants[0]) && it->verdict.reached == is_reached() &&
          width_of(it->place) < width_of(gap.mutant->place)) {
        gap.mutant = it;
      }
    }
    std::erase(gap.others, gap.mutant);
    return gap;
  }
};

std::vector<Cause> causes_in(const Target& target, std::vector<const Mutant*> survivors) {
  std::ranges::stable_sort(survivors, {}, [&target](const Mutant* it) {
    return std::tuple(it->verdict.reached, -width_of(cause_of(*it, target)), it->place.begin,
                      -width_of(it->place));
  });
  std::vector<Cause> causes;
  for (const Mutant* mutant : survivors) {
    const Span span = cause_of(*mutant, target);
    const auto known =
        std::ranges::find_if(causes, [&](const Cause& it) { return it.explains(*mutant, span); });
    if (known == causes.end()) {
      causes.push_back({span, {mutant}});
    } else {
      known->mutants.push_back(mutant);
    }
  }
  return causes;
}

}  // namespace

std::vector<Gap> gaps_among(const std::vector<Mutant>& mutants,
                            const std::vector<Target>& targets) {
  std::map<int, std::vector<const Mutant*>> survivors;
  for (const Mutant& mutant : mutants) {
    if (mutant.survives()) {
      survivors[mutant.target].push_back(&mutant);
    }
  }
  std::vector<Gap> gaps;
  for (const auto& [target, of_method] : survivors) {
    for (const Cause& cause : causes_in(targets[target], of_method)) {
      gaps.push_back(cause.as_gap());
    }
  }
  std::ranges::stable_sort(gaps, {}, [](const Gap& it) {
    return std::tuple(it.mutant->target, it.mutant->line, it.mutant->place.begin);
  });
  return gaps;
}

std::vector<int> tests_that_run(const Mutant& mutant, const Experiment& experiment) {
  const Target& target = experiment.targets[mutant.target];
  const JavaFile& file = *target.file.java;
  const std::multimap<int, int>& probes = target.coverage.probes_by_line;
  if (!mutant.verdict.reached || probes.empty()) {
    return {};
  }
  // Control comes to a place by its first line with code, or else from the one before.
  auto line = probes.lower_bound(file.line_at(mutant.place.begin));
  if (line != probes.begin() &&
      (line == probes.end() || line->first > file.line_at(mutant.place.end))) {
    --line;
  }
  const auto on_line = probes.equal_range(line->first);
  std::vector<int> tests;
  for (const int id : target.tests) {
    const Baseline& test = experiment.tests[id];
    const auto is_hit = [&test](const auto& entry) {
      return std::ranges::binary_search(test.probes, entry.second);
    };
    if (std::any_of(on_line.first, on_line.second, is_hit)) {
      tests.push_back(id);
    }
  }
  return tests;
}

}  // namespace mutascape
