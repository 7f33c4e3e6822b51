#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/test.hpp"

namespace mutascape {

class Database;

/// A run of `repair` or `improve`, for the report.
struct SearchHistory {
  struct Step {
    std::int64_t number = 0;
    double elapsed_ns = 0;
    /// Empty if it added no edit.
    std::string op;
    Outcome outcome = Outcome::refused;
    /// From 0 to 1: the share of the failing cases that it mends and breaks nothing for, or of the
    /// cost that it saves.
    double worth = 0;
  };

  struct SolutionEdit {
    int rank = 0;
    std::int64_t variant = 0;
    std::string edit;
    double share = 0;
  };

  std::int64_t run = 0;
  std::string subject;
  std::string command;
  /// In the order in which they were decided.
  std::vector<Step> steps;
  std::vector<SolutionEdit> edits;
};

/// Those among the runs; all, if none is given.
std::vector<SearchHistory> read_searches(const Database& database,
                                         const std::vector<std::int64_t>& runs);

}  // namespace mutascape
