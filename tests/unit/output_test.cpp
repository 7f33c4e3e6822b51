#include "cli/output.hpp"

#include "exchange/submissions.hpp"
#include "support/fixture.hpp"
#include "util/csv.hpp"
#include "util/error.hpp"

namespace mutascape::test {
namespace {

using namespace std::string_literals;

TEST(Output, WhatATerminalWouldObeyIsEscaped) {
  EXPECT_EQ(printable("a\0b\x1b[2J\r\x7f\xc2\x9b"s), R"(a\u0000b\u001b[2J\u000d\u007f\u009b)");
  EXPECT_EQ(printable("a\tb\r\n\xc2\xa0é\xc2"), "a\tb\r\n\xc2\xa0é\xc2");
}

TEST(Output, ASpreadsheetGetsNoFormulaButNumbersStay) {
  EXPECT_EQ(format_csv({"=1+1", " @A1", "+x", "-2+3", "=a,b", "-2.5e3", "a=b", ""}),
            R"('=1+1,' @A1,'+x,'-2+3,"'=a,b",-2.5e3,a=b,)");
}

TEST(Output, AFailureLeavesTheEarlierFileAndNothingElse) {
  const Fixture fixture;
  fixture.write("rows.csv", "earlier");
  const auto fail_part_way = [] {
    print("later");
    throw usage_error("the disk is full");
  };
  EXPECT_THROW(print_to(fixture.project() / "rows.csv", {".csv"}, fail_part_way), UserError);
  EXPECT_EQ(read_file(fixture.project() / "rows.csv"), "earlier");
  EXPECT_THAT(files_under(fixture.project()), ElementsAre("rows.csv"));
}

TEST(Output, OnlyAFileOfTheSameKindIsReplaced) {
  const Fixture fixture;
  const auto replaces = [&](const std::string& name, const std::string& earlier) {
    fixture.write(name, earlier);
    try {
      print_to(fixture.project() / name, {".html"}, [] { print("<!doctype html>new"); });
    } catch (const UserError&) {
      EXPECT_EQ(read_file(fixture.project() / name), earlier);
    }
    return read_file(fixture.project() / name) != earlier;
  };
  EXPECT_FALSE(replaces("Range.java", "class Range {}"));
  EXPECT_FALSE(replaces("results.html", "SQLite format 3"));
  EXPECT_TRUE(replaces("REPORT.HTML", "<p>"));
  EXPECT_TRUE(replaces("report", "<!doctype html>old"));
  EXPECT_TRUE(replaces("empty.txt", ""));
}

TEST(Output, ALinkAndAModeOutlastTheFile) {
  const Fixture fixture;
  fixture.write("real.csv", "earlier");
  fs::permissions(fixture.project() / "real.csv", fs::perms::owner_all);
  fs::create_symlink("real.csv", fixture.project() / "link.csv");
  print_to(fixture.project() / "link.csv", {".csv"}, [] { print("later"); });
  EXPECT_EQ(read_file(fixture.project() / "real.csv"), "later");
  EXPECT_EQ(fs::status(fixture.project() / "real.csv").permissions(), fs::perms::owner_all);
}

TEST(Output, AnIdGoesBackAsItWasSent) {
  for (const std::string id : {"12345678901234567890123", "1.10", "-0", R"("007")",
                               R"([1e2,{"a":99999999999999999999},true])"}) {
    EXPECT_EQ(parse_submitted(R"({"patch": "a|b", "id": )" + id + "}", "1").id, id);
  }
}

}  // namespace
}  // namespace mutascape::test
