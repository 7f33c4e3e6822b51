#include <nlohmann/json.hpp>

#include "refactor/checker.hpp"
#include "util/embedded.hpp"

namespace mutascape {

Finding check_python(const Program& before, const Program& after, const CheckOptions& options) {
  const fs::path named = find_program("python3");
  const std::string places =
      "import sys; print(sys.executable, sys.prefix + '/pyvenv.cfg', sys.base_prefix + '/lib', "
      "*sys.path, sep='\\n')";
  const Exit found = named.empty() ? Exit{1} : run({{named, "-c", places}, "/"});
  if (found.status != 0) {
    return {.reason = "there is no python3 on PATH to run the programs"};
  }
  const Strings parts = split(found.output, "\n");
  const fs::path python = parts.at(0);
  const Sandbox sandbox(options.project, {.home = python.parent_path()}, parts);
  write_file(sandbox.folder() / "differ.py", python_differ());
  Json names = Json::array();
  for (const Program* side : {&before, &after}) {
    const Program& named_like = side->loose && before.loose ? before : *side;
    const fs::path folder = sandbox.folder() / (side == &before ? "before" : "after");
    for (const auto& [path, text] : side->files) {
      write_file(folder / (side->loose ? named_like.files.begin()->first : path), text);
    }
    names.push_back(side->loose ? side->files.begin()->first : "");
  }
  Command command = sandbox.command({python, "-B", "differ.py"});
  command.environment["PYTHONHASHSEED"] = "0";
  try {
    WorkerProcess worker(command);
    worker.send({{"calls", options.calls}, {"seed", options.seed}, {"names", names}});
    return read_finding(worker.receive(std::chrono::minutes(10)));
  } catch (const WorkerLost& lost) {
    return {.reason = lost.silent
                          ? "the calls did not end"
                          : fmt::format("a call ended Python, with status {}", lost.exit.status)};
  }
}

}  // namespace mutascape
