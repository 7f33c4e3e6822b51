#pragma once

#include <string>
#include <string_view>

namespace mutascape {

/// A unified diff for `patch -p1`. Empty if the texts are equal.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace mutascape
