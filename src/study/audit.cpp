#include "study/audit.hpp"

#include <algorithm>
#include <atomic>
#include <span>

#include <nlohmann/json.hpp>

#include "edit/apply.hpp"
#include "engine/change.hpp"
#include "engine/reference.hpp"
#include "study/settings.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

/// A variant is near a limit if it passes with this many times the time, but not with this share.
constexpr double nearness = 3;

bool passes_with(Workshop& workshop, int lane, const Variant& variant, double factor) {
  ReferenceEngine engine(workshop, lane);
  engine.scale_limits(factor);
  return engine.judge(variant).outcome == Outcome::pass;
}

std::string_view agreement_of(Workshop& workshop, int lane, const Variant& variant, Outcome stored,
                              Outcome now) {
  if (agree(stored, now)) {
    return "agree";
  }
  const bool near = (stored == Outcome::pass && now == Outcome::timeout &&
                     passes_with(workshop, lane, variant, nearness)) ||
                    (stored == Outcome::timeout && now == Outcome::pass &&
                     !passes_with(workshop, lane, variant, 1 / nearness));
  return near ? "near-limit" : "differ";
}

void use_whole_suite(Experiment& experiment) {
  const std::vector<int> all = experiment.usable_tests();
  for (Target& target : experiment.targets) {
    target.tests = all;
  }
}

void audit_run(const Database& database, const AuditRequest& request,
               std::span<const StoredVariant> variants, Progress& progress,
               std::vector<AuditFinding>& findings) {
  Experiment experiment = restore_experiment(database, variants[0].run, request.now);
  experiment.rules.all_tests = false;
  if (request.whole_suite) {
    use_whole_suite(experiment);
  }
  Workshop workshop(experiment, request.jobs);
  Queue<std::pair<AuditFinding, Verdict>> decided(variants.size());
  std::atomic<std::size_t> next = 0;
  const auto judge = [&](int lane) {
    ReferenceEngine engine(workshop, lane);
    for (std::size_t i = next++; i < variants.size(); i = next++) {
      const Variant variant = restore_variant(experiment, variants[i]);
      const Verdict verdict = engine.judge(variant);
      const auto agreement =
          agreement_of(workshop, lane, variant, variants[i].outcome, verdict.outcome);
      decided.push({{variants[i], verdict.outcome, "", agreement}, verdict});
    }
  };
  const auto record = [&] {
    for (auto& [finding, verdict] : decided.take_all()) {
      const std::string test = verdict.failed_test < 0
                                   ? verdict.failed_new_test
                                   : experiment.tests[verdict.failed_test].test.name;
      record_audit(database, finding.variant.id, request.whole_suite, verdict, test,
                   finding.agreement);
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
  Experiment experiment{open_project(options, database.file(), stored.fingerprint),
                        std::move(stored.tests),
                        {},
                        settings.rules,
                        settings.test_filter};
  if (experiment.project.jdk.version != stored.jdk) {
    log::warn(fmt::format("run {} used JDK {}, and this is {}; --java-home names another", run,
                          stored.jdk, experiment.project.jdk.version));
  }
  std::map<std::string, SourceFile> files;
  for (const SourceFile& file : read_sources(experiment.project).files) {
    files[file.java->path] = file;
  }
  for (StoredMethod& method : stored.methods) {
    const SourceFile& file = files.at(method.file);
    experiment.targets.push_back({file, &find_method(*file.java, method), std::move(method.tests)});
  }
  return experiment;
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
      pick_for_audit(database, request.runs, request.count, request.whole_suite);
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
