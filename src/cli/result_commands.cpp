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
#include "study/audit.hpp"
#include "study/prepare.hpp"

namespace mutascape {
namespace {

StoredVariant chosen_variant(const Database& database, const Arguments& arguments) {
  const auto id = parse_integer(arguments.operands()[0]);
  if (!id) {
    throw usage_error("'{}' is no variant's id. Ids are the numbers in the column variants.id.",
                      arguments.operands()[0]);
  }
  return read_variant(database, *id);
}

Whereabouts whereabouts(const Arguments& arguments) {
  const std::string folder = arguments.text("project");
  return {fs::exists(folder) ? fs::canonical(folder).native() : folder,
          arguments.text("java-home")};
}

constexpr std::string_view no_diff =
    "a patch that does not apply has no diff. Of Gin's, only line patches that were imported with "
    "--project have one.";

void print_variant(const Database& database, const StoredVariant& variant) {
  Query row = database->query(
      "SELECT id AS variant, run_id AS run, subject, label, method, CASE WHEN patch NOT LIKE '%' "
      "|| char(10) || '%' THEN nullif(patch, '') END AS patch, outcome, reason, failed_test, "
      "(SELECT message FROM test_results r WHERE variant_id = v.id AND r.passed = 0) AS message, "
      "decided_by, nullif(identity, 0) AS identity, nullif(duplicate, 0) AS duplicate, reached, "
      "same_bytecode "
      "FROM variants v WHERE id = ?",
      variant.id);
  row.next();
  const Strings columns = row.columns();
  for (int i = 0; i < std::ssize(columns); ++i) {
    if (!row.is_null(i)) {
      print(fmt::format("{:<15}{}\n", columns[i], row.text(i)));
    }
  }
  const std::string diff = StoredSites(database)
                               .diff_of(variant.id, false)
                               .value_or(fmt::format("No diff: {}\n", no_diff));
  print("\n" + (diff.empty() ? "The file is unchanged.\n" : diff));
}

void print_views(const Database& database, Format format) {
  Query views = database->query(
      "SELECT name AS view, (SELECT group_concat(name, ' ') FROM pragma_table_info(m.name)) AS "
      "columns FROM (SELECT name, type FROM sqlite_master UNION SELECT name, type FROM "
      "sqlite_temp_master) m WHERE type = 'view' AND name NOT GLOB 't_*' ORDER BY 1");
  print_query(views, format);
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
  for (Query method = database->query(
           "SELECT run_id, file, start_line, end_line FROM methods JOIN runs USING (run_id) WHERE "
           "command != 'import' AND " +
           among_runs("run_id", runs) + " ORDER BY tests > 0 DESC, run_id DESC");
       method.next();) {
    if (patch.lies_in(method.text(1), method.small(2), method.small(3))) {
      return method.integer(0);
    }
  }
  return runs.empty() ? 0 : runs.back();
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
  const Experiment experiment = run == 0
                                    ? new_experiment(arguments)
                                    : restore_experiment(*database, run, whereabouts(arguments));
  const Variant variant = patch.variant_in(experiment);
  const Target& target = experiment.targets[variant.target];
  const JavaFile& file = *target.file.java;
  const std::string diff =
      unified_diff(file.path, file.text, edited_file(file, *target.method, variant.region));
  const std::string text = file.path + " | " + patch.edits();
  print(fmt::format("method         {}\npatch          {}\n\n{}\n", target.method->signature, text,
                    diff.empty() ? "The file is unchanged.\n" : diff));
  const auto id =
      run == 0 ? std::nullopt
               : (*database)->integer(
                     "SELECT id FROM variants WHERE run_id = ? AND patch = ? AND compiled NOT NULL",
                     run, text);
  return replay(experiment, variant,
                id ? std::optional(read_variant(*database, *id).outcome) : std::nullopt);
}

}  // namespace

ExitCode run_show(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  const StoredVariant variant = chosen_variant(database, arguments);
  if (!arguments.has("diff")) {
    print_variant(database, variant);
  } else if (const auto diff = StoredSites(database).diff_of(variant.id, true)) {
    print(*diff);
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
  const StoredVariant stored = chosen_variant(database, arguments);
  print_variant(database, stored);
  if (stored.outcome == Outcome::refused || stored.outcome == Outcome::does_not_apply) {
    print(stored.outcome == Outcome::refused
              ? "Every edit was refused, so there is nothing to run.\n"
              : "There is nothing to run.\n");
    return exit_done;
  }
  print("\n");
  std::fflush(stdout);
  const Experiment experiment = restore_experiment(database, stored.run, whereabouts(arguments));
  return replay(experiment, restore_variant(experiment, stored), stored.outcome);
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
                 kind, whereabouts(arguments), read_jobs(arguments)});
  if (findings.empty()) {
    throw usage_error("{} has no variant to audit. Make some with 'mutascape sample'.",
                      database.file().string());
  }
  std::map<std::string_view, int> counts;
  for (const AuditFinding& finding : findings) {
    ++counts[finding.agreement];
    counts["compiled"] += finding.variant.outcome == Outcome::compile_error ? 0 : 1;
    if (finding.agreement != "agree") {
      print(fmt::format("variant {} ({}): stored as {}, but the {} gives {} {}\n",
                        finding.variant.id, finding.agreement, name_of(finding.variant.outcome),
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
    print_views(database, read_format(arguments));
    return exit_done;
  }
  database.restrict_to(read_runs(database, arguments));
  Query query = database->query(arguments.operands()[0]);
  if (query.columns().empty() || !query.is_read_only() ||
      !database->query(query.rest()).columns().empty() ||
      !database->query(query.rest()).is_read_only()) {
    throw usage_error("query takes one statement that only reads, such as a SELECT.");
  }
  print_query(query, read_format(arguments));
  return exit_done;
}

}  // namespace mutascape
