// The commands that judge patches: sample, enumerate and study.

#include "cli/commands.hpp"
#include "cli/judging.hpp"
#include "cli/settings_reader.hpp"
#include "cli/study_file.hpp"
#include "cli/table.hpp"
#include "store/views.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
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

ExitCode judge_patches(Arguments& arguments, const std::string& command) {
  const Settings settings = read_run_settings(arguments, command);
  const Format format = read_format(arguments);
  const Scratch scratch(read_scratch(arguments));
  if (arguments.has("list")) {
    if (settings.design.walk > 0) {
      throw usage_error("a walk's patches depend on their verdicts, so --list cannot print them.");
    }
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
      std::fflush(stdout);  // a job's log has stderr too
      runs.push_back(judge_into(database, *study, settings[i], entries[i].command,
                                tables ? std::optional(format) : std::nullopt));
      std::fflush(stdout);
    });
  }
  if (!tables && !runs.empty()) {
    const Database database(file, Database::Access::read);
    print_query(all_of_rates(database, runs), format);
  }
  if (!failed.empty()) {
    throw declined("the study lacks {}, for the reasons above. The same command resumes.",
                   join(failed, ", "));
  }
  return exit_done;
}

}  // namespace mutascape
