#pragma once

#include "store/reader.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// As stored in `runs.options`.
std::string options_text(const Settings& settings);

/// The options of the whole run that these may be a shard's.
std::string without_shard(const std::string& options);

/// Of the methods and tests themselves, not of how they were chosen or where. The hash is frozen,
/// since stored runs are found by it. A shard's is the whole run's, followed by `/K/N`.
std::string run_key(const StoredRun& run);

/// What keeps two shards from being parts of one run, such as "seed (1 and 2)".
Strings differences_between(const StoredRun& a, const StoredRun& b);

}  // namespace mutascape
