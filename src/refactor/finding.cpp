#include "refactor/finding.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "util/embedded.hpp"

namespace mutascape {

MUTASCAPE_JSON_FIELDS(Diagnostic, file, line, key, message)
MUTASCAPE_JSON_FIELDS(Witness, aspect, calls, calls_after, before, after, test, package)
MUTASCAPE_JSON_FIELDS(Effort, tests, calls, sequences, methods, unfinished, changed, reached)

namespace {

constexpr std::array<std::string_view, 4> check_verdict_names{
    "compile-error", "behaviour-change", "no-difference-found", "inconclusive"};
constexpr std::size_t max_listed = 8;
constexpr std::size_t max_shown_bytes = 2000;

void note_list(Finding& finding, std::string_view lead, const Json& reply, const char* key) {
  Strings names = reply.value(key, Strings());
  if (names.size() > max_listed) {
    names[max_listed] = fmt::format("and {} more", names.size() - max_listed);
    names.resize(max_listed + 1);
  }
  if (!names.empty()) {
    finding.notes.push_back(fmt::format("{}: {}", lead, join(names, ", ")));
  }
}

std::string indented(const Strings& lines, const std::string& margin) {
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("{}{}\n", margin, replace_all(line, "\n", "\n  " + margin));
  }
  return text;
}

/// On one line, and unable to move the cursor.
std::string outcome_line(const std::string& outcome) {
  std::string line;
  for (const char c : outcome) {
    if (line.size() > max_shown_bytes && (c & 0xc0) != 0x80) {
      return line + "...";
    }
    line += c == '\n'                             ? "\\n"
            : static_cast<unsigned char>(c) < ' ' ? fmt::format("\\u{:04x}", static_cast<int>(c))
                                                  : std::string(1, c);
  }
  return line;
}

std::string witness_text(const Witness& witness) {
  std::string text = witness.aspect == "test" ? "a test of the project tells them apart\n"
                                              : fmt::format("the {} differs\n", witness.aspect);
  text += indented(witness.calls, "    ");
  if (witness.calls_after != witness.calls) {
    text += "  which is now\n" + indented(witness.calls_after, "    ");
  }
  return text + fmt::format("  before: {}\n  after:  {}\n", outcome_line(witness.before),
                            outcome_line(witness.after));
}

std::string effort_text(const Effort& run) {
  std::string text = run.tests > 0 ? counted(run.tests, "test") + " and " : "";
  text += fmt::format("{} of {} agree, in {}", counted(run.calls, "generated call"),
                      counted(run.methods, "member"), counted(run.sequences, "sequence"));
  if (run.changed > 0) {
    text +=
        fmt::format("; they reach {} of {}", run.reached, counted(run.changed, "changed method"));
  }
  if (run.unfinished > 0) {
    text += fmt::format("; {} more ran into the limits", grouped(run.unfinished));
  }
  return text + "\n";
}

}  // namespace

std::string_view name_of(CheckVerdict verdict) {
  return check_verdict_names.at(static_cast<int>(verdict));
}

Finding read_finding(const Json& reply, std::int64_t tests) {
  Finding finding;
  if (reply.contains("broken")) {
    finding.diagnostics = reply.at("diagnostics");
    if (reply["broken"] == 0) {
      finding.reason = "the program before does not compile";
    } else {
      finding.verdict = CheckVerdict::compile_error;
    }
    return finding;
  }
  Json counts = reply;
  counts["tests"] = tests;
  finding.run = counts;
  note_list(finding, "Mapped", reply, "renames");
  if (!reply.at("witness").is_null()) {
    finding.verdict = CheckVerdict::behaviour_change;
    finding.witness = reply["witness"].get<Witness>();
    return finding;
  }
  if (!reply.at("doubt").is_null()) {
    finding.reason = reply["doubt"];
    finding.blames_after = reply.value("blames_after", false);
  } else if (!reply.at("gap").is_null() && tests == 0) {
    finding.reason = reply["gap"];
  } else {
    finding.verdict = CheckVerdict::no_difference_found;
  }
  note_list(finding, "Only in the program before, so not compared", reply, "removed");
  note_list(finding, "Changed, but reached by no generated call", reply, "unreached");
  note_list(finding, "Varying by themselves, so not compared", reply, "varying");
  return finding;
}

ExitCode exit_code_of(const Finding& finding) {
  if (finding.verdict == CheckVerdict::inconclusive) {
    return exit_inconclusive;
  }
  return finding.is_fault() ? exit_difference : exit_done;
}

std::string as_text(const Finding& finding) {
  std::string text = std::string(name_of(finding.verdict)) + ": ";
  if (finding.witness) {
    text += witness_text(*finding.witness);
  } else if (finding.verdict == CheckVerdict::no_difference_found) {
    text += effort_text(finding.run);
  } else {
    text += (finding.is_fault() ? "the program after does not compile" : finding.reason) + "\n";
  }
  for (const Diagnostic& one : finding.diagnostics) {
    text += indented({fmt::format("{}:{}: {}", one.file, one.line, one.message)}, "  ");
  }
  return text + indented(finding.notes, "");
}

std::string as_junit(const Witness& witness, const std::string& class_name, bool jupiter) {
  const std::string body = indented(witness.test, "    ");
  std::string imports = fmt::format("import static org.junit.{}.assertEquals;\n\n",
                                    jupiter ? "jupiter.api.Assertions" : "Assert");
  std::string helper;
  if (body.find("Observe") != std::string::npos) {
    const std::string_view source = observer_source();
    const std::size_t first = source.find("import ");
    imports += source.substr(first, source.find("\n/**") - first);
    helper =
        "\n  static " +
        replace_all(std::string(trim(source.substr(source.find("final class")))), "\n  ", "\n    ");
    helper.insert(helper.size() - 1, "  ").append("\n");
  }
  return fmt::format(
      "{}{}import org.junit.{}Test;\n\n"
      "/** Expects what the program did before it was refactored. */\n"
      "@SuppressWarnings({{\"rawtypes\", \"unchecked\"}})\n"
      "public class {} {{\n  @Test\n  public void behavesAsBefore() throws Throwable {{\n{}  "
      "}}\n{}}}\n",
      witness.package.empty() ? "" : "package " + witness.package + ";\n\n", imports,
      jupiter ? "jupiter.api." : "", class_name, body, helper);
}

void to_json(Json& json, const Finding& finding) {
  json = {{"verdict", name_of(finding.verdict)},
          {"reason", finding.reason.empty() ? Json() : Json(finding.reason)},
          {"diagnostics", finding.diagnostics},
          {"witness", finding.witness ? Json(*finding.witness) : Json()},
          {"run", finding.run},
          {"notes", finding.notes}};
}

void from_json(const Json& json, Finding& finding) {
  finding.verdict = static_cast<CheckVerdict>(
      std::ranges::find(check_verdict_names, json.at("verdict").get<std::string>()) -
      check_verdict_names.begin());
  finding.reason = json.at("reason").is_null() ? "" : json["reason"];
  finding.diagnostics = json.at("diagnostics");
  if (!json.at("witness").is_null()) {
    finding.witness = json["witness"].get<Witness>();
  }
  finding.run = json.at("run");
  finding.notes = json.at("notes");
}

std::string pretty(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mutascape
