#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/java_file.hpp"

namespace mutascape {

/// The database stores these by number. A patch that was made elsewhere is `external`.
enum class Level : std::uint8_t { line, statement, external };
enum class Operator : std::uint8_t { copy, remove, replace, swap };

inline constexpr std::array<std::string_view, 3> level_names{"line", "statement", "external"};
inline constexpr std::array<std::string_view, 4> operator_names{"copy", "delete", "replace",
                                                                "swap"};

inline std::string_view name_of(Level level) { return level_names.at(static_cast<int>(level)); }
inline std::string_view name_of(Operator op) { return operator_names.at(static_cast<int>(op)); }
std::optional<Operator> operator_named(std::string_view name);

/// Operands are line numbers or indices of statements, always in the unedited file.
struct Edit {
  Operator op = Operator::remove;
  /// For a copy, what the text goes after.
  int target = 0;
  /// -1 for a delete.
  int source = -1;
  /// The copy goes just inside the target, which is a block.
  bool at_block_start = false;

  bool operator==(const Edit&) const = default;
};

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

/// The reverse of format_edits. Text that names no patch of the method is a UserError.
Patch parse_edits(const JavaFile& file, const Method& method, std::string_view text);

}  // namespace mutascape
