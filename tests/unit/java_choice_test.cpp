#include "project/java_choice.hpp"

#include <cstdlib>

#include "project/build_tool.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

TEST(JavaChoice, AnOlderJdkThatCouldNotDownloadIsTriedAgainIfTestsFail) {
  const Fixture old;
  old.write("bin/java", "");
  old.write("bin/javac", "");
  old.write("release", "JAVA_VERSION=\"9\"");
  setenv("JAVA_HOME_OLD", old.project().c_str(), 1);
  bool has_downloaded = false;
  const auto open = [&](const Jdk& jdk, bool is_last_jdk) {
    const bool is_old = jdk.home == old.project();
    if (is_old ? !has_downloaded : !is_last_jdk) {
      throw WrongJava(WrongJava::Wants::older, "it does not build");
    }
    has_downloaded = true;
    const RanTest mocking{.failure = is_old ? "" : "test-failure",
                          .reason = "NoClassDefFoundError"};
    return Project{.jdk = jdk, .build = {.suites = {{.tests = {mocking}}}}};
  };
  EXPECT_EQ(open_with_a_suitable_jdk({.feature = 10}, old.home() / "memo", open).jdk.feature, 9);
  unsetenv("JAVA_HOME_OLD");
}

TEST(JavaChoice, AJdkOfLinksHasTheJdkThatTheyPointIntoAndNoOtherFolder) {
  const Fixture fixture;
  const fs::path real = fs::canonical(fixture.project()) / "real";
  const Jdk links{.home = fixture.project() / "links"};
  write_file(real / "bin/javac", "");
  fs::create_directories(links.home / "bin");
  fs::create_symlink(real / "bin/javac", links.tool("javac"));
  EXPECT_THAT(links.parts(), Not(Contains(real.string())));
  write_file(real / "release", "");
  EXPECT_THAT(links.parts(), Contains(real.string()));
}

}  // namespace
}  // namespace mutascape::test
