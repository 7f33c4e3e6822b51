#pragma once

#include <deque>
#include <functional>

#include "engine/limits.hpp"
#include "store/rows.hpp"

namespace mutascape {

/// A candidate's row.
struct Judged {
  Origin origin;
  Verdict verdict;
  /// The variant's, once it is stored.
  std::int64_t id = 0;
};

/// The rows that a run has.
class StoredRows {
 public:
  void add(Level level, std::int64_t sample, int size);
  [[nodiscard]] bool has(Level level, std::int64_t sample, int size) const;

 private:
  std::map<std::pair<Level, int>, std::vector<bool>> samples_;
};

/// Writes one run: a new one, or the one with the same key. Each call commits all that it is given
/// or nothing. After one has failed, the others do nothing.
class RunWriter {
 public:
  /// If another process is writing the run, that is a UserError.
  RunWriter(const Database& database, const RunHeader& header, const Experiment& experiment);

  [[nodiscard]] std::int64_t id() const { return rows_->id(); }
  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] bool is_new() const { return rows_->is_new(); }
  /// The rows that this process was asked for.
  [[nodiscard]] std::int64_t planned() const { return planned_; }
  [[nodiscard]] std::int64_t done() const;
  [[nodiscard]] StoredRows stored_rows() const;
  /// Those that pass or, in a run with no tests, compile.
  [[nodiscard]] StoredRows passing_rows() const;

  /// Takes a site for each target.
  void add_spaces(const std::vector<Site>& sites);

  /// Gives each its id.
  void add(std::deque<Judged>& rows);
  /// Gives stored variants the verdicts of the run's own check.
  void correct(const std::deque<Judged>& rows);
  /// For when the cache turns out to be deleted. That takes a while, and may have been their cause.
  void take_back_recent_failures();

  /// Stores the limits as they have come to be. The run is finished if it has all its rows.
  void close(const Limits& limits);
  /// For a search, whose rows are not planned and so always seem to be all.
  void mark_interrupted();

 private:
  [[nodiscard]] static StoredRows rows_of(Query rows);
  void describe_experiment();
  void write_limits(const Limits& limits);
  /// Does `work` in a transaction, and counts so many new rows.
  void commit(std::size_t added, const std::function<void()>& work);

  const Database& database_;
  const Experiment& experiment_;
  std::int64_t planned_;
  std::optional<RunRows> rows_;
  Stopwatch since_commit_;
  /// The first id of each of the latest commits.
  std::deque<std::pair<Stopwatch, std::int64_t>> recent_;
  bool has_failed_ = false;
};

}  // namespace mutascape
