#pragma once

#include <map>
#include <set>

#include "confine/calls.hpp"
#include "confine/orders.hpp"

namespace mutascape {

/// Notes which files a build and its tests use.
class Recorder {
 public:
  explicit Recorder(const WardenOrders& orders) : orders_(orders) {}

  static void add_rules(CallFilter& filter);
  void note(const Call& call);

  /// False if no path could be read from a program's memory.
  [[nodiscard]] bool has_read_a_path() const { return has_read_a_path_; }
  /// All but the peak.
  [[nodiscard]] Footprint footprint() const;

 private:
  struct Uses {
    std::set<std::string> opened;
    std::set<std::string> asked_about;
    std::set<std::string> listed;
  };

  bool is_of_a_test(pid_t thread);
  [[nodiscard]] Sight sight_for(const Uses& uses) const;
  [[nodiscard]] bool is_outside(const fs::path& path) const;

  const WardenOrders& orders_;
  std::map<pid_t, bool> is_of_a_test_;
  Uses by_tests_;
  Uses by_tool_;
  bool has_a_fixed_port_ = false;
  bool has_read_a_path_ = false;
};

}  // namespace mutascape
