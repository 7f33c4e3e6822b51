#include "cli/study_file.hpp"

#include <algorithm>

#include "cli/settings_reader.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr std::uintmax_t max_study_file_bytes = 256 << 20;

/// A section that is titled `[kind name]`.
struct Part {
  std::string kind;
  std::string name;
  Section section;

  [[nodiscard]] std::optional<std::string> value_of(std::string_view option) const {
    const auto found = std::ranges::find(section.options, option, &Assignments::value_type::first);
    return found == section.options.end() ? std::nullopt : std::optional(found->second);
  }
};

Part part_of(const Section& section, const fs::path& file) {
  const std::size_t space = std::min(section.title.find_first_of(" \t:"), section.title.size());
  std::string_view name = trim(std::string_view(section.title).substr(space));
  name = trim(name.substr(name.starts_with(':') ? 1 : 0));
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  Part part{lower(section.title.substr(0, space)), std::string(name), section};
  const Strings kinds{"subject", "sample", "enumerate"};
  const bool is_subject = part.kind == "subject";
  if (section.line > 0 && (!contains(kinds, part.kind) || (is_subject && name.empty()))) {
    throw usage_error("{}:{}: a section is [subject NAME], [sample] or [enumerate], not [{}].{}",
                      file.string(), section.line, section.title,
                      is_subject ? "" : suggestion(part.kind, kinds));
  }
  for (const auto& [option, is_in_place, place] :
       {std::tuple("db", section.line == 0, "before the first section"),
        std::tuple("project", is_subject, "under a [subject NAME]"),
        std::tuple("subject", false, "in a title, as [subject NAME]")}) {
    if (!is_in_place && part.value_of(option)) {
      throw usage_error("{}:{}: in a study file, '{}' belongs {}.", file.string(),
                        std::max(section.line, 1), option, place);
    }
  }
  return part;
}

fs::path folder_of(const Part& subject, const fs::path& file) {
  fs::path folder = file.parent_path() / subject.value_of("project").value_or(subject.name);
  if (!fs::is_directory(folder)) {
    throw usage_error("{}:{}: there is no project folder '{}'. Name it with 'project = FOLDER'.",
                      file.string(), subject.section.line, folder.string());
  }
  return folder;
}

}  // namespace

std::vector<StudyEntry> read_study(const fs::path& file, const Arguments& given) {
  if (!fs::exists(file) || fs::is_directory(file) ||
      (fs::is_regular_file(file) && fs::file_size(file) > max_study_file_bytes)) {
    throw usage_error("'{}' is no study file. That is a config file with [subject NAME] sections.",
                      file.string());
  }
  const std::vector<Section> sections = parse_sections(read_file(file), file.native());
  std::vector<Part> subjects;
  std::vector<Part> settings;
  for (const Section& section : sections) {
    const Part part = part_of(section, file);
    if (part.kind == "subject" && std::ranges::count(subjects, part.name, &Part::name) > 0) {
      throw usage_error("{}:{}: the subject '{}' is there twice. Give each its own name.",
                        file.string(), section.line, part.name);
    }
    if (section.line > 0) {
      (part.kind == "subject" ? subjects : settings).push_back(part);
    }
  }
  if (subjects.empty()) {
    throw usage_error("{} has no subject. Add a section such as [subject NAME].", file.string());
  }
  if (settings.empty()) {
    settings.push_back({"sample"});
  }
  Arguments common = given;
  common.add_defaults(sections[0], file);

  std::vector<StudyEntry> entries;
  for (const Part& subject : subjects) {
    for (const Part& setting : settings) {
      Arguments arguments = given;
      arguments.set_operands({folder_of(subject, file)});
      arguments.set("subject", subject.name);
      arguments.set("db", read_database(common));
      for (const Section* section : {&setting.section, &subject.section, sections.data()}) {
        arguments.add_defaults(*section, file);
      }
      const std::string title = fmt::format("{}: {} {}", subject.name, setting.kind, setting.name);
      entries.push_back({std::string(trim(title)), setting.kind, std::move(arguments)});
    }
  }
  return entries;
}

std::vector<Settings> read_all_settings(std::vector<StudyEntry>& entries) {
  std::vector<Settings> settings;
  for (StudyEntry& entry : entries) {
    try {
      settings.push_back(read_run_settings(entry.arguments, entry.command));
    } catch (const UserError& error) {
      throw UserError(error.code(), entry.title + (entry.title.empty() ? "" : ": ") + error.what());
    }
  }
  return settings;
}

}  // namespace mutascape
