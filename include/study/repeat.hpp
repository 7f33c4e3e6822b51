#pragma once

#include "store/reader.hpp"
#include "study/prepare.hpp"

namespace mutascape {

/// A stored run whose patches are to be judged again, under other tests or another JDK.
class EarlierRun {
 public:
  /// A run that has no patches, or no project, is a UserError.
  EarlierRun(const Database& database, std::int64_t id);

  /// Whether its patches follow from a design. Otherwise they were made elsewhere.
  [[nodiscard]] bool was_drawn() const { return !settings_.design.levels.empty(); }
  [[nodiscard]] const std::vector<Baseline>& tests() const { return stored_.tests; }

  /// Adds its design, and what it says of the project wherever the settings say nothing.
  void fill_in(Settings& settings, bool with_its_folder) const;

  /// If it was drawn, the study has exactly its methods, so that the same patches are drawn.
  [[nodiscard]] Study prepare(const Settings& settings) const;

 private:
  std::int64_t id_;
  StoredRun stored_;
  Settings settings_;
  std::map<std::string, std::string> sources_;
};

}  // namespace mutascape
