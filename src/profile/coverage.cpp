#include "profile/coverage.hpp"

#include <algorithm>

namespace mutascape {
namespace {

bool lies_in(const Probe& probe, const Method& method) {
  return method.first_line <= probe.line && probe.line <= method.last_line;
}

bool overlaps(const ProbedMethod& code, const Method& method) {
  return std::ranges::any_of(code.probes,
                             [&](const Probe& probe) { return lies_in(probe, method); });
}

/// `Entry[]` for both `java.util.Map$Entry[]` and `Map.Entry<K,V>...`.
std::string simple_name(const std::string& type) {
  std::string erased;
  int depth = 0;
  for (const char c : replace_all(type, "...", "[]")) {
    depth += c == '<' ? 1 : 0;
    if (depth == 0) {
      erased += c;
    }
    depth -= c == '>' ? 1 : 0;
  }
  return erased.substr(erased.find_last_of(".$") + 1);
}

/// javac may put parameters of its own before a constructor's.
bool has_parameters_of(const ProbedMethod& code, const Method& method) {
  const Strings& written = method.parameter_types;
  const Strings& compiled = code.parameter_types;
  return (method.is_constructor() ? compiled.size() >= written.size()
                                  : compiled.size() == written.size()) &&
         std::equal(written.rbegin(), written.rend(), compiled.rbegin(),
                    [](auto& a, auto& b) { return simple_name(a) == simple_name(b); });
}

std::string package_folder(const std::string& name) { return name.substr(0, name.rfind('/') + 1); }

}  // namespace

Coverage::Coverage(const Profile& profile) : profile_(profile) {
  for (const ProbedClass& probed : profile.classes) {
    const std::string source = probed.source.empty()
                                   ? probed.name.substr(0, probed.name.find('$')) + ".java"
                                   : package_folder(probed.name) + probed.source;
    by_source_[{probed.module, source}].push_back(&probed);
  }
}

std::vector<int> Coverage::tests_of(const SourceFile& file, const Method& method) const {
  const std::vector<int> probes = entries(file, method);
  std::vector<int> tests;
  for (int id = 0; id < std::ssize(profile_.tests); ++id) {
    const Baseline& test = profile_.tests[id];
    const auto hit = [&](int probe) { return std::ranges::binary_search(test.probes, probe); };
    if (test.is_usable() && std::ranges::any_of(probes, hit)) {
      tests.push_back(id);
    }
  }
  return tests;
}

Exposure Coverage::exposure_of(const SourceFile& file, const Method& method) const {
  const auto has_class_in = [&](const std::set<std::string>& names) {
    return std::ranges::any_of(classes_of(file),
                               [&](auto* it) { return names.contains(it->name); });
  };
  const auto is_remembered = [&](int probe) { return profile_.remembered_probes.contains(probe); };
  if (has_class_in(profile_.read_classes) ||
      std::ranges::any_of(entries(file, method), is_remembered)) {
    return Exposure::beyond_probes;
  }
  return has_class_in(profile_.inspected_classes) ? Exposure::members : Exposure::none;
}

bool Coverage::shows_declarations(const SourceFile& file) const {
  const auto is_looked_at = [&](const ProbedClass* probed) {
    return profile_.examined_classes.contains(probed->name);
  };
  return std::ranges::any_of(profile_.tests, &Baseline::is_unseen) ||
         std::ranges::any_of(classes_of(file), is_looked_at);
}

Coverage::Totals Coverage::totals(const SourceFile& file, const Method& method,
                                  const std::vector<int>& tests) const {
  Totals totals;
  std::set<int> lines;
  for (const ProbedClass* probed : classes_of(file)) {
    for (const ProbedMethod& code : probed->methods) {
      for (const Probe& probe : code.probes) {
        if (!lies_in(probe, method)) {
          continue;
        }
        const bool hit = is_hit(probe.id, tests);
        totals.probes.insert(probe.id);
        if (probe.is_branch) {
          ++totals.branches.total;
          totals.branches.covered += hit ? 1 : 0;
        } else {
          lines.insert(probe.line);
          totals.probes_by_line.emplace(probe.line, probe.id);
        }
        if (hit) {
          totals.lines_run.insert(probe.line);
        }
      }
    }
  }
  totals.lines = {static_cast<int>(totals.lines_run.size()), static_cast<int>(lines.size())};
  if (std::ranges::any_of(entries(file, method), [&](int probe) { return is_hit(probe, tests); })) {
    totals.lines_run.insert(0);
  }
  return totals;
}

int Coverage::samples(const SourceFile& file, const Method& method,
                      const std::map<std::string, int>& all) const {
  int count = 0;
  for (const ProbedClass* probed : classes_of(file)) {
    for (const ProbedMethod& code : probed->methods) {
      const auto found = all.find(probed->name + "." + code.name + code.descriptor);
      count += found != all.end() && overlaps(code, method) ? found->second : 0;
    }
  }
  return count;
}

std::vector<const ProbedClass*> Coverage::classes_of(const SourceFile& file) const {
  const std::string source = package_folder(file.java->methods.at(0).class_name) +
                             fs::path(file.java->path).filename().string();
  const auto found = by_source_.find({file.module, source});
  return found == by_source_.end() ? std::vector<const ProbedClass*>() : found->second;
}

/// One probe, unless overloads cannot be told apart. Then all count, which only adds tests.
std::vector<int> Coverage::entries(const SourceFile& file, const Method& method) const {
  std::vector<const ProbedMethod*> candidates;
  for (const ProbedClass* probed : classes_of(file)) {
    for (const ProbedMethod& code : probed->methods) {
      if (probed->name == method.class_name && code.name == method.name) {
        candidates.push_back(&code);
      }
    }
  }
  for (const auto fits : {overlaps, has_parameters_of}) {
    if (std::ranges::any_of(candidates, [&](auto* code) { return fits(*code, method); })) {
      std::erase_if(candidates, [&](auto* code) { return !fits(*code, method); });
    }
  }
  std::vector<int> probes;
  probes.reserve(candidates.size());
  for (const ProbedMethod* code : candidates) {
    probes.push_back(code->probes.at(0).id);
  }
  return probes;
}

bool Coverage::is_hit(int probe, const std::vector<int>& tests) const {
  return std::ranges::any_of(
      tests, [&](int id) { return std::ranges::binary_search(profile_.tests[id].probes, probe); });
}

}  // namespace mutascape
