#pragma once

#include <map>

#include "store/database.hpp"

namespace mutascape {

/// Some runs of a database; all if none is given.
struct Side {
  const Database& database;
  std::vector<std::int64_t> runs;
};

struct Comparison {
  /// Rows by their verdict on each side: `refused`, `compile-error`, `compiled`, `fail`, `pass`,
  /// or `absent`.
  std::map<std::pair<std::string, std::string>, std::int64_t> verdicts;
  std::int64_t same = 0;
  std::int64_t other_verdict = 0;
  /// The same patch and verdict, but another subject, sample, method, identity or duplicate.
  std::int64_t other_details = 0;
  std::int64_t only_first = 0;
  std::int64_t only_second = 0;
  /// The first few differences in words, those of verdicts first.
  Strings examples;

  [[nodiscard]] std::int64_t different() const {
    return other_verdict + other_details + only_first + only_second;
  }
};

/// Pairs the rows that have the same patch. No row differs only if both have the same rows, as
/// docs/database.md defines that.
Comparison compare(const Side& first, const Side& second);

}  // namespace mutascape
