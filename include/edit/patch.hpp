#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edit/operator.hpp"
#include "syntax/java_file.hpp"

namespace mutascape {

/// Edits of one method, applied in order.
struct Patch {
  static constexpr int max_edits = 64;

  /// That of its first edit. Statements and expressions can be edited in one patch.
  Level level = Level::line;
  std::vector<Edit> edits;

  [[nodiscard]] Level level_of(const Edit& edit) const;
  bool operator==(const Patch&) const = default;
};

/// Where an operand lies in its file.
Extent extent_of(const JavaFile& file, Level level, int operand);

/// What an edit takes the place of. An insertion's span is empty.
std::vector<Span> places_of(const JavaFile& file, Level level, const Edit& edit);

/// `line copy 7 after 12 | line delete 13`. The patch's full text is the file's path, ` | ` and
/// this.
std::string format_edits(const JavaFile& file, const Patch& patch);

/// The text of each edit in such a text.
Strings split_edits(std::string_view text);

/// The line on which the first edit of such a text has its target. 0 if it names none.
int first_line_in(std::string_view text);

/// The reverse of format_edits. Text that names no patch of the method is a UserError.
Patch parse_edits(const JavaFile& file, const Method& method, std::string_view text);

}  // namespace mutascape
