#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

/// With their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// A unified diff for `patch -p1`. Empty if the texts are equal.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

/// `after`, less the blank lines that it adds. A delete leaves one, so that no line moves.
std::string without_emptied_lines(std::string_view before, std::string_view after);

/// For people: the changed lines with so many around them, and no headers or emptied lines.
std::string short_diff(std::string_view before, std::string_view after, std::size_t context);

}  // namespace mutascape
