#pragma once

#include "study/methods_file.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// Every method of the sources, with no tests yet.
std::vector<Target> all_targets(const Sources& sources);

/// The targets that a methods file lists, with the tests that it names for them. A method or test
/// that does not exist is a UserError. With no `tests`, the file's are passed over.
std::vector<Target> listed_targets(std::vector<Target> all, const std::vector<ListedMethod>& listed,
                                   std::string_view origin, const std::vector<Baseline>& tests,
                                   const NameFilter& test_filter);

/// Applies --include and --exclude. An include that matches nothing is a UserError.
void narrow_targets(std::vector<Target>& targets, const NameFilter& filter);

}  // namespace mutascape
