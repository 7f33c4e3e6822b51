// Redoing the refactorings of a rewrite, and suggesting them with a mock model.

#include "refactor/mirroring.hpp"
#include "refactor/suggest.hpp"
#include "support/fixture.hpp"
#include "support/mock_model.hpp"

namespace mutascape::test {
namespace {

/// One JVM serves all the rewrites of a test. A text is the members of a public class A.
class Rewrites {
 public:
  static SourceTexts whole(const std::string& members) {
    return {{"A.java", "import java.util.*;\npublic class A {\n  " + members + "\n}\n"}};
  }

  /// Only the static gates run, so that execution cannot cover for them.
  Mirrored mirror(const std::string& original, const std::string& rewrite, bool trusting = false) {
    return mirror_rewrite(checker_, {Language::java, whole(original)},
                          {whole(rewrite), {}, "", trusting, false});
  }

  /// With no `expected`, the result is to be the rewrite.
  void expect(const std::string& original, const std::string& rewrite,
              const std::string& expected = "") {
    const Mirrored result = mirror(original, rewrite);
    EXPECT_TRUE(same_tokens(result.files, whole(expected.empty() ? rewrite : expected)))
        << result.files.at("A.java") << fates(result);
  }

  static std::string fates(const Mirrored& result) {
    std::string text;
    for (const MirrorStep& step : result.steps) {
      text += step.status + " " + step.title() + " " + step.reason + "\n";
    }
    return text;
  }

 private:
  Checker checker_{{}};
};

TEST(RefactorMirror, RedoesEachTypeAndRepairsWhatTheRewriteGotWrong) {
  Rewrites it;
  it.expect(
      "private int n; void set(int size) { n = size; } int get() { return n; }",
      "private int size; void set(int size) { size = size; } int get() { return size; }",
      "private int size; void set(int size) { this.size = size; } int get() { return size; }");
  it.expect(
      "int f(int a, int b) { int x = a * 2; int y = b + \"s\".length(); return x - y; }",
      "int g(int left, int b) { int y = left * 2; int x = b + \"s\".length(); return y - x; }");
  it.expect("double f(int a, int b) { double sum = a + b; return sum / 2; }",
            "double f(int a, int b) { return a + b / 2; }",
            "double f(int a, int b) { return (double) (a + b) / 2; }");
  it.expect("int f(String s) { if (s != null) return s.length() * s.length(); return 0; }",
            "int f(String s) { int n = s.length(); if (s != null) return n * n; return 0; }",
            "int f(String s) { if (s != null) { int n = s.length(); return n * n; } return 0; }");
  it.expect(
      "int n; int next() { return n++; } private int less(int a, int b) { return b - a; } int f() "
      "{ return less(next(), next()); }",
      "int n; int next() { return n++; } int f() { return next() - next(); }",
      "int n; int next() { return n++; } int f() { int a = next(); return next() - a; "
      "}");
  it.expect(
      "int n; private void bump(int by) { if (by < 0) return; n += by; } void f() { bump(3); n *= "
      "2; }",
      "int n; void f() { if (3 < 0) return; n += 3; n *= 2; }",
      "int n; void f() { bump: { if (3 < 0) break bump; n += 3; } n *= 2; }");
  it.expect(
      "List<String> log; void f(int a) { log.add(\"f\" + a); log.add(\"!\"); } void g(int b) { "
      "log.clear(); log.add(\"g\" + b); log.add(\"!\"); }",
      "List<String> log; void f(int a) { note(\"f\", a); } void g(int b) { log.clear(); "
      "note(\"g\", b); } "
      "private void note(String tag, int n) { log.add(tag + n); log.add(\"!\"); }");
  it.expect("int f(int[] all) { int sum = 0; for (int x : all) { sum += x; } return sum / 2; }",
            "int f(int[] all) { int sum = total(all); return sum / 3; } private int total(int[] "
            "all) { int sum = 1; for (int x : all) { sum += x; } return sum; }",
            "int f(int[] all) { int sum = total(all); return sum / 2; } private int total(int[] "
            "all) { int sum = 0; for (int x : all) { sum += x; } return sum; }");
  it.expect(
      "String f(String s) { try { return s.trim().substring(2); } catch (IndexOutOfBoundsException "
      "e) { return s.trim(); } }",
      "String f(String s) { try { String t = s.trim(); return t.substring(2); } catch "
      "(IndexOutOfBoundsException e) { return t; } }",
      "String f(String s) { String t = s.trim(); try { return t.substring(2); } catch "
      "(IndexOutOfBoundsException e) { return t; } }");
  const Mirrored extracted = it.mirror(
      "int rate = 2; private int sum; private void add(int x) { sum += x * rate; } int f() { "
      "add(1); return sum; }",
      "int rate = 2; Total total; int f() { total.add(1); return total.sum; } }\n"
      "class Total { int sum; void add(int x) { sum += x * 2; }");
  EXPECT_THAT(extracted.files.at("A.java"), HasSubstr("total = new Total(this);"));
  EXPECT_THAT(extracted.files.at("Total.java"), HasSubstr("sum += x * owner.rate;"));
}

TEST(RefactorMirror, RefusesWhatCouldChangeBehaviour) {
  Rewrites it;
  for (const auto& [original, rewrite, reason] : std::vector<std::array<std::string, 3>>{
           {"int f(long a) { return 1; } int g(int a) { return a + 2; } int h() { return f(1) + "
            "g(2); }",
            "int f(long a) { return 1; } int f(int a) { return a + 2; } int h() { return f(1) + "
            "f(2); }",
            "would mean something else"},
           {"public String text() { return \"a\"; }", "public String toString() { return \"a\"; }",
            "would override"},
           {"int n; int f() { int old = n; n = 7; return old; }",
            "int n; int f() { n = 7; return n; }", "another order"},
           {"int f(int a, boolean b) { int q = 9 / a; return b ? q : 0; }",
            "int f(int a, boolean b) { return b ? 9 / a : 0; }", "other conditions"},
           {"void f(Db db) { int id = db.getId(); db.close(); db.log(id); }",
            "void f(Db db) { db.close(); db.log(db.getId()); }", "is not known"},
           {"int f(int a) { if (a < 0) { return 0; } return a * a; }",
            "int f(int a) { guard(a); return a * a; } void guard(int a) { if (a < 0) { return; } }",
            "returns on some paths"},
           {"static class B extends Unknown { public void run() { work(1); } }",
            "static class B extends Unknown { public void go() { work(1); } }", "may override"}}) {
    const Mirrored result = it.mirror(original, rewrite);
    EXPECT_EQ(result.files, Rewrites::whole(original));
    EXPECT_THAT(Rewrites::fates(result),
                testing::AllOf(testing::StartsWith("refused"), HasSubstr(reason)))
        << original;
  }
  const std::string twice = "int f(Db db) { return db.getSize() * db.getSize(); }";
  const std::string once = "int f(Db db) { int size = db.getSize(); return size * size; }";
  EXPECT_THAT(Rewrites::fates(it.mirror(twice, once)), HasSubstr("at 1 of 2 places"));
  EXPECT_EQ(it.mirror(twice, once, true).files, Rewrites::whole(once));
}

TEST(RefactorMirror, RecognisesWhatARequestNames) {
  Rewrites it;
  const auto steps =
      it.mirror("static class B { int f; } static class C extends B { int g() { return f; } }",
                "static class B { } static class C extends B { int f; int g() { return f; } }")
          .steps;
  EXPECT_EQ(performs(steps, "move field f from B down to C"), true);
  EXPECT_EQ(performs(steps, "push down field f to D"), false);
  EXPECT_EQ(performs(steps, "Pull up the field f"), false);
  EXPECT_EQ(performs(steps, "extract an interface from B"), std::nullopt);
}

TEST(RefactorMirror, KeepsLayoutFollowsOtherFilesAndWritesOnlyWhenTold) {
  const Fixture it;
  const std::string lamp =
      "\xef\xbb\xbfpackage p;\r\npublic class Lamp {\r\n\t// Caf\u00e9\r\n\tpublic int calc(int h) "
      "  { return h * 60; }\r\n\r\n"
      "\tpublic boolean isHot(int h) { return h >= 5; }\r\n\tpublic int spare() { return 1; "
      "}\r\n}\r\n";
  const std::string room =
      "package q;\npublic class Room { public int day(p.Lamp lamp) { return lamp.calc(24); } }\n";
  it.write("p/Lamp.java", lamp);
  it.write("q/Room.java", room);
  write_file(
      it.home() / "reply.md",
      "Here you are:\n```java\npublic class Lamp {\n  public int wattHours(int h) { return h * 60; "
      "}\n"
      "  public boolean isHot(int h) { return h > 5; }\n  // ... the rest is unchanged\n}\n```\n");
  const Strings command{"refactor", "mirror", "subject/p/Lamp.java", "reply.md", "--calls", "500"};
  Strings words = command;
  append(words, {"--output", "out"});
  const Reply reply = it.run(words);
  EXPECT_THAT(reply.out,
              testing::AllOf(HasSubstr("applied     Rename Method: Lamp.calc(int) -> wattHours"),
                             HasSubstr("no-difference-found"),
                             HasSubstr("| +\tpublic boolean isHot(int h) { return h > 5; }"),
                             Not(HasSubstr("-\tpublic int spare"))))
      << reply.err;
  EXPECT_EQ(read_file(it.project() / "p/Lamp.java"), lamp);
  EXPECT_EQ(read_file(it.home() / "out/p/Lamp.java"), replace_all(lamp, "calc", "wattHours"));
  write_file(it.home() / "Edited.java", replace_all(room, "24", "12"));
  EXPECT_THAT(it.run({"refactor", "check", "subject/q/Room.java", "Edited.java"}).out,
              HasSubstr("after:  720"));
  words = command;
  append(words, {"--write", "--format", "json"});
  EXPECT_THAT(it.run(words).out, HasSubstr(R"("status": "applied")"));
  EXPECT_EQ(read_file(it.project() / "q/Room.java"), replace_all(room, "calc", "wattHours"));
}

TEST(RefactorMirror, UndoesOnlyTheStepThatExecutionFaults) {
  Checker checker({.calls = 500});
  const std::string original =
      "private int n; public String f(int a) { return getClass().getDeclaredFields()[0].getName() "
      "+ n + a; }";
  const Mirrored result = mirror_rewrite(
      checker, {Language::java, Rewrites::whole(original)},
      {Rewrites::whole("private int count; public String f(int b) { return "
                       "getClass().getDeclaredFields()[0].getName() + count + b; }")});
  EXPECT_EQ(Rewrites::fates(result),
            "refused Rename Field: A.n -> count execution shows a difference\napplied Rename "
            "Parameter: A.f(int).a -> b \n");
}

constexpr const char* shop = R"(public class Shop {
  private int stock;
  private int price;
  public int sell(int n) {
    int t = n * price + n * price / 10;
    stock -= n;
    if (isEmpty()) { price++; }
    return t;
  }
  public int quote(int n) { int t = n * price + n * price / 10; return t + 0; }
  private boolean isEmpty() { return stock == 0; }
}
)";

TEST(RefactorSuggest, HasAPromptForEachSubcategoryAndNarrowsIt) {
  EXPECT_EQ(subcategories().size(), 23);
  for (const Subcategory& it : subcategories()) {
    EXPECT_THAT(excerpts_of(replace_all(shop, "/ 10; return", "/ 10; stock -= n; return"), it),
                Not(IsEmpty()))
        << it.type << it.name;
  }
  const std::vector<Prompt> prompts =
      suggestion_prompts(shop, {"narrow", {"Inline Method"}, "isEmpty"});
  ASSERT_EQ(prompts.size(), 3);
  EXPECT_THAT(prompts[0].text, testing::AllOf(HasSubstr("int sell("), HasSubstr("boolean isEmpty("),
                                              Not(HasSubstr("quote"))));
  EXPECT_EQ(suggestion_prompts(shop, {"p2"}).size(), 9);
  EXPECT_EQ(suggestion_prompts(shop, {"subcategory"}).size(), 23);
}

TEST(RefactorSuggest, ShowsOnlyWhatPassedTheGatesAndIsScored) {
  const Fixture it;
  it.write("one/before/Shop.java", shop);
  it.write("one/after/Shop.java",
           replace_all(shop, "(int n) { int t = n * price + n * price",
                       "(int units) { int t = units * price + units * price"));
  const MockModel server([](const std::string& request, std::size_t /*number*/) {
    return chat_reply(mentions(request, "int quote(int n) {")
                          ? "```java\npublic int quote(int amount) { int t = amount * price + "
                            "amount * price / 9; return t + 1; }\n```"
                          : "No refactoring is needed.");
  });
  const Strings model{"--base-url", server.url(), "--model", "m", "--calls", "500"};
  Strings words{"refactor", "suggest", "subject/one/before/Shop.java", "--type",
                "rename-parameter"};
  append(words, model);
  const Reply reply = it.run(words);
  EXPECT_THAT(
      reply.out,
      testing::AllOf(
          HasSubstr(
              "+  public int quote(int amount) { int t = amount * price + amount * price / 10;"),
          Not(HasSubstr("/ 9"))))
      << reply.err;

  write_file(it.home() / "replies/one/other.p1.txt", "Nothing to do.");
  words = {"refactor",  "evaluate", "subject",  "--task", "suggest,mirror",
           "--replies", "replies",  "--format", "json"};
  append(words, model);
  const Reply scores = it.run(words);
  for (
      const char* part :
      {R"("suggester":"m","level":"narrow","refactoring_type":"Rename Parameter","items":1,"hits":1)",
       R"("nothing_done":0,"buggy":1)",
       R"("suggester":"other","level":"p1","refactoring_type":"all","items":1,"hits":0)",
       R"("items":1,"detected":1,"reapplied":1,"in_part":0,"as_expected":1,"executed":1)"}) {
    EXPECT_THAT(scores.out, HasSubstr(part)) << scores.err;
  }
}

}  // namespace
}  // namespace mutascape::test
