#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mutascape {

/// The database stores these by number. A patch that was made elsewhere is `external`.
enum class Level : std::uint8_t { line, statement, external, expression };

inline constexpr std::array<std::string_view, 4> level_names{"line", "statement", "external",
                                                             "expression"};

/// Those at which operators edit.
inline constexpr std::array edit_levels{Level::line, Level::statement, Level::expression};

inline std::string_view name_of(Level level) { return level_names.at(static_cast<int>(level)); }

/// The name must be one of `level_names`.
Level level_named(std::string_view name);

}  // namespace mutascape
