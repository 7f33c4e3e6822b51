#include "project/folders.hpp"

#include <algorithm>

#include "jvm/flags.hpp"
#include "jvm/worker_process.hpp"
#include "project/build_tool.hpp"
#include "project/libraries.hpp"
#include "project/tool_enclosure.hpp"

namespace mutascape {
namespace {

Strings first_existing(const fs::path& root, const Strings& candidates) {
  for (const std::string& candidate : candidates) {
    if (!files_under(root / candidate, ".java").empty()) {
      return {candidate};
    }
  }
  return {};
}

Strings in_copy(const fs::path& root, const Strings& paths) {
  Strings absolute;
  for (const std::string& path : paths) {
    absolute.push_back((root / path).lexically_normal());
  }
  return absolute;
}

/// Other files in a source folder, or in a `resources` beside a `java`, go on the class path.
void copy_resources(const fs::path& sources, const fs::path& classes) {
  std::vector<fs::path> folders{sources};
  if (sources.filename() == "java") {
    folders.push_back(sources.parent_path() / "resources");
  }
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_under(folder)) {
      if (file.extension() != ".java" && file.extension() != ".class" &&
          *file.begin() != ".mutascape") {
        fs::create_directories((classes / file).parent_path());
        fs::copy_file(folder / file, classes / file, fs::copy_options::skip_existing);
      }
    }
  }
}

/// `other` are folders whose files are not this module's, even if they lie inside its own.
void compile(const BuildRequest& request, const Module& module, const Strings& other) {
  fs::create_directories(module.classes);
  Strings arguments = module.javac_options;
  append(arguments, {"-encoding", module.encoding, "-d", module.classes, "-sourcepath", "", "-cp",
                     join(module.class_path, ":"), "-nowarn"});
  const std::size_t without_files = arguments.size();
  for (const fs::path folder : module.source_folders) {
    copy_resources(folder, module.classes);
    for (const fs::path& file : files_under(folder, ".java")) {
      const bool foreign = std::any_of(other.begin(), other.end(), [&](const fs::path& inner) {
        return is_within(inner, folder) && is_within(folder / file, inner);
      });
      if (!foreign && file.filename() != "module-info.java") {
        arguments.push_back(folder / file);
      }
    }
  }
  if (arguments.size() == without_files) {
    throw declined("there is no Java file in {}. Check --source and --tests.",
                   request.as_the_user_sees(join(module.source_folders, ", ")));
  }
  const std::string listed =
      argument_file(request.log.parent_path() / "javac-arguments", arguments);
  Strings command{request.jdk.tool("javac"), "-Xmaxerrs", "5", listed};
  Strings flags = split(flags_of_a_tool, " ");
  flags.emplace_back("-XX:+UseSerialGC");
  for (const std::string& flag : yielding_to({}, flags)) {
    command.push_back("-J" + flag);
  }
  Command javac{command, request.root};
  if (request.unedited != nullptr) {  // a patch can bring an annotation processor
    javac = confine_tool(javac, request, *request.unedited, request.log.parent_path());
  }
  const Exit exit = run(javac);
  write_file(request.log, exit.output);
  if (exit.status != 0) {
    decline_build(request, "the project does not compile:" + quoted_tail(exit.output, 30),
                  exit.output,
                  "Name what it needs with --classpath, --source, --release or --encoding.");
  }
}

}  // namespace

void guess_folders(ProjectOptions& options) {
  options.source_folders = first_existing(options.folder, {"src/main/java", "src/main", "src"});
  if (options.source_folders.empty()) {
    throw usage_error(
        "{} has neither a build file nor a src folder with Java files. Name the project's folder, "
        "or its parts with --source, --tests and --classpath.",
        options.folder);
  }
  if (options.test_folders.empty()) {
    options.test_folders =
        first_existing(options.folder, {"src/test/java", "src/test", "test", "tests"});
  }
  if (options.class_path.empty()) {
    for (const fs::path& jar : files_under(fs::path(options.folder) / "lib", ".jar")) {
      options.class_path.push_back("lib" / jar);
    }
  }
}

Build build_folders(const BuildRequest& request) {
  const ProjectOptions& options = request.options;
  const fs::path output = request.root / ".mutascape";
  Module main{.source_folders = in_copy(request.root, options.source_folders),
              .classes = output / "classes",
              .class_path = {output / "classes"},
              .javac_options = {"-g"},
              .encoding = options.encoding.empty() ? "UTF-8" : options.encoding};
  append(main.class_path, in_copy(request.root, options.class_path));
  append(main.javac_options, release_options(request.jdk, options.release));
  Module tests = main;
  tests.source_folders = in_copy(request.root, options.test_folders);
  tests.classes = output / "test-classes";
  tests.class_path.insert(tests.class_path.begin(), tests.classes);

  compile(request, main, tests.source_folders);
  Build build{.top = request.top, .root = request.root, .modules = {main}};
  if (!options.needs_tests) {
    return build;
  }
  if (tests.source_folders.empty()) {
    throw declined(
        "the project has no tests. Name their folder with --tests, or use --compile-only.");
  }
  compile(request, tests, main.source_folders);
  build.test_modules.push_back(tests);
  build.recipe.arguments = launcher_for(request, tests.class_path);
  return build;
}

Command console_command(const BuildRequest& request, const Build& build, const WatchedJvms& jvms) {
  const auto in_this_copy = [&](const std::string& path) {
    return replace_all(path, build.top, request.top.native());
  };
  const Module& tests = build.test_modules.at(0);
  Strings class_path;
  std::ranges::transform(tests.class_path, std::back_inserter(class_path), in_this_copy);
  append(class_path, build.recipe.arguments);
  Strings words{request.jdk.tool("java"), "-ea"};
  append(words, yielding_to(jvms.last_flags, {"-XX:+UseSerialGC", "-XX:-UsePerfData"}));
  append(words, jvms.first_flags);
  append(words, jvms.last_flags);
  append(words, class_path_arguments(request.jdk, class_path, jvms.journal.parent_path()));
  append(words, {"mutascape.test.console.Console", in_this_copy(tests.classes)});
  return {words};
}

Strings release_options(const Jdk& jdk, const std::string& release) {
  if (release.empty()) {
    return {};
  }
  return jdk.feature > 8 ? Strings{"--release", release}
                         : Strings{"-source", release, "-target", release};
}

}  // namespace mutascape
