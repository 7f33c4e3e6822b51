#pragma once

#include <functional>

#include "worker/workspace.hpp"

namespace mutascape {

struct FreshRun {
  /// All of one suite, in the order in which to run them.
  std::vector<TestOrder> tests;
  std::vector<const ClassFiles*> classes;
  /// Go on after a failure; in another JVM, if the failure was this one's end.
  bool keep_going = false;
  /// Copy the tests' output, and their failures' stack traces, to our stdout.
  bool verbose = false;
  /// Further fields of the request, and a reader of all replies: see docs/protocol.md.
  std::function<void(Json&)> extend_request;
  std::function<void(const Json&)> read_reply;
};

/// Runs tests as the build tool would, in a new JVM. Gives the results of those that ran.
std::vector<TestResult> run_fresh(Workspace& workspace, const FreshRun& run);

struct Discovery {
  std::vector<Test> tests;
  /// Why a class could not be looked at, by its name.
  std::map<std::string, std::string> problems;
};

Discovery discover_tests(Workspace& workspace, int suite);

}  // namespace mutascape
