// run: verdicts on patches that were made elsewhere.

#include <cstdio>

#include "cli/commands.hpp"
#include "cli/judging.hpp"
#include "cli/patch_source.hpp"
#include "cli/settings_reader.hpp"
#include "exchange/stream.hpp"
#include "store/views.hpp"
#include "study/memory.hpp"
#include "study/runner.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::size_t failures_shown = 5;

void print_answer(const Database& database, const Judged& row) {
  const std::string& id = row.origin.outside->id;
  Strings fields{R"("id":)" + (id.empty() ? "null" : id)};
  for (const auto& [name, value] : answer_for(database, row.id)) {
    fields.push_back(json_of(name) + ":" + json_of(value));
  }
  print("{" + join(fields, ",") + "}\n");
  std::fflush(stdout);
}

void judge_stream(const Database& database, const Study& study, const Settings& settings) {
  RunWriter writer(database, header_of(study, settings, "run", 0), study.experiment);
  Proposer proposer(study.experiment);
  log::info(fmt::format("Run {} of {} answers each line of stdin", writer.id(),
                        settings.database.string()));
  const Source source{[&](Intake& intake) { propose_stream(proposer, intake); },
                      [&](const Judged& row) { print_answer(database, row); }, true};
  judge_run(source, study.experiment, settings, writer);
}

void print_misfits(const Database& database, std::int64_t run) {
  std::size_t count = 0;
  for (VariantRows rows = VariantRows::of_run(database, run); const auto row = rows.next();) {
    if (row->outcome == Outcome::does_not_apply && ++count <= failures_shown) {
      log::warn(fmt::format("{} does not apply: {}", row->label, row->reason));
    }
  }
  if (count > failures_shown) {
    log::warn(fmt::format("and {} more; the view 'variants' has them all", count - failures_shown));
  }
}

void judge_given(const Database& database, const Study& study, const Settings& settings,
                 const std::vector<Submitted>& patches, Format format) {
  Proposer proposer(study.experiment);
  const std::vector<std::int64_t> samples = proposer.samples_of_shard(patches, settings.design);
  RunWriter writer(database, header_of(study, settings, "run", std::ssize(samples)),
                   study.experiment);
  const auto produce = [&](Intake& intake) {
    for (const std::int64_t sample : samples) {
      proposer.propose(patches[sample - 1], sample, intake);
    }
  };
  judge_and_tell({produce}, study, settings, writer, format);
  print_misfits(database, writer.id());
  print_rates(database, writer.id(), format);
}

}  // namespace

ExitCode run_run(Arguments& arguments) {
  Settings settings = read_run_settings(arguments, "run");
  const Format format = read_format(arguments);
  const Scratch scratch(read_scratch(arguments));
  const PatchSource source(arguments, settings);
  check_before_the_build(settings.database);
  const Study study = source.prepare(settings);
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  with_database(settings.database, arguments.has("scratch"), [&](const Database& database) {
    if (source.is_stream()) {
      judge_stream(database, study, settings);
    } else if (source.is_drawn()) {
      judge_into(database, study, settings, "run", format);
    } else {
      judge_given(database, study, settings, source.patches(), format);
    }
  });
  return exit_done;
}

}  // namespace mutascape
