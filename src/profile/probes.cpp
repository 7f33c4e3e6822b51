#include "profile/probes.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "jvm/tool_jvm.hpp"

namespace mutascape {

Hits hits_in(const Json& ids) {
  const std::vector<int> list = ids;
  return {list.begin(), list.end()};
}

Instrumented::Instrumented(const Project& project) : project_(&project) {
  std::vector<int> modules;  // for each of files_; -1 for tests, which come last
  const auto add_folder = [&](const std::string& folder, int module) {
    if (std::ranges::find(files_, folder, &ClassFiles::folder) == files_.end()) {
      files_.push_back({.folder = folder});
      modules.push_back(module);
    }
  };
  for (int module = 0; module < std::ssize(project.build.modules); ++module) {
    add_folder(project.build.modules[module].classes, module);
  }
  for (const Suite& suite : project.build.suites) {
    for (const std::string& folder : suite.class_folders) {
      add_folder(folder, -1);
    }
  }
  Strings paths;
  std::vector<std::pair<std::size_t, std::string>> origins;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    for (const std::string& name : class_files_in({files_[i].folder})) {
      paths.push_back(fs::path(files_[i].folder) / (name + ".class"));
      origins.emplace_back(i, name);
      class_number(name);
    }
  }
  const Json reply = ToolJvm(project.jdk, 1).ask({{"do", "instrument"}, {"files", paths}}, 0);
  classes_used_by_probe_.resize(reply.at("probes"));
  Json by_key = Json::object();
  // The agent cannot tell apart equal files in two folders, so they share the first one's probes.
  std::map<std::string, const Json*> firsts;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Json& own = reply.at("classes").at(i);
    if (!own.is_null()) {  // else it is a test's data, and no class
      const std::string key = own.at("key");
      const Json& description = *firsts.emplace(key, &own).first->second;
      const auto& [folder, name] = origins[i];
      const auto& bytes = description.at("bytes").get_binary();
      files_[folder].files[name].assign(bytes.begin(), bytes.end());
      by_key[key] = description["bytes"];
      read_class(description, modules[folder]);
    }
  }
  Strings main_names;
  std::ranges::transform(main_classes_, std::back_inserter(main_names), &ProbedClass::name);
  for_agent_ = encode_message({{"classes", by_key}, {"main", main_names}});
}

std::vector<const ClassFiles*> Instrumented::class_files() const {
  std::vector<const ClassFiles*> all;
  all.reserve(files_.size());
  for (const ClassFiles& files : files_) {
    all.push_back(&files);
  }
  return all;
}

void Instrumented::note_initialisers(const Json& reply) {
  const Json initialisers = reply.value("initialisers", Json::object());
  for (const auto& [name, probes] : initialisers.items()) {
    for (const int probe : probes) {
      probes_of_class_[class_numbers_.at(name)].insert(probe);
    }
  }
}

std::vector<int> Instrumented::reach(const Hits& hits) const {
  std::vector<bool> reached(classes_used_by_probe_.size());
  std::vector<bool> used(class_numbers_.size());
  std::vector<int> probes(hits.begin(), hits.end());
  std::vector<int> classes;
  while (!probes.empty() || !classes.empty()) {
    std::vector<int>& pending = probes.empty() ? classes : probes;
    const int next = pending.back();
    pending.pop_back();
    if (&pending == &probes && !reached.at(next)) {
      reached[next] = true;
      append(classes, classes_used_by_probe_[next]);
    } else if (&pending == &classes && !used[next]) {
      used[next] = true;
      append(classes, classes_used_by_class_[next]);
      probes.assign(probes_of_class_[next].begin(), probes_of_class_[next].end());
    }
  }
  for (int probe = 0; probe < main_probes_; ++probe) {
    if (reached[probe]) {
      probes.push_back(probe);
    }
  }
  return probes;
}

void Instrumented::read_class(const Json& description, int module) {
  const int number = class_number(description.at("name"));
  const auto numbers_of = [this](const Json& names) {
    std::vector<int> numbers;
    for (const std::string name : names) {
      if (const auto found = class_numbers_.find(name); found != class_numbers_.end()) {
        numbers.push_back(found->second);
      }
    }
    return numbers;
  };
  append(classes_used_by_class_[number], numbers_of(description.at("uses")));
  ProbedClass probed{module, description.at("name"), description.at("source")};
  for (const Json& method : description.at("methods")) {
    ProbedMethod entry{method.at("name"), method.at("descriptor"), method.at("parameters")};
    for (const Json& probe : method.at("probes")) {
      const int id = probe.at("id");
      entry.probes.push_back({id, probe.at("line"), probe.at("branch")});
      classes_used_by_probe_[id] = numbers_of(probe.value("uses", Json()));
      classes_used_by_probe_[id].push_back(number);
      if (!method.at("probed").get<bool>()) {  // it had no room, so every user of the class counts
        probes_of_class_[number].insert(id);
      }
      main_probes_ = module < 0 ? main_probes_ : std::max(main_probes_, id + 1);
    }
    if (!method.at("synthetic").get<bool>() || entry.name.starts_with("lambda$")) {
      probed.methods.push_back(std::move(entry));
    }
  }
  // Two executions of the compiler may share a folder, and either may have made the class.
  const std::vector<Module>& modules = project_->build.modules;
  for (int other = 0; module >= 0 && other < std::ssize(modules); ++other) {
    if (modules[other].classes == modules[module].classes) {
      probed.module = other;
      main_classes_.push_back(probed);
    }
  }
}

int Instrumented::class_number(const std::string& name) {
  const auto [entry, added] = class_numbers_.emplace(name, static_cast<int>(class_numbers_.size()));
  classes_used_by_class_.resize(class_numbers_.size());
  probes_of_class_.resize(class_numbers_.size());
  return entry->second;
}

}  // namespace mutascape
