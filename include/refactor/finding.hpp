#pragma once

#include <cstdint>
#include <optional>

#include "util/error.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace mutascape {

enum class CheckVerdict { compile_error, behaviour_change, no_difference_found, inconclusive };

std::string_view name_of(CheckVerdict verdict);

struct Diagnostic {
  std::string file;
  int line = 0;
  /// The compiler's key for it, if it has one.
  std::string key;
  std::string message;
};

/// Calls on which the two programs differ. It has been confirmed by running it again.
struct Witness {
  /// What differs: `result`, `standard output`, `state`, `test` and so on.
  std::string aspect;
  /// Statements, and last the expression that shows it.
  Strings calls;
  /// The same in the names that the program after has.
  Strings calls_after;
  std::string before;
  std::string after;
  /// For Java: the body of a test of the program after, and the package that it belongs in.
  Strings test;
  std::string package;
};

/// How much was run without a difference.
struct Effort {
  std::int64_t tests = 0;
  std::int64_t calls = 0;
  std::int64_t sequences = 0;
  std::int64_t methods = 0;
  /// Calls that ran into the limits.
  std::int64_t unfinished = 0;
  /// Methods whose code differs, and how many of them the calls ran.
  std::int64_t changed = 0;
  std::int64_t reached = 0;
};

/// What a check of two programs has found.
struct Finding {
  CheckVerdict verdict = CheckVerdict::inconclusive;
  /// Why it is inconclusive.
  std::string reason;
  std::vector<Diagnostic> diagnostics;
  std::optional<Witness> witness;
  Effort run;
  /// What was mapped, left out or not reached.
  Strings notes;
  /// It is inconclusive because only the program after does not finish. It is not in the JSON.
  bool blames_after = false;

  [[nodiscard]] bool is_fault() const { return verdict <= CheckVerdict::behaviour_change; }
};

/// For a worker's reply with `broken`, or with `witness`, `doubt`, `gap` and the counts. `tests`
/// of the project have agreed already.
Finding read_finding(const Json& reply, std::int64_t tests = 0);

ExitCode exit_code_of(const Finding& finding);

std::string as_text(const Finding& finding);

/// A test class that fails on the program after. The witness must have a `test`.
std::string as_junit(const Witness& witness, const std::string& class_name, bool jupiter);

void to_json(Json& json, const Finding& finding);
void from_json(const Json& json, Finding& finding);

/// For stdout.
std::string pretty(const Json& json);

}  // namespace mutascape
