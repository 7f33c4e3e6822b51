#pragma once

#include "cli/options.hpp"
#include "sample/plan.hpp"

namespace mutascape {

/// Those that --operators and --operator-file choose, and with neither those that `otherwise`
/// names.
Operators read_operators(const Arguments& arguments, std::string_view otherwise);

std::int64_t read_drawing_seed(const Arguments& arguments);

/// Which patches `sample` or `enumerate` is to make.
Design read_design(const Arguments& arguments, bool enumerates);

}  // namespace mutascape
