#pragma once

#include "profile/profile.hpp"

namespace mutascape {

struct Fraction {
  int covered = 0;
  int total = 0;
};

/// How tests may depend on a method, other than by entering it.
enum class Exposure : std::uint8_t {
  none,
  /// Some test lists the members of a class in its file, and an edit may add or remove one.
  members,
  /// Some test reads or loads its class file, or its result is kept outside the project.
  beyond_probes,
};

/// A profile, looked up by the source's methods.
class Coverage {
 public:
  explicit Coverage(const Profile& profile);

  /// The usable tests that reach a method, in running order.
  [[nodiscard]] std::vector<int> tests_of(const SourceFile& file, const Method& method) const;

  [[nodiscard]] Exposure exposure_of(const SourceFile& file, const Method& method) const;

  /// Whether some test may look at a file's fields, or at the annotations on its methods.
  [[nodiscard]] bool shows_declarations(const SourceFile& file) const;

  struct Totals {
    Fraction lines;
    Fraction branches;
    /// The file's lines that were run, and 0 if the method was entered.
    std::set<int> lines_run;
    /// All that lie in it, and those at which each of its lines begins.
    std::set<int> probes;
    std::multimap<int, int> probes_by_line;
  };

  /// What some tests cover of a method, its lambdas and its local classes.
  [[nodiscard]] Totals totals(const SourceFile& file, const Method& method,
                              const std::vector<int>& tests) const;

  /// Of the result of sample_hot_methods, the share of a method and what is written inside it.
  [[nodiscard]] int samples(const SourceFile& file, const Method& method,
                            const std::map<std::string, int>& all) const;

 private:
  [[nodiscard]] std::vector<const ProbedClass*> classes_of(const SourceFile& file) const;
  [[nodiscard]] std::vector<int> entries(const SourceFile& file, const Method& method) const;
  [[nodiscard]] bool is_hit(int probe, const std::vector<int>& tests) const;

  const Profile& profile_;
  /// By module and `pkg/Name.java`.
  std::map<std::pair<int, std::string>, std::vector<const ProbedClass*>> by_source_;
};

}  // namespace mutascape
