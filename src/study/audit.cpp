#include "study/audit.hpp"

#include <algorithm>
#include <atomic>
#include <span>

#include <nlohmann/json.hpp>

#include "edit/apply.hpp"
#include "engine/change.hpp"
#include "study/prepare.hpp"
#include "study/reach.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

/// A variant is near a limit if it passes with this many times the time, but not with this share.
constexpr double nearness = 3;

using Breadth = ReferenceEngine::Breadth;

std::optional<Breadth> breadth_of(AuditKind kind) {
  if (kind == AuditKind::build) {
    return std::nullopt;
  }
  return kind == AuditKind::whole_suite ? Breadth::whole_suite : Breadth::own_tests;
}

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

void audit_run(const Database& database, const AuditRequest& request,
               std::span<const StoredVariant> variants, Progress& progress,
               std::vector<AuditFinding>& findings) {
  Experiment experiment = restore_experiment(database, variants[0].run, request.now);
  experiment.rules.all_tests = false;
  if (request.kind == AuditKind::whole_suite) {
    for (Target& target : experiment.targets) {
      target.is_narrowed = false;
    }
  }
  Workshop workshop(experiment, request.jobs);
  Queue<std::pair<AuditFinding, Verdict>> decided(variants.size());
  std::atomic<std::size_t> next = 0;
  const auto judge = [&](int lane) {
    ReferenceEngine engine(workshop, lane);
    for (std::size_t i = next++; i < variants.size(); i = next++) {
      const Variant variant = restore_variant(experiment, variants[i]);
      const auto [verdict, agreement] =
          audit_one(engine, variant, variants[i].outcome, breadth_of(request.kind));
      decided.push({{variants[i], verdict.outcome, "", agreement}, verdict});
    }
  };
  const auto record = [&] {
    for (auto& [finding, verdict] : decided.take_all()) {
      const std::string test = verdict.failed_test < 0
                                   ? verdict.failed_new_test
                                   : experiment.tests[verdict.failed_test].test.name;
      record_audit(database, finding.variant.id, request.kind, verdict, test, finding.agreement);
      finding.detail = trim(test + " " + verdict.reason);
      findings.push_back(std::move(finding));
      progress.advance(1);
    }
  };
  run_threads(request.jobs, judge, record);
}

}  // namespace

Experiment restore_experiment(const Database& database, std::int64_t run, const Whereabouts& now) {
  StoredRun stored = read_run(database, run);
  Settings settings = Json::parse(stored.options);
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
    experiment.targets.push_back({file, &find_method(*file.java, method)});
    if (!contains(Strings{"covered", "hot", "all"}, settings.methods)) {
      experiment.targets.back().tests = listed_for(method, stored.tests, profile.tests);
    }
  }
  give_tests(experiment.targets, profile);
  experiment.tests = std::move(profile.tests);
  return experiment;
}

Audited audit_one(ReferenceEngine& engine, const Variant& variant, Outcome stored,
                  std::optional<Breadth> breadth) {
  const auto judge = [&](double factor) {
    engine.scale_limits(factor);
    Verdict verdict = breadth ? engine.judge(variant, *breadth) : engine.by_build(variant);
    engine.scale_limits(1);
    return verdict;
  };
  Verdict verdict = judge(1);
  if (!agree(stored, verdict.outcome) && breadth == Breadth::own_tests) {
    breadth = Breadth::whole_suite;
    verdict = judge(1);
  }
  const Outcome now = verdict.outcome;
  // See mind_the_callers.
  const bool breaks_callers = now == Outcome::compile_error &&
                              agree(stored, Outcome::test_failure) &&
                              engine.changes_the_api(variant);
  if (agree(stored, now) || breaks_callers) {
    return {verdict, "agree"};
  }
  const bool near = (stored == Outcome::pass && now == Outcome::timeout &&
                     judge(nearness).outcome == Outcome::pass) ||
                    (stored == Outcome::timeout && now == Outcome::pass &&
                     judge(1 / nearness).outcome != Outcome::pass);
  return {verdict, near ? "near-limit" : "differ"};
}

Variant restore_variant(const Experiment& experiment, const StoredVariant& stored) {
  if (stored.diff) {
    const ChangeSorter sorter(experiment);
    return sorter.sort(apply_diff(*stored.diff, sorter.originals())).variant;
  }
  const Target& target = experiment.targets.at(stored.method);
  const Patch patch = parse_edits(*target.file.java, *target.method, stored.edits);
  return {stored.method, apply_patch(*target.file.java, *target.method, patch).region};
}

const Method& find_method(const JavaFile& file, const StoredMethod& stored) {
  for (const Method& method : file.methods) {
    if (method.signature == stored.signature && method.first_line == stored.start_line) {
      return method;
    }
  }
  throw std::logic_error(stored.signature + " is not in its stored file");
}

bool agree(Outcome a, Outcome b) {
  const auto fails = [](Outcome it) { return it >= Outcome::test_failure && it <= Outcome::crash; };
  return a == b || (fails(a) && fails(b));
}

std::vector<AuditFinding> audit(const Database& database, const AuditRequest& request) {
  const std::vector<StoredVariant> picked =
      pick_for_audit(database, request.runs, request.count, request.kind);
  Progress progress("variants", 0, std::ssize(picked));
  std::vector<AuditFinding> findings;
  for (auto first = picked.begin(); first != picked.end();) {
    const auto last =
        std::find_if(first, picked.end(), [&](auto& it) { return it.run != first->run; });
    audit_run(database, request, {first, last}, progress, findings);
    first = last;
  }
  std::ranges::sort(findings, {}, [](auto& finding) { return finding.variant.id; });
  return findings;
}

}  // namespace mutascape
