#pragma once

#include <mutex>

#include "engine/recompiler.hpp"
#include "search/genome.hpp"
#include "store/search_log.hpp"

namespace mutascape {

/// When a search stops. Both count what earlier calls of the same command have used.
struct Budget {
  std::optional<Duration> time;
  std::optional<std::int64_t> steps;
};

/// A genome, and the operator of the edit that was added to it last, if any.
struct Offspring {
  Genome genome;
  const Operator* op = nullptr;
};

struct Specimen {
  Genome genome;
  Appraisal score;
  /// How many candidates the search had asked for when it came to this one.
  std::int64_t step = 0;
};

/// Makes a source for the scheduler of a search that is written as a plain loop: it asks for a
/// round of candidates, and waits for their scores. It remembers every program, in the database
/// too. So a search that is started again replays its way to where it stopped.
class SearchBench {
 public:
  using EngineMaker = std::function<std::unique_ptr<Engine>(Workshop&, int lane)>;
  /// What a search is after, from 0 to 1, and the best of that as words to follow a count.
  struct Merit {
    std::function<double(const Appraisal&)> worth_of;
    std::function<std::string(double worth)> describe;
  };

  SearchBench(const Experiment& experiment, RunWriter& writer, int lanes, EngineMaker make_engine,
              Merit merit);

  /// Calls `search` until it returns or the budget is spent, and then `conclude`, which has no
  /// limit. Both may use the bench, on another thread.
  void run(const Budget& budget, const std::function<void()>& search,
           const std::function<void()>& conclude);

  /// A score is null if its genome gives no new program. `patience` is as a Variant's.
  std::vector<std::optional<Appraisal>> judge(const std::vector<Offspring>& round,
                                              int patience = 0);
  std::vector<std::optional<Appraisal>> judge(std::vector<std::optional<Proposal>> round);

  /// For a search that is about to do something else that takes long.
  void stop_if_spent() const;

  /// The genomes that have passed, each program once, in the order in which they were asked for.
  [[nodiscard]] std::vector<Specimen> passing() const;
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] Duration elapsed() const { return memory_.elapsed + watch_.elapsed(); }
  /// How many candidates there are, and what the best is worth.
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] const Composer& composer() const { return composer_; }
  [[nodiscard]] const Merit& merit() const { return merit_; }

  /// Null if only the build tool can make them.
  std::optional<Overlay> classes_of(const Genome& genome);

  /// After run(): has the build tool judge variants that have passed, and gives those that it
  /// passes too. The others' rows are corrected.
  std::vector<std::int64_t> confirm(const std::vector<std::int64_t>& variants);

 private:
  /// The javac of the search's own thread.
  struct Tools {
    Tools(const Experiment& experiment, int lanes)
        : workshop(experiment, lanes + 1),
          compiler(workshop.tools, lanes, experiment.project, Compiler::Manner::quick),
          recompiler(experiment.project, compiler) {}

    Workshop workshop;
    Compiler compiler;
    Recompiler recompiler;
  };

  void schedule(const std::function<void()>& work);
  void record(std::deque<Judged>& rows);
  void submit(std::vector<Candidate> candidates);
  [[nodiscard]] bool is_out_of_time() const;

  const Experiment& experiment_;
  RunWriter& writer_;
  int lanes_;
  EngineMaker make_engine_;
  Merit merit_;
  Composer composer_;
  std::unique_ptr<Tools> tools_;
  Intake* intake_ = nullptr;
  Stopwatch watch_;
  /// The keys of the programs that have been asked for, and their patience.
  std::set<std::pair<std::int64_t, int>> asked_;
  std::int64_t steps_ = 0;
  /// It has asked for something that is not stored.
  bool has_replayed_ = false;
  /// By their keys: those that have passed, and those of the round that is being judged.
  std::unordered_map<std::int64_t, Specimen> specimens_;
  /// For all that follows, which the scheduler's thread uses too.
  mutable std::mutex mutex_;
  SearchMemory memory_;
  Budget budget_;
  std::size_t awaited_ = 0;
  double best_ = 0;
};

}  // namespace mutascape
