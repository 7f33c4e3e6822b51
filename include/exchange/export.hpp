#pragma once

#include "store/views.hpp"

namespace mutascape {

using Write = void (*)(std::string_view);

/// Whether the variants' `sample` can be Gin's index. One that Gin has no syntax for is a
/// UserError.
bool has_unique_samples(VariantRows variants);

void write_gin_sampler(const Database& database, VariantRows variants, bool keeps_samples,
                       Write write);
void write_gin_profiler(const Database& database, const std::vector<MethodName>& methods,
                        Write write);

/// `ID.diff` for each variant that changes its file. Gives their number.
std::int64_t write_diffs(const Database& database, VariantRows variants, const fs::path& folder);

}  // namespace mutascape
