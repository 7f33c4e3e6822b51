// Real Maven and Gradle builds, and the JDKs that subjects use.

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

const std::string jupiter = "org.junit.jupiter:junit-jupiter:5.12.2";

constexpr const char* core = R"(package core; public class Core { public static int twice(int x) {
      int unused = 0;
      x *= 2;
      return x;
    } })";

/// Passes only with the build's settings for its JVM, its filters and its working folder.
void write_app_tests(const Fixture& fixture) {
  const std::string imports =
      "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";
  fixture.write("core/src/main/java/core/Core.java", core);
  fixture.write("app/src/test/data.txt", "data");
  fixture.write("app/src/test/java/AppTest.java", imports + R"(class AppTest {
      @Test void twice() { assertEquals(8, core.Core.twice(4)); }
      @Test void settings() { assertEquals("a b|c|d", System.getProperty("mode") + "|" + System.getProperty("p") + "|" + System.getenv("E"));
        assertTrue(new java.io.File("src/test/data.txt").exists()); assertTrue(AppTest.class.desiredAssertionStatus()); }
      @Tag("slow") @Test void slow() { fail(); } })");
  fixture.write("app/src/test/java/SkippedTest.java",
                imports + "class SkippedTest { @Test void no() { fail(); } }");
}

void expect_app_judges_core(const Fixture& fixture) {
  const Outcomes outcomes = fixture.deletes("core.*");
  EXPECT_THAT(outcomes, Gives("x *= 2;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("int unused = 0;", "pass"));
  EXPECT_THAT(fixture.rows("SELECT name, status FROM tests ORDER BY 1"),
              ElementsAre("AppTest#settings|pass", "AppTest#twice|pass"));
}

TEST(Maven, SettingsFiltersAndModulesAreTheBuilds) {
  const Fixture fixture("my work é");
  write_app_tests(fixture);
  fixture.write("app/src/test/java/NetIT.java",
                "class NetIT { @org.junit.jupiter.api.Test void no() { throw new Error(); } }");
  fixture.pom(
      "", {}, "",
      "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>");
  fixture.pom("core", {});
  fixture.pom("app", {"demo:core:1", jupiter}, R"(<argLine>@{argLine} -Dmode="a b"</argLine>
      <systemPropertyVariables><p>c</p></systemPropertyVariables><environmentVariables><E>d</E></environmentVariables>
      <excludedGroups>slow</excludedGroups><excludes><exclude>**/Skipped*.java</exclude></excludes>)");
  expect_app_judges_core(fixture);
  EXPECT_EQ(fixture.value("SELECT subject FROM runs"), "demo");
}

TEST(Gradle, SettingsFiltersAndModulesAreTheBuilds) {
  if (find_program("gradle").empty()) {
    GTEST_SKIP() << "gradle is not on PATH";
  }
  const Fixture fixture;
  write_app_tests(fixture);
  fixture.write("settings.gradle", "rootProject.name = 'demo'\ninclude 'core', 'app'");
  fixture.write("core/build.gradle", "plugins { id 'java-library'; id 'checkstyle' }");
  fixture.write("app/build.gradle.kts", R"(plugins { java }
      repositories { mavenCentral() }
      dependencies { implementation(project(":core")); testImplementation(")" +
                                            jupiter + R"(") }
      tasks.test { useJUnitPlatform { excludeTags("slow") }; filter { excludeTestsMatching("Skipped*") }
        jvmArgs("-Dmode=a b"); systemProperty("p", "c"); environment("E", "d") })");
  expect_app_judges_core(fixture);
}

TEST(Maven, ModulesProcessorsAndStyleChecks) {
  const Fixture fixture;
  fixture.pom("", {jupiter});
  fixture.write(
      "pom.xml",
      replace_all(
          replace_all(read_file(fixture.project() / "pom.xml"), "<version>3.13.0</version>",
                      R"(<version>3.13.0</version>
      <configuration><annotationProcessorPaths><path><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>
      <version>1.18.42</version></path></annotationProcessorPaths></configuration></plugin>
      <plugin><groupId>org.apache.rat</groupId><artifactId>apache-rat-plugin</artifactId><version>0.16.1</version>
      <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>)"),
          "<dependencies>",
          "<dependencies><dependency><groupId>org.projectlombok</groupId><artifactId>lombok</"
          "artifactId><version>1.18.42</version></dependency>"));
  fixture.write("src/main/java/module-info.java",
                "module demo { requires static lombok; uses demo.Shape; provides demo.Shape with "
                "demo.Box; }");
  fixture.write("lombok.config", "lombok.accessors.fluent = true\n");
  fixture.write("src/main/java/demo/Shape.java",
                "package demo; public interface Shape { int area(); }");
  fixture.write("src/main/java/demo/Box.java",
                R"(package demo; @lombok.Getter public class Box implements Shape { int w = 3;
      public int area() {
        int a = w();
        a += 0;
        a *= a;
        return a;
      } })");
  fixture.write("src/test/java/demo/BoxTest.java",
                R"(package demo; class BoxTest { @org.junit.jupiter.api.Test void area() {
      if (java.util.ServiceLoader.load(Shape.class).iterator().next().area() != 9) throw new Error(); } })");
  const Outcomes outcomes = fixture.deletes("*area()");
  EXPECT_THAT(outcomes, Gives("a += 0;", "pass"));
  EXPECT_THAT(outcomes, Gives("a *= a;", "test-failure"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Not(Contains("build")));
}

TEST(Maven, GeneratedSourcesAreCompiledAgainstButNotEdited) {
  const Fixture fixture;
  fixture.pom("", {"junit:junit:4.13.2"});
  fixture.write("pom.xml", replace_all(read_file(fixture.project() / "pom.xml"), "</plugins>", R"(
      <plugin><groupId>org.codehaus.mojo</groupId><artifactId>templating-maven-plugin</artifactId><version>1.0.0</version>
      <executions><execution><goals><goal>filter-sources</goal></goals></execution></executions></plugin></plugins>)"));
  fixture.write("src/main/java-templates/Made.java",
                "class Made { static int version() {\nreturn ${project.version};\n} }");
  fixture.main_class(
      "A", "class A { static int f(int n) {\nn += 0;\nn += Made.version();\nreturn n;\n} }");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void one() { assertEquals(1, A.f(0)); } }");
  const Outcomes outcomes = fixture.deletes("*");
  EXPECT_THAT(outcomes, Gives("n += 0;", "pass"));
  EXPECT_THAT(outcomes, Gives("n += Made.version();", "test-failure"));
  EXPECT_THAT(fixture.rows("SELECT method FROM methods"), ElementsAre("A.f(int)"));
}

TEST(Maven, TheWrapperIsUsedUnlessItsMavenIsTooOld) {
  const Fixture fixture;
  fixture.pom("", {});
  fixture.main_class("A", "class A { void f() {} }");
  fixture.write("mvnw", "echo '[INFO] started'; echo '[ERROR] from the wrapper'; exit 1");
  EXPECT_THAT(fixture.on_project("methods", {"--compile-only"}).err, HasSubstr("from the wrapper"));
  fixture.write(".mvn/wrapper/maven-wrapper.properties",
                "distributionUrl=apache-maven-3.1.1-bin.zip");
  EXPECT_THAT(fixture.must("methods", {"--compile-only"}).out, HasSubstr("A.f()"));
}

TEST(Maven, AFailedBuildGivesTheCauseAndACure) {
  const Fixture fixture;
  fixture.pom("", {});
  fixture.main_class("A", "class A { Missing field; }");
  const Reply reply = fixture.on_project("sample");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err,
              testing::AllOf(HasSubstr((fixture.project() / "src/main/java/A.java").string()),
                             HasSubstr("cannot find symbol"), HasSubstr("mvn test-compile")));
}

/// Each JDK is looked for in the variable JAVA_HOME_<version>.
class SubjectJdk : public testing::TestWithParam<int> {};

TEST_P(SubjectJdk, GivesTheReferenceVerdictsOnItsOwnLanguage) {
  const char* home = std::getenv(("JAVA_HOME_" + std::to_string(GetParam())).c_str());
  if (home == nullptr) {
    GTEST_SKIP() << "JAVA_HOME_" << GetParam() << " is not set";
  }
  const std::string modern = R"(
      record Dot(int x) {
        Dot {
          x = Math.abs(x);
        }
      }
      static int size(Object o) {
        String text = """
            ab""";
        return switch (o) {
          case Dot(int x) when x > 0 -> x;
          default -> text.length();
        };
      })";
  Fixture fixture;
  fixture.options = {"--java-home", home};
  fixture.main_class(
      "A", R"(class A { static final List<Integer> SEEN = new ArrayList<>(); private int sum;
      A(int n) {
        while (n > 0) {
          Runnable add = () -> sum++;
          add.run();
          n--;
        }
        SEEN.add(sum);
      })" + (GetParam() >= 21 ? modern : "static int size(Object o) { return 2; }") +
               "}");
  fixture.junit4_class("ATest", std::string("public class ATest { @Test public void all() { new "
                                            "A(2); assertEquals(\"[2]\", A.SEEN.toString());") +
                                    "assertEquals(2, A.size(" +
                                    (GetParam() >= 21 ? "new A.Dot(-2)" : "0") + ")); } }");
  const Outcomes outcomes = fixture.deletes("A*");
  EXPECT_THAT(outcomes, Gives("n--;", "timeout"));
  EXPECT_THAT(outcomes, Gives("add.run();", "test-failure"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Contains("warm"));
}

INSTANTIATE_TEST_SUITE_P(Jdks, SubjectJdk, testing::Values(8, 11, 21, 25),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace mutascape::test
