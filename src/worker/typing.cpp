#include <nlohmann/json.hpp>

#include "worker/compiler.hpp"

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Type, words, fits, default_value, empty_value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Variable, name, type, declared_at, is_local, is_final)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Call, java, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Scope, variables, local_names, needs_met, calls, result,
                                   is_in_loop)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Expression, begin, end, type, variable, is_written,
                                   alternatives)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing::Statement, begin, before, after, needs, completes,
                                   initialises)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Typing, types, variables, scopes, expressions, statements, calls)

Typing Compiler::typing_of(const SourceFile& file) {
  return ask(file, {{"do", "types"}, {"text", file.java->text}});
}

}  // namespace mutascape
