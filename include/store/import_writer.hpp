#pragma once

#include <bitset>

#include "sample/space.hpp"
#include "store/database.hpp"
#include "worker/test.hpp"

namespace mutascape {

struct ImportedMethod {
  /// Empty if unknown.
  std::string file;
  std::string signature;
  Strings tests;
  std::optional<std::int64_t> hot_samples;
  /// Its `method` is null if the source is unknown.
  Site site;
};

struct ImportedVariant {
  std::int64_t sample = 0;
  /// A key of its run's methods.
  std::int64_t method = 0;
  std::string file;
  std::string edits;
  /// An operand of 0 is an unknown place.
  Patch patch;
  std::bitset<Patch::max_edits> applied;
  Outcome outcome = Outcome::refused;
  bool identity = false;
  /// Their `test` is an index into the run's.
  std::vector<TestResult> results;
};

/// One file of another tool's.
struct ImportedRun {
  std::string origin;
  /// Of the file's content.
  std::string hash;
  std::string subject;
  /// `sample`, `enumerate` or `profile`.
  std::string design;
  std::string encoding;
  Strings tests;
  std::map<std::int64_t, ImportedMethod> methods;
  /// In the order in which they were drawn.
  std::vector<ImportedVariant> variants;
};

/// Gives the run's id, and whether it is new: a file is stored once for each subject. The caller
/// has a transaction open.
std::pair<std::int64_t, bool> store_import(const Database& database, const ImportedRun& run);

}  // namespace mutascape
