// The commands that search: repair, improve and reduce.

#include <cmath>

#include "cli/commands.hpp"
#include "cli/design_reader.hpp"
#include "cli/judging.hpp"
#include "cli/settings_reader.hpp"
#include "profile/must_fix.hpp"
#include "project/build_tool.hpp"
#include "search/commands.hpp"
#include "store/sites.hpp"
#include "study/memory.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t default_budget_seconds = 120;
constexpr std::int64_t max_budget_seconds = 100'000'000;
constexpr std::int64_t max_search_steps = 1'000'000'000;
constexpr std::size_t repairs_listed = 5;

Budget read_budget(const Arguments& arguments) {
  Budget budget;
  if (arguments.has("steps")) {
    budget.steps = arguments.integer("steps", 0, 1, max_search_steps);
  }
  if (arguments.has("budget") || !budget.steps) {
    budget.time = std::chrono::seconds(
        arguments.integer("budget", default_budget_seconds, 1, max_budget_seconds));
  }
  return budget;
}

Settings read_search_settings(Arguments& arguments) {
  Settings settings = read_settings(arguments);
  settings.design = {.operators = read_operators(arguments, "*"),
                     .seed = read_drawing_seed(arguments)};
  return settings;
}

/// Prints what a search has found in the form that was asked for.
class Announcer {
 public:
  explicit Announcer(const Arguments& arguments)
      : only_diff_(arguments.has("diff")), format_(read_format(arguments)) {}

  [[nodiscard]] bool wants_only_the_best() const { return only_diff_; }

  /// Words go to stderr if stdout is for a program.
  void say(const std::string& words) const {
    if (is_for_people()) {
      print(words + "\n");
    } else {
      log::info(words);
    }
  }

  void show(const Database& database, const Discovery& solution, const std::string& words) const {
    say(words);
    StoredSites sites(database);
    if (is_for_people()) {
      print("\n" + sites.diff_of(solution.variant, false).value() + "\n");
    } else if (only_diff_ && solution.is_accepted) {
      print_exactly(sites.diff_of(solution.variant, true).value());
    }
  }

  [[nodiscard]] ExitCode finish(const RunWriter& writer,
                                const std::vector<Discovery>& solutions) const {
    write_solutions(writer.database(), writer.id(), solutions);
    if (!only_diff_ && format_ != Format::table) {
      print_query(query_solutions(writer.database(), writer.id()), format_);
    }
    return std::ranges::any_of(solutions, &Discovery::is_accepted) ? exit_done : exit_inconclusive;
  }

 private:
  [[nodiscard]] bool is_for_people() const { return !only_diff_ && format_ == Format::table; }

  bool only_diff_;
  Format format_;
};

/// Opens the search's run, and calls `search` with it.
ExitCode in_a_run(const Arguments& arguments, const std::string& command, const Study& study,
                  Settings& settings, const std::function<ExitCode(RunWriter&)>& search) {
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  ExitCode code = exit_done;
  with_database(settings.database, arguments.has("scratch"), [&](const Database& database) {
    RunWriter writer(database, header_of(study, settings, command, 0), study.experiment);
    log::info(fmt::format("{} run {} of {}", writer.is_new() ? "Starting" : "Resuming", writer.id(),
                          settings.database.string()));
    try {
      code = search(writer);
    } catch (const Interrupted&) {
      despite_the_signal([&] { writer.mark_interrupted(); });
      log::info(fmt::format("Stopped with {} stored. The same command resumes.",
                            counted(writer.done(), "candidate")));
      throw;
    }
  });
  return code;
}

std::string describe_repair(const Discovery& patch, std::size_t rank, const Project& project) {
  std::string words =
      fmt::format("Patch {} is variant {}, with {}. It passes under {}.", rank, patch.variant,
                  counted(patch.shares.size(), "edit"), name_of(project.build.recipe.kind));
  if (patch.inputs > 0) {
    words += fmt::format("\nIt changes a result that the old program returned on {} of {}.",
                         grouped(patch.changed), counted(patch.inputs, "generated input"));
  } else {
    words += "\nNo generated input gets to it, so nothing but the tests speaks for it.";
  }
  if (patch.alike > 0) {
    words += fmt::format(" It stands for {} that behave alike.", counted(patch.alike + 1, "patch"));
  }
  return words;
}

std::string describe_gain(const Saving& gain) {
  if (std::isnan(gain.value)) {
    return "cannot be measured, since the workload fails in a fresh JVM";
  }
  std::string saving = fmt::format("saves {:.1f}% of the {}", 100 * gain.value, gain.measure);
  if (gain.pairs == 0) {
    return saving;
  }
  return fmt::format("{} ({:.1f}% to {:.1f}%, in {} pairs of fresh JVMs)", saving, 100 * gain.low,
                     100 * gain.high, gain.pairs);
}

std::string describe_improvement(const Discovery& patch, const Project& project) {
  if (!patch.witness.empty()) {
    return fmt::format(
        "No improvement was found. Variant {} costs less and passes, but it is another "
        "program:\n{}",
        patch.variant, trim(patch.witness));
  }
  const std::string gain = describe_gain(patch.gain.value_or(Saving()));
  if (!patch.is_accepted) {
    return fmt::format(
        "No real gain was found. The best patch, variant {}, {}.\nA heavier workload, named with "
        "--include-tests, would show a smaller gain.",
        patch.variant, gain);
  }
  const std::string calls =
      patch.doubt.empty() ? "Generated calls found no difference."
                          : "Read it: generated calls cannot vouch for it, since " + patch.doubt;
  return fmt::format("Variant {}, with {}, {}.\nIt passes under {}. {}", patch.variant,
                     counted(patch.shares.size(), "edit"), gain, name_of(project.build.recipe.kind),
                     calls);
}

}  // namespace

ExitCode run_repair(Arguments& arguments) {
  Settings settings = read_search_settings(arguments);
  if (settings.must_fix.empty()) {
    settings.must_fix = {std::string(all_failing_tests)};
  }
  settings.rules.counts_fixes = true;
  const Budget budget = read_budget(arguments);
  const Announcer announcer(arguments);
  const Scratch scratch(read_scratch(arguments));
  check_before_the_build(settings.database);
  Study study = prepare_study(settings);
  Experiment& experiment = study.experiment;
  std::erase_if(experiment.targets, [](const Target& target) { return !target.may_fix; });
  if (experiment.targets.empty()) {
    throw usage_error(
        "the failing tests reach none of the chosen methods, so no edit can mend them.");
  }
  return in_a_run(arguments, "repair", study, settings, [&](RunWriter& writer) {
    const std::vector<Discovery> patches = repair(
        experiment, settings, budget, writer, announcer.wants_only_the_best() ? 1 : repairs_listed);
    for (std::size_t i = 0; i < patches.size(); ++i) {
      announcer.show(writer.database(), patches[i],
                     describe_repair(patches[i], i + 1, experiment.project));
    }
    if (patches.empty()) {
      announcer.say("No patch was found. With a larger --budget or --steps, the search goes on.");
    }
    return announcer.finish(writer, patches);
  });
}

ExitCode run_improve(Arguments& arguments) {
  Settings settings = read_search_settings(arguments);
  settings.ambition = {arguments.choice("goal", goal_choices),
                       arguments.choice("search", strategy_choices),
                       std::exchange(settings.test_filter.include, {})};
  settings.rules.drops_slow = true;
  const Budget budget = read_budget(arguments);
  const Announcer announcer(arguments);
  const Scratch scratch(read_scratch(arguments));
  check_before_the_build(settings.database);
  const Study study = prepare_study(settings);
  return in_a_run(arguments, "improve", study, settings, [&](RunWriter& writer) {
    const std::optional<Discovery> best = improve(study.experiment, settings, budget, writer);
    if (!best) {
      announcer.say("No real gain was found: no patch that passes costs clearly less.");
      return announcer.finish(writer, {});
    }
    announcer.show(writer.database(), *best, describe_improvement(*best, study.experiment.project));
    return announcer.finish(writer, {*best});
  });
}

ExitCode run_reduce(Arguments& arguments) {
  const Announcer announcer(arguments);
  StoredVariant stored;
  Settings settings;
  Study study;
  {
    const Database database(read_database(arguments), Database::Access::read);
    stored = read_chosen_variant(database, arguments);
    if (stored.outcome == Outcome::refused || stored.outcome == Outcome::does_not_apply) {
      throw usage_error("variant {} did not apply, so there is nothing to reduce.", stored.id);
    }
    const StoredRun run = read_run(database, stored.run);
    settings = parse_settings(run.options);
    study = {restore_experiment(database, stored.run, read_whereabouts(arguments)), run.subject};
  }
  settings.database = read_database(arguments);
  settings.jobs = read_jobs(arguments);
  settings.design = {.origin = fmt::format("variant {}", stored.id)};
  return in_a_run(arguments, "reduce", study, settings, [&](RunWriter& writer) {
    const Reduction least = reduce(study.experiment, settings, stored, writer);
    const Discovery solution{.variant = least.variant, .is_accepted = true};
    announcer.show(
        writer.database(), solution,
        fmt::format("Variant {} has {} of {} of variant {}, and the outcome {}{}.", least.variant,
                    least.kept, counted(least.parts, stored.diff ? "hunk" : "edit"), stored.id,
                    name_of(least.outcome),
                    least.gain ? fmt::format(". It saves {:.1f}% by the search's measure",
                                             100 * *least.gain)
                               : ""));
    return announcer.finish(writer, {solution});
  });
}

}  // namespace mutascape
