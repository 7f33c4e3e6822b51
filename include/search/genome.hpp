#pragma once

#include "engine/change.hpp"
#include "study/drawn.hpp"

namespace mutascape {

/// One edit of one target.
struct Gene {
  int target = 0;
  Level level = Level::statement;
  Edit edit;

  bool operator==(const Gene&) const = default;
};

/// Edits of any methods. Those of one method are applied in their order.
using Genome = std::vector<Gene>;

/// A program that a search wants judged.
struct Proposal {
  Candidate candidate;
  /// Equal for programs with the same tokens.
  Hash tokens;
};

/// Makes programs of genomes.
class Composer {
 public:
  explicit Composer(const Experiment& experiment)
      : experiment_(experiment), applier_(experiment), sorter_(experiment) {}

  /// Null if one of its edits is refused or void, or it is the unedited program. Edits of several
  /// methods give a diff.
  [[nodiscard]] std::optional<Proposal> compose(const Genome& genome) const;
  [[nodiscard]] Proposal compose(Change change, const std::string& label) const;

  /// Both together. Where they edit the same place, the second wins. Inner edits come first, so
  /// that those around them keep them.
  [[nodiscard]] Genome join(Genome first, const Genome& second) const;

  /// What the edit replaces, or the empty span at which it inserts. Some have two.
  [[nodiscard]] std::vector<Span> places_of(const Gene& gene) const;

  /// As patch text.
  [[nodiscard]] std::string text_of(const Gene& gene) const;

  [[nodiscard]] const Originals& originals() const { return sorter_.originals(); }

 private:
  [[nodiscard]] std::optional<Proposal> compose(int target, const Patch& patch) const;

  const Experiment& experiment_;
  Applier applier_;
  ChangeSorter sorter_;
};

}  // namespace mutascape
