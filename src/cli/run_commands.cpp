// The commands that judge patches: sample, enumerate and study.

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/study_file.hpp"
#include "cli/table.hpp"
#include "store/staging.hpp"
#include "study/memory.hpp"
#include "study/runner.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"
#include "util/scratch.hpp"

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
              const Plan& plan, const fs::path& file) {
  const auto earlier = database->integer(
      "SELECT max(id) FROM runs WHERE project = ? AND fingerprint != ?",
      study.experiment.project.options.folder, study.experiment.project.fingerprint);
  if (writer.is_new() && earlier == writer.id() - 1) {
    log::info(fmt::format("The project has changed since run {}, which stays as it is", *earlier));
  }
  log::info(fmt::format("{} run {} of {}: {} in {}{}", writer.is_new() ? "Starting" : "Resuming",
                        writer.id(), file.string(), counted(writer.planned(), "patch"),
                        counted(plan.sites().size(), "method"),
                        writer.is_new() ? "" : ", " + grouped(writer.done()) + " stored"));
}

void check_before_the_build(const fs::path& file) {
  if (fs::exists(file) || !fs::exists(fs::absolute(file).parent_path())) {
    const Database database(file, Database::Access::create);
  }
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

/// Gives the run's id. With no format, it prints nothing.
std::int64_t judge_into(const Database& database, const Study& study, Settings settings,
                        const std::string& command, std::optional<Format> format) {
  settings.design = design_in(database, study, settings, command);
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  const Plan plan = plan_of(study, settings.design);
  RunWriter writer(database, header_of(study, settings, command, plan.rows()), study.experiment);
  announce(database, writer, study, plan, settings.database);
  const Stopwatch watch;
  const std::int64_t before = writer.done();
  try {
    run_plan(study.experiment, plan, settings, writer);
  } catch (const Interrupted&) {
    log::info(fmt::format("Stopped with {} stored. The same command resumes.",
                          counted(writer.done(), "patch")));
    throw;
  }
  log::info(fmt::format("Judged {} in {} on {}", counted(writer.done() - before, "patch"),
                        format_duration(watch.elapsed()), counted(settings.jobs, "worker")));
  if (format) {
    print_rates(database, writer.id(), *format);
  }
  if (format == Format::table) {
    note_small_spaces(plan);
  }
  return writer.id();
}

/// Calls `work` with the database or, if `staged`, with a copy in the scratch space.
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

ExitCode judge_patches(Arguments& arguments, const std::string& command) {
  const Settings settings = read_run_settings(arguments, command);
  const Format format = read_format(arguments);
  const Scratch scratch(read_scratch(arguments));
  if (arguments.has("list")) {
    const Study study = prepare_study(settings);
    list_patches(plan_of(study, settings.design), format);
    return exit_done;
  }
  check_before_the_build(settings.database);
  const Study study = prepare_study(settings);
  with_database(settings.database, arguments.has("scratch"), [&](const Database& database) {
    judge_into(database, study, settings, command, format);
  });
  return exit_done;
}

/// Null, after a message, if the subject does not build or has no usable test.
std::optional<Study> prepare_entry(const StudyEntry& entry, const Settings& settings) {
  log::info(entry.title);
  try {
    return prepare_study(settings);
  } catch (const UserError& error) {
    if (error.code() != exit_declined) {
      throw;
    }
    log::error(error.what());
    resume_after_failure();
    return std::nullopt;
  }
}

}  // namespace

ExitCode run_sample(Arguments& arguments) { return judge_patches(arguments, "sample"); }

ExitCode run_enumerate(Arguments& arguments) { return judge_patches(arguments, "enumerate"); }

ExitCode run_study(Arguments& arguments) {
  std::vector<StudyEntry> entries = read_study(arguments.operands()[0], arguments);
  const std::vector<Settings> settings = read_all_settings(entries);
  const fs::path& file = settings[0].database;
  const Format format = read_format(arguments);
  const bool tables = format == Format::table;
  const fs::path root = read_scratch(entries[0].arguments);
  const Scratch scratch(root);
  check_before_the_build(file);
  std::vector<std::int64_t> runs;
  Strings failed;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::optional<Study> study = prepare_entry(entries[i], settings[i]);
    if (!study) {
      failed.push_back(entries[i].title);
      continue;
    }
    with_database(file, !root.empty(), [&](const Database& database) {
      print(tables ? fmt::format("{}{}\n", runs.empty() ? "" : "\n", entries[i].title) : "");
      runs.push_back(judge_into(database, *study, settings[i], entries[i].command,
                                tables ? std::optional(format) : std::nullopt));
    });
  }
  if (!tables && !runs.empty()) {
    const Database database(file, Database::Access::read);
    Query rates = rates_of(database, runs);
    print_query(rates, format);
  }
  if (!failed.empty()) {
    throw declined("the study lacks {}, for the reasons above. The same command resumes.",
                   join(failed, ", "));
  }
  return exit_done;
}

}  // namespace mutascape
