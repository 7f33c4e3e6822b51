#include "confine/orders.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sight, readable, named, listed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Appetite, bytes, tasks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Enclosure, temporary, writable, sight, usual, notes,
                                   mark_of_tests)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WardenOrders, enclosure, bubblewrap)
MUTASCAPE_JSON_FIELDS(Footprint, of_tests, of_tool, touched, peak, has_a_fixed_port)

namespace {

/// As CBOR, since a path need not be UTF-8.
void write_value(const fs::path& file, const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  write_file(file, bytes);
}

void unite(Strings& paths, const Strings& more) {
  append(paths, more);
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

}  // namespace

void Sight::add(const Sight& more) {
  unite(readable, more.readable);
  unite(named, more.named);
  unite(listed, more.listed);
}

void Footprint::add(const Footprint& more) {
  of_tests.add(more.of_tests);
  of_tool.add(more.of_tool);
  unite(touched, more.touched);
  peak = {std::max(peak.bytes, more.peak.bytes), std::max(peak.tasks, more.peak.tasks)};
  has_a_fixed_port = has_a_fixed_port || more.has_a_fixed_port;
}

bool Enclosure::is_writable(const fs::path& path) const {
  return is_within(path, temporary) ||
         std::ranges::any_of(writable, [&](const auto& it) { return is_within(path, it.first); });
}

void write_orders(const fs::path& file, const WardenOrders& orders) { write_value(file, orders); }

WardenOrders read_orders(const fs::path& file) { return Json::from_cbor(read_file(file)); }

void write_footprint(const fs::path& notes, const Footprint& footprint) {
  write_value(notes, footprint);
}

Footprint read_footprint(const fs::path& notes) {
  return fs::exists(notes) ? Json::from_cbor(read_file(notes)).get<Footprint>() : Footprint();
}

}  // namespace mutascape
