#pragma once

#include <exception>
#include <functional>
#include <set>

#include "util/error.hpp"
#include "util/files.hpp"

namespace mutascape {

/// $MUTASCAPE_CACHE, else mutascape in the user's cache folder. Its entries are the folders in its
/// `projects` and `submitted`.
fs::path cache_folder();

/// For making an entry, or finding out whether it has to be made.
Fd lock_cache_entry(const fs::path& entry);

/// Marks a locked entry as the latest to be used, and keeps it for as long as this process lives.
void use_cache_entry(const fs::path& entry);

/// Drops the least recently used entries until the rest fit $MUTASCAPE_CACHE_MB, sparing those that
/// a process uses and those that `awaited` gives. It does nothing if this process has used none.
void trim_cache(const std::function<std::set<fs::path>()>& awaited);

/// Throws cache_lost() if an entry that this process uses has gone.
void require_cache();

/// Whether a failure follows from that, or names a file that the cache no longer has.
bool is_due_to_lost_cache(const std::exception& failure);

UserError cache_lost();

}  // namespace mutascape
