#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mutascape {

/// The options that a config file sets, by their proper names. A flag that is turned off is left
/// out. A line that sets no known option is a UserError that names `origin`.
std::vector<std::pair<std::string, std::string>> parse_config(std::string_view bytes,
                                                              std::string_view origin);

}  // namespace mutascape
