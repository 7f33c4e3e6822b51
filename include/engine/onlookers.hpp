#pragma once

#include "util/text.hpp"

namespace mutascape {

/// The indices of the `others` that may compile differently once members with these names change in
/// the classes of the source `owner`. A method's name ends in `(`. Those are the files that may
/// name one, and those that inherit or import from the classes, however indirectly. It looks at
/// tokens only, and errs towards too many.
std::vector<std::size_t> onlookers_of(const Strings& members, const std::string& owner,
                                      const Strings& others);

}  // namespace mutascape
