#include "cli/judging.hpp"

#include "store/staging.hpp"
#include "study/memory.hpp"
#include "study/runner.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

void note_small_spaces(const Plan& plan) {
  const Design& design = plan.design();
  for (const Level level : design.levels) {
    std::int64_t size = 0;
    for (const Site& site : plan.sites()) {
      for (const Operator op : design.operators) {
        size += EditSpace(site, level).size(op);
      }
    }
    if (!design.enumerates && design.min_edits == 1 && size <= plan.draws(level)) {
      print(fmt::format(
          "Only {} distinct single {} edits exist; 'mutascape enumerate' judges each once.\n",
          grouped(size), name_of(level)));
    }
  }
}

void announce(const Database& database, const RunWriter& writer, const Study& study,
              const fs::path& file) {
  const auto earlier = database->integer(
      "SELECT max(id) FROM runs WHERE project = ? AND fingerprint != ?",
      study.experiment.project.options.folder, study.experiment.project.fingerprint);
  if (writer.is_new() && earlier == writer.id() - 1) {
    log::info(fmt::format("The project has changed since run {}, which stays as it is", *earlier));
  }
  log::info(fmt::format("{} run {} of {}: {} in {}{}", writer.is_new() ? "Starting" : "Resuming",
                        writer.id(), file.string(), counted(writer.planned(), "patch"),
                        counted(study.experiment.targets.size(), "method"),
                        writer.is_new() ? "" : ", " + grouped(writer.done()) + " stored"));
}

/// A shard that is stored with the older split goes on with it.
Design design_in(const Database& database, const Study& study, Settings settings,
                 const std::string& command) {
  settings.design.split = Split::by_hash;
  if (settings.design.shards == 1 ||
      !database->integer("SELECT id FROM t_run WHERE key = ?",
                         header_of(study, settings, command, 0).key)) {
    settings.design.split = Split::by_stretches;
  }
  return settings.design;
}

}  // namespace

void check_before_the_build(const fs::path& file) {
  if (fs::exists(file) || !fs::exists(fs::absolute(file).parent_path())) {
    const Database database(file, Database::Access::create);
  }
}

void with_database(const fs::path& file, bool staged,
                   const std::function<void(const Database&)>& work) {
  if (!staged) {
    work(Database(file, Database::Access::create));
    return;
  }
  Staging staging(file, Scratch::new_folder());
  try {
    work(Database(staging.copy(), Database::Access::create));
  } catch (...) {
    staging.save();
    throw;
  }
  staging.save();
}

void narrate(const Database& database, const RunWriter& writer, const Study& study,
             const Settings& settings, const std::function<void()>& work) {
  announce(database, writer, study, settings.database);
  const Stopwatch watch;
  const std::int64_t before = writer.done();
  try {
    work();
  } catch (const Interrupted&) {
    log::info(fmt::format("Stopped with {} stored. The same command resumes.",
                          counted(writer.done(), "patch")));
    throw;
  }
  log::info(fmt::format("Judged {} in {} on {}", counted(writer.done() - before, "patch"),
                        format_duration(watch.elapsed()), counted(settings.jobs, "worker")));
}

std::int64_t judge_into(const Database& database, const Study& study, Settings settings,
                        const std::string& command, std::optional<Format> format) {
  settings.design = design_in(database, study, settings, command);
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  const Plan plan = plan_of(study, settings.design);
  RunWriter writer(database, header_of(study, settings, command, plan.rows()), study.experiment);
  narrate(database, writer, study, settings,
          [&] { run_plan(study.experiment, plan, settings, writer); });
  if (format) {
    print_rates(database, writer.id(), *format);
  }
  if (format == Format::table) {
    note_small_spaces(plan);
  }
  return writer.id();
}

Query rates_of(const Database& database, const std::vector<std::int64_t>& runs) {
  return database->query(
      fmt::format("SELECT * FROM rates WHERE {} ORDER BY run_id, level, size, operator",
                  among_runs("run_id", runs)));
}

void print_rates(const Database& database, std::int64_t run, Format format) {
  Query rates = rates_of(database, {run});
  if (format != Format::table) {
    print_query(rates, format);
    return;
  }
  TablePrinter table(
      {"level", "size", "operator", "variants", "compiled", "passed", "compile rate", "SMR", "NVR"},
      format);
  while (rates.next()) {
    table.add({rates.value(2), rates.value(3), rates.is_null(4) ? "all" : rates.text(4),
               rates.value(5), rates.value(6), rates.value(7), percentage(rates.value(8)),
               percentage(rates.value(9)), percentage(rates.value(10))});
  }
  table.finish();
  Query totals = database->query(
      "SELECT count(*), sum(identity), sum(duplicate AND NOT identity AND outcome != "
      "'does-not-apply'), sum(outcome = 'does-not-apply') FROM variants WHERE run_id = ?",
      run);
  totals.next();
  print(fmt::format(
      "\nOf {}, the rates leave out {} identities and {} duplicates{}.\n",
      counted(totals.integer(0), "patch"), grouped(totals.integer(1)), grouped(totals.integer(2)),
      totals.integer(3) == 0 ? "" : ", and " + grouped(totals.integer(3)) + " that do not apply"));
}

}  // namespace mutascape
