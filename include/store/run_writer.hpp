#pragma once

#include <unordered_map>

#include "edit/apply.hpp"
#include "engine/engine.hpp"
#include "store/database.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// One patch that was drawn, and what became of it.
struct Row {
  std::int64_t sample = 0;
  int target = 0;
  Patch patch;
  std::bitset<Patch::max_edits> applied;
  bool identity = false;
  bool duplicate = false;
  Duration find_time{};
  Duration apply_time{};
};

/// A patch that was made elsewhere.
struct ExternalRow {
  std::int64_t sample = 0;
  std::string label;
  /// The caller's id as JSON, to be given back. It is not stored.
  std::string id;
  /// The first that it changes.
  std::string file;
  /// The target that it lies in, or -1.
  int target = -1;
  /// Our patch text, or the diff, or what was given if that does not apply.
  std::string patch;
  std::string diff;
  bool applies = true;
  bool identity = false;
  bool duplicate = false;
  Duration apply_time{};

  /// Equal for patches with one effect.
  [[nodiscard]] Hash hash() const { return applies ? hash_of(diff) : hash_of(label).then(patch); }
};

struct RunHeader {
  /// Runs with one key are one run.
  std::string key;
  std::string subject;
  std::string command;
  EngineKind engine = EngineKind::fast;
  std::optional<std::int64_t> seed;
  /// JSON.
  std::string options;
  std::int64_t planned = 0;
  std::size_t parts_left_out = 0;
};

/// The rows that a run has.
class StoredRows {
 public:
  void add(Level level, std::int64_t sample, int size);
  [[nodiscard]] bool has(Level level, std::int64_t sample, int size) const;

 private:
  std::map<std::pair<Level, int>, std::vector<bool>> samples_;
};

/// Writes one run: a new one, or the one with the same key. Nothing is lost that was committed.
class RunWriter {
 public:
  /// If another process is writing the run, that is a UserError.
  RunWriter(const Database& database, const RunHeader& header, const Experiment& experiment);

  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] bool is_new() const { return is_new_; }
  /// The rows that this process was asked for.
  [[nodiscard]] std::int64_t planned() const { return planned_; }
  [[nodiscard]] std::int64_t done() const;
  [[nodiscard]] StoredRows stored_rows() const;

  void add(const Row& row, const Verdict& verdict);
  /// Gives the variant's id.
  std::int64_t add(const ExternalRow& row, const Verdict& verdict);
  /// Gives a stored variant the verdict of the run's own check.
  void correct(std::int64_t variant, const Verdict& verdict);
  void commit();

  /// Commits, with the limits as they have come to be. The run is finished if it has all its rows.
  void close(const Limits& limits);

 private:
  /// `rest` are the row's columns from `level` to `edits`.
  template <typename AnyRow, typename... Columns>
  std::int64_t add_variant(const AnyRow& row, Duration find_time, const Verdict& verdict,
                           const Columns&... rest);
  void create(const RunHeader& header);
  void write_tests();
  void write_methods();
  void write_limits(const Limits& limits);
  void begin();
  [[nodiscard]] std::optional<std::int64_t> test_id(int test) const;
  std::optional<std::int64_t> word(std::string_view text);
  std::int64_t place(int target, Level level, int operand);
  std::optional<std::int64_t> trial(KeptResults* kept);

  const Database& database_;
  const Experiment& experiment_;
  std::int64_t planned_;
  std::int64_t id_ = 0;
  bool is_new_ = false;
  bool in_transaction_ = false;
  std::int64_t uncommitted_ = 0;
  Stopwatch since_commit_;
  std::vector<std::int64_t> test_ids_;
  std::vector<std::int64_t> method_ids_;
  std::vector<std::int64_t> source_ids_;
  std::map<std::string, std::int64_t, std::less<>> words_;
  std::unordered_map<std::int64_t, std::int64_t> places_;
  Query insert_variant_;
  Query insert_edit_;
  Query insert_result_;
};

}  // namespace mutascape
