#include "cli/judging.hpp"

#include "store/reader.hpp"
#include "store/staging.hpp"
#include "store/views.hpp"
#include "study/drawn.hpp"
#include "study/identity.hpp"
#include "study/memory.hpp"
#include "study/runner.hpp"
#include "study/walks.hpp"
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
      size += EditSpace(site, level).size(design.operators);
    }
    if (!design.enumerates && design.walk == 0 && design.min_edits == 1 &&
        size <= plan.draws(level)) {
      print(fmt::format(
          "Only {} distinct single {} edits exist; 'mutascape enumerate' judges each once.\n",
          grouped(size), name_of(level)));
    }
  }
}

void tell_why_it_is_new(const Database& database, std::int64_t run, const Fingerprint& now) {
  constexpr std::size_t changes_shown = 5;
  const std::optional<std::int64_t> before = run_before(database, run);
  if (!before) {
    return;
  }
  const StoredRun earlier = read_run(database, *before);
  if (earlier.fingerprint == now.hex) {
    if (const Strings differences = differences_between(earlier, read_run(database, run));
        !differences.empty()) {
      log::info(fmt::format("Run {} stays as it is, since this one differs in {}", *before,
                            join(differences, ", ")));
    }
    return;
  }
  const std::string listing = read_listing(database, earlier.fingerprint);
  Strings changes = listing.empty() ? Strings() : changes_between(listing, now.listing);
  if (const std::size_t count = changes.size(); count > changes_shown) {
    changes.resize(changes_shown);
    changes.push_back("and " + counted(count - changes_shown, "other file"));
  }
  log::info(fmt::format("The project has changed since run {}, which stays as it is{}{}", *before,
                        changes.empty() ? "" : ": ", join(changes, ", ")));
}

void announce(const RunWriter& writer, const Study& study, const fs::path& file) {
  if (writer.is_new()) {
    tell_why_it_is_new(writer.database(), writer.id(), study.experiment.project.fingerprint);
  }
  log::info(fmt::format("{} run {} of {}: {} in {}{}", writer.is_new() ? "Starting" : "Resuming",
                        writer.id(), file.string(), counted(writer.planned(), "patch"),
                        counted(study.experiment.targets.size(), "method"),
                        writer.is_new() ? "" : ", " + grouped(writer.done()) + " stored"));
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

void judge_and_tell(const Source& source, const Study& study, const Settings& settings,
                    RunWriter& writer, std::optional<Format> format) {
  announce(writer, study, settings.database);
  const Stopwatch watch;
  const std::int64_t before = writer.done();
  try {
    judge_run(source, study.experiment, settings, writer);
  } catch (const Interrupted&) {
    log::info(fmt::format("Stopped with {} stored. The same command resumes.",
                          counted(writer.done(), "patch")));
    if (format && writer.done() > 0) {
      log::info("These rates so far are of no random sample, since cheap verdicts come first:");
      despite_the_signal([&] { print_rates(writer.database(), writer.id(), *format); });
    }
    throw;
  }
  log::info(fmt::format("Judged {} in {} on {}", counted(writer.done() - before, "patch"),
                        format_duration(watch.elapsed()), counted(settings.jobs, "worker")));
}

std::int64_t judge_into(const Database& database, const Study& study, Settings settings,
                        const std::string& command, std::optional<Format> format) {
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  const Plan plan = plan_of(study, settings.design);
  RunWriter writer(database, header_of(study, settings, command, plan.rows()), study.experiment);
  writer.add_spaces(plan.sites());
  judge_and_tell(plan.design().walk > 0 ? walks_of(plan, study.experiment, writer.passing_rows())
                                        : drawn_from(plan, study.experiment),
                 study, settings, writer, format);
  if (format) {
    print_rates(database, writer.id(), *format);
  }
  if (format == Format::table) {
    note_small_spaces(plan);
  }
  return writer.id();
}

void print_rates(const Database& database, std::int64_t run, Format format) {
  if (format != Format::table) {
    print_query(all_of_rates(database, {run}), format);
    return;
  }
  TablePrinter table(
      {"level", "size", "operator", "variants", "compiled", "passed", "compile rate", "SMR", "NVR"},
      format);
  for (const Rates& it : read_rates(database, run)) {
    table.add({it.level, it.size, it.op.value_or("all"), it.variants, it.compiled,
               it.passed ? *it.passed : Value(), percentage(it.compile_rate), percentage(it.smr),
               percentage(it.nvr)});
  }
  table.finish();
  const RowCounts rows = count_rows(database, run);
  print(fmt::format(
      "\nOf {}, the rates leave out {} identities and {} duplicates{}.\n",
      counted(rows.all, "patch"), grouped(rows.identities), grouped(rows.duplicates),
      rows.not_applying == 0 ? "" : ", and " + grouped(rows.not_applying) + " that do not apply"));
}

}  // namespace mutascape
