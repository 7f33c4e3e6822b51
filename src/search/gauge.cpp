#include "search/gauge.hpp"

#include <algorithm>

#include "engine/fast.hpp"
#include "project/source_tree.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Copying and clearing memory is not counted in instructions.
constexpr double steps_for_a_byte = 0.125;
/// The sample is the costliest tests, up to this share of the cost or so many of them.
constexpr double share_in_the_sample = 0.9;
constexpr std::size_t largest_sample = 24;
/// A method is hot if it takes this share of the sample's steps, with what it calls.
constexpr double least_heat = 0.01;
constexpr double least_gain_of_an_edit = 0.005;
constexpr double times_the_noise = 3;

double tokens_in(std::string_view text) { return static_cast<double>(tokenize(text).spans.size()); }

std::vector<int> passing_in(const Reading& reading) {
  std::vector<int> tests;
  for (const auto& [id, work] : reading.tests) {
    tests.push_back(id);
  }
  return tests;
}

class MeasuringEngine : public Engine {
 public:
  MeasuringEngine(const Gauge& gauge, Workshop& workshop, int lane)
      : gauge_(gauge),
        experiment_(workshop.experiment),
        engine_(workshop, lane),
        compiler_(workshop.tools, lane, experiment_.project, Compiler::Manner::quick),
        recompiler_(experiment_.project, compiler_),
        tests_(gauge.orders(gauge.workload().sample)) {
    engine_.ask_before_testing([this](std::size_t index) { return claim(index); });
  }

  void judge(const std::vector<Candidate>& batch, const Report& report) override {
    engine_.judge(batch, [&](std::size_t index, Verdict verdict) {
      if (verdict.outcome == Outcome::pass) {
        verdict.cost = cost_of(batch[index].variant, verdict);
      }
      report(index, verdict);
    });
  }

 private:
  std::optional<double> cost_of(const Variant& variant, const Verdict& verdict) {
    if (gauge_.goal() == "size") {
      return gauge_.cost_by_size(variant);
    }
    if (verdict.same_bytecode.value_or(false) || !verdict.reached.value_or(true)) {
      return 1;
    }
    const std::optional<Recompiled> compiled =
        recompiler_.recompile(change_of(variant, experiment_));
    if (!compiled || !compiled->error.empty()) {
      return std::nullopt;
    }
    const Reading reading = read(compiled->classes);
    if (reading.tests.size() < tests_.size()) {
      jvm_.reset();  // which an earlier variant may have spoilt
      return std::nullopt;
    }
    return ratio(gauge_.amount_of(reading.total()),
                 gauge_.amount_of(gauge_.workload().reading.total()));
  }

  Reading read(const Overlay& classes) {
    if (!workspace_) {
      workspace_.emplace(experiment_.project);
    }
    if (!jvm_) {
      start({});
    }
    if (std::optional<Reading> reading = jvm_->run_with(classes, tests_)) {
      return std::move(*reading);
    }
    start(classes);
    Reading reading = jvm_->run(tests_);
    jvm_.reset();
    return reading;
  }

  /// Loading and initialising classes is no part of the cost.
  void start(const Overlay& classes) {
    jvm_.reset();
    jvm_ = std::make_unique<MeterJvm>(workspace_.value(), gauge_.workload().suite,
                                      MeterJvm::Kind::counting, classes);
    jvm_->run(tests_);
  }

  const Gauge& gauge_;
  const Experiment& experiment_;
  FastEngine engine_;
  Compiler compiler_;
  Recompiler recompiler_;
  std::vector<TestOrder> tests_;
  std::optional<Workspace> workspace_;
  std::unique_ptr<MeterJvm> jvm_;
};

}  // namespace

Gauge::Gauge(const Experiment& experiment, const Ambition& ambition)
    : experiment_(experiment),
      goal_(ambition.goal),
      limits_(experiment.tests, experiment.rules.timeout) {
  for (const Target& target : experiment.targets) {
    tokens_ += tokens_in(target.method->span.in(target.file.java->text));
  }
  if (goal_ != "size") {
    choose_tests(ambition.workload);
    measure_workload();
  }
}

/// Those that reach a target, of the suite in which they take longest.
void Gauge::choose_tests(const Strings& globs) {
  std::set<int> reaching;
  for (const Target& target : experiment_.targets) {
    reaching.insert(target.tests.begin(), target.tests.end());
  }
  std::map<int, std::vector<int>> by_suite;
  for (const int id : reaching) {
    const Baseline& test = experiment_.tests[id];
    if (test.standing == Standing::pass && !test.test.needs_tool() &&
        NameFilter{globs}.accepts(test.test.name)) {
      by_suite[test.test.suite].push_back(id);
    }
  }
  if (by_suite.empty()) {
    throw usage_error(
        "no test{} passes, reaches the methods and can run without the build tool, so there is no "
        "workload. 'mutascape methods' lists each method's tests.",
        globs.empty() ? "" : " of --include-tests");
  }
  std::tie(workload_.suite, workload_.tests) = *std::ranges::max_element(
      by_suite, {}, [this](const auto& it) { return experiment_.time_of(it.second); });
}

void Gauge::measure_workload() {
  Workspace workspace(experiment_.project);
  MeterJvm jvm(workspace, workload_.suite, MeterJvm::Kind::counting);
  jvm.run(orders(workload_.tests));
  const Reading all = jvm.run(orders(workload_.tests));
  workload_.tests = passing_in(all);
  std::vector<int> costliest = workload_.tests;
  std::ranges::stable_sort(costliest, std::greater(),
                           [&](int id) { return amount_of(all.tests.at(id)); });
  std::vector<int>& sample = workload_.sample;
  for (double left = share_in_the_sample * amount_of(all.total());
       left > 0 && sample.size() < std::min(largest_sample, costliest.size());) {
    sample.push_back(costliest[sample.size()]);
    left -= amount_of(all.tests.at(sample.back()));
  }
  std::ranges::sort(sample);
  const Reading first = jvm.run(orders(sample));
  sample = passing_in(first);
  workload_.reading = jvm.run(orders(sample));
  const double amount = amount_of(workload_.reading.total());
  if (amount <= 0 || workload_.reading.tests.size() < sample.size()) {
    throw declined(
        "the workload's {} cannot be measured: its tests take none in the project's code, or fail "
        "when they are run twice in one JVM. Name others with --include-tests.",
        goal_);
  }
  workload_.noise = std::abs(amount_of(first.total()) / amount - 1);
  log::info(fmt::format(
      "Workload: {}. The search measures the costliest {}, and two readings differ by {:.2f}%",
      counted(workload_.tests.size(), "test"), sample.size(), 100 * workload_.noise));
}

std::unique_ptr<Engine> Gauge::make_engine(Workshop& workshop, int lane) const {
  return std::make_unique<MeasuringEngine>(*this, workshop, lane);
}

double Gauge::least_gain() const {
  if (goal_ == "size") {
    return 1 / (2 * tokens_);
  }
  return std::max(least_gain_of_an_edit, times_the_noise * workload_.noise);
}

std::vector<LineWeights> Gauge::line_weights() const {
  const std::map<std::string, double>& steps = workload_.reading.methods;
  std::vector<LineWeights> all;
  for (const Target& target : experiment_.targets) {
    const auto own = steps.find(target.method->class_name + "." + target.method->name);
    const double heat = own == steps.end() ? 0 : own->second / workload_.reading.total().steps;
    LineWeights& weights = all.emplace_back();
    for (const auto& [line, probe] : target.coverage.probes_by_line) {
      // No test vouches for an edit of a line that none runs.
      const bool is_run = target.coverage.lines_run.contains(line);
      if (line > 0 && (goal_ == "size" || heat >= least_heat)) {
        weights[line] = is_run ? (goal_ == "size" ? 1 : std::min(1.0, heat)) : 0;
      }
    }
  }
  return all;
}

SearchBench::Merit Gauge::merit() {
  return {[](const Appraisal& score) { return std::max(0.0, 1 - score.cost.value_or(1)); },
          [](double worth) {
            return fmt::format("; the best that passes saves {:.1f}% by the search's measure",
                               100 * worth);
          }};
}

/// Counting slows a test down by more than its limit on CPU time allows.
std::vector<TestOrder> Gauge::orders(const std::vector<int>& tests) const {
  std::vector<TestOrder> all = limits_.orders(tests);
  for (TestOrder& order : all) {
    order.limit.cpu = order.limit.wall;
  }
  return all;
}

double Gauge::amount_of(const Work& work) const {
  return goal_ == "memory" ? work.bytes : work.steps + steps_for_a_byte * work.bytes;
}

double Gauge::cost_by_size(const Variant& variant) const {
  double more = 0;
  if (variant.is_wide()) {
    const Originals originals = originals_of(experiment_.project);
    for (const auto& [path, text] : variant.change) {
      more += tokens_in(text.value_or("")) - tokens_in(originals.read(path).value_or(""));
    }
  } else {
    const Target& target = experiment_.targets[variant.target];
    more = tokens_in(region_of(variant, experiment_)) -
           tokens_in(target.method->region.in(target.file.java->text));
  }
  return 1 + more / tokens_;
}

}  // namespace mutascape
