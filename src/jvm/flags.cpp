#include "jvm/flags.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "jvm/jvm.hpp"

namespace mutascape {
namespace {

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

Strings agent_flags(const fs::path& file, const Json& orders) {
  write_file(file, encode_message(orders));
  return {"-javaagent:" + worker_jar().string() + "=" + file.string(),
          "-Xbootclasspath/a:" + bridge_folder().string()};
}

}  // namespace mutascape
