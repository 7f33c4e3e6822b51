#include "report/yield.hpp"

#include <algorithm>
#include <cmath>

namespace mutascape {
namespace {

using ProgramKey = std::pair<int, std::int64_t>;

std::map<ProgramKey, double> test_times_of(const Dataset& dataset) {
  std::map<ProgramKey, double> times;
  for (const Drawn& row : dataset.rows) {
    if (row.bytecode) {
      double& time = times[{row.method, *row.bytecode}];
      time = std::max(time, row.test_ns);
    }
  }
  return times;
}

Yield yield_of(const Drawn& row, const std::map<ProgramKey, double>& test_times) {
  const bool is_new = row.bytecode.value_or(0) != 0;
  const double test_ns = is_new ? test_times.at({row.method, *row.bytecode}) : row.test_ns;
  const bool counts = row.passed() && !row.identity;
  return {1, row.edit_ns + row.compile_ns + test_ns, counts ? 1.0 : 0.0,
          counts && row.is_exercised() ? 1.0 : 0.0};
}

/// A sample draws methods evenly, so each counts by its share of the edits that exist.
void estimate_whole(OperatorHarvest& it, const Dataset& dataset,
                    const std::map<int, Yield>& by_method) {
  Yield seen;
  for (const auto& [method, yield] : by_method) {
    seen.add(yield, dataset.methods[method].edits(it.level, *it.op) / yield.edits);
  }
  for (const StudiedMethod& method : dataset.methods) {
    it.harvest.space += method.edits(it.level, *it.op);
  }
  it.harvest.whole.add(seen, it.harvest.space / seen.edits);
}

}  // namespace

void Yield::add(const Yield& more, double weight) {
  edits += weight * more.edits;
  ns += weight * more.ns;
  passing += weight * more.passing;
  exercised += weight * more.exercised;
}

void Harvest::add(const Harvest& more) {
  space += more.space;
  distinct = {distinct.all + more.distinct.all, distinct.compiled + more.distinct.compiled,
              distinct.passed + more.distinct.passed};
  for (int group = 0; group < group_count; ++group) {
    groups[group].add(more.groups[group]);
  }
  whole.add(more.whole);
}

Yield Harvest::judged() const {
  Yield sum;
  for (const Yield& group : groups) {
    sum.add(group);
  }
  return sum;
}

Estimate Harvest::cost_of(double Yield::*kind) const {
  const Yield all = judged();
  Numbers logs;
  for (const Yield& group : groups) {
    logs.push_back(std::log(ratio(all.ns - group.ns, all.*kind - group.*kind)));
  }
  const double cost = ratio(all.ns, all.*kind);
  const Estimate log = jackknife(std::log(cost), logs);
  return {cost, std::exp(log.low), std::exp(log.high)};
}

std::string OperatorHarvest::name() const {
  return op->rewrites() ? op->name : std::string(name_of(level)) + " " + op->name;
}

std::vector<OperatorHarvest> harvests_of(const Dataset& dataset) {
  using Key = std::pair<Level, const Operator*>;
  const std::map<ProgramKey, double> test_times = test_times_of(dataset);
  std::map<Key, Harvest> harvests;
  std::map<Key, std::map<int, Yield>> by_method;
  for (const Drawn& row : dataset.rows) {
    if (row.size != 1 || row.duplicate) {
      continue;
    }
    const Yield yield = yield_of(row, test_times);
    Harvest& harvest = harvests[{row.level, row.op}];
    harvest.groups[row.sample % Harvest::group_count].add(yield);
    by_method[{row.level, row.op}][row.method].add(yield);
    if (!row.identity) {
      harvest.distinct.add(row);
    }
  }
  std::vector<OperatorHarvest> all;
  for (const Level level : edit_levels) {
    for (const Operator* op : dataset.operators) {
      if (const auto found = harvests.find({level, op}); found != harvests.end()) {
        all.push_back({level, op, found->second});
        estimate_whole(all.back(), dataset, by_method.at({level, op}));
      }
    }
  }
  return all;
}

Front front_of(const std::vector<OperatorHarvest>& harvests) {
  const auto price = [](const Yield& whole) { return whole.ns / whole.exercised; };
  Front front;
  for (const OperatorHarvest& it : harvests) {
    front.total.add(it.harvest.whole);
    if (it.harvest.whole.exercised > 0) {
      front.order.push_back(&it);
    }
  }
  std::ranges::stable_sort(front.order, {}, [&](auto* it) { return price(it->harvest.whole); });
  front.best = std::ranges::count_if(front.order, [&](const OperatorHarvest* it) {
    return it == front.order[0] || price(it->harvest.whole) < price(front.total);
  });
  return front;
}

}  // namespace mutascape
