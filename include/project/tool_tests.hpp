#pragma once

#include <functional>
#include <optional>
#include <set>

#include "project/build.hpp"
#include "util/clock.hpp"
#include "util/process.hpp"

namespace mutascape {

/// An unedited test that takes longer is a failing one.
inline constexpr Limit baseline_limit{std::chrono::hours(2), std::chrono::minutes(2)};

/// How a build tool is to run its tests, besides the user's filter.
struct ToolOrders {
  /// By Suite::id_of.
  std::set<std::string> left_out;
  /// The same with a case's name after it, for cases that run but do not count.
  std::set<std::string> spared;
  /// If set, the names of the only tests that may run.
  std::optional<std::set<std::string>> only;
  /// By a test's name; for any other test; and for what happens between tests.
  std::map<std::string, Limit> limits;
  Limit other_limit = baseline_limit;
  Limit gap_limit = baseline_limit;
  bool stops_at_failure = false;
  /// Copy the tool's output to our stdout.
  bool verbose = false;
  /// If set, the name under which its progress is shown.
  std::string stage;
  /// If set, the file of classes with probes, which makes the events carry coverage.
  fs::path probed;
  /// For Maven: put the copy back as it was built, once the tests have run.
  bool keeps_the_build = false;
  std::function<void(const Json&)> read_event;
  /// Only for the unedited project: let it read all files, and find out what it uses.
  bool takes_notes = false;
};

struct ToolRun {
  Exit exit;
  /// Whether all but the tests went well.
  bool built = false;
  std::vector<Suite> suites;
  std::int64_t longest_gap_ns = 0;
  Duration wall{};
  Footprint footprint;

  /// Of a test or a suite.
  [[nodiscard]] bool has_failure() const;
};

/// What a kind of build needs to know in order to have its test JVMs watched.
struct WatchedJvms {
  /// To go before the build's own flags, and after them.
  Strings first_flags;
  Strings last_flags;
  fs::path journal;
  /// Set if the copy is to be put back: where to keep it meanwhile.
  fs::path keep;
};

/// Has the build tool build the request's copy and run its tests, confined and so offline. For
/// plain folders the copy must have been compiled.
ToolRun run_tool_tests(const BuildRequest& request, const Build& build, const ToolOrders& orders);

/// Whether a suspension may have been the cause of how it went.
inline bool is_amiss(const ToolRun& run) { return !run.built || run.has_failure(); }

/// A copy of a tree that goes when this does.
class Throwaway {
 public:
  /// `root` is the project's folder in `top`, as in a Build.
  Throwaway(const fs::path& tree, const Build& like);
  ~Throwaway() { remove_tree(top.parent_path()); }
  Throwaway(const Throwaway&) = delete;
  Throwaway& operator=(const Throwaway&) = delete;

  [[nodiscard]] BuildRequest request(const ProjectOptions& options, const Jdk& jdk) const {
    return {options, jdk, top, root, top.parent_path() / "log"};
  }

  fs::path top;
  fs::path root;
};

}  // namespace mutascape
