#pragma once

#include <deque>
#include <set>

#include "project/build.hpp"

namespace mutascape {

/// Makes suites and their tests' results of the events that a build tool's test JVMs write.
class Hearing {
 public:
  /// The arguments are read_launch's.
  Hearing(std::map<std::string, std::string> given, Strings ours)
      : given_(std::move(given)), ours_(std::move(ours)) {}

  void take(const Json& event);

  /// "120 tests so far, now pkg.Class#name". Empty before the first.
  [[nodiscard]] std::string progress() const;

  /// After the last event. What a JVM was running when it ended has failed.
  std::vector<Suite> finish();

  [[nodiscard]] std::int64_t longest_gap_ns() const { return longest_gap_ns_; }

 private:
  struct Times {
    std::int64_t cpu_ns = 0;
    std::int64_t wall_ns = 0;
  };

  struct Fork {
    Suite* suite = nullptr;
    int number = 0;
    /// Indexes into the suite's tests, by container, name and key.
    std::map<Strings, std::size_t> tests;
    std::set<std::size_t> running;
    /// The tests of the class that is being run, whether or not they have begun.
    std::vector<RanTest> members;
    /// What each class does between its tests, and the class that the latest gap belongs to.
    std::map<std::string, Times> set_up;
    std::string latest_class;
    bool timed_out = false;
  };

  Suite& suite_named(const std::string& name);
  void take_launch(const Json& event);
  void take_suite(const Json& event);
  void take_progress(const Json& event, Fork& fork);
  void charge_gap(const Json& event, Fork& fork);
  static std::size_t index_of(RanTest test, Fork& fork);
  static void add_set_up_times(Fork& fork);
  static void blame_for_the_end(Fork& fork);

  std::map<std::string, std::string> given_;
  Strings ours_;
  std::deque<Suite> suites_;
  std::map<std::string, Fork> forks_;
  /// Those in which a test has failed that was not meant to count.
  std::set<const Suite*> excused_;
  std::size_t cases_ = 0;
  std::string latest_test_;
  std::int64_t longest_gap_ns_ = 0;
};

}  // namespace mutascape
