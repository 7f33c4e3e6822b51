#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mutascape {

/// 128 bits of XXH3: wide enough to stand for the content.
struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Hash&) const = default;
  [[nodiscard]] std::string hex() const;

  /// The hash of this one followed by more bytes.
  [[nodiscard]] Hash then(std::string_view bytes) const;
};

Hash hash_of(std::string_view bytes);

}  // namespace mutascape

template <>
struct std::hash<mutascape::Hash> {
  std::size_t operator()(const mutascape::Hash& value) const noexcept { return value.low; }
};
