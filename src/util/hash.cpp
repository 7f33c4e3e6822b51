#include "util/hash.hpp"

#include <array>

#include <fmt/core.h>
#include <xxhash.h>

namespace mutascape {

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hash Hash::then(std::string_view bytes) const {
  const Hash next = hash_of(bytes);
  const std::array words{low, high, next.low, next.high};
  const XXH128_hash_t joined = XXH3_128bits(words.data(), sizeof words);
  return {joined.low64, joined.high64};
}

Hash hash_of(std::string_view bytes) {
  const XXH128_hash_t value = XXH3_128bits(bytes.data(), bytes.size());
  return {value.low64, value.high64};
}

}  // namespace mutascape
