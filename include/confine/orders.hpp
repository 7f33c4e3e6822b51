#pragma once

#include "confine/enclosure.hpp"

namespace mutascape {

/// What the warden is told.
struct WardenOrders {
  Enclosure enclosure;
  /// The program. Empty if Landlock is to be used.
  fs::path bubblewrap;

  [[nodiscard]] bool takes_notes() const { return !enclosure.notes.empty(); }
};

/// mutascape's first argument when it is to be a warden. The orders' file and a command follow.
inline constexpr std::string_view warden_option = "--warden";
/// Starts the last line of the output of a program that has passed a limit.
inline constexpr std::string_view excess_mark = "mutascape has ended it: ";

void write_orders(const fs::path& file, const WardenOrders& orders);
WardenOrders read_orders(const fs::path& file);
void write_footprint(const fs::path& notes, const Footprint& footprint);

}  // namespace mutascape
