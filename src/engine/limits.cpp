#include "engine/limits.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "jvm/worker_process.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

constexpr int factor = 10;
constexpr Duration least_cpu = 500ms;
constexpr Duration least_wall = 10s;
/// The wall-clock limit leaves room for this many busy threads on each core.
constexpr int crowding = 8;

Limit limit_for(std::int64_t cpu_ns, std::int64_t wall_ns) {
  const Duration cpu = std::max(least_cpu, factor * Duration(cpu_ns));
  return {cpu, std::max({least_wall, factor * Duration(wall_ns), crowding * cpu})};
}

}  // namespace

Limits::Limits(const std::vector<Baseline>& tests, std::optional<Duration> flat)
    : tests_(tests), is_flat_(flat), settled_(tests.size()) {
  for (const Baseline& test : tests) {
    limits_.push_back(flat ? Limit{WorkerProcess::forever, *flat}
                           : limit_for(test.cpu_ns, test.wall_ns));
    const Limit most = test.is_usable() && !flat
                           ? limit_for(limits_.back().cpu.count(), limits_.back().wall.count())
                           : Limit();
    of_new_tests_ = {std::max(of_new_tests_.cpu, most.cpu),
                     std::max(of_new_tests_.wall, most.wall)};
  }
}

Limit Limits::of(int test) const {
  const std::lock_guard lock(mutex_);
  if (test < std::ssize(limits_)) {
    return limits_[test];
  }
  return is_flat_ ? limits_.at(0) : of_new_tests_;
}

TestOrder Limits::order(int test) const { return {test, &tests_[test].test, of(test)}; }

std::vector<TestOrder> Limits::orders(const std::vector<int>& tests) const {
  std::vector<TestOrder> all;
  all.reserve(tests.size());
  for (const int test : tests) {
    all.push_back(order(test));
  }
  return all;
}

Limit Limits::of_gaps(const Recipe& recipe, Limit least) {
  const Limit limit = limit_for(recipe.longest_gap_ns, recipe.longest_gap_ns);
  return {std::max(limit.cpu, least.cpu), std::max(limit.wall, least.wall)};
}

void Limits::settle(int test, Workspace& workspace) {
  if (is_flat_ || test >= std::ssize(tests_) || tests_[test].must_be_fixed() ||
      tests_[test].test.needs_tool()) {
    return;
  }
  std::call_once(settled_[test], [&] {
    TestOrder alone = order(test);
    Limit cold = alone.limit;
    alone.limit = {alone.limit.wall + 2min, alone.limit.wall + 2min};
    const auto read_times = [&cold](const Json& reply) {
      for (const Json& result : reply.value("results", Json())) {
        const Limit limit =
            limit_for(result.value("cpu_ns", 0L) + result.value("set_up_cpu_ns", 0L),
                      result.value("wall_ns", 0L) + result.value("set_up_wall_ns", 0L));
        cold = {std::max(cold.cpu, limit.cpu), std::max(cold.wall, limit.wall)};
      }
    };
    run_fresh(workspace, {.tests = {alone},
                          .extend_request = [](Json& request) { request["cases"] = true; },
                          .read_reply = read_times});
    const std::lock_guard lock(mutex_);
    limits_[test] = cold;
  });
}

std::string Limits::describe(int test) const {
  const Limit limit = of(test);
  const std::string wall = fmt::format("{:.3g} s of wall-clock time", in_seconds(limit.wall));
  return is_flat_ ? "over the limit of " + wall
                  : fmt::format("over the limit of {:.3g} s of CPU time or {}",
                                in_seconds(limit.cpu), wall);
}

}  // namespace mutascape
