#include "project/plugin_settings.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "project/folders.hpp"

namespace mutascape {
namespace {

using Properties = std::map<std::string, std::string>;

std::string text_of(const Json& settings, const char* name) {
  return settings.contains(name) && settings[name].is_string() ? settings[name].get<std::string>()
                                                               : "";
}

Strings list_of(const Json& settings, const char* name) {
  Strings values;
  for (const Json& value : settings.value(name, Json())) {
    if (value.is_string()) {
      values.push_back(value);
    }
  }
  return values;
}

Properties map_of(const Json& settings, const char* name) {
  Properties values;
  const Json map = settings.value(name, Json::object());
  for (const auto& [key, value] : map.items()) {
    values[key] = value.is_string() ? value.get<std::string>() : "";
  }
  return values;
}

Strings language_options(const Json& settings, const BuildRequest& request) {
  const std::string release =
      request.options.release.empty() ? text_of(settings, "release") : request.options.release;
  Strings options = release_options(request.jdk, release);
  for (const char* name : {"source", "target"}) {
    if (release.empty() && !text_of(settings, name).empty()) {
      append(options, {std::string("-") + name, text_of(settings, name)});
    }
  }
  return options;
}

Strings free_options(const Json& settings) {
  Strings given = list_of(settings, "compilerArgs");
  append(given, split_arguments(text_of(settings, "compilerArgument")));
  for (const auto& [name, value] : map_of(settings, "compilerArguments")) {
    const std::string option = name.starts_with('-') ? name : "-" + name;
    append(given, value.empty()              ? Strings{option}
                  : option.starts_with("-A") ? Strings{join({option, value}, "=")}
                                             : Strings{option, value});
  }
  return portable_javac_options(given);
}

/// Fills in late `@{name}` references. A reference to nothing, as to a coverage agent, is dropped.
std::string interpolate(std::string line, const Properties& properties) {
  static const std::regex reference(R"([@$]\{([^{}]*)\})");
  std::smatch match;
  for (int left = 100; left > 0 && std::regex_search(line, match, reference); --left) {
    const auto found = properties.find(match[1]);
    line.replace(match.position(), match.length(), found == properties.end() ? "" : found->second);
  }
  return line;
}

Properties read_properties(const std::string& text) {
  Properties values;
  for (const std::string& line : split(text, "\r\n")) {
    const std::size_t separator = line.find_first_of("=:");
    if (separator != std::string::npos && line[0] != '#' && line[0] != '!') {
      values[std::string(trim(line.substr(0, separator)))] = trim(line.substr(separator + 1));
    }
  }
  return values;
}

Strings jvm_arguments(const Json& execution) {
  const Json& settings = execution.at("settings");
  Properties user = map_of(execution, "user_properties");
  std::erase_if(user, [](const auto& entry) {
    return entry.first.starts_with("maven.ext.") || entry.first.starts_with("mutascape.");
  });
  Properties known = user;
  known.merge(map_of(execution, "properties"));
  const std::string line = interpolate(text_of(settings, "argLine"), known);

  Properties system = user;  // merge() keeps what is there, so the strongest come first
  system.merge(map_of(settings, "systemPropertyVariables"));
  system.merge(map_of(settings, "systemProperties"));
  if (const std::string file = text_of(settings, "systemPropertiesFile");
      fs::is_regular_file(file)) {
    system.merge(read_properties(read_file(file)));
  }
  system.merge(read_properties(map_of(settings, "properties")["configurationParameters"]));
  system.emplace("basedir", execution.at("directory"));

  Strings arguments = settings.value("enableAssertions", true) ? Strings{"-ea"} : Strings{};
  append(arguments, split_arguments(line));
  for (const auto& [name, value] : system) {
    arguments.push_back(std::string("-D").append(name).append("=").append(value));
  }
  return arguments;
}

Strings patterns(const Json& settings, const char* list, const char* file) {
  Strings given = list_of(settings, list);
  if (const std::string path = text_of(settings, file); fs::is_regular_file(path)) {
    append(given, split(read_file(path), "\r\n"));
  }
  Strings all;
  for (const std::string& entry : given) {
    append(all, entry.starts_with('#') ? Strings{} : split(entry, ","));
  }
  return all;
}

/// Of `Class#one+two`.
std::string class_part(const std::string& pattern) {
  const std::size_t mark = pattern.starts_with("%regex[") ? std::string::npos : pattern.find('#');
  return mark == 0 ? "*" : pattern.substr(0, mark);
}

/// What the setting `test` says of the classes' methods.
NameFilter test_names(const Json& settings, const Strings& classes) {
  NameFilter names;
  bool narrows = false;
  for (const std::string& given : split(text_of(settings, "test"), ",")) {
    const bool excludes = given.starts_with('!');
    const std::string pattern = given.substr(excludes ? 1 : 0);
    const std::size_t mark = pattern.find('#');
    narrows = narrows || (!excludes && mark != std::string::npos);
    for (const std::string& name : classes) {
      if (surefire_pattern_matches(class_part(pattern), replace_all(name, ".", "/"))) {
        for (const std::string& method :
             mark == std::string::npos ? Strings{"*"} : split(pattern.substr(mark + 1), "+")) {
          append(excludes ? names.exclude : names.include,
                 {join({name, method}, "#"), join({name, method}, "$*#")});
        }
      }
    }
  }
  names.include.resize(narrows ? names.include.size() : 0);
  return names;
}

Strings test_classes(const Json& settings, const Strings& folders) {
  Strings includes = patterns(settings, "includes", "includesFile");
  Strings excludes = patterns(settings, "excludes", "excludesFile");
  if (const Strings chosen = split(text_of(settings, "test"), ","); !chosen.empty()) {
    includes = chosen;
    excludes.clear();
  } else if (excludes.empty()) {
    excludes = {"**/*$*"};
  }
  const auto spares_the_class = [](const std::string& it) {
    return it.starts_with('!') && it.find('#') != std::string::npos;
  };
  std::erase_if(includes, spares_the_class);
  for (const std::string& pattern : includes) {
    if (pattern.starts_with('!')) {
      excludes.push_back(pattern.substr(1));
    }
  }
  std::erase_if(includes, [](const std::string& pattern) { return pattern.starts_with('!'); });
  if (includes.empty()) {
    includes = {"**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java"};
  }
  Strings classes;
  for (const std::string& file : class_files_in(folders)) {
    const auto matches = [&](const std::string& it) {
      return surefire_pattern_matches(class_part(it), file);
    };
    if (std::any_of(includes.begin(), includes.end(), matches) &&
        std::none_of(excludes.begin(), excludes.end(), matches)) {
      classes.push_back(replace_all(file, "/", "."));
    }
  }
  return classes;
}

bool segments_match(const Strings& pattern, std::size_t p, const Strings& path, std::size_t s) {
  if (p == pattern.size()) {
    return s == path.size();
  }
  if (pattern[p] == "**") {
    return segments_match(pattern, p + 1, path, s) ||
           (s < path.size() && segments_match(pattern, p, path, s + 1));
  }
  return s < path.size() && glob_matches(pattern[p], path[s]) &&
         segments_match(pattern, p + 1, path, s + 1);
}

}  // namespace

Module read_compiler_settings(const Json& execution, const BuildRequest& request) {
  const Json& settings = execution.at("settings");
  Module module{.source_folders = list_of(settings, "compileSourceRoots"),
                .classes = text_of(settings, "outputDirectory"),
                .class_path = execution.at("class_path"),
                .javac_options = language_options(settings, request),
                .encoding = request.options.encoding.empty() ? text_of(settings, "encoding")
                                                             : request.options.encoding};
  module.encoding = module.encoding.empty() ? "UTF-8" : module.encoding;
  Strings& options = module.javac_options;
  const std::string debug_level = text_of(settings, "debuglevel");
  options.push_back(debug_level.empty() ? "-g" : "-g:" + debug_level);
  for (const auto& [name, option] : Properties{{"parameters", "-parameters"},
                                               {"enablePreview", "--enable-preview"},
                                               {"showDeprecation", "-deprecation"},
                                               {"failOnWarning", "-Werror"}}) {
    if (settings.value(name, false)) {
      options.push_back(option);
    }
  }
  if (!settings.value("showWarnings", true) && !settings.value("showDeprecation", false)) {
    options.emplace_back("-nowarn");
  }
  if (!text_of(settings, "proc").empty()) {
    options.push_back("-proc:" + text_of(settings, "proc"));
  }
  if (const Strings names = list_of(settings, "annotationProcessors"); !names.empty()) {
    append(options, {"-processor", join(names, ",")});
  }
  if (const Strings path = list_of(settings, "processorPath"); !path.empty()) {
    append(options, {"-processorpath", join(path, ":")});
  }
  append(options, free_options(settings));
  return module;
}

Suite read_surefire_settings(const Json& execution) {
  const Json& settings = execution.at("settings");
  Suite suite{.name = execution.at("module"),
              .working_folder = text_of(settings, "workingDirectory"),
              .class_folders = {text_of(settings, "testClassesDirectory")},
              .class_path = execution.at("class_path"),
              .jvm_arguments = jvm_arguments(execution),
              .environment = map_of(settings, "environmentVariables"),
              .include_tags = split(text_of(settings, "groups"), ","),
              .exclude_tags = split(text_of(settings, "excludedGroups"), ",")};
  if (suite.working_folder.empty()) {
    suite.working_folder = execution.at("directory");
  }
  fs::create_directories(suite.working_folder);
  suite.classes = test_classes(settings, suite.class_folders);
  suite.names = test_names(settings, suite.classes);
  for (const auto& [artifact, jar] : map_of(execution, "artifacts")) {
    for (const std::string& excluded : list_of(settings, "classpathDependencyExcludes")) {
      if (glob_matches(excluded, artifact)) {
        std::erase(suite.class_path, jar);
      }
    }
  }
  for (const std::string& extra : list_of(settings, "additionalClasspathElements")) {
    suite.class_path.push_back(fs::path(suite.working_folder) / extra);
  }
  return suite;
}

bool surefire_pattern_matches(const std::string& pattern, const std::string& class_file) {
  if (pattern.starts_with("%regex[") && pattern.ends_with(']')) {
    return std::regex_match(class_file + ".class",
                            std::regex(pattern.substr(7, pattern.size() - 8)));
  }
  std::string name = pattern;
  for (const std::string_view ending : {".java", ".class", ".*"}) {
    name.resize(name.size() - (name.ends_with(ending) ? ending.size() : 0));
  }
  name = "**/" + replace_all(name, ".", "/") + (name.ends_with('/') ? "**" : "");
  return segments_match(split(name, "/"), 0, split(class_file, "/"), 0);
}

Strings split_arguments(std::string_view line) {
  Strings arguments;
  bool in_argument = false;
  char quote = 0;
  for (const char c : line) {
    if (quote == 0 && trim({&c, 1}).empty()) {
      in_argument = false;
      continue;
    }
    if (!std::exchange(in_argument, true)) {
      arguments.emplace_back();
    }
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

}  // namespace mutascape
