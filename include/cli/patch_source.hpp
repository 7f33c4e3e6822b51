#pragma once

#include "cli/options.hpp"
#include "exchange/submissions.hpp"
#include "study/repeat.hpp"

namespace mutascape {

/// What --patches-from names.
class PatchSource {
 public:
  /// Reads it, and completes the settings with what follows from it.
  PatchSource(const Arguments& arguments, Settings& settings);

  [[nodiscard]] bool is_stream() const { return named_ == "-"; }
  /// Whether the patches follow from the settings' design. Otherwise they are patches().
  [[nodiscard]] bool is_drawn() const { return earlier_ && earlier_->was_drawn(); }
  [[nodiscard]] const std::vector<Submitted>& patches() const { return patches_; }

  /// A baseline with failing tests that no option names is a UserError.
  [[nodiscard]] Study prepare(const Settings& settings) const;

  [[nodiscard]] std::vector<std::int64_t> rows_of_each_shard(const Study& study,
                                                             const Design& design) const;

  /// A value of --patches-from for jobs. Files are copied into the cache, to one more of `entries`.
  [[nodiscard]] std::string freeze(std::vector<fs::path>& entries) const;

 private:
  /// False unless it names a run.
  bool read_earlier_run(const Arguments& arguments, const Settings& settings);

  /// With an absolute path, if it has one.
  std::string named_;
  std::optional<EarlierRun> earlier_;
  std::vector<Submitted> patches_;
};

}  // namespace mutascape
