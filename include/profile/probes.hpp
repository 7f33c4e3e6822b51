#pragma once

#include <set>

#include <boost/container/flat_set.hpp>

#include "project/project.hpp"
#include "worker/test.hpp"

namespace mutascape {

struct Probe {
  /// No line has this one. It is hit by any use of random numbers or of a new thread.
  static constexpr int chance = 0;

  int id = 0;
  /// 0 for a method's entry.
  int line = 0;
  bool is_branch = false;
};

/// Probes' ids. A large suite has millions of them.
using Hits = boost::container::flat_set<int>;

Hits hits_in(const Json& ids);

struct ProbedMethod {
  std::string name;
  std::string descriptor;
  Strings parameter_types;
  /// Its entry comes first.
  std::vector<Probe> probes;
};

/// A main class, as far as is needed to find the source's methods and lines in it.
struct ProbedClass {
  int module = 0;
  /// `pkg/Outer$Inner`
  std::string name;
  /// `Outer.java`
  std::string source;
  std::vector<ProbedMethod> methods;
};

/// The project's main and test classes with coverage probes.
class Instrumented {
 public:
  explicit Instrumented(const Project& project);

  [[nodiscard]] const Project& project() const { return *project_; }
  [[nodiscard]] std::vector<const ClassFiles*> class_files() const;
  /// The same, as the file that our agent reads them from.
  [[nodiscard]] const std::string& for_agent() const { return for_agent_; }
  [[nodiscard]] const std::vector<ProbedClass>& main_classes() const { return main_classes_; }

  /// Takes in the `initialisers` of a worker's reply.
  void note_initialisers(const Json& reply);

  /// The main classes' probes that a test depends on: those that it hit, and those that ran, in
  /// whichever test, to initialise a class that it uses.
  [[nodiscard]] std::vector<int> reach(const Hits& hits) const;

 private:
  void read_class(const Json& description, int module);
  int class_number(const std::string& name);

  const Project* project_;
  std::vector<ClassFiles> files_;
  std::string for_agent_;
  std::vector<ProbedClass> main_classes_;
  int main_probes_ = Probe::chance + 1;
  std::map<std::string, int> class_numbers_;
  /// By probe, then by class number.
  std::vector<std::vector<int>> classes_used_by_probe_;
  std::vector<std::vector<int>> classes_used_by_class_;
  std::vector<std::set<int>> probes_of_class_;
};

}  // namespace mutascape
