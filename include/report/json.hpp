#pragma once

#include "report/document.hpp"
#include "util/json.hpp"

/// What the JSON report and the page's data share.
namespace mutascape {

/// A whole number has no fraction, and one that is unknown is null.
OrderedJson json_number(double value);

void to_json(OrderedJson& json, const SourceLink& link);
void to_json(OrderedJson& json, const Note& note);
void to_json(OrderedJson& json, const HeatMap& map);
void to_json(OrderedJson& json, const Killer& killer);

/// On one line. Bytes that are no UTF-8 are replaced.
std::string dumped(const OrderedJson& json);

}  // namespace mutascape
