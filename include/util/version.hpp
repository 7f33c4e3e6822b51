#pragma once

#include <string_view>

namespace mutascape {

std::string_view version();

}  // namespace mutascape
