#pragma once

#include "engine/engine.hpp"
#include "store/run_writer.hpp"
#include "study/forecast.hpp"

namespace mutascape {

/// What a source hands its candidates to. A call may wait until the lanes have caught up.
class Intake {
 public:
  virtual ~Intake() = default;

  /// Rows that are stored already are dropped. Asking first spares applying their patches.
  [[nodiscard]] virtual bool lacks(Level level, std::int64_t sample, int size) const = 0;

  virtual void add(Candidate candidate) = 0;
  /// For a row that needs no judging.
  virtual void settle(Origin origin, Verdict verdict) = 0;

  /// Candidates are held back until there are very many, since they are cheapest together. This
  /// has those that have come judged now.
  virtual void flush() = 0;
  /// Flushes, and waits until all but so many have been recorded and heard of.
  virtual void await(std::size_t all_but) = 0;
};

struct Source {
  /// Gives all its candidates, on a thread of its own.
  std::function<void(Intake&)> produce;
  /// If set, it is told of each row as soon as that is recorded, on the scheduler's thread.
  std::function<void(const Judged&)> hear;
  /// Someone outside waits for each verdict, which then cannot be taken back.
  bool answers = false;
};

struct Schedule {
  /// What an engine is given at a time.
  enum class Batches {
    /// Each candidate, by itself.
    none,
    /// One of the candidates that are the same program. The others reuse its verdict.
    of_one_program,
    /// The same, with many programs of one file.
    by_file,
  };

  int lanes = 1;
  /// Is called by each lane, on its own thread.
  std::function<std::unique_ptr<Engine>(int lane)> make_engine;
  Batches batches = Batches::none;
  /// Takes the rows that have been decided, on the scheduler's thread. After a failure or a signal
  /// it still gets those.
  std::function<void(std::deque<Judged>&)> record;
  StoredRows stored;
  /// So many candidates are held back at most. Memory does not grow beyond that.
  std::size_t window = 100'000;
  /// A lane that has tested a batch for so long shares the rest with one that has nothing to do.
  Duration patience = std::chrono::seconds(1);
  /// If set, it is told of the batches by file.
  Forecast* forecast = nullptr;
};

/// Has all of a source's candidates judged. The calling thread is the scheduler's.
void judge_all(const Source& source, const std::vector<Target>& targets, const Schedule& schedule);

}  // namespace mutascape
