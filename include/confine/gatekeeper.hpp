#pragma once

#include "confine/loopback.hpp"
#include "confine/orders.hpp"

namespace mutascape {

/// Closes what Landlock leaves open: the network, other programs' sockets and processes, and the
/// modes, owners and times of files. Under bubblewrap it only has to keep a program that sees all
/// files from the sockets among them.
class Gatekeeper {
 public:
  explicit Gatekeeper(const WardenOrders& orders) : orders_(orders) {}

  void add_rules(CallFilter& filter) const;
  CallResult answer(const Call& call);

 private:
  [[nodiscard]] CallResult on_reaching(const Address& address) const;
  [[nodiscard]] bool is_its_own(const fs::path& file) const;

  const WardenOrders& orders_;
  Loopback loopback_;
};

}  // namespace mutascape
