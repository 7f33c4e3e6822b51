#pragma once

#include "edit/operator.hpp"

namespace mutascape {

/// The operators that an operator file defines, or a config file in its `[operator NAME]` sections.
/// They last as long as the program, and equal definitions give the same one. A mistake is a
/// UserError that names `origin` and the line.
Operators define_operators(std::string_view bytes, std::string_view origin);

/// The reverse, for those that have a definition.
std::string definitions_of(const Operators& operators);

}  // namespace mutascape
