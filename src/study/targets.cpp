#include "study/targets.hpp"

#include <algorithm>

#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Gin writes a nested class with a dot.
std::string dotted(const std::string& name) { return replace_all(name, "$", "."); }

Strings signatures_of(const std::vector<Target>& targets) {
  Strings signatures;
  for (const Target& target : targets) {
    signatures.push_back(target.method->signature);
  }
  return signatures;
}

class TestIndex {
 public:
  TestIndex(const std::vector<Baseline>& tests, const NameFilter& filter)
      : tests_(tests), filter_(filter) {
    for (int id = 0; id < std::ssize(tests); ++id) {
      by_name_[dotted(tests[id].test.name)].push_back(id);
      names_.push_back(tests[id].test.name);
    }
  }

  /// Null if the name is no test's. Empty if its tests are left out.
  [[nodiscard]] std::optional<std::vector<int>> usable(const std::string& name) const {
    const auto found = by_name_.find(dotted(name));
    if (found == by_name_.end()) {
      return filter_.accepts(name) ? std::nullopt : std::optional(std::vector<int>());
    }
    std::vector<int> ids = found->second;
    std::erase_if(ids, [this](int id) { return !tests_[id].is_usable(); });
    return ids;
  }

  [[nodiscard]] const Strings& names() const { return names_; }

 private:
  const std::vector<Baseline>& tests_;
  const NameFilter& filter_;
  std::map<std::string, std::vector<int>> by_name_;
  Strings names_;
};

std::set<int> tests_of(const ListedMethod& entry, const TestIndex& index, std::string_view origin) {
  std::set<int> tests;
  for (const std::string& name : entry.tests) {
    const auto ids = index.usable(name);
    if (!ids) {
      throw usage_error("{}:{}: the project has no test '{}'.{}", origin, entry.line, name,
                        suggestion(name, index.names()));
    }
    tests.insert(ids->begin(), ids->end());
  }
  return tests;
}

}  // namespace

std::vector<Target> all_targets(const Sources& sources) {
  std::vector<Target> targets;
  for (const SourceFile& file : sources.files) {
    for (const Method& method : file.java->methods) {
      targets.push_back({file, &method});
    }
  }
  return targets;
}

std::vector<Target> listed_targets(std::vector<Target> all, const std::vector<ListedMethod>& listed,
                                   std::string_view origin, const std::vector<Baseline>& tests,
                                   const NameFilter& test_filter) {
  std::multimap<std::string, std::size_t> by_signature;
  for (std::size_t i = 0; i < all.size(); ++i) {
    by_signature.emplace(dotted(all[i].method->signature), i);
  }
  const TestIndex index(tests, test_filter);
  std::map<std::size_t, std::set<int>> chosen;
  for (const ListedMethod& entry : listed) {
    const auto [first, last] = by_signature.equal_range(dotted(entry.signature));
    if (first == last) {
      throw usage_error("{}:{}: the project has no method '{}' with a body.{}", origin, entry.line,
                        entry.signature, suggestion(entry.signature, signatures_of(all)));
    }
    const std::set<int> own = tests.empty() ? std::set<int>() : tests_of(entry, index, origin);
    if (own.empty() && !entry.tests.empty() && !tests.empty()) {
      log::warn(fmt::format("{} is left out, because all its listed tests are", entry.signature));
      continue;
    }
    std::for_each(first, last,
                  [&](auto& match) { chosen[match.second].insert(own.begin(), own.end()); });
  }
  std::vector<Target> targets;
  for (const auto& [position, own] : chosen) {
    targets.push_back(std::move(all[position]));
    targets.back().tests.assign(own.begin(), own.end());
  }
  return targets;
}

void narrow_targets(std::vector<Target>& targets, const NameFilter& filter) {
  const Strings signatures = signatures_of(targets);
  for (const std::string& glob : filter.include) {
    if (std::ranges::none_of(signatures, [&](auto& it) { return glob_matches(glob, it); })) {
      Strings candidates = signatures;  // and their parts, which is what a glob often names
      for (const Target& target : targets) {
        candidates.push_back("*" + target.method->name + "*");
        candidates.push_back("*" + split(target.method->class_name, "/").back() + "*");
      }
      throw usage_error(
          "--include '{}' matches no method.{} It has to match a whole signature, such as '{}'.",
          glob, suggestion(glob, candidates),
          signatures.empty() ? "pkg.Class.name(int)" : signatures[0]);
    }
  }
  std::erase_if(targets,
                [&](const Target& target) { return !filter.accepts(target.method->signature); });
}

}  // namespace mutascape
