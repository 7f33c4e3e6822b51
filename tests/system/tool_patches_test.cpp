// Patches and results as repair tools and Gin write them.

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

Fixture doubling_project() {
  Fixture fixture;
  fixture.write("src/main/java/org/A.java", R"(package org;
public class A {
  public static int twice(int x) {
    int unused = 0;
    return 2 * x;
  }
}
)");
  fixture.write("src/main/java/org/package-info.java", "package org;\n");
  fixture.write("src/main/java/net/org/package-info.java", "package net.org;\n");
  fixture.junit4_class("ATest", R"(public class ATest {
  @Test public void twice() { assertEquals(6, org.A.twice(3)); }
})");
  return fixture;
}

TEST(ToolPatches, PathsThatStartElsewhereGetVerdicts) {
  const Fixture fixture = doubling_project();
  const auto add = [&](const std::string& label, const std::string& diff) {
    write_file(fixture.home() / "patches" / label, diff);
  };
  const std::string hunk = "@@ -5 +5 @@\n-    return 2 * x;\n+    return ";
  add("1-root", "--- org/A.java\n+++ org/A.java\n" + hunk + "B.sum(x, x);\n" +
                    "--- /dev/null\n+++ org/B.java\n@@ -0,0 +1 @@\n"
                    "+package org; class B { static int sum(int a, int b) { return a + b; } }\n");
  add("2-slash", "--- /org/A.java\n+++ /org/A.java\n" + hunk + "x;\n");
  add("3-checkouts",
      "--- /tmp/buggy/src/main/java/org/A.java\n+++ /tmp/fixed/src/main/java/org/A.java\n" + hunk +
          "x + x;\n");
  add("4-several", "--- org/package-info.java\n+++ /dev/null\n@@ -1 +0,0 @@\n-package org;\n");
  fixture.must("run", {"--patches-from", "patches"});
  EXPECT_THAT(fixture.rows("SELECT label, outcome FROM variants ORDER BY sample"),
              ElementsAre("1-root|pass", "2-slash|test-failure", "3-checkouts|pass",
                          "4-several|does-not-apply"));
  EXPECT_THAT(fixture.value("SELECT patch FROM variants WHERE label = '1-root'"),
              HasSubstr("+++ b/src/main/java/org/B.java\n"));
  EXPECT_THAT(
      fixture.value("SELECT reason FROM variants WHERE label = '4-several'"),
      HasSubstr("src/main/java/net/org/package-info.java or src/main/java/org/package-info.java"));
}

}  // namespace
}  // namespace mutascape::test
