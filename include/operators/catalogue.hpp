#pragma once

#include "edit/operator.hpp"

namespace mutascape {

/// The paper's four, and then the others by their names: the user's `own`, and the built-in ones
/// whose names those do not take. Any list of operators is in this order.
Operators all_operators(const Operators& own = {});

/// In any letter case. Null if none has the name.
const Operator* find_among(const Operators& operators, std::string_view name);

/// Those that `--operators` names, by name, family or glob. A word that names none is a UserError.
Operators choose_operators(std::string_view list, const Operators& own);

/// By the names and definitions that a run has stored. An unknown one is a UserError.
Operators stored_operators(const Strings& names, std::string_view definitions);

}  // namespace mutascape
