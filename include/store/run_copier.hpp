#pragma once

#include "store/shards.hpp"

namespace mutascape {

/// The run of another database that a run's rows belong in.
struct Destination {
  std::string key;
  /// JSON.
  std::string options;
  std::int64_t planned = 0;
};

struct Copied {
  std::int64_t added = 0;
  /// Rows that were there with another verdict, which they keep.
  std::int64_t disputed = 0;
};

/// Copies what `to` lacks of a run, within the caller's transaction. If another process is writing
/// the destination, that is a UserError.
Copied copy_run(const Database& from, const RunSummary& run, const Database& to,
                const Destination& destination);

/// Copies what `to` lacks of all that belongs to no run, such as a model's replies.
void copy_the_rest(const Database& from, const Database& to);

}  // namespace mutascape
