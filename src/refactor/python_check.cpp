// Python programs: their own tests, and then generated calls.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "project/contents.hpp"
#include "refactor/checker.hpp"
#include "refactor/test_comparison.hpp"
#include "util/embedded.hpp"

namespace mutascape {
namespace {

constexpr Duration first_python_limit = std::chrono::seconds(120);
constexpr Duration least_python_limit = std::chrono::seconds(10);
constexpr int python_limit_factor = 10;

/// By the conventions of pytest and unittest.
bool belongs_to_tests(const fs::path& file) {
  const std::string name = file.filename();
  return name == "conftest.py" || name == "tests.py" || glob_matches("test_*.py", name) ||
         glob_matches("*_test.py", name) || contains(file.parent_path(), fs::path("tests")) ||
         contains(file.parent_path(), fs::path("test"));
}

SourceTexts tests_among(const Program& program) {
  SourceTexts tests = program.files;
  std::erase_if(tests, [&](auto& it) { return program.loose || !belongs_to_tests(it.first); });
  return tests;
}

/// The interpreter on PATH, confined.
class Python {
 public:
  /// `places` are its own file, and then what it reads.
  Python(const CheckOptions& options, const Strings& places)
      : options_(options),
        program_(places.at(0)),
        sandbox_(options.project, {.home = program_.parent_path()}, places) {}

  /// Runs `tests` on a fresh copy of the program, whose own they replace.
  TestResults test(const Program& program, const SourceTexts& tests, const TestResults* chosen) {
    sandbox_.empty();
    const fs::path root = sandbox_.folder() / "project";
    if (!program.root.empty()) {
      Contents(program.root, "none").copy_to(root);
    }
    write_sources(program.files, root);
    write_sources(tests, root);
    write_file(sandbox_.folder() / "python_tests.py", python_tests());
    write_file(sandbox_.folder() / "orders.json", orders_for(chosen).dump());
    run(command_for("python_tests.py"));
    TestResults results;
    for (const std::string& line : split(text_if_any(sandbox_.folder() / "results.jsonl"), "\n")) {
      if (const Json it = Json::parse(line, nullptr, false); it.is_object()) {
        results[it.at("test")] = {.outcome = outcome_named(it.at("outcome").get<std::string>()),
                                  .reason = it.at("reason"),
                                  .message = it.at("message"),
                                  .wall = Duration(it.at("wall_ns"))};
      }
    }
    return results;
  }

  /// `tests` have agreed already.
  Finding call(const Program& before, const Program& after, std::int64_t tests) {
    sandbox_.empty();
    write_file(sandbox_.folder() / "differ.py", python_differ());
    Json names = Json::array();
    for (const Program* side : {&before, &after}) {
      const Program& named_like = side->loose && before.loose ? before : *side;
      const fs::path folder = sandbox_.folder() / (side == &before ? "before" : "after");
      for (const auto& [path, text] : side->files) {
        if (tests == 0 || !belongs_to_tests(path)) {
          write_file(folder / (side->loose ? named_like.files.begin()->first : path), text);
        }
      }
      names.push_back(side->loose ? side->files.begin()->first : "");
    }
    try {
      WorkerProcess worker(command_for("differ.py"));
      worker.send({{"calls", options_.calls}, {"seed", options_.seed}, {"names", names}});
      return read_finding(worker.receive(std::chrono::minutes(10)), tests);
    } catch (const WorkerLost& lost) {
      return {.reason = lost.silent
                            ? "the calls did not end"
                            : fmt::format("a call ended Python, with status {}", lost.exit.status)};
    }
  }

 private:
  [[nodiscard]] Command command_for(const std::string& script) const {
    Command command = sandbox_.command({program_, "-B", script});
    command.environment["PYTHONHASHSEED"] = "0";
    return command;
  }

  [[nodiscard]] Json orders_for(const TestResults* chosen) const {
    Json orders{{"include", options_.tests.include},
                {"exclude", options_.tests.exclude},
                {"only", nullptr},
                {"seconds", in_seconds(first_python_limit)}};
    if (chosen != nullptr) {
      Duration longest{};
      orders["only"] = Json::array();
      for (const auto& [name, result] : *chosen) {
        orders["only"].push_back(name);
        longest = std::max(longest, result.wall);
      }
      orders["seconds"] = in_seconds(least_python_limit + python_limit_factor * longest);
    }
    return orders;
  }

  const CheckOptions& options_;
  fs::path program_;
  Sandbox sandbox_;
};

}  // namespace

Finding check_python(const Program& before, const Program& after, const CheckOptions& options) {
  const fs::path named = find_program("python3");
  const std::string places =
      "import sys; print(sys.executable, sys.prefix + '/pyvenv.cfg', sys.base_prefix + '/lib', "
      "*sys.path, sep='\\n')";
  const Exit found = named.empty() ? Exit{1} : run({{named, "-c", places}, "/"});
  if (found.status != 0) {
    return {.reason = "there is no python3 on PATH to run the programs"};
  }
  Python python(options, split(found.output, "\n"));
  const SourceTexts old_tests = tests_among(before);
  if (old_tests.empty()) {
    return python.call(before, after, 0);
  }
  TestRunners runners{.before = [&](auto* chosen) { return python.test(before, {}, chosen); },
                      .after = [&](auto* chosen) { return python.test(after, {}, chosen); }};
  if (old_tests != tests_among(after)) {
    runners.transplanted = [&](auto* chosen) { return python.test(after, old_tests, chosen); };
  }
  Finding tested = compare_tests(runners);
  const Finding called = python.call(before, after, tested.run.tests);
  if (tested.is_fault() && called.verdict != CheckVerdict::compile_error) {
    return tested;
  }
  if (tested.run.tests == 0) {
    tested.notes.emplace_back(
        "None of the project's tests has run and passed. They need their packages, and perhaps "
        "pytest, in the python3 on PATH");
  }
  return after_tests(called, tested);
}

}  // namespace mutascape
