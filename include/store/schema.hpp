#pragma once

#include <cstdint>
#include <string>

namespace mutascape {

inline constexpr std::int64_t format_version = 3;

/// The SQL that brings a file of an older format, or an empty one of format 0, to ours. If
/// `is_temporary`, it only looks so to one connection, and the file is not touched.
std::string schema_after(std::int64_t format, bool is_temporary);

}  // namespace mutascape
