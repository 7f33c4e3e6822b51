#pragma once

#include <functional>

#include "worker/workspace.hpp"

namespace mutascape {

struct FreshRun {
  /// All of one suite and one fork, in the order in which to run them.
  std::vector<TestOrder> tests;
  std::vector<const ClassFiles*> classes;
  /// Go on after a failure; in another JVM, if the failure was this one's end.
  bool keep_going = false;
  /// Copy the tests' output, and their failures' stack traces, to our stdout.
  bool verbose = false;
  /// Even if no test is greedy.
  Heap heap = Heap::usual;
  Strings jvm_flags;
  /// Further fields of the request, and a reader of all replies: see docs/protocol.md.
  std::function<void(Json&)> extend_request;
  std::function<void(const Json&)> read_reply;
};

/// Runs tests as the build tool would, in a new JVM. Gives the results of those that ran.
std::vector<TestResult> run_fresh(Workspace& workspace, const FreshRun& run);

/// The tests that our drivers find in the classes that the build tool hands to its frameworks.
std::vector<Test> discover_tests(Workspace& workspace, int suite);

}  // namespace mutascape
