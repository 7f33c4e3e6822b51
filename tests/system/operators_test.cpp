// The built-in families and a user's operators, with real javac and tests.

#include <nlohmann/json.hpp>

#include "support/fixture.hpp"
#include "util/json.hpp"

namespace mutascape::test {
namespace {

/// Has something for each built-in operator, and text that is not ASCII before it.
Fixture with_every_construct() {
  Fixture fixture;
  fixture.main_class("Shop", R"(class Shop { // été 😀
      static final int LIMIT = 3;
      final List<String> names;
      int sold;
      Shop(String first) {
        names = new ArrayList<>();
        names.add(first);
      }
      int total(int[] prices, boolean taxed) {
        int sum;
        sum = 0;
        for (int i = 0; i < prices.length; i++) {
          if (prices[i] < 0 && taxed) {
            continue;
          }
          sum += prices[i] / 2;
        }
        reset();
        count();
        return -sum;
      }
      void count() { sold++; }
      boolean isOpen() { return sold < LIMIT; }
      void reset() { sold = 0; }
      boolean same(String a, String b, int[] at) {
        for (int i : at) { int next = Math.max(i, at.length - 0x1); }
        if (a == b) { return true; }
        return false;
      }
      boolean has(Object wanted) throws IOException {
        String name = (String) wanted;
        if (name.isEmpty()) {
          throw new IOException();
        }
        String lower = name.trim();
        names.add(lower);
        return names.stream().anyMatch(it -> { return it.equals(lower); });
      }
      static <T> List<T> wrap(T item, int size) {
        List<T> all = new LinkedList<>();
        while (all.size() < size) {
          all.add(item);
        }
        return all;
      } })");
  fixture.junit4_class("ShopTest", R"(public class ShopTest {
      @Test public void total() { assertEquals(-3, new Shop("a").total(new int[] {2, 4}, true)); }
      @Test public void has() throws Exception { assertTrue(new Shop("a").has(" b")); }
      @Test public void wrap() { assertEquals(0, Shop.wrap("a", 0).size()); } })");
  return fixture;
}

TEST(Operators, EachBuiltInOneMatchesAndThoseThatKnowTypesCompile) {
  const Fixture fixture = with_every_construct();
  const Json listed = Json::parse(fixture.must("operators", {"--format", "json"}).out);
  EXPECT_FALSE(fs::exists(fixture.home() / "mutascape.db"));
  fixture.must("enumerate", {"--operators", "gin,guarded,mutation,neutral,repair,slips,typed",
                             "--compile-only"});
  for (const Json& op : listed) {
    if (op.at("family") != "paper") {
      const std::string name = op.at("name");
      EXPECT_EQ(fixture.value("SELECT count(*), max(compiled) FROM variants JOIN edits ON "
                              "variant_id = id WHERE operator = '" +
                              name + "'"),
                op.at("edits").dump() + "|1")
          << name;
    }
  }
  EXPECT_THAT(fixture.rows("SELECT patch, reason FROM variants JOIN edits ON variant_id = id WHERE "
                           "NOT compiled AND (operator GLOB 'typed-*' OR "
                           "operator GLOB '*-returns' OR operator IN ('add-call', 'swap-subtype', "
                           "'flip-loop', 'other-method', 'void-method-calls', "
                           "'empty-method', 'null-guard', 'range-guard', 'cast-guard', 'math', "
                           "'negate-conditionals'))"),
              IsEmpty());
  fixture.must("enumerate",
               {"--operators",
                "typed-copy,swap-subtype,empty-returns,flip-loop,other-expression,change-literal",
                "--compile-only", "--db", "few.db"});
  EXPECT_EQ(
      fixture.run({"export", "--db", "few.db", "--format", "diffs", "--output", "diffs"}).status,
      0);
  std::string diffs;
  for (const fs::path& file : files_under(fixture.home() / "diffs")) {
    diffs += read_file(fixture.home() / "diffs" / file);
  }
  for (const char* line :
       {"names.add(first); names.add(first);", "sold++; sold = 0;", "all.add(item); size = 0;",
        "names = new java.util.Vector<>();", "return java.util.Collections.emptyList();",
        "for (int i = prices.length - 1; i >= 0; i--) {", "sum += prices[i] / 3;",
        "at.length - (0x1 + 1)", "sum += prices[i] / (prices[i] / 2);"}) {
    EXPECT_THAT(diffs, HasSubstr(line));
  }
  EXPECT_THAT(diffs, Not(HasSubstr("sum = prices[i]")));  // where i is not in scope
}

TEST(Operators, TheEnginesAgreeOnPatchesThatMixAllFamilies) {
  with_every_construct().expect_engines_agree(
      "sample", {"--operators", "*", "--level", "statement,expression", "--edits", "1-2",
                 "--patches", "15", "--timeout", "3"});
}

TEST(Operators, ARunIsRepeatedReplayedAndExportedWithoutItsFile) {
  const Fixture fixture = with_every_construct();
  const fs::path file = fixture.home() / "mine.ini";
  write_file(file,
             "[loosen-less]\nmatch = $A < $B\nreplace = $A <= $B\n[pad]\nmatch = "
             "$X.trim()\nreplace = $X + \" | \"\n");
  EXPECT_THAT(fixture.must("operators", {"--operator-file", "mine.ini"}).out,
              HasSubstr("Shop.java:12  i < prices.length  ->  i <= prices.length"));
  EXPECT_THAT(
      fixture.on_project("enumerate", {"--operator-file", "mine.ini", "--level", "both"}).err,
      HasSubstr("They have expression"));
  fixture.must("enumerate", {"--operator-file", "mine.ini"});
  fs::remove(file);
  EXPECT_THAT(
      fixture.rows(
          "SELECT operator, passed FROM variants JOIN edits ON variant_id = id ORDER BY sample"),
      ElementsAre("loosen-less|0", "loosen-less|1", "pad|1", "loosen-less|0"));

  write_file(fixture.home() / "run.conf",
             fixture.run({"status", "--run", "1", "--format", "config"}).out);
  fixture.must("enumerate", {"--config", "run.conf", "--db", "repeat.db"});
  EXPECT_EQ(fixture.verdicts("repeat.db"), fixture.verdicts("mutascape.db"));
  fixture.must("run", {"--patches-from", "mutascape.db:1", "--db", "again.db"});
  EXPECT_EQ(fixture.verdicts("again.db"), fixture.verdicts("mutascape.db"));

  const std::string patch = fixture.value("SELECT patch FROM variants WHERE sample = 3");
  EXPECT_THAT(fixture.run({"replay", "--patch", patch}).out,
              testing::AllOf(HasSubstr(R"(String lower = name + " | ";)"),
                             HasSubstr("agrees with the stored verdict")));
  EXPECT_THAT(fixture.run({"audit"}).out, HasSubstr("4 agree"));
  EXPECT_THAT(fixture.run({"export", "--format", "gin-sampler"}).out,
              HasSubstr("expression loosen-less 12:"));
}

TEST(Operators, TheManualsStudyEndsInThePlotOfTheFront) {
  const Fixture fixture;
  write_file(fixture.home() / "mine.ini", blocks_in_manual("operator-study.md", "ini"));
  const Exit exit = fixture.run_manual("operator-study.md");
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(read_file(fixture.home() / "report.html"), HasSubstr("the best mix is "));
  if (find_program("chromium").empty()) {
    GTEST_SKIP() << "chromium is not on PATH";
  }
  EXPECT_THAT(plots_in(fixture.home() / "report.html"),
              testing::AllOf(HasSubstr("The front of cost against yield: "),
                             HasSubstr("SMR along the walks: "),
                             testing::ContainsRegex("(best mix|dearer) reorder: ")));
}

}  // namespace
}  // namespace mutascape::test
