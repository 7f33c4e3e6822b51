// Verdicts that follow from what Maven and Gradle really do.

#include "jvm/jdk.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

const std::string junit = "junit:junit:4.13.2";

constexpr const char* judged_and_not = R"(public class A {
    public static int unjudged(int n) {
      n++; // pass
      return n; }
    public static int judged(int n) {
      n += 0; // pass
      n++; // test-failure
      return n; } })";

void replace_in(const Fixture& fixture, const std::string& file, const std::string& from,
                const std::string& to) {
  fixture.write(file, replace_all(read_file(fixture.project() / file), from, to));
}

void write_gradle_build(const Fixture& fixture, const std::string& dependency,
                        const std::string& more) {
  fixture.write("build.gradle",
                "plugins { id 'java' }\nrepositories { mavenCentral() }\n"
                "dependencies { testImplementation '" +
                    dependency + "' }\n" + more);
}

/// Only `settings` may judge, and it passes only with what the build gives its JVM.
void write_chosen_tests(const Fixture& fixture, const std::string& fork_property) {
  fixture.main_class("A", judged_and_not);
  fixture.write("src/test/java/Slow.java", "public interface Slow {}");
  const std::string checks = "() { assertEquals(1, A.unjudged(0)); }";
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void named" + checks +
          "@org.junit.experimental.categories.Category(Slow.class) @Test public void slow" +
          checks + "@Test public void settings() { assertTrue(Integer.getInteger(\"" +
          fork_property + R"(") > 0);
        assertTrue(new File(".git/HEAD").exists()); A.unjudged(0); assertEquals(1, A.judged(0)); } })");
  fixture.junit4_class("OtherTest",
                       "public class OtherTest { @Test public void any" + checks + "}");
  const std::string git = find_program("git");
  ASSERT_EQ(run({{git, "init", "-q"}, fixture.project()}).status, 0);
  ASSERT_EQ(run({{git, "-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qm", "a",
                  "--allow-empty"},
                 fixture.project()})
                .status,
            0);
}

void expect_only_the_chosen_test(Fixture& fixture) {
  fixture.environment = {{"JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC"}};
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT name, status, reason FROM tests"),
              ElementsAre("ATest#settings|pass|NULL"));
  fixture.expect_build_agrees(3);
}

TEST(Maven, ItsOwnChoiceOfTestsAndItsOwnJvmAreUsed) {
  Fixture fixture;
  write_chosen_tests(fixture, "slot");
  fixture.write("excluded.txt", "ATest#named\n");
  fixture.pom("", {junit}, R"(<excludesFile>excluded.txt</excludesFile><groups>!Slow</groups>
      <excludes><exclude>%regex[(?i)other\p{Alpha}++.class]</exclude></excludes><argLine>-Xms1g</argLine>
      <systemPropertyVariables><slot>0${surefire.forkNumber}</slot></systemPropertyVariables>)");
  expect_only_the_chosen_test(fixture);
}

TEST(Gradle, ItsOwnChoiceOfTestsAndItsOwnJvmAreUsed) {
  if (find_program("gradle").empty()) {
    GTEST_SKIP() << "gradle is not on PATH";
  }
  Fixture fixture;
  write_chosen_tests(fixture, "org.gradle.test.worker");
  fixture.write("gradle.properties",
                "org.gradle.configuration-cache=true\norg.gradle.isolated-projects=true\n");
  fixture.write("gradlew", "echo 'java.net.UnknownHostException'; exit 1");
  write_gradle_build(
      fixture, junit,
      R"(test { useJUnit { excludeCategories 'Slow' }; minHeapSize = '1g'; maxHeapSize = '1g'
      filter { excludeTestsMatching 'ATest.named' }; exclude { it.name.startsWith('Other') } })");
  expect_only_the_chosen_test(fixture);
}

TEST(Maven, TestsInForksOfTheirOwnDoNotMeet) {
  const Fixture fixture;
  fixture.main_class("A", R"(class A { static int depth; static int f(int n) {
      n += depth++; // pass
      n++; // test-failure
      depth = 0; // pass
      return n; } })");
  for (const std::string name : {"OneTest", "TwoTest"}) {
    fixture.junit4_class(
        name, "public class " + name + " { @Test public void f() { assertEquals(1, A.f(0)); } }");
  }
  fixture.pom("", {junit}, "<reuseForks>false</reuseForks>");
  fixture.expect_marks();
}

TEST(Maven, TheEnginesThatSurefireAddsByItselfRunTheirTests) {
  const Fixture fixture;
  fixture.main_class("A", judged_and_not);
  fixture.junit5_class("FiveTest",
                       "class FiveTest { @Test void runs() { A.unjudged(0); A.judged(0); } }");
  fixture.junit4_class(
      "FourTest",
      "public class FourTest { @Test public void checks() { assertEquals(1, A.judged(0)); } }");
  fixture.pom("", {junit, "org.junit.jupiter:junit-jupiter:5.12.2"});
  replace_in(fixture, "pom.xml", "3.5.4", "3.6.1");
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT name, reason FROM tests ORDER BY 1"),
              ElementsAre("FiveTest#runs|NULL", "FourTest#checks|NULL"));
}

TEST(Maven, WhatOnlyItCanRunIsJudgedByIt) {
  const Fixture fixture;
  fixture.main_class("A", R"(public class A {
    public static int judged(int n) {
      n += 0; // pass
      n++; // test-failure
      return n; } })");
  fixture.main_class("Unreached", "class Unreached { void f(int n) {\nn++; // pass\n} }");
  fixture.write("src/test/java/ATest.java", R"(import org.testng.annotations.*; public class ATest {
      @Test @Parameters("sum") public void given(@Optional("-1") int sum) { if (A.judged(0) != sum && sum >= 0) throw new Error(); } })");
  fixture.write("suite.xml", R"(<suite name="s"><parameter name="sum" value="1"/>
      <test name="t"><classes><class name="ATest"/></classes></test></suite>)");
  fixture.pom("", {"org.testng:testng:7.10.2"},
              "<suiteXmlFiles><suiteXmlFile>suite.xml</suiteXmlFile></suiteXmlFiles>");
  EXPECT_THAT(fixture.expect_marks({"--methods", "all"}),
              HasSubstr("Maven judges 1 method wherever"));
  EXPECT_THAT(
      fixture.rows("SELECT DISTINCT method, decided_by FROM variants WHERE compiled ORDER BY 1"),
      ElementsAre("A.judged(int)|build", "Unreached.f(int)|no-tests"));
}

TEST(Maven, ClassesThatAreWovenAreJudgedByIt) {
  const Fixture fixture;
  fixture.main_class("A", R"(public class A { public static int judged(int n) {
      n += 0; // pass
      n++; // test-failure
      return n; } })");
  fixture.main_class(
      "Counting", R"x(@org.aspectj.lang.annotation.Aspect public class Counting { static int calls;
      @org.aspectj.lang.annotation.Before("execution(* A.*(..))") public void count() { calls++; } })x");
  fixture.junit4_class("ATest", R"(public class ATest {
      @Test public void counted() { assertEquals(1, A.judged(0)); assertEquals(1, Counting.calls); } })");
  fixture.pom("", {junit, "org.aspectj:aspectjrt:1.9.21"});
  replace_in(fixture, "pom.xml", "</plugins>",
             R"(<plugin><groupId>dev.aspectj</groupId><artifactId>aspectj-maven-plugin</artifactId>
      <version>1.14</version><dependencies><dependency><groupId>org.aspectj</groupId><artifactId>aspectjtools</artifactId><version>1.9.21</version></dependency></dependencies>
      <configuration><complianceLevel>11</complianceLevel><forceAjcCompile>true</forceAjcCompile></configuration>
      <executions><execution><goals><goal>compile</goal></goals></execution></executions></plugin></plugins>)");
  EXPECT_THAT(fixture.expect_marks({"--include", "A.*"}),
              HasSubstr("javac alone gives other class files"));
}

TEST(Maven, EachExecutionOfTheCompilerHasItsOwnClasses) {
  const Fixture fixture;
  fixture.write("src/more/A.java", judged_and_not);
  fixture.main_class("B", "class B { static int f(int n) {\nn++; // test-failure\nreturn n; } }");
  // A folder on the class path is not searched by release.
  fixture.write("src/java11/B.java",
                "class B { static int f(int n) {\nn++; // pass\nreturn n; } }");
  fixture.junit4_class("ATest", R"(public class ATest {
      @Test public void all() { A.unjudged(0); assertEquals(2, A.judged(B.f(0))); } })");
  fixture.pom("", {junit});
  const auto execution = [](const std::string& folder, const std::string& more) {
    return "<execution><id>" + folder + "</id><goals><goal>compile</goal></goals><configuration>" +
           more + "<compileSourceRoots><root>${project.basedir}/src/" + folder +
           "</root></compileSourceRoots></configuration></execution>";
  };
  replace_in(fixture, "pom.xml", "<version>3.13.0</version>",
             "<version>3.13.0</version><executions>" + execution("more", "") +
                 execution("java11", "<multiReleaseOutput>true</multiReleaseOutput>") +
                 "</executions>");
  fixture.expect_marks({"--methods", "all"});
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Not(Contains("build")));
}

TEST(Maven, AModulesFolderWorksAndABrokenModuleStopsNothing) {
  const Fixture fixture;
  fixture.pom("", {}, "",
              "<packaging>pom</packaging><modules><module>broken</module><module>base</"
              "module><module>app</module></modules>");
  const std::string parent =
      "<parent><groupId>demo</groupId><artifactId>demo</artifactId><version>1</version></parent>";
  fixture.pom("broken", {}, "", parent);
  fixture.pom("base", {}, "", parent);
  fixture.pom("app", {"demo:base:1", junit}, "", parent);
  fixture.write("broken/src/main/java/Broken.java", "class Broken { Missing field; }");
  fixture.write("base/src/main/java/Base.java",
                "public class Base { public static int zero() { return 0; } }");
  fixture.write("app/src/main/java/A.java", judged_and_not);
  fixture.write("app/src/test/java/ATest.java",
                R"(public class ATest { @org.junit.Test public void all() {
      A.unjudged(0); org.junit.Assert.assertEquals(1, A.judged(Base.zero())); } })");
  EXPECT_THAT(fixture.expect_marks({"--include", "A.*"}),
              HasSubstr("going on without demo:broken"));
  fixture.expect_build_agrees(1);

  const Reply reply = fixture.run({"enumerate", fixture.project() / "app", "--db", "app.db"});
  EXPECT_THAT(reply.err, Not(HasSubstr("broken")));
  EXPECT_THAT(
      fixture.rows(
          "SELECT DISTINCT subject, file, failed_test FROM variants WHERE outcome = 'test-failure'",
          "app.db"),
      ElementsAre("app|src/main/java/A.java|ATest#all"));
  EXPECT_EQ(fixture.run({"audit", "--build", "--count", "1", "--db", "app.db"}).status, 0);
}

TEST(Maven, AnOldSourceLevelGetsAnOlderJdkOrIsRaised) {
  Fixture fixture;
  fixture.main_class("A", judged_and_not);
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void all() { A.unjudged(0); "
                       "assertEquals(1, A.judged(0)); } }");
  fixture.pom("", {junit});
  replace_in(fixture, "pom.xml", "<maven.compiler.release>11</maven.compiler.release>",
             "<maven.compiler.source>1.5</maven.compiler.source><maven.compiler.target>1.5</"
             "maven.compiler.target>");
  replace_in(fixture, "pom.xml", "3.13.0", "3.3");  // which does not pass on what javac says
  if (installed_jdks().at(0).feature == Jdk::oldest) {
    EXPECT_THAT(fixture.expect_marks(), HasSubstr("Using JDK 1.8"));
  }
  EXPECT_THAT(fixture.expect_marks({"--java-home", find_jdk({}).home}),
              HasSubstr("does not compile for Java 5"));
}

TEST(Maven, AServerThatWaitsForAKeyRunsOnAsUnderSurefire) {
  const Fixture fixture;
  fixture.main_class("A", judged_and_not);
  fixture.junit4_class("ATest",
                       R"(public class ATest { @Test public void serves() throws Exception {
      Thread server = new Thread(() -> { try { System.in.read(); } catch (IOException e) {} });
      server.setDaemon(true); server.start(); server.join(200);
      assertTrue(server.isAlive()); A.unjudged(0); assertEquals(1, A.judged(0)); } })");
  fixture.main_class("B", R"(class B { static void ask(boolean known) throws IOException {
      if (known) return; // test-failure
      System.in.read(); } })");
  fixture.junit4_class(
      "BTest",
      "public class BTest { @Test public void knows() throws IOException { B.ask(true); } }");
  fixture.pom("", {junit});
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT DISTINCT reason FROM tests"), ElementsAre("NULL"));
}

TEST(Jdks, AnOlderOneIsTakenIfMoreTestsPassOnIt) {
  if (installed_jdks().at(0).feature != Jdk::oldest) {
    GTEST_SKIP() << "JDK 8 is not installed";
  }
  const Fixture fixture;
  fixture.main_class("A", judged_and_not);
  fixture.junit4_class(
      "ATest", R"(public class ATest { @Test public void runs() { A.unjudged(0); A.judged(0); }
      @Test public void pries() throws Exception {
        String.class.getDeclaredField("value").setAccessible(true); assertEquals(1, A.judged(0)); } })");
  EXPECT_THAT(fixture.expect_marks(), HasSubstr("Using JDK 1.8"));
}

TEST(Jdks, OneThatIsTooNewIsRefusedByName) {
  Fixture fixture;
  fixture.main_class("A", judged_and_not);
  const fs::path jdk = fixture.home() / "jdk";
  write_file(jdk / "bin/java", "");
  write_file(jdk / "bin/javac", "");
  write_file(jdk / "release", "JAVA_VERSION=\"40.0.1\"\n");
  const Reply reply = fixture.on_project("sample", {"--java-home", jdk});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("has the version '40.0.1'"));
}

TEST(Gradle, AWrapperThatCannotFetchAndNoGradleGiveOneMessage) {
  Fixture fixture;
  fixture.main_class("A", judged_and_not);
  fixture.write("build.gradle", "");
  fixture.write("gradle/wrapper/gradle-wrapper.properties", "distributionUrl=gradle-4.3-all.zip");
  fixture.write("gradlew", "echo '    at java.net.Socket.connect'; exit 1");
  fixture.environment = {{"PATH", "/nowhere"}, {"JAVA_HOME", find_jdk({}).home}};
  const Reply reply = fixture.on_project("sample");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err, testing::AllOf(HasSubstr("gradlew cannot fetch or start gradle-4.3"),
                                        HasSubstr("Install it"), Not(HasSubstr("Socket"))));
}

}  // namespace
}  // namespace mutascape::test
