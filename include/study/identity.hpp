#pragma once

#include "store/reader.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// What makes a run the run that it is.
struct RunIdentity {
  std::string subject;
  std::string command;
  std::string engine;
  StoredRun run;
};

RunIdentity read_identity(const Database& database, std::int64_t run);

/// As stored in `runs.options`.
std::string options_text(const Settings& settings);

/// The options of the whole run that these may be a shard's.
std::string without_shard(const std::string& options);

/// Of the methods and tests themselves, not of how they were chosen or where. The hash is frozen,
/// since stored runs are found by it. A shard's is the whole run's, followed by `/K/N`.
std::string run_key(const RunIdentity& identity, Split split = Split::by_stretches);

/// What keeps two shards from being parts of one run, such as "seed (1 and 2)".
Strings differences_between(const RunIdentity& a, const RunIdentity& b);

}  // namespace mutascape
