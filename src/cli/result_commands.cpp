// The commands that read a database: show, replay, audit and query.

#include <algorithm>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "edit/diff.hpp"
#include "engine/reference.hpp"
#include "exchange/patch_text.hpp"
#include "store/sites.hpp"
#include "store/views.hpp"
#include "study/audit.hpp"
#include "study/prepare.hpp"

namespace mutascape {
namespace {

constexpr std::string_view no_diff =
    "a patch that does not apply has no diff. Of Gin's, only line patches that were imported with "
    "--project have one.";

void print_variant(const Database& database, const StoredVariant& variant) {
  for (const auto& [name, value] : describe_variant(database, variant.id)) {
    if (value != Value()) {
      print(fmt::format("{:<15}{}\n", name, text_of(value)));
    }
  }
  const std::string diff = StoredSites(database)
                               .diff_of(variant.id, false)
                               .value_or(fmt::format("No diff: {}\n", no_diff));
  print("\n" + (diff.empty() ? "The file is unchanged.\n" : diff));
}

/// Runs the reference engine with all its output.
ExitCode replay(const Experiment& experiment, const Variant& variant,
                std::optional<Outcome> stored) {
  std::fflush(stdout);
  Workshop workshop(experiment, 1);
  const Verdict verdict = ReferenceEngine(workshop, 0, true).judge(variant);
  const bool same = !stored || agree(*stored, verdict.outcome);
  const std::string relation = same ? "agrees with" : "DIFFERS from";
  print(fmt::format(
      "\nThe reference engine gives {} after {}{}{}.\n", name_of(verdict.outcome),
      counted(verdict.tests_run, "test"),
      verdict.failed_test < 0 ? "" : " (" + experiment.tests[verdict.failed_test].test.name + ")",
      stored ? ", which " + relation + " the stored verdict" : ""));
  return same ? exit_done : exit_difference;
}

/// The latest of the runs that has the patch's method, or 0. One with tests comes first.
std::int64_t run_with(const Database& database, const std::vector<std::int64_t>& runs,
                      const PatchText& patch) {
  const auto fits = [&](const std::string& file, int first_line, int last_line) {
    return patch.lies_in(file, first_line, last_line);
  };
  return latest_run_with(database, runs, fits).value_or(runs.empty() ? 0 : runs.back());
}

/// As `sample` would set it up, by the project's config file.
Experiment new_experiment(const Arguments& arguments) {
  Strings words{arguments.text("project", "."), "--db", read_database(arguments)};
  if (arguments.has("java-home")) {
    append(words, {"--java-home", arguments.text("java-home")});
  }
  Arguments sample(words, options_of(*std::ranges::find(commands(), "sample", &CommandSpec::name)),
                   "replay");
  return prepare_study(read_settings(sample)).experiment;
}

ExitCode replay_patch(const Arguments& arguments) {
  const PatchText patch(arguments.text("patch"));
  std::optional<Database> database;
  if (arguments.has("db") || arguments.has("run") || fs::exists(read_database(arguments))) {
    database.emplace(read_database(arguments), Database::Access::read);
  }
  const std::int64_t run =
      database ? run_with(*database, read_runs(*database, arguments), patch) : 0;
  const Experiment experiment =
      run == 0 ? new_experiment(arguments)
               : restore_experiment(*database, run, read_whereabouts(arguments));
  const Variant variant = patch.variant_in(experiment);
  const Target& target = experiment.targets[variant.target];
  const JavaFile& file = *target.file.java;
  const std::string diff = unified_diff(file.path, file.text, text_of(variant, experiment));
  const std::string text = file.path + " | " + patch.edits();
  print(fmt::format("method         {}\npatch          {}\n\n{}\n", target.method->signature, text,
                    diff.empty() ? "The file is unchanged.\n" : diff));
  return replay(experiment, variant,
                run == 0 ? std::nullopt : outcome_of_patch(*database, run, text));
}

}  // namespace

ExitCode run_show(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  const StoredVariant variant = read_chosen_variant(database, arguments);
  if (!arguments.has("diff")) {
    print_variant(database, variant);
  } else if (const auto diff = StoredSites(database).diff_of(variant.id, true)) {
    print_exactly(*diff);
  } else {
    throw usage_error("{}", no_diff);
  }
  return exit_done;
}

ExitCode run_replay(Arguments& arguments) {
  if (arguments.has("patch") != arguments.operands().empty()) {
    throw usage_error("replay needs its ID or --patch TEXT, as in: mutascape replay 42");
  }
  if (arguments.has("patch")) {
    return replay_patch(arguments);
  }
  const Database database(read_database(arguments), Database::Access::read);
  const StoredVariant stored = read_chosen_variant(database, arguments);
  print_variant(database, stored);
  if (stored.outcome == Outcome::refused || stored.outcome == Outcome::does_not_apply) {
    print(stored.outcome == Outcome::refused
              ? "Every edit was refused, so there is nothing to run.\n"
              : "There is nothing to run.\n");
    return exit_done;
  }
  print("\n");
  std::fflush(stdout);
  const Experiment experiment =
      restore_experiment(database, stored.run, read_whereabouts(arguments));
  return replay(experiment, restore_candidate(experiment, stored).variant, stored.outcome);
}

ExitCode run_audit(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::write);
  const bool by_build = arguments.has("build");
  if (by_build && arguments.has("whole-suite")) {
    throw usage_error("--build runs the whole suite in any case. Leave out --whole-suite.");
  }
  AuditKind kind = arguments.has("whole-suite") ? AuditKind::whole_suite : AuditKind::own_tests;
  kind = by_build ? AuditKind::build : kind;
  const std::vector<AuditFinding> findings = audit(
      database, {read_runs(database, arguments), arguments.integer("count", 100, 1, 1'000'000'000),
                 kind, read_whereabouts(arguments), read_jobs(arguments)});
  if (findings.empty()) {
    throw usage_error("{} has no variant to audit. Make some with 'mutascape sample'.",
                      database.file().string());
  }
  std::map<std::string_view, int> counts;
  for (const AuditFinding& finding : findings) {
    ++counts[finding.agreement];
    counts["compiled"] += finding.stored.outcome == Outcome::compile_error ? 0 : 1;
    if (finding.agreement != "agree") {
      print(fmt::format("variant {} ({}): stored as {}, but the {} gives {} {}\n",
                        finding.stored.variant, finding.agreement, name_of(finding.stored.outcome),
                        by_build ? "build" : "reference engine", name_of(finding.outcome),
                        finding.detail));
    }
  }
  print(fmt::format(
      "Audited {}, of which {} had compiled: {} agree, {} differ, {} end close to a time limit.\n",
      counted(findings.size(), "variant"), counts["compiled"], counts["agree"], counts["differ"],
      counts["near-limit"]));
  return counts["differ"] == 0 ? exit_done : exit_difference;
}

ExitCode run_query(Arguments& arguments) {
  if (arguments.has("views") != arguments.operands().empty()) {
    throw usage_error(
        "query needs its SQL, as in: mutascape query 'SELECT * FROM rates'. --views, without SQL, "
        "lists what can be asked for.");
  }
  const Database database(read_database(arguments), Database::Access::read);
  if (arguments.has("views")) {
    print_query(list_views(database), read_format(arguments));
    return exit_done;
  }
  database.restrict_to(read_runs(database, arguments));
  print_query(users_query(database, arguments.operands()[0]), read_format(arguments));
  return exit_done;
}

}  // namespace mutascape
