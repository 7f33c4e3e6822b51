#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edit/operator.hpp"
#include "syntax/java_file.hpp"

namespace mutascape {

/// The database stores these by number. A patch that was made elsewhere is `external`.
enum class Level : std::uint8_t { line, statement, external };

inline constexpr std::array<std::string_view, 3> level_names{"line", "statement", "external"};

inline std::string_view name_of(Level level) { return level_names.at(static_cast<int>(level)); }

/// The name must be one of `level_names`.
Level level_named(std::string_view name);

/// Edits of one method, applied in order.
struct Patch {
  static constexpr int max_edits = 64;

  Level level = Level::line;
  std::vector<Edit> edits;

  bool operator==(const Patch&) const = default;
};

/// Where an operand lies in its file.
Extent extent_of(const JavaFile& file, Level level, int operand);

/// `line copy 7 after 12 | line delete 13`. The patch's full text is the file's path, ` | ` and
/// this.
std::string format_edits(const JavaFile& file, const Patch& patch);

/// The line on which the first edit of such a text has its target. 0 if it names none.
int first_line_in(std::string_view text);

/// The reverse of format_edits. Text that names no patch of the method is a UserError.
Patch parse_edits(const JavaFile& file, const Method& method, std::string_view text);

}  // namespace mutascape
