#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

/// With their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// A unified diff for `patch -p1`. Empty if the texts are equal.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace mutascape
