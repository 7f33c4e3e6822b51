// Patches and results as repair tools and Gin write them.

#include <fmt/core.h>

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

TEST(ToolPatches, GinsQuotedNamesAreImportedRunAndReplayed) {
  const Fixture fixture = doubling_project();
  const std::string file = R"("../my project/src/main/java/org/A.java")";
  const std::string passing = fmt::format("| gin.edit.line.DeleteLine {}:4 |", file);
  const std::string broken = fmt::format("| gin.edit.line.ReplaceLine {0}:4 -> {0}:5 |", file);
  const auto row = [](int index, const std::string& patch, bool passes) {
    return fmt::format(R"("{0}","1","{1}","1","1","ATest.twice []","1","true","{2}","{2}","0","0",)"
                       R"("false","N/A","N/A","N/A","N/A","false","1")"
                       "\n",
                       index, replace_all(patch, "\"", "\"\""), passes);
  };
  write_file(fixture.home() / "gin.csv",
             "PatchIndex,PatchSize,Patch,MethodIndex,TestIndex,UnitTest,RepNumber,PatchValid,"
             "PatchCompiled,TestPassed,TestExecutionTime(ns),TestCPUTime(ns),TestTimedOut,"
             "TestExceptionType,TestExceptionMessage,AssertionExpectedValue,AssertionActualValue,"
             "NoOp,EditsValid\n" +
                 row(1, passing, true) + row(2, broken, false));
  ASSERT_EQ(fixture.run({"import", "gin.csv", "--project", "subject", "--db", "gin.db"}).status, 0);
  EXPECT_THAT(fixture.rows("SELECT patch, outcome FROM variants ORDER BY sample", "gin.db"),
              ElementsAre("src/main/java/org/A.java | line delete 4|pass",
                          "src/main/java/org/A.java | line replace 5 with 4|compile-error"));

  write_file(fixture.home() / "patches.txt", passing + "\n" + broken + "\n");
  fixture.must("run", {"--patches-from", "patches.txt"});
  EXPECT_THAT(fixture.rows("SELECT outcome FROM variants ORDER BY sample"),
              ElementsAre("pass", "compile-error"));
  EXPECT_THAT(fixture.run({"replay", "--patch", passing}).out,
              testing::AllOf(HasSubstr("-    int unused = 0;"), HasSubstr("gives pass")));
}

}  // namespace
}  // namespace mutascape::test
