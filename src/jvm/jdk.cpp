#include "jvm/jdk.hpp"

#include <cstdlib>

#include "util/error.hpp"
#include "util/process.hpp"

namespace mutascape {
namespace {

constexpr int oldest_jdk = 8;

std::string quoted_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) {
    return "";
  }
  const std::size_t begin = at + label.size();
  return text.substr(begin, text.find('"', begin) - begin);
}

std::string version_of(const Jdk& jdk) {
  const fs::path release = jdk.home / "release";
  const std::string listed =
      fs::exists(release) ? quoted_after(read_file(release), "JAVA_VERSION=\"") : "";
  return !listed.empty() ? listed
                         : quoted_after(run({{jdk.tool("java"), "-version"}}).output, "version \"");
}

fs::path default_home() {
  if (const char* home = std::getenv("JAVA_HOME"); home != nullptr && *home != '\0') {
    return home;
  }
  const fs::path javac = find_program("javac");
  if (javac.empty()) {
    throw usage_error("there is no JDK on PATH. Install one, or name it with --java-home.");
  }
  return fs::canonical(javac).parent_path().parent_path();
}

}  // namespace

Jdk find_jdk(const fs::path& home) {
  Jdk jdk{.home = fs::absolute(home.empty() ? default_home() : home)};
  if (!fs::exists(jdk.tool("java")) || !fs::exists(jdk.tool("javac"))) {
    throw usage_error("{} is not a JDK: it lacks bin/java or bin/javac. Name one with --java-home.",
                      jdk.home.string());
  }
  jdk.version = version_of(jdk);
  const Strings numbers = split(jdk.version, "._-+");
  if (!numbers.empty()) {
    const std::string& feature = numbers[numbers[0] == "1" && numbers.size() > 1 ? 1 : 0];
    jdk.feature = static_cast<int>(parse_integer(feature).value_or(0));
  }
  if (jdk.feature < oldest_jdk) {
    throw usage_error(
        "the JDK at {} has the version '{}'. Name one of {} or later with --java-home.",
        jdk.home.string(), jdk.version, oldest_jdk);
  }
  return jdk;
}

}  // namespace mutascape
