#pragma once

#include <set>

#include "confine/calls.hpp"

namespace mutascape {

/// A socket's address, as a call names it.
struct Address {
  int family = 0;
  int port = 0;
  bool is_local = false;
  /// Of a socket in the file system. Empty for an abstract one.
  fs::path file;
};

/// That of a bind, a connect or a message. Null for any other call, and for one that names none.
std::optional<Address> address_in(const Call& call);

/// Stands in for a network namespace: a program's sockets can only reach each other.
class Loopback {
 public:
  /// Answers a call of `socket`. We make the socket, so as to tie it to the loopback device.
  CallResult make_socket(const Call& call);

  /// Whether the program's sockets, and no others, wait at this port.
  [[nodiscard]] bool owns(int port) const;

 private:
  std::set<std::int64_t> inodes_;
};

}  // namespace mutascape
