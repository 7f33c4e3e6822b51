#pragma once

#include "store/database.hpp"

namespace mutascape {

/// The rows of a view that a user's SQL condition chooses; all if it is empty. A condition that is
/// none is a UserError.
Query chosen_rows(const Database& database, std::string_view view, std::string_view condition);

using Write = void (*)(std::string_view);

/// Each of these takes chosen rows of `variants`, or for the Profiler of `methods`.
void write_gin_sampler(const Database& database, Query& variants, Write write);
void write_gin_profiler(const Database& database, Query& methods, Write write);

/// `ID.diff` for each variant that changes its file. Gives their number.
std::int64_t write_diffs(const Database& database, Query& variants, const fs::path& folder);

}  // namespace mutascape
