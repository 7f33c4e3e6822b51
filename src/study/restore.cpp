#include "study/restore.hpp"

#include "edit/apply.hpp"
#include "engine/change.hpp"
#include "study/prepare.hpp"
#include "study/reach.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"

namespace mutascape {
namespace {

/// Tests that the run has found flaky stay so, whatever they did when the cache was filled again.
void keep_flaky(const std::vector<Baseline>& stored, std::vector<Baseline>& tests) {
  std::set<std::string> flaky;
  for (const Baseline& test : stored) {
    if (test.standing == Standing::flaky) {
      flaky.insert(test.test.name);
    }
  }
  for (Baseline& test : tests) {
    if (flaky.contains(test.test.name) && !test.must_be_fixed()) {
      test.standing = Standing::flaky;
    }
  }
}

/// The usable tests that have the names of a stored method's.
std::vector<int> listed_for(const StoredMethod& method, const std::vector<Baseline>& stored,
                            const std::vector<Baseline>& tests) {
  std::set<std::string> names;
  for (const int id : method.tests) {
    names.insert(stored[id].test.name);
  }
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(tests); ++id) {
    if (tests[id].is_usable() && names.contains(tests[id].test.name)) {
      ids.push_back(id);
    }
  }
  return ids;
}

Variant restore_variant(const Experiment& experiment, const StoredVariant& stored) {
  if (stored.diff) {
    const ChangeSorter sorter(experiment);
    return sorter.sort(apply_diff(*stored.diff, sorter.originals())).variant;
  }
  const Target& target = experiment.targets.at(stored.method);
  const Patch patch = parse_edits(*target.file.java, *target.method, stored.edits);
  return variant_of(experiment, stored.method,
                    apply_patch(*target.file.java, *target.method, patch).region);
}

}  // namespace

Experiment restore_experiment(const Database& database, std::int64_t run, const Whereabouts& now) {
  StoredRun stored = read_run(database, run);
  Settings settings = parse_settings(stored.options);
  ProjectOptions& options = settings.project;
  options.folder = now.project_folder.empty() ? stored.project_folder : now.project_folder;
  if (!fs::is_directory(options.folder)) {
    throw usage_error(
        "run {} needs its project, which is not at {}. Name its folder with --project.", run,
        options.folder);
  }
  if (!now.java_home.empty() || !fs::exists(options.java_home)) {
    options.java_home = now.java_home;
  }
  options.test_filter = settings.test_filter;
  settings.jobs = available_cores();
  Experiment experiment{.project = open_project(options, database.file(), stored.fingerprint),
                        .rules = settings.rules};
  if (experiment.project.jdk.version != stored.jdk) {
    log::warn(fmt::format("run {} used JDK {}, and this is {}; --java-home names another", run,
                          stored.jdk, experiment.project.jdk.version));
  }
  std::map<std::string, SourceFile> files;
  for (const SourceFile& file : read_sources(experiment.project).files) {
    files[file.java->path] = file;
  }
  Profile profile = options.needs_tests ? usable_profile(experiment.project, settings) : Profile();
  keep_flaky(stored.tests, profile.tests);
  for (const StoredMethod& method : stored.methods) {
    const SourceFile& file = files.at(method.file);
    experiment.targets.push_back({file, file.java->method_at(method.start_line, method.signature)});
    if (experiment.targets.back().method == nullptr) {
      throw std::logic_error(method.signature + " is not in its stored file");
    }
    if (settings.lists_methods()) {
      experiment.targets.back().tests = listed_for(method, stored.tests, profile.tests);
    }
  }
  give_tests(experiment.targets, profile);
  experiment.tests = std::move(profile.tests);
  return experiment;
}

Candidate restore_candidate(const Experiment& experiment, const StoredVariant& stored,
                            AuditKind kind) {
  return {{.target = stored.method, .recheck = Recheck{stored.id, stored.outcome, kind}},
          restore_variant(experiment, stored),
          hash_of(stored.diff.value_or(stored.edits)).then(std::to_string(stored.method)),
          true};
}

}  // namespace mutascape
