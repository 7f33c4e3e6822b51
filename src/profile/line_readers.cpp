#include "profile/line_readers.hpp"

#include <nlohmann/json.hpp>

#include "jvm/tool_jvm.hpp"
#include "profile/baseline.hpp"

namespace mutascape {
namespace {

Overlay with_shifted_lines(const Project& project) {
  ToolJvm tools(project.jdk, 1);
  Overlay overlay;
  for (const Module& module : project.build.modules) {
    const Strings names = class_files_in({module.classes});
    Strings paths;
    for (const std::string& name : names) {
      paths.push_back(fs::path(module.classes) / (name + ".class"));
    }
    const Json classes = tools.ask({{"do", "shift"}, {"files", paths}}, 0).at("classes");
    overlay.push_back({module.classes});
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto& bytes = classes.at(i).get_binary();
      overlay.back().files[names[i]].assign(bytes.begin(), bytes.end());
    }
  }
  return overlay;
}

}  // namespace

void find_line_readers(Workspace& workspace, Survey& survey, Profile& profile) {
  const auto runs_alone = [&](int id) { return profile.tests[id].unit == TestUnit::test; };
  std::optional<Overlay> shifted;
  for (std::vector<int> tests : forks_of(profile.tests)) {
    std::erase_if(tests, runs_alone);
    if (tests.empty()) {
      continue;
    }
    if (!shifted) {
      shifted = with_shifted_lines(workspace.project());
    }
    const Survey::Misfits misfits =
        survey.run_on(*shifted, workspace, with_companions(profile.tests, tests));
    for (const int id : tests) {
      profile.tests[id].ignores_lines = !misfits.contains(id);
    }
  }
}

}  // namespace mutascape
