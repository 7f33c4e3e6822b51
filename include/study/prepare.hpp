#pragma once

#include "store/run_writer.hpp"
#include "study/settings.hpp"

namespace mutascape {

struct Study {
  Experiment experiment;
  std::string subject;
  /// Parts of the sources that cannot be edited.
  std::size_t parts_left_out = 0;
};

enum class Ranking { as_needed, always };

/// Builds and profiles the project, as far as the cache lacks that, and chooses the methods and
/// their tests. It says on stderr what it found and what it left out.
Study prepare_study(const Settings& settings, Ranking hot_methods = Ranking::as_needed);

/// The project's profile, less the tests that are too slow for `--timeout`.
Profile usable_profile(const Project& project, const Settings& settings);

/// Declines a project with failing tests if none of them must be fixed. It may fail those that
/// `excused` leaves out.
void require_a_passing_baseline(const Experiment& experiment, const std::vector<Baseline>& excused);

/// Operators that have no edit of any method are a UserError.
Plan plan_of(const Study& study, const Design& design);

RunHeader header_of(const Study& study, const Settings& settings, std::string command,
                    std::int64_t planned);

/// "977 tests: 916 pass, 61 skipped, 0 left out", counted as the build tool counts.
std::string summarise_tests(const std::vector<Baseline>& tests);

}  // namespace mutascape
