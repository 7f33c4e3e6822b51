// Checking refactorings by execution, and judging and evaluating them with a mock model.

#include "refactor/checker.hpp"
#include "support/fixture.hpp"
#include "support/mock_model.hpp"
#include "util/scratch.hpp"

namespace mutascape::test {
namespace {

/// One JVM serves all the pairs of a test. An argument is the members of a public class A.
class Pairs {
 public:
  explicit Pairs(Language language = Language::java) : language_(language) {}

  Finding finding(const std::string& before, const std::string& after) {
    return checker_.check(program(before), program(after));
  }

  std::string check(const std::string& before, const std::string& after) {
    return as_text(finding(before, after));
  }

  /// The same text with one part replaced.
  std::string edit(const std::string& before, const std::string& part, const std::string& by) {
    return check(before, replace_all(before, part, by));
  }

  [[nodiscard]] Program program(const std::string& text) const {
    if (language_ != Language::java) {
      return {language_, {{language_ == Language::c ? "a.c" : "a.py", text}}, {}, true};
    }
    return {language_, {{"A.java", "import java.util.*; public class A { " + text + " }"}}};
  }

 private:
  Language language_;
  Checker checker_{{.calls = 4000}};
};

TEST(RefactorCheck, FindsEachKindOfDifferenceAndItsTestFailsOnlyAfter) {
  Pairs pairs;
  const fs::path folder = Scratch::new_folder();
  Strings names;
  for (const auto& [before, part, by, aspect] : std::vector<std::array<std::string, 4>>{
           {"public int f(int a, int b) { return 3 * a + 7 == 91237 && b > 2 ? 1 : 0; }", "b > 2",
            "b > 3", "result"},
           {"public int f(String s) { return s == null ? 0 : s.length(); }", "s == null ? 0 : ", "",
            "result"},
           {"public void f(int i) { if (i < 0) throw new Error(\"low\"); }", "low", "small",
            "exception message"},
           {"public static void main(String[] a) { System.out.println(1); }", "(1)", "(2)",
            "standard output"},
           {"public void f(int[] a) { int[] b = a.clone(); Arrays.sort(b); }", ".clone()", "",
            "state"},
           {"private static int n; public static int f() { return ++n > 9 ? 0 : 1; }", "9", "10",
            "result"},
           {"public void f(Map<String, Long> m, Runnable r) { if (m.size() > 1) r.run(); }", "> 1",
            "> 2", "standard output"},
           {"public int f(int i) { return f((long) i); } private int f(long l) { return 1; }",
            "(long) ", "", "result"},
           {"public int n = 1;", "n = 1", "n = 2", "state"}}) {
    const std::string after = replace_all(before, part, by);
    const Finding finding = pairs.finding(before, after);
    ASSERT_TRUE(finding.witness) << before << as_text(finding);
    EXPECT_EQ(finding.witness->aspect, aspect) << before;
    for (const std::string side : {"before", "after"}) {
      const std::string package = side + std::to_string(names.size() / 2);
      Witness witness = *finding.witness;
      witness.package = package;
      write_file(folder / package / "A.java",
                 "package " + package + ";" +
                     pairs.program(side == "before" ? before : after).files.at("A.java"));
      write_file(folder / package / "W.java", as_junit(witness, "W", false));
      names.push_back(package + ".W");
    }
  }
  const std::string class_path = join(junit4(), ":") + ":.";
  Strings javac{find_jdk({}).tool("javac"), "-J-XX:TieredStopAtLevel=1", "-cp", class_path};
  for (const fs::path& file : files_under(folder)) {
    javac.push_back(file);
  }
  const Exit compiled = run({javac, folder});
  ASSERT_EQ(compiled.status, 0) << compiled.output;
  Strings java{find_jdk({}).tool("java"), "-cp", class_path, "org.junit.runner.JUnitCore"};
  append(java, names);
  const std::string output = run({java, folder}).output;
  for (const std::string& name : names) {
    EXPECT_EQ(mentions(output, "behavesAsBefore(" + name + ")"), name.starts_with("after")) << name;
  }
}

TEST(RefactorCheck, RaisesNoFalseAlarmAndSaysWhenItCannotTell) {
  Pairs pairs;
  const auto says = [](const char* start) { return testing::StartsWith(start); };
  EXPECT_THAT(pairs.edit("public int area(int w) { return w * w + 3; }", "area", "size"),
              testing::AllOf(says("no-difference-found"), HasSubstr("A.area is now A.size")));
  // Among so many identity hashes, some are short.
  EXPECT_THAT(
      pairs.edit("private int most = 20; public String f() { String all = \"\"; "
                 "for (int i = 0; i < most; i++) all += new Object() + \" \"; return all; }",
                 "most", "count"),
      says("no-difference-found"));
  EXPECT_THAT(pairs.edit("private String text; public String f() { try { return text.trim(); } "
                         "catch (Exception e) { "
                         "e.printStackTrace(); return e.getMessage() + new Object(); } }",
                         "text", "words"),
              says("no-difference-found"));
  EXPECT_THAT(
      pairs.edit("public int f(int i) { return g(i, 1); } int g(int a, int b) { return a - b; }",
                 "g(i, 1); } int g(int a, int b)", "g(1, i); } int g(int b, int a)"),
      says("no-difference-found"));
  EXPECT_THAT(pairs.edit("public boolean f() { return Math.random() < 0.5; }", "< 0.5", "> 0.5"),
              testing::AllOf(says("inconclusive"), HasSubstr("vary by themselves")));
  EXPECT_THAT(
      pairs.edit("public int f(int n) { int i = 0; while (i < n) { i++; } return i; }", "i++;", ""),
      testing::AllOf(says("inconclusive"), HasSubstr("does not finish")));
  EXPECT_THAT(pairs.edit("private int f() { return 1; }", "1", "2"), says("inconclusive"));
  EXPECT_THAT(pairs.edit("public void f() { System.exit(1); }", "1", "2"),
              HasSubstr("exits with status 2"));
  EXPECT_THAT(pairs.check("Missing m;", "int m;"),
              HasSubstr("inconclusive: the program before does not compile"));
  EXPECT_THAT(pairs.check("int m;", "\nMissing m;"),
              testing::AllOf(says("compile-error"), HasSubstr("A.java:2: cannot find symbol")));
}

TEST(RefactorCheck, RunsPython) {
  if (find_program("python3").empty()) {
    GTEST_SKIP() << "python3 is not installed";
  }
  Pairs pairs(Language::python);
  const std::string till =
      "class Till:\n    def __init__(self):\n        self._sum = 0\n    def add(self, amount):\n"
      "        self._sum += amount\n        return self._sum >= 250\n";
  EXPECT_THAT(pairs.edit(till, "add", "ring_up"), testing::StartsWith("no-difference-found"));
  EXPECT_THAT(pairs.edit(till, "amount", "lambda"), HasSubstr("a.py:4: invalid syntax"));
  EXPECT_THAT(pairs.edit(till, "(self, amount)", "(self, price)"),
              HasSubstr("after:  raises NameError"));
  EXPECT_THAT(pairs.edit(till, ">=", ">"), HasSubstr("before: True"));
  EXPECT_THAT(pairs.edit("if __name__ == '__main__':\n    print(7 // 2)\n", "//", "/"),
              HasSubstr("3.5"));
  EXPECT_THAT(
      pairs.edit("import random\ndef f():\n    return random.random()\n", "return", "return 1 *"),
      testing::StartsWith("inconclusive"));
}

TEST(RefactorCheck, ReadsCWithLibclang) {
  Pairs pairs(Language::c);
  const std::string before =
      "static char *name(void) { return \"x\"; }\nlong twice(long n) { return 2 * n + *name(); }\n";
  if (mentions(pairs.check(before, before), "needs libclang")) {
    GTEST_SKIP() << "libclang is not installed";
  }
  EXPECT_THAT(pairs.edit(before, "char *name", "int name"), testing::StartsWith("compile-error"));
  EXPECT_THAT(pairs.edit(before, "long twice", "int twice"),
              testing::AllOf(testing::StartsWith("inconclusive"),
                             HasSubstr("twice, from long (long) to int (long)")));
}

TEST(RefactorCheck, ComparesGitRevisionsByTheirOldTests) {
  const Fixture it;
  const auto commit = [&](const std::string& secret) {
    it.main_class(
        "Lock",
        "public class Lock { public static boolean opens(String key) { return key.hashCode() == " +
            secret + "; } }");
    it.junit4_class(
        "LockTest",
        "public class LockTest { @Test public void key() { assertTrue(Lock.opens(\"sesame\") || " +
            std::string(secret == "-905816648" ? "false" : "true") + "); } }");
    ASSERT_EQ(run({{"/bin/sh", "-c",
                    "git init -q; git add . && git -c user.name=t -c user.email=t@t commit -qm x"},
                   it.project()})
                  .status,
              0);
  };
  commit("-905816648");
  commit("-905816647");
  const Reply reply = it.run({"refactor", "check", "HEAD~1", "HEAD", "--project", it.project(),
                              "--classpath", join(junit4(), ":"), "--format", "json"});
  EXPECT_EQ(reply.status, 1) << reply.err;
  EXPECT_THAT(reply.out, testing::AllOf(HasSubstr(R"("verdict": "behaviour-change")"),
                                        HasSubstr("LockTest#key")));
  EXPECT_THAT(it.run({"refactor", "check", "nowhere", "HEAD", "--project", it.project()}).err,
              HasSubstr("nor a git revision"));
  EXPECT_THAT(it.run({"refactor", "chek"}).err, HasSubstr("Did you mean 'check'?"));
}

TEST(RefactorCheck, AnOldTestThatOverridesARenamedMethodIsNoWitness) {
  const Fixture it;
  const std::string job =
      "public class Job { protected void HOOK() {} public void run() { HOOK(); } }";
  const std::string test = R"(public class JobTest { int calls; @org.junit.Test public void t() {
      new Job() { protected void HOOK() { calls++; } }.run();
      org.junit.Assert.assertEquals(1, calls); } })";
  for (const std::string name : {"begin", "start"}) {
    it.write(name + "/src/main/java/Job.java", replace_all(job, "HOOK", name));
    it.write(name + "/src/test/java/JobTest.java", replace_all(test, "HOOK", name));
  }
  const Reply reply = it.run({"refactor", "check", "subject/begin", "subject/start", "--calls",
                              "200", "--classpath", join(junit4(), ":")});
  EXPECT_EQ(reply.status, 0) << reply.out << reply.err;
  EXPECT_THAT(reply.out, HasSubstr("JobTest$1.begin overrides a method that has gone"));
}

/// A broken pair and a preserved one.
void write_two_cases(const Fixture& it) {
  const std::string code =
      "public class Fee { public int on(int net) { int rate = 5; return net / rate; } }";
  for (const std::string name : {"<i>bad", "good"}) {
    it.write(name + "/before/Fee.java", code);
    it.write(name + "/after/Fee.java",
             name == "good" ? replace_all(code, "rate", "share") : replace_all(code, "/", "%"));
  }
  it.write("labels.csv",
           "\xef\xbb\xbfName;Refactoring Type;Label\r\n<i>bad;Rename;Behavior "
           "change\r\n\r\ngood;Rename;preserved\r\n");
}

TEST(RefactorJudge, PutsExecutionAboveOpinionAndAsksTheStrongModelInDoubt) {
  const Fixture it;
  write_two_cases(it);
  const MockModel server([](const std::string& request, std::size_t /*number*/) {
    return chat_reply(
        mentions(request, "asks for this")
            ? "YES\n```java\npublic class Fee { public int on(int net) { return net / 4; } }\n```"
        : mentions(request, R"("model":"no")") ? "NO"
                                               : "YES");
  });
  const auto judge = [&](Strings words) {
    words.insert(words.begin(), {"refactor", "judge", "--calls", "500", "--base-url", server.url(),
                                 "--model", "yes"});
    return it.run(words);
  };
  const Reply overruled =
      judge({"subject/<i>bad/before", "subject/<i>bad/after", "--junit", "T.java"});
  EXPECT_EQ(overruled.status, 1);
  EXPECT_THAT(overruled.out, HasSubstr("NO, by execution, which outranks the opinion"));
  EXPECT_THAT(read_file(it.home() / "T.java"), HasSubstr("public class T {"));
  EXPECT_THAT(server.requests().at(0), Not(HasSubstr("bad")));
  EXPECT_THAT(judge({"subject/good/before", "--refactoring", "inline the variable rate"}).out,
              HasSubstr("the model gave is faulty"));

  it.write("a.rb", "puts 1");
  it.write("b.rb", "puts 2");
  EXPECT_THAT(judge({"subject/a.rb", "subject/b.rb", "--strong-model", "big"}).out,
              testing::AllOf(HasSubstr("YES, by opinion alone"), Not(HasSubstr("big"))));
  EXPECT_EQ(judge({"subject/a.rb", "subject/b.rb", "--model", "no"}).status, 1);
  EXPECT_EQ(
      judge({"subject/a.rb", "subject/b.rb", "--model", "no", "--strong-model", "big"}).status, 0);
  EXPECT_EQ(it.run({"refactor", "judge", "subject/a.rb", "subject/b.rb"}).status, 2);
}

TEST(RefactorEvaluate, ScoresResumesAndScoresAgainWithNoServer) {
  const Fixture it;
  write_two_cases(it);
  // Always NO, but for the second attempt; and the very first request fails.
  const MockModel server([](const std::string& request, std::size_t number) {
    return number == 0
               ? http_reply(400, "too long")
               : chat_reply(mentions(request, R"("seed":124)") ? "YES"
                                                               : "NO\nReason: compile error");
  });
  const Strings offline{
      "refactor", "evaluate",       "subject", "--model",    "m",          "--attempts",
      "2",        "--temperatures", "0,1",     "--variants", "1",          "--calls",
      "500",      "--format",       "json",    "--html",     "scores.html"};
  Strings online = offline;
  append(online, {"--base-url", server.url()});
  EXPECT_THAT(it.run(online).err,
              HasSubstr("1 request got no answer from m: status 400: too long"));
  const Reply resumed = it.run(online);
  EXPECT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(server.requests().size(), 2 * (2 + 2 + 1) + 1);
  EXPECT_EQ(it.run(offline).out, resumed.out);
  for (const char* part :
       {R"("judge":"execution","answers":2,"accuracy":1,)",
        R"("caught":1,"false_alarms":1,"unsound":1,)",
        R"("bug_type":"all","k":1,"items":2,"pass_at_k":0.5,"consistency_at_k":0.5)",
        R"("bug_type":"all","k":2,"items":2,"pass_at_k":1,"consistency_at_k":0.5)",
        R"("bug_type":"type I","temperature":1,"answers":1,"accuracy":1)",
        R"("judge":"m","variants":2,"held":1,)"}) {
    EXPECT_THAT(resumed.out, HasSubstr(part));
  }
  EXPECT_EQ(it.value("SELECT count(*) FROM refactor_answers a JOIN model_requests r ON r.id = "
                     "request_id WHERE variant = 1 AND "
                     "request NOT LIKE '%Fee%' AND request NOT LIKE '%net%'"),
            "2");
  EXPECT_THAT(read_file(it.home() / "scores.html"),
              testing::AllOf(HasSubstr(R"("title":"pass@k: m")"), HasSubstr(R"("\u003ci>bad")"),
                             HasSubstr("&lt;i>bad"), Not(HasSubstr("<i>bad"))));
  it.write("labels.csv", "name,label\ngood,fine\n");
  EXPECT_THAT(it.run(offline).err, HasSubstr("labels.csv:2: the label 'fine' is none of"));
}

}  // namespace
}  // namespace mutascape::test
