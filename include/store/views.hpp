#pragma once

#include "edit/patch.hpp"
#include "store/database.hpp"
#include "worker/test.hpp"

/// Rows of the public views. A Query is one whose columns are printed as they are.
namespace mutascape {

/// A row of `methods`, as far as it names one. `method` is empty for a variant that lies in none.
struct MethodName {
  std::int64_t run = 0;
  std::string subject;
  std::string file;
  std::string method;
};

/// A row of `variants`.
struct VariantRow : MethodName {
  std::int64_t id = 0;
  Level level = Level::line;
  std::int64_t sample = 0;
  int size = 0;
  std::string label;
  std::string patch;
  Outcome outcome = Outcome::refused;
  bool identity = false;
  bool duplicate = false;
  std::string reason;
  std::string failed_test;
};

/// Reads variants one at a time.
class VariantRows {
 public:
  /// Those that a user's SQL condition chooses, as for chosen_variants.
  static VariantRows chosen(const Database& database, std::string_view condition);
  static VariantRows of_run(const Database& database, std::int64_t run);
  /// Sorted by patch, subject and sample. No run stands for all.
  static VariantRows by_patch(const Database& database, const std::vector<std::int64_t>& runs);
  /// It must exist.
  static VariantRow with_id(const Database& database, std::int64_t id);

  /// Null after the last.
  std::optional<VariantRow> next();

 private:
  explicit VariantRows(Query rows) : rows_(std::move(rows)) {}

  Query rows_;
};

/// The rows of `variants`, or of `methods`, that a user's SQL condition chooses; all if it is
/// empty. A condition that is none is a UserError.
Query chosen_variants(const Database& database, std::string_view condition);
std::vector<MethodName> chosen_methods(const Database& database, std::string_view condition);

/// Each subject's methods once, hottest first, with their samples.
std::vector<std::pair<MethodName, std::int64_t>> methods_by_heat(const Database& database);
Strings tests_of(const Database& database, const MethodName& method);

/// `1` for each edit of a variant that took effect, and `0` for each other.
std::string applied_edits(const Database& database, std::int64_t variant);

/// Of a single edit, or of an outside patch that names one. Else empty.
std::string sole_operator(const Database& database, std::int64_t variant);

/// A variant's rows of `test_results`, each with its test's name.
std::vector<std::pair<std::string, TestResult>> results_of(const Database& database,
                                                           std::int64_t variant);

/// A row of `rates`. A rate that is unknown is NaN.
struct Rates {
  std::string level;
  std::int64_t size = 0;
  std::optional<std::string> op;
  std::int64_t variants = 0;
  std::int64_t compiled = 0;
  std::optional<std::int64_t> passed;
  double compile_rate = 0;
  double smr = 0;
  double nvr = 0;
};

std::vector<Rates> read_rates(const Database& database, std::int64_t run);
Query all_of_rates(const Database& database, const std::vector<std::int64_t>& runs);

/// A run's rows, and those of them that its rates leave out.
struct RowCounts {
  std::int64_t all = 0;
  std::int64_t identities = 0;
  std::int64_t duplicates = 0;
  std::int64_t not_applying = 0;
};

RowCounts count_rows(const Database& database, std::int64_t run);

/// What `show` says of a variant, and what a stream's answer does. Each is a name and a value.
using NamedValues = std::vector<std::pair<std::string, Value>>;
NamedValues describe_variant(const Database& database, std::int64_t id);
NamedValues answer_for(const Database& database, std::int64_t id);

/// The public views with their columns.
Query list_views(const Database& database);

/// SQL that is not one statement that only reads is a UserError.
Query users_query(const Database& database, const std::string& sql);

}  // namespace mutascape
