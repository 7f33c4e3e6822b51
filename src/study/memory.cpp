#include "study/memory.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "util/log.hpp"
#include "util/parallel.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t shared_megabytes = 512;
/// A lane's part of the tool JVM, and what its test JVMs hold besides one full heap.
constexpr std::int64_t lane_megabytes = 640;
constexpr std::int64_t usual_heap_megabytes = 768;

/// By the last -Xmx, as the JVM reads them.
std::int64_t heap_megabytes(const Strings& jvm_arguments) {
  std::int64_t megabytes = usual_heap_megabytes;
  for (const std::string& argument : jvm_arguments) {
    if (argument.starts_with("-Xmx")) {
      const std::size_t unit = std::string_view("kmgt").find(lower(argument).back()) + 1;
      const auto number = parse_integer(argument.substr(4, argument.size() - (unit > 0 ? 5 : 4)));
      const double bytes = std::ldexp(number.value_or(0), 10 * static_cast<int>(unit));
      megabytes = static_cast<std::int64_t>(std::clamp(std::ldexp(bytes, -20), 0.0, 1e12));
    }
  }
  return megabytes;
}

}  // namespace

std::int64_t megabytes_for(const Project& project, int lanes) {
  std::int64_t heap = 0;
  for (const Suite& suite : project.build.suites) {
    heap = std::max(heap, heap_megabytes(suite.jvm_arguments));
  }
  return shared_megabytes + lanes * (lane_megabytes + heap);
}

int lanes_that_fit(const Project& project, int wanted) {
  const std::optional<std::int64_t> allowed = allowed_megabytes();
  int lanes = wanted;
  while (allowed && lanes > 1 && megabytes_for(project, lanes) > *allowed) {
    --lanes;
  }
  if (lanes < wanted) {
    log::info(fmt::format("Using {} of {}, since they would need {} MB and {} are allowed",
                          counted(lanes, "worker"), wanted, grouped(megabytes_for(project, wanted)),
                          grouped(*allowed)));
  }
  if (allowed && megabytes_for(project, 1) > *allowed) {
    log::warn(fmt::format(
        "one worker may need {} MB and {} are allowed, so it may be killed. Ask for more memory",
        grouped(megabytes_for(project, 1)), grouped(*allowed)));
  }
  return lanes;
}

}  // namespace mutascape
