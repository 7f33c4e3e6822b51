#include "jvm/flags.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "jvm/worker_process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// Linux allows 128 KB for one argument.
constexpr std::size_t max_argument_bytes = 100'000;

bool is_collector(const std::string& flag) {
  return flag.starts_with("-XX:+Use") && flag.ends_with("GC");
}

bool is_heap_size(const std::string& flag) {
  static const std::regex size(R"(-Xm[nsx].*|-XX:\w*(HeapSize|NewSize|RAM\w*)=.*)");
  return (flag.starts_with("-Xm") || flag.starts_with("-XX:")) && std::regex_match(flag, size);
}

}  // namespace

Strings ambient_flags() {
  Strings flags;
  for (const char* name : {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
    append(flags, split(variable(name), " \t\n"));
  }
  return flags;
}

bool sizes_the_heap(const Strings& flags) {
  return std::ranges::any_of(flags, is_heap_size) ||
         std::ranges::any_of(ambient_flags(), is_heap_size);
}

Strings yielding_to(const Strings& given, Strings ours) {
  if (std::ranges::any_of(given, is_collector) ||
      std::ranges::any_of(ambient_flags(), is_collector)) {
    std::erase_if(ours, is_collector);
  }
  if (sizes_the_heap(given)) {
    std::erase_if(ours, is_heap_size);
  }
  return ours;
}

const fs::path& agents_folder() {
  static const fs::path folder = Scratch::new_folder();
  return folder;
}

fs::path new_file_for_agents() {
  static std::atomic<int> count = 0;
  return agents_folder() / std::to_string(++count);
}

Strings agent_flags(const fs::path& file, const Json& orders) {
  write_file(file, encode_message(orders));
  return {"-javaagent:" + worker_jar().string() + "=" + file.string(),
          "-Xbootclasspath/a:" + bridge_folder().string()};
}

Strings class_path_arguments(const Jdk& jdk, const Strings& entries, const fs::path& folder) {
  Strings arguments{"-cp", join(entries, ":")};
  if (arguments[1].size() < max_argument_bytes) {
    return arguments;
  }
  if (jdk.feature > 8) {
    return {argument_file(folder / "class-path", arguments)};
  }
  const fs::path links = folder / "cp";  // Java 8 reads no argument files, so shorten the names
  fs::create_directories(links);
  Strings short_names;
  for (const std::string& entry : entries) {
    short_names.push_back(links / std::to_string(short_names.size()));
    fs::remove(short_names.back());
    fs::create_symlink(entry, short_names.back());
  }
  return {"-cp", join(short_names, ":")};
}

std::string argument_file(const fs::path& path, const Strings& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += '"' + replace_all(replace_all(argument, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  }
  write_file(path, text);
  return "@" + path.string();
}

}  // namespace mutascape
