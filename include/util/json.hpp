#pragma once

#include <nlohmann/json_fwd.hpp>

namespace mutascape {

using Json = nlohmann::json;
/// Keeps its keys in their order, for people to read.
using OrderedJson = nlohmann::ordered_json;

}  // namespace mutascape

/// Defines the to_json and from_json that a header has declared for a struct.
#define MUTASCAPE_JSON_FIELDS(Type, ...)                                       \
  void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {           \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }                                                                            \
  void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {         \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }
