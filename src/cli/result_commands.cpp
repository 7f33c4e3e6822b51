// The commands that read a database: show, replay, audit, status and query.

#include <algorithm>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "engine/reference.hpp"
#include "study/audit.hpp"
#include "util/encoding.hpp"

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

std::vector<std::int64_t> chosen_runs(const Database& database, const Arguments& arguments) {
  std::vector<std::int64_t> runs;
  for (const std::string& given : split(join(arguments.all("run"), ","), ",")) {
    const auto id = parse_integer(given);
    if (!id) {
      throw usage_error("--run takes a run's number, not '{}'. 'mutascape status' lists the runs.",
                        given);
    }
    require_run(database, *id);
    runs.push_back(*id);
  }
  return runs;
}

Whereabouts whereabouts(const Arguments& arguments) {
  const std::string folder = arguments.text("project");
  return {fs::exists(folder) ? fs::canonical(folder).native() : folder,
          arguments.text("java-home")};
}

/// In the file's own encoding if `for_patch`, else in UTF-8.
std::string diff_of(const Database& database, const StoredVariant& variant, bool for_patch) {
  StoredSource source = read_source(database, variant);
  const JavaFile file = parse_java(source.method.file, std::move(source.text));
  const Method& method = find_method(file, source.method);
  const std::string edited = edited_file(
      file, method, apply_patch(file, method, parse_edits(file, method, variant.edits)).region);
  const std::string encoding = for_patch ? source.encoding : "UTF-8";
  return unified_diff(file.path, encode(file.text, encoding), encode(edited, encoding));
}

void print_variant(const Database& database, const StoredVariant& variant) {
  Query row = database->query(
      "SELECT id AS variant, run_id AS run, subject, method, patch, outcome, reason, failed_test, "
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
  const std::string diff = diff_of(database, variant, false);
  print("\n" + (diff.empty() ? "The file is unchanged.\n" : diff));
}

}  // namespace

ExitCode run_show(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  const StoredVariant variant = chosen_variant(database, arguments);
  if (arguments.has("diff")) {
    print(diff_of(database, variant, true));
  } else {
    print_variant(database, variant);
  }
  return exit_done;
}

ExitCode run_replay(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  const StoredVariant stored = chosen_variant(database, arguments);
  print_variant(database, stored);
  if (stored.outcome == Outcome::refused) {
    print("Every edit was refused, so there is nothing to run.\n");
    return exit_done;
  }
  print("\n");
  std::fflush(stdout);
  const Experiment experiment = restore_experiment(database, stored.run, whereabouts(arguments));
  Workshop workshop(experiment, 1);
  const Verdict verdict =
      ReferenceEngine(workshop, 0, true).judge(restore_variant(experiment, stored));
  const bool same = agree(stored.outcome, verdict.outcome);
  print(fmt::format(
      "\nThe reference engine gives {} after {}{}, which {} the stored verdict.\n",
      name_of(verdict.outcome), counted(verdict.tests_run, "test"),
      verdict.failed_test < 0 ? "" : " (" + experiment.tests[verdict.failed_test].test.name + ")",
      same ? "agrees with" : "DIFFERS from"));
  return same ? exit_done : exit_difference;
}

ExitCode run_audit(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::write);
  const std::vector<AuditFinding> findings =
      audit(database,
            {chosen_runs(database, arguments), arguments.integer("count", 100, 1, 1'000'000'000),
             arguments.has("whole-suite"), whereabouts(arguments), read_jobs(arguments)});
  if (findings.empty()) {
    throw usage_error("{} has no variant to audit. Make some with 'mutascape sample'.",
                      database.file().string());
  }
  std::map<std::string_view, int> counts;
  for (const AuditFinding& finding : findings) {
    ++counts[finding.agreement];
    counts["compiled"] += finding.variant.outcome == Outcome::compile_error ? 0 : 1;
    if (finding.agreement != "agree") {
      print(fmt::format("variant {} ({}): stored as {}, but the reference engine gives {} {}\n",
                        finding.variant.id, finding.agreement, name_of(finding.variant.outcome),
                        name_of(finding.outcome), finding.detail));
    }
  }
  print(fmt::format(
      "Audited {}, of which {} had compiled: {} agree, {} differ, {} end close to a time limit.\n",
      counted(findings.size(), "variant"), counts["compiled"], counts["agree"], counts["differ"],
      counts["near-limit"]));
  return counts["differ"] == 0 ? exit_done : exit_difference;
}

ExitCode run_status(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  Query run = database->query(
      "SELECT id AS run, subject, command, engine, state, done, planned, round(wall_ns / 1e9) AS "
      "seconds, updated "
      "FROM runs WHERE " +
      among_runs("id", chosen_runs(database, arguments)));
  TablePrinter table(run.columns(), read_format(arguments));
  while (run.next()) {
    const bool killed = run.text(4) == "running" && !database.is_run_claimed(run.integer(0));
    table.add({run.value(0), run.value(1), run.value(2), run.value(3),
               killed ? "interrupted" : run.text(4), run.value(5), run.value(6), run.integer(7),
               run.value(8)});
  }
  table.finish();
  return exit_done;
}

ExitCode run_query(Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  database.restrict_to(chosen_runs(database, arguments));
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
