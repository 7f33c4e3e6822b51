#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Reads the `compiled` event of one execution of Maven's compiler plugin.
Module read_compiler_settings(const Json& event, const BuildRequest& request);

/// Splits at white space outside single and double quotes, and drops the quotes.
Strings split_arguments(std::string_view line);

}  // namespace mutascape
