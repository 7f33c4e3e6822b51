#include "project/compiler_settings.hpp"

#include <utility>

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

/// The compiler plugin's settings for tests outrank the others.
Json as_for_tests(Json settings) {
  for (const auto& [own, general] : {std::pair("testSource", "source"),
                                     {"testTarget", "target"},
                                     {"testRelease", "release"},
                                     {"testCompilerArgument", "compilerArgument"},
                                     {"testCompilerArguments", "compilerArguments"}}) {
    if (settings.contains(own)) {
      settings[general] = settings[own];
    }
  }
  return settings;
}

std::string output_folder(const Json& settings) {
  const fs::path folder = text_of(settings, "outputDirectory");
  return settings.value("multiReleaseOutput", false)
             ? folder / "META-INF/versions" / text_of(settings, "release")
             : folder;
}

}  // namespace

Module read_compiler_settings(const Json& event, const BuildRequest& request) {
  const Json settings =
      event.at("tests").get<bool>() ? as_for_tests(event.at("settings")) : event.at("settings");
  Module module{.source_folders = list_of(settings, "compileSourceRoots"),
                .classes = output_folder(settings),
                .class_path = event.at("class_path"),
                .javac_options = language_options(settings, request),
                .encoding = request.options.encoding.empty() ? text_of(settings, "encoding")
                                                             : request.options.encoding};
  if (module.source_folders.empty()) {  // the plugin for Maven 4 leaves them to the project
    module.source_folders = event.at("source_folders");
  }
  if (!contains(module.class_path, module.classes)) {
    module.class_path.insert(module.class_path.begin(), module.classes);
  }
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
