#include "gaps/mutants.hpp"

#include <algorithm>

#include "edit/apply.hpp"
#include "study/drawn.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

Span hull_of(const std::vector<Span>& places) {
  Span hull = places.at(0);
  for (const Span place : places) {
    hull = {std::min(hull.begin, place.begin), std::max(hull.end, place.end)};
  }
  return hull;
}

Origin origin_of(const Mutant& mutant) {
  return {.sample = mutant.number, .target = mutant.target, .patch = mutant.patch};
}

std::vector<Mutant> edits_of_touched_lines(int target, const Site& site, const Operators& operators,
                                           const TouchedLines& touched) {
  const JavaFile& file = *site.file;
  std::vector<Mutant> mutants;
  for (const Operator* op : operators) {
    const EditSpace space(site, op->level);
    for (std::int64_t number = 0, size = space.size(*op); number < size; ++number) {
      throw_if_interrupted();
      const Edit edit = space.edit(*op, number);
      const Span place = hull_of(places_of(file, op->level, edit));
      const auto [first, last] = own_lines(file, place);
      const int line = touched.first_among(file.path, first, last);
      const bool leaves_no_body = op->name == "delete" && place == site.method->body;
      if (line > 0 && !leaves_no_body) {
        mutants.push_back({0, target, {op->level, {edit}}, place, line});
      }
    }
  }
  return mutants;
}

}  // namespace

void keep_touched_methods(Experiment& experiment, const TouchedLines& touched) {
  std::erase_if(experiment.targets, [&touched](const Target& it) {
    return touched.first_among(it.file.java->path, it.method->first_line, it.method->last_line) ==
           0;
  });
}

std::vector<Mutant> list_mutants(const Experiment& experiment, const std::vector<Site>& sites,
                                 const Operators& operators, const TouchedLines& touched,
                                 Logging logging) {
  const Applier applier(experiment);
  std::vector<Mutant> mutants;
  std::unique_ptr<Excuses> excuses;
  for (int target = 0; target < std::ssize(sites); ++target) {
    const Site& site = sites[target];
    if (target == 0 || site.file != sites[target - 1].file) {
      excuses = std::make_unique<Excuses>(site.file, logging);
    }
    std::set<std::string> programs{applier.unedited(target).hex()};
    for (Mutant& mutant : edits_of_touched_lines(target, site, operators, touched)) {
      if (programs.insert(applier.apply(origin_of(mutant)).second.hex()).second) {
        mutant.number = std::ssize(mutants) + 1;
        mutant.excuse = excuses->of(mutant.place, mutant.op());
        mutants.push_back(std::move(mutant));
      }
    }
  }
  return mutants;
}

std::string digest_of(const std::vector<Mutant>& mutants, const Experiment& experiment) {
  Hash hash;
  for (const Mutant& mutant : mutants) {
    const JavaFile& file = *experiment.targets[mutant.target].file.java;
    hash = hash.then(mutant.is_judged() ? file.path + format_edits(file, mutant.patch) : "");
  }
  return hash.hex();
}

Source source_of(const std::vector<Mutant>& mutants, const Experiment& experiment) {
  return {[&](Intake& intake) {
    const Applier applier(experiment);
    for (const Mutant& mutant : mutants) {
      if (mutant.is_judged() && intake.lacks(mutant.patch.level, mutant.number, 1)) {
        intake.add(applier.apply(origin_of(mutant)).first);
      }
    }
  }};
}

std::string region_of(const Mutant& mutant, const Experiment& experiment) {
  const Target& target = experiment.targets[mutant.target];
  return apply_patch(*target.file.java, *target.method, mutant.patch).region;
}

}  // namespace mutascape
