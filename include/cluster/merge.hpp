#pragma once

#include "cluster/survey.hpp"

namespace mutascape {

struct Merged {
  /// As it now is in the database.
  RunSummary run;
  std::int64_t added = 0;
  std::vector<ShardStatus> shards;
};

/// Copies the runs of the files, and of the databases in the folders, that `database` lacks. Shards
/// become one run, the same as if it had never been split. All is copied or nothing: a file that
/// cannot be read is a UserError, and so are shards that only seem to belong together.
std::vector<Merged> merge(const std::vector<fs::path>& inputs, const fs::path& database);

}  // namespace mutascape
