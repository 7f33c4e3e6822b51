#include <random>

#include <gmock/gmock.h>

#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Decoding, TheDeclaredEncodingCountsAndElseUtf8) {
  EXPECT_EQ(decode("caf\xe9", "ISO-8859-1", "f"), "café");
  EXPECT_EQ(decode("café", "", "f"), "café");
  EXPECT_EQ(decode_saved("\xef\xbb\xbfx", "f"), "x");
  EXPECT_EQ(encode("café", "ISO8859_1"), "caf\xe9");
}

TEST(Decoding, OtherBytesAreNeverGuessedAt) {
  for (const std::string& bytes :
       Strings{"caf\xe9", encode("a,b", "UTF-16"), "\xed\xa0\x80", "\xf8\x88\x80\x80\x80"}) {
    EXPECT_THAT([&] { decode_saved(bytes, "m.csv"); },
                ThrowsMessage<UserError>(AllOf(HasSubstr("m.csv"), HasSubstr("Save it as UTF-8"))));
  }
  EXPECT_THAT([] { decode("", "Klingon", "f"); }, ThrowsMessage<UserError>(HasSubstr("'Klingon'")));
}

TEST(Decoding, ASourceThatBuildsIsReadAsJavacReadsIt) {
  EXPECT_EQ(decode_as_javac("// caf\xe9\nint", "UTF-8"), "// caf\ufffd\nint");
  EXPECT_EQ(valid_utf8("cut \xe2\x82"), "cut \ufffd");
}

TEST(Csv, WhatIsWrittenIsReadBack) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Strings fields(1 + random() % 4, "x");
    for (std::string& field : fields) {
      for (auto left = random() % 5; left > 0; --left) {
        field += std::string_view(",\"\n a;")[random() % 6];
      }
      field += "y";
    }
    const std::vector<CsvRow> rows = parse_csv("\r\n,\r\n" + format_csv(fields), ',', "f");
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0].fields, fields);
    EXPECT_EQ(rows[0].line, 3);
  }
}

TEST(Csv, AnOpenQuoteIsNamedByItsLine) {
  EXPECT_THAT([] { parse_csv("a\n\"b\nc\n", ',', "f"); },
              ThrowsMessage<UserError>(HasSubstr("f:2")));
}

}  // namespace
}  // namespace mutascape
