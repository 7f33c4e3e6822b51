#include "refactor/cases.hpp"

#include <algorithm>
#include <set>

#include "refactor/sheet.hpp"

namespace mutascape {
namespace {

/// The folder of that name, or the file of that name with any ending. Empty if there is none.
fs::path part_of(const fs::path& folder, const std::string& name) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (lower(entry.path().stem().native()) == name) {
      return entry.path();
    }
  }
  return {};
}

void find_cases(const fs::path& root, const fs::path& relative,
                std::map<std::string, Case>& found) {
  if (!part_of(root / relative, "before").empty() && !relative.empty()) {
    found[relative] = {.name = relative, .kind = relative.parent_path().filename()};
    return;
  }
  for (const auto& entry : fs::directory_iterator(root / relative)) {
    if (entry.is_directory() && std::distance(relative.begin(), relative.end()) < 8) {
      find_cases(root, relative / entry.path().filename(), found);
    }
  }
}

CheckVerdict read_label(const SheetRow& row) {
  const std::string label = replace_all(plain_word(row.cell("label")), "behavior", "behaviour");
  for (const CheckVerdict verdict : {CheckVerdict::compile_error, CheckVerdict::behaviour_change}) {
    if (label == name_of(verdict)) {
      return verdict;
    }
  }
  if (label != "preserved") {
    throw usage_error(
        "{}: the label '{}' is none of compile-error, behaviour-change and preserved.", row.place,
        row.cell("label"));
  }
  return CheckVerdict::no_difference_found;
}

void add_labels(const fs::path& file, std::map<std::string, Case>& found) {
  for (const SheetRow& row : read_sheet(file, {"name", "label"})) {
    const std::string name = row.cell("name");
    auto item = found.find(name);
    if (item == found.end()) {
      item = std::ranges::find_if(found, [&](auto& it) { return lower(it.first) == lower(name); });
    }
    if (item == found.end()) {
      throw usage_error(
          "{}: there is no folder '{}' with a 'before' in it. Add it, or remove the row.",
          row.place, name);
    }
    if (item->second.label && item->second.label != read_label(row)) {
      throw usage_error("{}: '{}' has another label further up. Keep one.", row.place, name);
    }
    item->second.label = read_label(row);
    item->second.request = row.cell("request");
    if (!row.cell("refactoring-type").empty()) {
      item->second.kind = row.cell("refactoring-type");
    }
  }
}

}  // namespace

std::string label_name(const Case& item) {
  return !item.label ? "" : item.is_broken() ? std::string(name_of(*item.label)) : "preserved";
}

std::vector<Case> read_cases(const fs::path& folder, const NameFilter& filter,
                             const std::string& encoding) {
  if (!fs::is_directory(folder)) {
    throw usage_error("there is no data set folder '{}'.", folder.string());
  }
  std::map<std::string, Case> found;
  find_cases(folder, {}, found);
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (lower(entry.path().filename().native()) == "labels.csv") {
      add_labels(entry.path(), found);
    }
  }
  std::vector<Case> cases;
  for (auto& [name, item] : found) {
    if (!filter.accepts(name)) {
      continue;
    }
    item.before = read_program(part_of(folder / name, "before"), encoding);
    if (const fs::path after = part_of(folder / name, "after"); !after.empty()) {
      item.after = read_program(after, encoding);
    } else if (item.request.empty()) {
      throw usage_error("{} has no 'after'. Add one, or give the item a request in labels.csv.",
                        (folder / name).string());
    }
    if (const fs::path expected = part_of(folder / name, "expected"); !expected.empty()) {
      item.expected = read_program(expected, encoding);
    }
    cases.push_back(std::move(item));
  }
  if (cases.empty()) {
    throw usage_error("{} has no item{}. Each is a folder that holds a 'before' and an 'after'.",
                      folder.string(),
                      found.empty() ? "" : " that --include and --exclude let through");
  }
  return cases;
}

}  // namespace mutascape
