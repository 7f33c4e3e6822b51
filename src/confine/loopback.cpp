#include "confine/loopback.hpp"

#include <fcntl.h>
#include <linux/netlink.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cstring>

#include <fmt/core.h>

namespace mutascape {
namespace {

template <typename Record>
Record record_in(std::string_view bytes) {
  Record record{};
  std::memcpy(&record, bytes.data(), std::min(bytes.size(), sizeof record));
  return record;
}

bool is_local_address(in_addr_t address) {
  return address == INADDR_ANY || ntohl(address) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

Address read_address(const Call& call, std::uint64_t at, std::size_t size) {
  const std::string bytes = call.memory(at, std::min(size, sizeof(sockaddr_storage)));
  Address address{bytes.empty() ? -1 : record_in<sockaddr>(bytes).sa_family};
  if (address.family == AF_UNIX) {
    const std::string name = bytes.substr(std::min(bytes.size(), offsetof(sockaddr_un, sun_path)));
    const std::string path = name.substr(0, name.find('\0'));
    address.file = path.empty() ? fs::path() : call.resolve(path, AT_FDCWD);
  } else if (address.family == AF_INET6) {
    const auto given = record_in<sockaddr_in6>(bytes);
    const in6_addr* host = &given.sin6_addr;
    address.port = ntohs(given.sin6_port);
    address.is_local = IN6_IS_ADDR_LOOPBACK(host) || IN6_IS_ADDR_UNSPECIFIED(host) ||
                       (IN6_IS_ADDR_V4MAPPED(host) && is_local_address(host->s6_addr32[3]));
  } else {
    const auto given = record_in<sockaddr_in>(bytes);
    address.port = ntohs(given.sin_port);
    address.is_local = is_local_address(given.sin_addr.s_addr);
  }
  return address;
}

}  // namespace

std::optional<Address> address_in(const Call& call) {
  if (call.is("bind") || call.is("connect")) {
    return read_address(call, call.argument(1), call.number(2));
  }
  if (call.is("sendto")) {
    return read_address(call, call.argument(4), call.number(5));
  }
  if (!call.is("sendmsg")) {
    return std::nullopt;
  }
  const std::string bytes = call.memory(call.argument(1), sizeof(msghdr));
  const auto message = record_in<msghdr>(bytes);
  if (bytes.size() == sizeof message && (message.msg_name == nullptr || message.msg_namelen == 0)) {
    return std::nullopt;
  }
  return read_address(call, reinterpret_cast<std::uint64_t>(message.msg_name), message.msg_namelen);
}

CallResult Loopback::make_socket(const Call& call) {
  const int family = call.number(0);
  const int kind = call.number(1) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
  const int protocol = call.number(2);
  if (family == AF_UNIX || (family == AF_NETLINK && protocol == NETLINK_ROUTE)) {
    return std::nullopt;
  }
  const bool is_plain = (kind == SOCK_STREAM || kind == SOCK_DGRAM) &&
                        (protocol == 0 || protocol == IPPROTO_TCP || protocol == IPPROTO_UDP);
  if ((family != AF_INET && family != AF_INET6) || !is_plain) {
    return -EACCES;
  }
  const Fd made(socket(family, call.number(1) | SOCK_CLOEXEC, protocol));
  struct stat status {};
  if (!made || setsockopt(made.get(), SOL_SOCKET, SO_BINDTODEVICE, "lo", sizeof "lo") != 0 ||
      fstat(made.get(), &status) != 0) {
    return -errno;
  }
  inodes_.insert(static_cast<std::int64_t>(status.st_ino));
  return call.hand_over(made, (call.number(1) & SOCK_CLOEXEC) != 0);
}

bool Loopback::owns(int port) const {
  enum Column { local_address = 1, state = 3, inode = 9 };
  constexpr std::string_view listening = "0A";
  const std::string ending = fmt::format(":{:04X}", port);
  bool is_taken = false;
  for (const std::string table : {"tcp", "tcp6", "udp", "udp6"}) {
    for (const std::string& line : split(text_if_any("/proc/net/" + table), "\n")) {
      const Strings columns = mentions_any(line, {ending + " "}) ? split(line, " ") : Strings();
      if (columns.size() <= inode || !columns[local_address].ends_with(ending) ||
          (table.starts_with("tcp") && columns[state] != listening)) {
        continue;
      }
      if (!inodes_.contains(parse_integer(columns[inode]).value_or(0))) {
        return false;
      }
      is_taken = true;
    }
  }
  return is_taken;
}

}  // namespace mutascape
