#pragma once

#include "engine/rounds.hpp"
#include "engine/warm_tester.hpp"

namespace mutascape {

/// Decides which tests a variant has to pass, and in what order: its method's own in rounds, and
/// then the whole suite if there is a sign that others can notice it.
class Examiner {
 public:
  Examiner(const Experiment& experiment, WarmTester& tester)
      : experiment_(experiment), tester_(tester) {}

  Trial test(WarmTester::Subject subject);

 private:
  Trial test_in_rounds(const WarmTester::Subject& subject, const Rounds& rounds, Round last);
  void add_breakage(const WarmTester::Subject& subject, const Rounds& rounds, Trial& trial);
  Trial test_whole_suite(const WarmTester::Subject& subject, Needs least);

  const Experiment& experiment_;
  WarmTester& tester_;
  /// Experiment::all_tests_for the latest target.
  const Target* latest_target_ = nullptr;
  std::vector<int> all_tests_;
};

}  // namespace mutascape
