#include "engine/change.hpp"

#include <algorithm>

#include "engine/shape.hpp"
#include "project/source_tree.hpp"

namespace mutascape {
namespace {

/// `a.b` for each `a.b.C` and `a.b.*`.
std::set<std::string> packages_in(std::string_view text) {
  std::set<std::string> packages{"java.io.", "java.lang.", "java.math.", "java.util."};
  std::string run;
  for (const Span token : tokenize(text).spans) {
    const std::string_view word = token.in(text);
    if (run.ends_with('.') && (word == "*" || (word[0] >= 'A' && word[0] <= 'Z'))) {
      packages.insert(run);
    }
    const bool is_lower = word[0] >= 'a' && word[0] <= 'z';
    const bool goes_on = run.ends_with('.') ? is_lower : !run.empty() && word == ".";
    run = goes_on ? run.append(word) : std::string(is_lower ? word : "");
  }
  return packages;
}

bool has_same_tokens(std::string_view a, std::string_view b) {
  const Tokens ours = tokenize(a);
  const Tokens theirs = tokenize(b);
  return ours.certain && theirs.certain &&
         std::ranges::equal(ours.spans, theirs.spans,
                            [&](Span x, Span y) { return x.in(a) == y.in(b); });
}

/// What stands in a method's region, if the text is the same around it.
std::optional<std::string_view> region_in(std::string_view text, const Target& target) {
  const std::string_view original = target.file.java->text;
  const std::string_view head = original.substr(0, target.method->region.begin);
  const std::string_view tail = original.substr(target.method->region.end);
  if (text.size() < head.size() + tail.size() || !text.starts_with(head) || !text.ends_with(tail)) {
    return std::nullopt;
  }
  text = text.substr(head.size(), text.size() - head.size() - tail.size());
  return text.empty() || text.ends_with('\n') || tail.empty() ? std::optional(text) : std::nullopt;
}

}  // namespace

ChangeSorter::ChangeSorter(const Experiment& experiment)
    : experiment_(experiment), originals_(originals_of(experiment.project)) {
  for (int i = 0; i < std::ssize(experiment.targets); ++i) {
    targets_by_file_[experiment.targets[i].file.java->path].push_back(i);
  }
}

ChangeSorter::Sorted ChangeSorter::sort(Change change) const {
  Sorted sorted;
  for (const int id : targets_around(change)) {
    const Target& target = experiment_.targets[id];
    const JavaFile& java = *target.file.java;
    const std::optional<std::string_view> region = region_in(*change.begin()->second, target);
    if (!region) {
      continue;
    }
    sorted.target = id;
    const Shape shape = Shaper(java, *target.method).shape_of(*region);
    if (!shape.balanced ||
        (shape.body && !may_break_module_rules(experiment_.project, change, originals_))) {
      return {variant_of(experiment_, id, *region), id,
              has_same_tokens(target.method->region.in(java.text), *region)};
    }
  }
  sorted.identity = std::ranges::all_of(change, [&](const auto& entry) {
    const std::optional<std::string> before = originals_.read(entry.first);
    return entry.first.ends_with(".java") && before && entry.second &&
           has_same_tokens(*before, *entry.second);
  });
  sorted.variant.change = std::move(change);
  return sorted;
}

std::span<const int> ChangeSorter::targets_around(const Change& change) const {
  const bool edits_one_file = change.size() == 1 && change.begin()->second;
  if (!edits_one_file || !targets_by_file_.contains(change.begin()->first)) {
    return {};
  }
  return targets_by_file_.at(change.begin()->first);
}

bool may_break_module_rules(const Project& project, const Change& change,
                            const Originals& originals) {
  return std::ranges::any_of(change, [&](const auto& entry) {
    const Module* module =
        module_of(project.build.modules, fs::path(project.build.root) / entry.first);
    const auto is_modular = [](const fs::path& folder) {
      return fs::exists(folder / "module-info.java");
    };
    return module != nullptr && std::ranges::any_of(module->source_folders, is_modular) &&
           !std::ranges::includes(packages_in(originals.read(entry.first).value_or("")),
                                  packages_in(entry.second.value_or("")));
  });
}

}  // namespace mutascape
