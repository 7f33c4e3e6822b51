#include "study/repeat.hpp"

#include <algorithm>

#include "util/error.hpp"

namespace mutascape {

EarlierRun::EarlierRun(const Database& database, std::int64_t id)
    : id_(id),
      stored_(read_run(database, id)),
      settings_(parse_settings(stored_.options)),
      sources_(read_texts(database, id)) {
  if (stored_.planned == 0) {
    throw usage_error("run {} has no patches. 'mutascape status' lists the runs.", id);
  }
  settings_.subject = stored_.subject;
  settings_.design.enumerates = settings_.design.enumerates || stored_.command == "enumerate";
}

void EarlierRun::fill_in(Settings& settings, bool with_its_folder) const {
  const auto take = [](auto& ours, const auto& its) { ours = ours.empty() ? its : ours; };
  ProjectOptions& project = settings.project;
  const ProjectOptions& before = settings_.project;
  if (project.source_folders.empty()) {
    project.folder = with_its_folder && fs::is_directory(stored_.project_folder)
                         ? stored_.project_folder
                         : project.folder;
    project.source_folders = before.source_folders;
    take(project.test_folders, before.test_folders);
    take(project.class_path, before.class_path);
  }
  take(project.release, before.release);
  take(project.encoding, before.encoding);
  take(settings.subject, settings_.subject);
  take(settings.must_fix, settings_.must_fix);
  if (was_drawn()) {
    const Design own = std::exchange(settings.design, settings_.design);
    settings.design.origin = settings.design.enumerates ? "enumerate" : "sample";
    if (own.shards > 1) {
      settings.design.shard = own.shard;
      settings.design.shards = own.shards;
    }
  }
}

Study EarlierRun::prepare(const Settings& settings) const {
  if (!was_drawn()) {
    return prepare_study(settings);
  }
  Settings unnarrowed = settings;
  unnarrowed.method_filter = {};
  unnarrowed.methods = "all";
  unnarrowed.pins.clear();
  Study study = prepare_study(unnarrowed);
  std::vector<Target> candidates = std::move(study.experiment.targets);
  if (settings.lists_methods()) {  // whose tests count
    unnarrowed.methods = settings.methods;
    unnarrowed.pins = settings.pins;
    const std::vector<Target> listed = prepare_study(unnarrowed).experiment.targets;
    candidates.insert(candidates.begin(), listed.begin(), listed.end());
  }
  study.experiment.targets.clear();
  std::map<std::string, SourceFile> files;
  for (const StoredMethod& method : stored_.methods) {
    const auto found = std::ranges::find_if(candidates, [&](const Target& target) {
      return target.method->first_line == method.start_line &&
             target.method->signature == method.signature && target.file.java->path == method.file;
    });
    if (found == candidates.end() || found->file.java->text != sources_.at(method.file)) {
      throw usage_error(
          "{} is not as it was in run {}, so that run's edits would land elsewhere. Write them "
          "with 'mutascape export --format diffs', and run those.",
          method.file, id_);
    }
    Target target = *found;  // A file's methods must share one parse of it.
    target.file = files.emplace(method.file, found->file).first->second;
    target.method = &target.file.java->methods[found->method - found->file.java->methods.data()];
    study.experiment.targets.push_back(std::move(target));
  }
  return study;
}

}  // namespace mutascape
