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
  Mirrored mirror(const std::string& original, const std::string& rewrite) {
    return mirror_rewrite(checker_, {Language::java, whole(original)},
                          {.rewrite = whole(rewrite), .execute = false});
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

TEST(RefactorMirror, TrustsNoConventionIfExecutionCannotTell) {
  Checker checker({.calls = 200});
  const std::string caller =
      R"( public int g() { return Boolean.getBoolean("on") ? f(null) : 0; })";
  const std::string twice =
      R"(private int f(Map<String, Integer> m) { return m.get("a") + m.get("a"); })" + caller;
  const std::string once =
      R"(private int f(Map<String, Integer> m) { Integer a = m.get("a"); return a + a; })" + caller;
  const Mirrored result = mirror_rewrite(checker, {Language::java, Rewrites::whole(twice)},
                                         {.rewrite = Rewrites::whole(once), .trusting = true});
  EXPECT_FALSE(result.is_trusting);
  EXPECT_THAT(result.files.at("A.java"), HasSubstr("return a + m.get(\"a\");"));
}

TEST(RefactorMirror, ARenamedClassTakesItsFileAlong) {
  const Fixture it;
  const std::string lamp = "public class Lamp { public int hours(int h) { return h * 60; } }\n";
  it.write("Lamp.java", lamp);
  it.write("Room.java",
           "public class Room { public int day() { return new Lamp().hours(24); } }\n");
  write_file(it.home() / "Light.java", replace_all(lamp, "Lamp", "Light"));
  const Reply reply = it.run({"refactor", "mirror", "subject/Lamp.java", "Light.java", "--calls",
                              "200", "--diff", "--output", "out"});
  write_file(it.home() / "diff", reply.out);
  fs::copy(it.project(), it.home() / "patched");
  EXPECT_EQ(run({{find_program("patch"), "-p1", "-i", "../diff"}, it.home() / "patched"}).status, 0)
      << reply.err;
  EXPECT_EQ(
      it.run({"refactor", "mirror", "subject/Lamp.java", "Light.java", "--calls", "200", "--write"})
          .status,
      0);
  for (const char* folder : {"out", "patched", "subject"}) {
    EXPECT_THAT(files_under(it.home() / folder), ElementsAre("Light.java", "Room.java")) << folder;
    EXPECT_THAT(read_file(it.home() / folder / "Room.java"), HasSubstr("new Light()"));
  }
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

TEST(RefactorMirror, AClassThatTheRewriteKeepsIsNotTakenForRenamed) {
  const auto named = [](const std::string& name) {
    return SourceTexts{{name + ".java", "class " + name + " { int size() { return 1; } }"}};
  };
  SourceTexts original = named("Kept");
  SourceTexts rewrite = original;
  original.merge(named("Old"));
  rewrite.merge(named("New"));
  Checker checker({});
  const Mirrored result =
      mirror_rewrite(checker, {Language::java, original},
                     {.rewrite = rewrite, .paths = {"Kept.java", "Old.java"}, .execute = false});
  EXPECT_EQ(Rewrites::fates(result), "applied Rename Class: Old -> New \n");
}

TEST(RefactorMirror, TheTestsBesideAFolderOfSourcesFollowARename) {
  const Fixture it;
  const std::string lamp = "public class Lamp { public int calc(int h) { return h * 60; } }\n";
  it.write("src/main/java/Lamp.java", lamp);
  it.junit4_class(
      "LampTest",
      "public class LampTest { @Test public void t() { assertEquals(60, new Lamp().calc(1)); } }");
  write_file(it.home() / "rewrite/Lamp.java", replace_all(lamp, "calc", "minutes"));
  const auto expect_both_renamed = [&](const Strings& options) {
    Strings words{"refactor", "mirror",      "subject/src/main/java",
                  "rewrite",  "--calls=200", "--diff"};
    append(words, options);
    const Reply reply = it.run(words);
    EXPECT_THAT(reply.out,
                testing::AllOf(HasSubstr("int minutes(int h)"), HasSubstr("new Lamp().minutes(1)")))
        << reply.err;
  };
  expect_both_renamed({"--source", "subject/src/main/java", "--tests", "subject/src/test/java",
                       "--classpath", join(it.libraries, ":")});
  it.pom("", {"junit:junit:4.13.2"});
  expect_both_renamed({});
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

TEST(RefactorSuggest, AsksForOneSolutionAndCountsItsRatings) {
  const Fixture it;
  const std::string renamed = replace_all(shop, "isEmpty", "isSoldOut");
  for (const std::string item : {"one", "two"}) {
    it.write(item + "/before/Shop.java", shop);
    it.write(item + "/after/Shop.java", renamed);
  }
  const MockModel server([&](const std::string& request, std::size_t /*number*/) {
    return chat_reply(mentions(request, "Rename Method") && mentions(request, "Shop.isEmpty()")
                          ? "```java\n" + renamed + "```"
                          : "No refactoring is needed.");
  });
  const auto with_model = [&](Strings words) {
    append(words, {"--prompt", "p3", "--base-url", server.url(), "--model", "M", "--calls", "500"});
    return it.run(words);
  };
  EXPECT_THAT(with_model({"refactor", "suggest", "subject/one/before/Shop.java"}).err,
              HasSubstr("needs --type and --entity"));
  EXPECT_THAT(with_model({"refactor", "suggest", "subject/one/before/Shop.java", "--type",
                          "rename-method", "--entity", "Shop.isEmpty()"})
                  .out,
              HasSubstr("+  private boolean isSoldOut()"));
  const Strings evaluate{"refactor",  "evaluate",    "subject",  "--task", "suggest",
                         "--ratings", "ratings.csv", "--format", "json"};
  write_file(
      it.home() / "ratings.csv",
      "Our ratings\r\nName;Model;Level;Rating\r\none;m;P3;4\r\none;m;P3;1\r\none;m;P3;3,0\r\n\r\n"
      "two;m;p3;4\r\ntwo;m;p3;2\r\ntwo;m;p3;2\r\nthree;m;p3;4\r\n");
  EXPECT_THAT(
      with_model(evaluate).out,
      testing::AllOf(HasSubstr(R"("level":"p3","refactoring_type":"all","items":2,"hits":2)"),
                     HasSubstr(R"("identical":2,"rated_well":0.5)"),
                     HasSubstr("ratings.csv:10, has the name 'three'")));
  EXPECT_EQ(server.requests().size(), 1);
  write_file(it.home() / "ratings.csv", "name,model,level,rating\none,m,p3,good\n");
  EXPECT_THAT(with_model(evaluate).err, HasSubstr("ratings.csv:2: a rating is a whole number"));
}

}  // namespace
}  // namespace mutascape::test
