#pragma once

#include <unordered_map>

#include "engine/verdict.hpp"
#include "store/database.hpp"
#include "util/numbers.hpp"

namespace mutascape {

/// What a search knows of a candidate that has been judged.
struct Appraisal {
  std::int64_t variant = 0;
  Outcome outcome = Outcome::refused;
  std::string reason;
  std::optional<std::int64_t> bytecode;
  Mending mending;
  /// A share of the unedited program's. Only a variant that passes has one.
  std::optional<double> cost;
  /// That with which it was judged.
  int patience = 0;

  [[nodiscard]] bool passes() const { return outcome == Outcome::pass; }
};

/// What a search has stored so far.
struct SearchMemory {
  /// By SearchNote::key.
  std::unordered_map<std::int64_t, Appraisal> scores;
  std::int64_t last_sample = 0;
  Duration elapsed{};
};

SearchMemory read_search_memory(const Database& database, std::int64_t run);

/// By how much a patch is better, as a share of what the unedited program takes.
struct Saving {
  /// Such as "CPU time".
  std::string measure;
  double value = no_number;
  double low = no_number;
  double high = no_number;
  /// Of fresh JVMs. 0 if the gain is exact.
  int pairs = 0;
};

/// A patch that a search ends with.
struct Discovery {
  std::int64_t variant = 0;
  /// It has passed every check.
  bool is_accepted = false;
  /// Each edit's text, and its share of what the patch achieves.
  std::vector<std::pair<std::string, double>> shares;
  /// For a repair: how many other patches behave as it does, on how many sequences of calls that
  /// was tried, and on how many of those it changes a result.
  int alike = 0;
  int inputs = 0;
  int changed = 0;
  std::optional<Saving> gain;
  /// Calls on which it differs from the unedited program.
  std::string witness;
  /// With no witness: why the calls may have missed a difference.
  std::string doubt;
};

/// In the order of their ranks, and in place of the run's earlier ones.
void write_solutions(const Database& database, std::int64_t run,
                     const std::vector<Discovery>& solutions);

/// The rows of the view `solutions`.
Query query_solutions(const Database& database, std::int64_t run);

/// Whether the build tool has passed the variant before.
bool is_confirmed(const Database& database, std::int64_t variant);

}  // namespace mutascape
