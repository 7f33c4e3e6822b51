#include "study/runner.hpp"

#include "engine/fast.hpp"
#include "engine/reference.hpp"
#include "study/self_check.hpp"
#include "study/test_sources.hpp"
#include "util/cache.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// A batch first runs its methods' tests unedited, which someone who waits for so few feels.
constexpr std::size_t least_awaited_batch = 4;
/// A shorter one has no need to say why it is slow.
constexpr Duration long_run = std::chrono::seconds(10);

void judge_and_check(const Source& source, Workshop& workshop, const Settings& settings,
                     RunWriter& writer) {
  const bool is_fast = settings.engine == EngineKind::fast;
  const auto make_engine = [&](int lane) -> std::unique_ptr<Engine> {
    if (is_fast) {
      return std::make_unique<FastEngine>(workshop, lane, source.answers ? least_awaited_batch : 1);
    }
    return std::make_unique<ReferenceEngine>(workshop, lane);
  };
  Progress progress("patches", writer.done(), writer.planned());
  Forecast forecast(workshop.experiment, settings.jobs, writer.planned() - writer.done());
  const Stopwatch watch;
  bool has_explained = false;
  const auto record = [&](std::deque<Judged>& rows) {
    if (!rows.empty()) {
      writer.add(rows);
    }
    if (source.answers) {
      return;
    }
    progress.advance(std::ssize(rows), forecast.left());
    if (!has_explained && watch.elapsed() > long_run) {
      if (const auto causes = workshop.delays.explain(settings.jobs * watch.elapsed())) {
        log::info(*causes);
        has_explained = true;
      }
    }
  };
  judge_all(source, workshop.experiment.targets,
            {.lanes = settings.jobs,
             .make_engine = make_engine,
             .batches = is_fast ? Schedule::Batches::by_file : Schedule::Batches::none,
             .record = record,
             .stored = writer.stored_rows(),
             .forecast = is_fast ? &forecast : nullptr});
  if (is_fast && !source.answers) {
    check_own_verdicts(workshop, writer, settings.jobs, watch.elapsed());
  }
}

}  // namespace

void judge_run(const Source& source, const Experiment& experiment, const Settings& settings,
               RunWriter& writer) {
  Workshop workshop(experiment, settings.jobs);
  try {
    judge_and_check(source, workshop, settings, writer);
    require_cache();
    keep_sources_of_killers(experiment.project, writer.database(), writer.id());
  } catch (const std::exception& failure) {
    if (is_due_to_lost_cache(failure)) {
      writer.take_back_recent_failures();
    }
    writer.close(workshop.limits);
    throw;
  }
  writer.close(workshop.limits);
}

}  // namespace mutascape
