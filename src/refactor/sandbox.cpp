#include "refactor/sandbox.hpp"

#include "util/scratch.hpp"

namespace mutascape {
namespace {

Project empty_project(const ProjectOptions& options, Jdk home, const Strings& readable) {
  const fs::path root = Scratch::new_folder();
  return {.options = options,
          .jdk = std::move(home),
          .build = {.top = root,
                    .root = root,
                    .suites = {{.working_folder = root,
                                .class_path = readable,
                                .jvm_arguments = options.jvm_flags()}}}};
}

}  // namespace

Sandbox::Sandbox(const ProjectOptions& options, Jdk home, const Strings& readable)
    : project_(empty_project(options, std::move(home), readable)), workspace_(project_) {}

Command Sandbox::java(const Strings& tuning, const std::string& main_class) const {
  return workspace_.java(project_.build.suites[0], {project_.jdk.home / "lib/tools.jar"}, tuning,
                         main_class);
}

Command Sandbox::command(const Strings& arguments) const {
  return workspace_.command(project_.build.suites[0], arguments);
}

}  // namespace mutascape
