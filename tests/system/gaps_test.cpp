#include <nlohmann/json.hpp>

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

constexpr const char* account_path = "src/main/java/Account.java";

constexpr const char* account = R"(class Account {
  static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("a");
  int balance;
  int deposits;
  int hits;

  int deposit(int amount) {
    if (amount < 0) {
      balance = balance - 1;
      throw new IllegalArgumentException("é[0]{1}");
    }
    LOG.fine("got " + (amount + 1));
    if (false) {
      hits = 7;
    }
    balance += amount;
    deposits = deposits + 1;
    hits++; // mutascape: ignore
    return balance;
  }

  int never(int a) {
    int b = a + 1;
    b *= 2;
    return b - a;
  }
}
)";

Fixture account_project() {
  Fixture fixture("a b");
  fixture.write(account_path, account);
  fixture.junit4_class("AccountTest", R"(public class AccountTest {
    @Test public void adds() { assertEquals(5, new Account().deposit(5)); }
    @Test public void addsMore() { assertEquals(7, new Account().deposit(7)); }
    @Test public void starts() { assertEquals(0, new Account().balance); } })");
  return fixture;
}

void in_shell(const fs::path& folder, const std::string& script) {
  const Exit exit =
      run({{"/bin/sh", "-ec",
            "git() { command git -c user.name=t -c user.email=t@localhost \"$@\"; }\n" + script},
           folder});
  ASSERT_EQ(exit.status, 0) << exit.output;
}

Json gaps_as(const Fixture& fixture, const std::string& format, Strings arguments = {}) {
  append(arguments, {"--format", format});
  const Reply reply = fixture.on_project("gaps", arguments);
  EXPECT_LE(reply.status, 1) << reply.err;
  return Json::parse(reply.out);
}

Strings gap_lines(const Fixture& fixture, const Strings& arguments = {}) {
  const Json json = gaps_as(fixture, "json", arguments);
  Strings lines;
  for (const Json& gap : json["gaps"]) {
    lines.push_back(fmt::format("{}:{} {} {}", fs::path(gap["file"]).stem().native(),
                                gap["line"].get<int>(), gap["kind"].get<std::string>(),
                                gap["operator"].get<std::string>()));
  }
  return lines;
}

TEST(Gaps, EachCauseIsListedOnceInEachFormat) {
  Fixture fixture = account_project();
  fixture.options = {"--all-tests"};
  const Strings expected{"Account:8 unnoticed conditionals-boundary", "Account:9 unreached delete",
                         "Account:17 unnoticed delete", "Account:22 unreached empty-method"};
  EXPECT_EQ(gap_lines(fixture), expected);
  const Reply text = fixture.on_project("gaps");
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.err, HasSubstr("Judged 0 patches"));
  EXPECT_THAT(
      text.out,
      HasSubstr("src/main/java/Account.java:17: unnoticed: delete, in Account.deposit(int)\n"
                "       balance += amount;\n  -    deposits = deposits + 1;\n"
                "       hits++; // mutascape: ignore\n"
                "  Run without a failure by AccountTest#adds, AccountTest#addsMore.\n"));
  EXPECT_THAT(fixture.on_project("gaps", {"--format", "csv"}).out,
              HasSubstr("\nsrc/main/java/Account.java,9,unreached,delete,Account.deposit(int),"));
  EXPECT_THAT(
      fixture.rows(
          "SELECT test, killed FROM test_matrix m JOIN variants v ON v.id = variant_id "
          "WHERE patch LIKE '%delete 16:%' OR patch LIKE '%delete 17:%' ORDER BY patch, test"),
      ElementsAre("AccountTest#adds|1", "AccountTest#addsMore|1", "AccountTest#adds|0",
                  "AccountTest#addsMore|0"));

  for (const std::string format : {"sarif", "stryker"}) {
    const fs::path file = fixture.project() / (format == "sarif" ? "gaps.sarif" : "mutation.json");
    EXPECT_THAT(fixture.on_project("gaps", {"--format", format, "--output", file}).err,
                HasSubstr("Resuming run 1"));
    const Exit valid = run_node("validate.js", {format, file});
    EXPECT_EQ(valid.status, 0) << valid.output;
  }
  EXPECT_EQ(run_node("validate.js", {"sarif", fixture.project() / "mutation.json"}).status, 1);
  const Json stryker = Json::parse(read_file(fixture.project() / "mutation.json"));
  Strings mutants;
  for (const Json& it : stryker["files"][account_path]["mutants"]) {
    const Json& at = it["location"];
    mutants.push_back(Json{at["start"]["line"], at["start"]["column"], at["end"]["column"],
                           it["replacement"], it["status"], it["killedBy"].size()}
                          .dump());
  }
  EXPECT_THAT(mutants,
              IsSupersetOf(
                  {R"([8,9,19,"amount <= 0","Survived",0])", R"([8,9,19,"amount >= 0","Killed",2])",
                   R"([10,7,53,"","NoCoverage",0])", R"([18,5,11,"hits--","Ignored",0])"}));

  // What is listed is true of the project's own build, and is mended by a test.
  fixture.expect_build_agrees(4);
  const Json gaps = gaps_as(fixture, "json")["gaps"];
  write_file(fixture.home() / "gap.diff", gaps[2]["diff"].get<std::string>());
  in_shell(fixture.project(), "patch -p1 <../gap.diff");
  EXPECT_EQ(read_file(fixture.project() / account_path),
            replace_all(account, "    deposits = deposits + 1;\n", ""));
  EXPECT_THAT(fixture.run({"report"}).out, HasSubstr("gaps"));
}

TEST(Gaps, SinceKeepsToWhatTheBranchHasChanged) {
  const Fixture fixture = account_project();
  const Strings since{"--since", "main"};
  EXPECT_THAT(fixture.on_project("gaps", since).err,
              HasSubstr("--since needs git, and a repository"));
  // The project is a folder of its repository, and main has gone on since the branch began.
  in_shell(fixture.home(), R"(git init -qb main; git add 'a b'; git commit -qm one; git branch work
      sed -i 's/b \*= 2/b *= 3/' 'a b'/src/main/java/Account.java; git commit -qam two; git checkout -q work)");
  EXPECT_THAT(fixture.on_project("gaps", {"--since", "--output=x"}).status, 2);
  EXPECT_THAT(fixture.on_project("gaps", {"--since", "mian"}).err,
              HasSubstr("'mian', which is no commit"));
  const Reply untouched = fixture.on_project("gaps", since);
  EXPECT_EQ(untouched.status, 0);
  EXPECT_THAT(untouched.out, HasSubstr("No gaps."));
  EXPECT_EQ(gaps_as(fixture, "sarif", since)["runs"][0]["results"], Json::array());
  EXPECT_FALSE(fs::exists(fixture.home() / "mutascape.db"));

  in_shell(fixture.project(), R"(cd src/main/java
      sed -i '/hits = 7/d; s/^    return balance;/    deposits--;\n&/' Account.java; git commit -qam three
      sed -i 's/balance += amount/balance = balance + amount/; s/(amount + 1)/(amount + 2)/; s/$/\r/' Account.java
      echo 'class New { int f(int a) { return a + 1; } }' >New.java)");
  EXPECT_THAT(gap_lines(fixture, since),
              ElementsAre("Account:18 unnoticed delete", "New:1 unreached empty-method"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT start_line FROM edits ORDER BY 1"),
              ElementsAre("1", "15", "18"));
  EXPECT_THAT(gap_lines(fixture, {"--since", "HEAD", "--logging", "--include", "Account.*"}),
              ElementsAre("Account:12 unnoticed delete"));
  EXPECT_EQ(
      gaps_as(fixture, "sarif", since)["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
          .dump(),
      R"({"artifactLocation":{"uri":"a%20b/src/main/java/Account.java"},"region":{"startLine":18}})");
}

TEST(Manual, TheGapsExampleRuns) {
  const Exit exit = Fixture().run_manual("gaps.md");
  EXPECT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(exit.output, HasSubstr(trim(blocks_in_manual("gaps.md", "text"))));
}

}  // namespace
}  // namespace mutascape::test
