// The parsers of what users and workers hand us.

#include <algorithm>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/config.hpp"
#include "edit/apply.hpp"
#include "exchange/gin_reader.hpp"
#include "exchange/gin_syntax.hpp"
#include "jvm/worker_process.hpp"
#include "project/compiler_settings.hpp"
#include "study/methods_file.hpp"
#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "worker/test.hpp"

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

Strings listed(const std::string& text) {
  Strings all;
  for (const ListedMethod& method : parse_methods_file(text, "m.csv")) {
    all.push_back(method.signature + "=" + join(method.tests, "+"));
  }
  return all;
}

/// Feeds a parser seeded mutations of a valid input. It may refuse them, with a `Refusal` only.
template <typename Refusal>
void fuzz(const std::string& valid, const std::function<void(const std::string&)>& parse) {
  std::mt19937 random(1);
  int refused = 0;
  constexpr int rounds = 5000;
  for (int round = 0; round < rounds; ++round) {
    std::string text = valid;
    for (auto changes = random() % 4; changes > 0 && !text.empty(); --changes) {
      const std::size_t at = random() % text.size();
      const std::string piece = random() % 2 == 0
                                    ? std::string(1, static_cast<char>(random()))
                                    : valid.substr(random() % valid.size(), random() % 8);
      text.replace(at, random() % 4, piece);
    }
    try {
      parse(text);
    } catch (const Refusal&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

TEST(MethodsFile, ReadsAsPeopleSaveIt) {
  const std::string plain = "method,tests\n\"p.A.f(int,Map<K, V>)\",p.T#a p.T#b\n";
  for (const std::string& text : Strings{
           plain, "\xef\xbb\xbf" + replace_all(plain, "\n", "\r\n"), replace_all(plain, "\n", "\r"),
           "My methods\n\n,\n" + plain + ",\n\n", "Tests;METHOD\np.T#a,p.T#b;p.A.f(int,Map<K,V>)",
           " Method \tTests\np.A.f(int,Map<K,V>)\tp.T#a p.T#b",
           "method,tests\np.A.f(int,Map<K,V>),p.T#a,p.T#b\n",
           "\"Project\",\"Method\",\"Tests\"\n\"x\",\"p.A.V>f(int,"
           "Map<K,V>)\",\"p.T.a [my module],p.T.b []\"\n"}) {
    EXPECT_THAT(listed(text), ElementsAre("p.A.f(int,Map<K,V>)=p.T#a+p.T#b")) << text;
  }
  EXPECT_THAT(listed("p.A.<init>(int,int)\n"), ElementsAre("p.A.<init>(int,int)="));
}

TEST(MethodsFile, NamesTheLineOfAMistake) {
  EXPECT_THAT([] { listed("\nname,count\n"); }, ThrowsMessage<UserError>(HasSubstr("m.csv:2")));
  EXPECT_THAT([] { listed("method\n\"p.A.f()\n"); },
              ThrowsMessage<UserError>(HasSubstr("m.csv:2")));
}

TEST(Config, ReadsAsPeopleSaveIt) {
  EXPECT_THAT(
      parse_config(
          "\xef\xbb\xbf# title\r\n[main]\r\n\r\nSeed = 7;\r\n--per_method: 3 # few\r\nall-tests\r\n"
          "compile-only = No\r\nexclude-tests = \"a.B#c d\"\r\njvm-arg=-Da=b\r\n",
          "c"),
      ElementsAre(Pair("seed", "7"), Pair("per-method", "3"), Pair("all-tests", ""),
                  Pair("exclude-tests", "a.B#c d"), Pair("jvm-arg", "-Da=b")));
  EXPECT_THAT(
      [] { parse_config("seed = 1\nsead = 1", "c"); },
      ThrowsMessage<UserError>(testing::AllOf(HasSubstr("c:2"), HasSubstr("Did you mean 'seed'"))));
}

TEST(GinSyntax, FileNamesMayBeInQuotes) {
  for (const auto& [gin, ours] : std::map<std::string, std::string>{
           {"line.DeleteLine F:3", "line delete 3"},
           {"line.CopyLine F:1 -> F:2", "line copy 1 after 2"},
           {"line.ReplaceLine F:130 -> F:115", "line replace 115 with 130"},
           {"line.SwapLine F:1 <-> F:2 | gin.edit.line.DeleteLine F:3",
            "line swap 1 with 2 | line delete 3"},
           {"statement.DeleteStatement F:7", "statement delete #7"},
           {"statement.CopyStatement F:7 -> F:8:9", "statement copy #7 after #8:9"},
           {"statement.ReplaceStatement F:7 -> F:8", "statement replace #8 with #7"},
           {"statement.SwapStatement F:7 <-> F:8", "statement swap #7 with #8"}}) {
    for (const std::string name :
         {"my src/A.java", R"("my src/A.java")", R"(""my src/A.java"")", R"("./my src/A.java")",
          R"("../../my src/A.java")", R"("..\my src\A.java")"}) {
      const std::string text = "| gin.edit." + replace_all(gin, "F:", name + ":") + " |";
      EXPECT_EQ(parse_gin_patch(text).edits, ours) << text;
      EXPECT_EQ(parse_gin_patch(text).file, "my src/A.java") << text;
    }
  }
}

TEST(GinFiles, AnInvalidPatchThatGinNeverCompiledIsNoCompileError) {
  const std::string quoted =
      "Patch,PatchIndex,MethodIndex,PatchValid,PatchCompiled,TestPassed,EditsValid\n"
      R"("| gin.edit.statement.DeleteStatement ""A.java"":7 | )"
      R"(gin.edit.statement.DeleteStatement ""A.java"":9 |",1,1,false,false,false,10)";
  const auto outcome_of = [](const std::string& text) {
    return parse_gin_file(text, "f.csv").variants.at(0).outcome;
  };
  EXPECT_EQ(outcome_of(quoted), Outcome::refused);
  EXPECT_EQ(outcome_of(replace_all(quoted, "false,false,false,10", "true,false,false,11")),
            Outcome::compile_error);
  EXPECT_EQ(outcome_of(replace_all(quoted, R"("")", "")), Outcome::compile_error);
}

TEST(Globs, OnlyStarAndQuestionMarkAreSpecial) {
  EXPECT_TRUE(glob_matches("*.f(int[])", "p.A.f(int[])"));
  EXPECT_TRUE(glob_matches("a?c*", "aéc"));
  EXPECT_FALSE(glob_matches("[ab]", "a"));
  EXPECT_FALSE(glob_matches("*a", "ab"));
}

TEST(Maven, AnArgumentLineSplitsOutsideQuotes) {
  EXPECT_THAT(split_arguments(" -Da=\"b c\"\n'-d e' "), ElementsAre("-Da=b c", "-d e"));
}

TEST(Fuzz, MethodsFilesAndSignatures) {
  fuzz<UserError>("method,tests\n\"p.A.V>f(int,Map<K,V>)\",\"p.T.a [m],p.T#b\"\n",
                  [](const std::string& text) {
                    for (const ListedMethod& method : parse_methods_file(text, "m")) {
                      EXPECT_EQ(valid_utf8(method.signature), method.signature);
                    }
                  });
}

TEST(Fuzz, CsvSurvivesBeingWrittenAgain) {
  fuzz<UserError>("a,\"b,\"\"c\"\"\"\r\n,d\n", [](const std::string& text) {
    for (const CsvRow& row : parse_csv(text, ',', "f")) {
      Strings expected;
      std::ranges::transform(row.fields, std::back_inserter(expected), as_no_formula);
      EXPECT_EQ(parse_csv(format_csv(row.fields), ',', "f").at(0).fields, expected);
    }
  });
}

TEST(Fuzz, ConfigFiles) {
  fuzz<UserError>("seed = '1' # c\nall-tests = yes\n",
                  [](const std::string& text) { parse_config(text, "c"); });
}

TEST(Fuzz, PatchTextAndSources) {
  const std::string source = "class A {\nvoid f() {\na();\n{ b(\"s\"); }\n}\n}";
  const JavaFile file = parse_java("A.java", source);
  fuzz<UserError>("statement copy 3:1-3:4 into 4:1-4:11 | statement swap 3:1-3:4 with 4:3-4:9",
                  [&](const std::string& text) {
                    apply_patch(file, file.methods[0], parse_edits(file, file.methods[0], text));
                  });
  fuzz<UserError>(source, [](const std::string& text) {
    const JavaFile other = parse_java("A.java", valid_utf8(text));
    for (const Method& method : other.methods) {
      apply_patch(other, method, parse_edits(other, method, "line swap 3 with 4"));
    }
  });
}

TEST(Fuzz, WorkerMessages) {
  std::string valid;
  Json::to_cbor(
      {{"results", {{{"id", 1}, {"outcome", "pass"}, {"wall_ns", 5}, {"cpu_ns", 1 << 20}}}}},
      valid);
  fuzz<std::exception>(valid, [](const std::string& bytes) {
    for (const TestResult& result :
         decode_message(bytes).at("results").get<std::vector<TestResult>>()) {
      EXPECT_LE(result.outcome, Outcome::skipped);
    }
  });
}

}  // namespace
}  // namespace mutascape
