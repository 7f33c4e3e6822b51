#include "refactor/checker.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "project/contents.hpp"
#include "project/folders.hpp"
#include "refactor/test_comparison.hpp"
#include "refactor/tree.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {
namespace {

constexpr auto check_patience = std::chrono::minutes(30);

/// A quick start matters most, and the JVM's own messages must not name variables.
const Strings refactor_tuning{"-XX:TieredStopAtLevel=1",
                              "-XX:+IgnoreUnrecognizedVMOptions",
                              "-XX:-ShowCodeDetailsInExceptionMessages",
                              "-Xmn128m",
                              "-Xss4m",
                              "-Dsun.reflect.inflationThreshold=2147483647",
                              "-Djdk.reflect.useNativeAccessorOnly=true",
                              "-Djava.awt.headless=true",
                              "-Djava.util.logging.SimpleFormatter.format=%4$s: %5$s%n"};

bool has_test_folder(const fs::path& root) {
  return fs::is_directory(root / "src") &&
         std::ranges::any_of(Strings{"src/test", "test", "tests"}, [&](const std::string& name) {
           return !files_under(root / name, ".java").empty();
         });
}

/// javac's errors in what a build has said, as javac, Maven or Gradle prints them.
std::vector<Diagnostic> errors_in(const std::string& output, const fs::path& root) {
  static const std::regex error(R"((\S+\.java):\[?(\d+)(?:,\d+\]|: error:) (.*))");
  std::vector<Diagnostic> errors;
  Strings seen;
  for (const std::string& line : split(output, "\n")) {
    std::smatch parts;
    if (line.size() < 2000 && std::regex_search(line, parts, error) && !contains(seen, parts[0])) {
      seen.push_back(parts[0]);
      const std::string file = parts[1];
      const std::string marker = "/" + root.filename().native() + "/";
      const std::size_t at = file.find(marker, file.find("/copy/") + 1);
      errors.push_back({at == std::string::npos ? file : file.substr(at + marker.size()),
                        std::stoi(parts[2]), "", parts[3]});
    }
  }
  return errors;
}

Json side_of(const Project& project) {
  Strings folders;
  Strings class_path;
  for (const Module& module : project.build.modules) {
    folders.push_back(module.classes);
    class_path.push_back(module.classes);
    append(class_path, module.class_path);
  }
  return {{"folders", folders}, {"class_path", class_path}};
}

Json side_of(const Project& project, const Overlay& patch) {
  Json side = side_of(project);
  add_classes(side, all_classes_of(patch));
  return side;
}

}  // namespace

Checker::Checker(CheckOptions options) : options_(std::move(options)) {}

Checker::~Checker() = default;

Finding Checker::check(const Program& before, const Program& after) {
  if (before.language != after.language) {
    throw usage_error("the two versions are in different languages, by their files' endings.");
  }
  switch (before.language) {
    case Language::java:
      return is_project(before) && !after.root.empty() ? check_projects(before, after)
                                                       : check_sources(before, after);
    case Language::python:
      return check_python(before, after, options_);
    case Language::c:
      return check_c(before, after);
    default:
      return {.reason = "only Java, Python and C can be checked, in files that end so"};
  }
}

Finding Checker::check(const Project& project, const Overlay& patch, std::int64_t calls) {
  const Json sides{side_of(project), side_of(project, patch)};
  return compare(sides, sides[0]["class_path"], 0, calls);
}

std::vector<Conduct> Checker::contrast(const Project& project,
                                       const std::vector<Overlay>& patches) {
  Json sides = Json::array({side_of(project)});
  for (const Overlay& patch : patches) {
    sides.push_back(side_of(project, patch));
  }
  std::vector<Conduct> all;
  try {
    const Json reply = ask({{"do", "contrast"}, {"sides", sides}, {"seed", options_.seed}},
                           sides[0]["class_path"]);
    for (const Json& it : reply.at("patches")) {
      all.push_back({it.at("behaviour"), it.at("inputs"), it.at("changed"), it.at("broken")});
    }
  } catch (const WorkerLost& lost) {
    log::debug(lost.what());
  }
  return all;
}

bool Checker::is_project(const Program& program) const {
  return !program.root.empty() && !program.loose &&
         (!options_.project.test_folders.empty() || !options_.project.source_folders.empty() ||
          build_kind_of(program.root) != BuildKind::folders || has_test_folder(program.root));
}

Project Checker::build(const Program& program) const {
  ProjectOptions options = options_.project;
  options.folder = program.root;
  const bool by_tool =
      options.source_folders.empty() && build_kind_of(program.root) != BuildKind::folders;
  if (!by_tool && options.source_folders.empty() && !fs::is_directory(program.root / "src")) {
    options.source_folders = {"."};
  }
  if (std::ranges::any_of(options.test_folders, [](auto& it) { return it.starts_with('/'); })) {
    options.folder = Scratch::new_folder() / program.root.filename();  // to take in shared tests
    Contents(program.root, "none").copy_to(options.folder);
    for (std::string& tests : options.test_folders) {
      if (tests.starts_with('/')) {
        const std::string inside = "shared-tests-" + hash_of(tests).hex();
        Contents(std::exchange(tests, inside), "none").copy_to(fs::path(options.folder) / inside);
      }
    }
  }
  if (options.test_folders.empty() && !by_tool) {
    options.needs_tests = options.source_folders.empty() && has_test_folder(program.root);
  } else if (by_tool) {
    options.needs_tests = std::ranges::any_of(program.files, [](const auto& file) {
      return lower(file.first).find("test") != std::string::npos;
    });
  }
  options.test_filter = options_.tests;
  options.only_lists_tests = true;
  return open_project(options, "none");
}

Strings Checker::class_path_of(const Program& program) const {
  Strings entries;
  for (const std::string& entry : options_.project.class_path) {
    entries.push_back(program.root / entry);
  }
  return entries;
}

Json Checker::ask(Json request, const Strings& class_path) {
  if (!sandbox_ ||
      !std::ranges::all_of(class_path, [&](auto& it) { return contains(readable_, it); })) {
    jvm_.reset();
    append(readable_, class_path);
    const Jdk jdk = find_jdk(options_.project.java_home);
    javac_options_ = release_options(jdk, options_.project.release);
    sandbox_ = std::make_unique<Sandbox>(options_.project, jdk, readable_);
  }
  if (!jvm_) {
    jvm_ = std::make_unique<WorkerProcess>(
        sandbox_->java(refactor_tuning, "mutascape.refactor.RefactorServer"));
  }
  request["options"] = javac_options_;
  request["class_path"] = class_path;
  std::unique_ptr<WorkerProcess> jvm = std::move(jvm_);  // and so ended, if this throws
  Json reply = jvm->ask(request, check_patience);
  if (!reply.value("spent", false)) {
    jvm_ = std::move(jvm);
  }
  jvm.reset();
  sandbox_->empty();
  return reply;
}

Finding Checker::compare(const Json& sides, const Strings& class_path, std::int64_t tests,
                         std::int64_t calls) {
  try {
    return read_finding(
        ask({{"do", "check"}, {"sides", sides}, {"calls", calls}, {"seed", options_.seed}},
            class_path),
        tests);
  } catch (const WorkerLost& lost) {
    return {.reason = lost.silent
                          ? "the calls did not end"
                          : fmt::format("a call ended the JVM, with status {}", lost.exit.status)};
  } catch (const WorkerFault& fault) {
    if (std::string_view(fault.what()).find("release version") != std::string_view::npos) {
      throw usage_error("this JDK has no --release {}.", options_.project.release);
    }
    throw;
  }
}

Finding Checker::check_sources(const Program& before, const Program& after) {
  const Strings class_path = class_path_of(before);
  Json sides = Json::array();
  for (const Program* side : {&before, &after}) {
    sides.push_back({{"files", side->files}, {"loose", side->loose}, {"class_path", class_path}});
  }
  Finding finding = compare(sides, class_path, 0, options_.calls);
  if (finding.is_fault() || finding.diagnostics.empty() || !before.loose || before.root.empty() ||
      !after.loose || after.root.empty()) {
    return finding;
  }
  // A file that does not compile alone may with its neighbours, which the other may not have.
  const fs::path old_file = before.root / before.files.begin()->first;
  const fs::path new_file = after.root / after.files.begin()->first;
  const Program old = read_with_neighbours({old_file}, new_file, options_.project.encoding);
  Program now = read_with_neighbours({new_file}, old_file, options_.project.encoding);
  if (now.files.size() == 1) {
    now.files = old.files;
    now.files[old_file.lexically_relative(old.root)] = after.files.begin()->second;
  }
  sides[0]["files"] = old.files;
  sides[1]["files"] = now.files;
  return old.files.size() == 1 ? finding : compare(sides, class_path, 0, options_.calls);
}

Finding Checker::check_projects(const Program& before, const Program& after) {
  std::vector<Project> builds;
  for (const Program* side : {&before, &after}) {
    try {
      builds.push_back(build(*side));
    } catch (const UserError& error) {
      if (error.code() != exit_declined) {
        throw;
      }
      Finding finding{.diagnostics = errors_in(error.what(), side->root)};
      if (side == &after && !finding.diagnostics.empty()) {
        finding.verdict = CheckVerdict::compile_error;
        return finding;
      }
      return {.reason = fmt::format("the program {} does not build: {}",
                                    side == &before ? "before" : "after", error.what())};
    }
  }
  Finding tested = compare_tests(*this, builds[0], builds[1]);
  if (tested.is_fault()) {
    return tested;
  }
  const Json sides{side_of(builds[0]), side_of(builds[1])};
  Strings readable = sides[0]["class_path"];
  append(readable, sides[1]["class_path"].get<Strings>());
  return after_tests(compare(sides, readable, tested.run.tests, options_.calls), tested);
}

}  // namespace mutascape
