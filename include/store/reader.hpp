#pragma once

#include "engine/candidate.hpp"
#include "engine/verdict.hpp"
#include "store/database.hpp"

namespace mutascape {

struct StoredMethod {
  std::string file;
  std::string signature;
  int start_line = 0;
  std::vector<int> tests;
};

/// What makes a run the run that it is.
struct StoredRun {
  std::string subject;
  std::string command;
  std::string engine;
  std::string project_folder;
  std::string fingerprint;
  std::string jdk;
  /// JSON.
  std::string options;
  std::int64_t planned = 0;
  std::vector<Baseline> tests;
  std::vector<StoredMethod> methods;
};

struct StoredVariant {
  std::int64_t id = 0;
  std::int64_t run = 0;
  /// An index into its run's methods, or -1.
  int method = 0;
  std::string edits;
  Outcome outcome = Outcome::refused;
  /// In place of the method and edits, for a patch that was made elsewhere and applies.
  std::optional<std::string> diff;
};

/// An id that the database lacks is a UserError in each of these.
void require_run(const Database& database, std::int64_t run);
/// So is a run that was imported: nothing of it can be run again.
StoredRun read_run(const Database& database, std::int64_t run);
StoredVariant read_variant(const Database& database, std::int64_t id);

/// The texts of a run's files, by their paths.
std::map<std::string, std::string> read_texts(const Database& database, std::int64_t run);

/// The latest earlier run of the same command on the same folder.
std::optional<std::int64_t> run_before(const Database& database, std::int64_t run);

/// Empty if it is not stored.
std::string read_listing(const Database& database, const std::string& fingerprint);

/// The latest of the runs with a method that `fits`, by its file and its first and last line. One
/// with tests comes first.
std::optional<std::int64_t> latest_run_with(
    const Database& database, const std::vector<std::int64_t>& runs,
    const std::function<bool(const std::string&, int, int)>& fits);

/// What became of a patch in a run, if it was judged there.
std::optional<Outcome> outcome_of_patch(const Database& database, std::int64_t run,
                                        const std::string& patch);

/// A row's verdict, as far as it tells whether the tests notice an edit.
struct StoredVerdict {
  std::int64_t id = 0;
  Outcome outcome = Outcome::refused;
  bool reached = true;
  bool same_bytecode = false;
  std::optional<std::int64_t> bytecode;
  std::string reason;
  /// Those that are known to fail, as the run numbers them.
  std::vector<int> killers;
};

/// By `sample`, for a run in which that tells rows apart.
std::map<std::int64_t, StoredVerdict> read_verdicts(const Database& database, std::int64_t run);

/// What `variants.decided_by` says of a row that the run's own check has judged again.
inline constexpr std::string_view by_self_check = "self-check";

/// Picks variants at random from the runs (all, if none is given): half of them ones that compiled,
/// as far as there are any, and half of those passes. Those not audited before come first, then
/// those that are no duplicates.
std::vector<StoredVariant> pick_for_audit(const Database& database,
                                          const std::vector<std::int64_t>& runs, std::int64_t count,
                                          AuditKind kind);

/// Picks at random among the distinct variants that a shortcut has passed, failed or rejected.
/// Passes come first, and of those the ones whose bytecode is new.
std::vector<StoredVariant> pick_for_self_check(const Database& database, std::int64_t run,
                                               int count);

/// The variants that have not been judged again, of the methods in which some have.
std::vector<StoredVariant> read_doubtful(const Database& database, std::int64_t run);

/// `failed_test` is the name of the verdict's.
void record_audit(const Database& database, const Recheck& recheck, const Verdict& verdict,
                  std::string_view failed_test);

}  // namespace mutascape
