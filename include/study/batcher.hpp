#pragma once

#include <functional>
#include <unordered_set>

#include "store/run_writer.hpp"
#include "study/settings.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// Work for one lane: programs of one file, sorted by target.
struct Batch {
  /// The rows that are one program. The first is judged, and the others reuse its verdict.
  struct Program {
    Hash key;
    std::vector<Row> rows;
  };

  std::vector<Program> programs;
};

/// Draws a plan's missing rows and groups them into batches. It works through the plan a window at
/// a time, so that memory does not grow with the plan.
class Batcher {
 public:
  /// Is offered each row with its program's key, and says whether it has dealt with it.
  using Shortcut = std::function<bool(const Row&, const Hash&)>;

  Batcher(const Plan& plan, StoredRows stored, EngineKind engine, int lanes);

  /// The next window's batches, the largest first. Null at the end of the plan.
  std::optional<std::vector<Batch>> next_window(const Shortcut& shortcut);

 private:
  using Programs = std::vector<Batch::Program>;

  void add_draw(Level level, std::int64_t index, const Shortcut& shortcut);
  [[nodiscard]] std::vector<Batch> group(Programs programs) const;

  const Plan& plan_;
  StoredRows stored_;
  EngineKind engine_;
  int lanes_;
  std::int64_t next_index_ = 1;
  std::vector<Hash> unedited_tokens_;
  std::unordered_set<std::uint64_t> seen_;
  Programs programs_;
  std::unordered_map<Hash, std::size_t> positions_;
};

}  // namespace mutascape
