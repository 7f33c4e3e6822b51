#pragma once

#include "refactor/finding.hpp"
#include "refactor/program.hpp"

namespace mutascape {

/// A pair of programs in a data set.
struct Case {
  /// Its folder, from the data set's.
  std::string name;
  /// The type of refactoring, if it is known.
  std::string kind;
  /// What a perfect check would say. `no_difference_found` stands for "preserved".
  std::optional<CheckVerdict> label;
  /// The refactoring in words, which makes it a Type II item too.
  std::string request;
  Program before;
  /// Without files if the item is only of Type II.
  Program after;
  /// The good part of `after`, if the data set has that.
  std::optional<Program> expected;

  [[nodiscard]] bool is_broken() const { return label != CheckVerdict::no_difference_found; }
};

/// `preserved`, or a verdict's name; nothing for none.
std::string label_name(const Case& item);

/// Each folder below that has a `before`, with what labels.csv says of it.
std::vector<Case> read_cases(const fs::path& folder, const NameFilter& filter,
                             const std::string& encoding);

/// The same pair with other names and, if asked for, other numbers. Equal names stay equal and
/// different ones different. `cautious` keeps the names that could be a library's too.
Case disguise(const Case& item, std::uint64_t seed, bool numbers, bool cautious);

}  // namespace mutascape
