#pragma once

#include <array>
#include <map>

#include "edit/patch.hpp"
#include "store/search_history.hpp"
#include "worker/test.hpp"

namespace mutascape {

class Database;
class Query;

/// A line or statement that an edit names.
struct Place {
  Extent extent;
  std::string kind;
  int height = 0;
  int fan_out = 0;

  [[nodiscard]] int lines() const { return extent.end_line - extent.start_line + 1; }
};

/// A row of the view `methods`. A number that is unknown is NaN.
struct StudiedMethod {
  std::int64_t id = 0;
  std::string file;
  std::string signature;
  /// For lines, and for statements.
  std::array<double, 2> targets{};
  std::array<double, 2> space{};
  double insertion_points = 0;
  double tests = 0;
  double lines_covered = 0;
  double lines_coverable = 0;
  double branches_covered = 0;
  double branches = 0;
  double hot_samples = 0;
  double length = 0;
  double cyclomatic = 0;
  double ncss = 0;
  double npath = 0;
  double def_use_mean = 0;
  double def_use_median = 0;
  /// How many each operator has, by its name.
  std::map<std::string, double> rewrites;

  [[nodiscard]] double edits(Level level, const Operator& op) const;
};

/// A row of the view `variants`.
struct Drawn {
  std::int64_t id = 0;
  std::int64_t sample = 0;
  /// An index into its dataset's methods.
  int method = 0;
  /// The index of a row with all its edits but the last, or -1.
  int prefix = -1;
  /// For a patch of two edits, that of a row with only the second, or -1.
  int second = -1;
  int size = 0;
  Level level = Level::line;
  Outcome outcome = Outcome::refused;
  bool identity = false;
  bool duplicate = false;
  /// False if unknown.
  bool reached = false;
  bool same_bytecode = false;
  std::optional<std::int64_t> bytecode;
  /// These three are a single edit's. A place that is unknown is null.
  const Operator* op = nullptr;
  const Place* target = nullptr;
  const Place* source = nullptr;
  std::string_view reason;
  /// The tests that are known to fail, as the database numbers them.
  const std::vector<std::int64_t>* failed_tests = nullptr;
  double edit_ns = 0;
  double compile_ns = 0;
  double test_ns = 0;

  [[nodiscard]] bool compiled() const {
    return outcome > Outcome::compile_error && outcome <= Outcome::pass;
  }
  [[nodiscard]] bool passed() const { return outcome == Outcome::pass; }
  /// It has new bytecode, which a test ran.
  [[nodiscard]] bool is_exercised() const { return reached && !same_bytecode; }
  /// The paper's rates count it.
  [[nodiscard]] bool is_distinct() const {
    return !identity && !duplicate && outcome != Outcome::does_not_apply;
  }
};

/// The reference engine's costs of an audited variant.
struct AuditCost {
  Outcome outcome = Outcome::refused;
  double ns = 0;
};

/// Runs that measure the same thing, and so can be counted together: they differ at most in seed,
/// levels, sizes, number of patches and shard. A draw that several of them have is here once.
struct Dataset {
  std::string subject;
  /// Names it among its subject's, as `sample` or `enumeration of delete`.
  std::string design;
  std::vector<std::int64_t> runs;
  std::string fingerprint;
  std::string engine;
  Operators operators;
  /// How many steps each walk has, or 0.
  int walk = 0;
  bool enumerates = false;
  bool tested = false;
  bool all_tests = false;
  bool finished = true;
  /// An enumeration that has every edit of its operators, at each of its levels.
  bool exact = false;
  std::int64_t tests_used = 0;
  std::int64_t tests_left_out = 0;
  std::vector<StudiedMethod> methods;
  std::vector<Drawn> rows;
  /// Patches that were made elsewhere, and the steps of walks. A dataset has one of these or
  /// `rows`.
  std::vector<Drawn> external;
  std::vector<Drawn> steps;
  std::vector<AuditCost> audits;

  [[nodiscard]] const std::vector<Drawn>& judged() const {
    if (walk > 0) {
      return steps;
    }
    return rows.empty() ? external : rows;
  }
  [[nodiscard]] bool is_imported() const { return engine == "gin"; }
};

/// Some runs of a database, all if none is given, in memory.
class Results {
 public:
  Results(const Database& source, const std::vector<std::int64_t>& runs);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;

  [[nodiscard]] std::string edits_of(const Drawn& row) const;
  [[nodiscard]] std::string test_name(std::int64_t test) const;

  const Database& database;
  /// By subject. A profile's has no rows.
  std::vector<Dataset> datasets;
  /// Their rows are no sample of anything, and so in no dataset.
  std::vector<SearchHistory> searches;

 private:
  /// What tells a row from those of other runs.
  struct RowKey {
    std::int64_t method = 0;
    std::string edits;
    std::int64_t seed = 0;
    std::optional<std::int64_t> op;
  };

  void read_shared();
  /// By their ids.
  [[nodiscard]] std::map<std::int64_t, const Operator*> operators_of(const Dataset& dataset) const;
  bool read_row(Query& rows, Drawn& row, RowKey& key) const;
  void read_rows(Dataset& dataset, const std::map<std::int64_t, int>& methods) const;

  std::map<std::int64_t, Place> places_;
  std::map<std::int64_t, std::string> words_;
  std::map<std::int64_t, std::vector<std::int64_t>> failed_tests_;
};

}  // namespace mutascape
