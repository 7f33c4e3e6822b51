#include "jvm/jdk.hpp"

#include <algorithm>
#include <set>

#include "util/error.hpp"
#include "util/log.hpp"
#include "util/process.hpp"

namespace mutascape {
namespace {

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
  if (const std::string home = variable("JAVA_HOME"); !home.empty()) {
    return home;
  }
  const fs::path javac = find_program("javac");
  if (javac.empty()) {
    throw usage_error("there is no JDK on PATH. Install one, or name it with --java-home.");
  }
  return fs::canonical(javac).parent_path().parent_path();
}

bool has_jdk_tools(const Jdk& jdk) {
  std::error_code unreadable;
  return fs::exists(jdk.tool("java"), unreadable) && fs::exists(jdk.tool("javac"), unreadable);
}

void read_version(Jdk& jdk) {
  jdk.version = version_of(jdk);
  const Strings numbers = split(jdk.version, "._-+");
  if (!numbers.empty()) {
    const std::string& feature = numbers[numbers[0] == "1" && numbers.size() > 1 ? 1 : 0];
    jdk.feature = static_cast<int>(parse_integer(feature).value_or(0));
  }
}

bool is_supported(const Jdk& jdk) {
  return Jdk::oldest <= jdk.feature && jdk.feature <= Jdk::newest;
}

/// Those that variables such as JAVA_HOME_8 name come first.
std::vector<fs::path> likely_homes() {
  std::vector<fs::path> homes;
  for (const std::string& entry : variables()) {
    if (entry.starts_with("JAVA_HOME_")) {
      homes.emplace_back(entry.substr(entry.find('=') + 1));
    }
  }
  const fs::path user = variable("HOME");
  for (const fs::path& folder : std::vector<fs::path>{
           "/usr/lib/jvm", "/usr/java", "/opt", user / ".jdks", user / ".sdkman/candidates/java"}) {
    std::error_code missing;
    std::set<fs::path> sorted(fs::directory_iterator(folder, missing), {});
    homes.insert(homes.end(), sorted.begin(), sorted.end());
  }
  return homes;
}

}  // namespace

int Jdk::least_level() const {
  for (const auto& [since, level] : {std::pair(20, 8), {12, 7}, {9, 6}}) {
    if (feature >= since) {
      return level;
    }
  }
  return 1;
}

Strings Jdk::parts() const {
  Strings paths{home, tool("java"), tool("javac")};
  // Its programs may be links into the folder that has the rest.
  const fs::path real_home = fs::weakly_canonical(tool("javac")).parent_path().parent_path();
  if (real_home != home && fs::exists(real_home / "release")) {
    paths.push_back(real_home);
  }
  // One from conda shares libraries with the rest of its environment.
  for (const fs::path& above : {home, home.parent_path().parent_path()}) {
    if (fs::exists(above / "conda-meta")) {
      paths.push_back(above / "lib");
    }
  }
  return paths;
}

Jdk find_jdk(const fs::path& home) {
  Jdk jdk{.home = fs::absolute(home.empty() ? default_home() : home)};
  if (!has_jdk_tools(jdk)) {
    throw usage_error("{} is not a JDK: it lacks bin/java or bin/javac. Name one with --java-home.",
                      jdk.home.string());
  }
  read_version(jdk);
  if (is_supported(jdk)) {
    return jdk;
  }
  const std::vector<Jdk> others = home.empty() ? installed_jdks() : std::vector<Jdk>();
  if (others.empty()) {
    throw usage_error(
        "the JDK at {} has the version '{}'. Name one from {} to {} with --java-home.",
        jdk.home.string(), jdk.version, Jdk::oldest, Jdk::newest);
  }
  log::info(fmt::format("JDK {} is not supported, so {} is used", jdk.version,
                        others.back().home.string()));
  return others.back();
}

std::vector<Jdk> installed_jdks() {
  std::vector<Jdk> jdks;
  for (const fs::path& home : likely_homes()) {
    Jdk jdk{.home = home};
    if (!has_jdk_tools(jdk)) {
      continue;
    }
    read_version(jdk);
    if (is_supported(jdk) && std::ranges::find(jdks, jdk.feature, &Jdk::feature) == jdks.end()) {
      jdks.push_back(std::move(jdk));
    }
  }
  std::ranges::sort(jdks, {}, &Jdk::feature);
  return jdks;
}

}  // namespace mutascape
