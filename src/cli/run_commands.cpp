// The commands that judge patches: sample and enumerate.

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "study/runner.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// A table would have to hold all rows back, so the plain form is a line for each patch.
void list_patches(const Plan& plan, Format format) {
  const Design& design = plan.design();
  TablePrinter table({"level", "sample", "size", "method", "patch"}, format);
  for (const Level level : design.levels) {
    for (std::int64_t index = 1; index <= plan.draws(level); ++index) {
      const Draw draw = plan.draw(level, index);
      const Site& site = plan.sites()[draw.method];
      for (int size = design.min_edits; size <= design.max_edits && plan.is_ours(draw); ++size) {
        const Patch prefix{level, {draw.patch.edits.begin(), draw.patch.edits.begin() + size}};
        const std::string text = site.file->path + " | " + format_edits(*site.file, prefix);
        if (format == Format::table) {
          print(text + "\n");
        } else {
          table.add({std::string(name_of(level)), index, size, site.method->signature, text});
        }
      }
    }
  }
  if (format != Format::table) {
    table.finish();
  }
}

void print_rates(const Database& database, std::int64_t run, Format format) {
  Query rates =
      database->query("SELECT * FROM rates WHERE run_id = ? ORDER BY level, size, operator", run);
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
      "SELECT count(*), sum(identity), sum(duplicate AND NOT identity) FROM variants WHERE run_id "
      "= ?",
      run);
  totals.next();
  print(fmt::format("\nOf {}, the rates leave out {} identities and {} duplicates.\n",
                    counted(totals.integer(0), "patch"), grouped(totals.integer(1)),
                    grouped(totals.integer(2))));
}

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
              const Plan& plan) {
  const auto earlier = database->integer(
      "SELECT max(id) FROM runs WHERE project = ? AND fingerprint != ?",
      study.experiment.project.options.folder, study.experiment.project.fingerprint);
  if (writer.is_new() && earlier == writer.id() - 1) {
    log::info(fmt::format("The project has changed since run {}, which stays as it is", *earlier));
  }
  log::info(fmt::format("{} run {} of {}: {} in {}{}", writer.is_new() ? "Starting" : "Resuming",
                        writer.id(), database.file().string(), counted(writer.planned(), "patch"),
                        counted(plan.sites().size(), "method"),
                        writer.is_new() ? "" : ", " + grouped(writer.done()) + " stored"));
}

ExitCode judge_patches(Arguments& arguments, const std::string& command) {
  Settings settings = read_settings(arguments);
  settings.design = read_design(arguments, command == "enumerate");
  const Format format = read_format(arguments);
  if (!arguments.has("list") && (fs::exists(settings.database) ||
                                 !fs::exists(fs::absolute(settings.database).parent_path()))) {
    const Database check_before_the_build(settings.database, Database::Access::create);
  }
  const Study study = prepare_study(settings);
  const Plan plan = plan_of(study, settings.design);
  if (arguments.has("list")) {
    list_patches(plan, format);
    return exit_done;
  }
  const Database database(settings.database, Database::Access::create);
  RunWriter writer(database, header_of(study, settings, command, plan.rows()), study.experiment);
  announce(database, writer, study, plan);
  const Stopwatch watch;
  const std::int64_t before = writer.done();
  try {
    run_plan(study.experiment, plan, settings, writer);
  } catch (const Interrupted&) {
    log::info(fmt::format("Stopped with {} stored. The same command resumes.",
                          counted(writer.done(), "patch")));
    throw;
  }
  log::info(fmt::format("Judged {} in {}", counted(writer.done() - before, "patch"),
                        format_duration(watch.elapsed())));
  print_rates(database, writer.id(), format);
  if (format == Format::table) {
    note_small_spaces(plan);
  }
  return exit_done;
}

}  // namespace

ExitCode run_sample(Arguments& arguments) { return judge_patches(arguments, "sample"); }

ExitCode run_enumerate(Arguments& arguments) { return judge_patches(arguments, "enumerate"); }

}  // namespace mutascape
