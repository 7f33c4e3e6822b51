// `refactor check` on Python projects that have tests.

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

using testing::AllOf;

/// No generated call guesses the word that the data file has.
constexpr const char* greeting = R"(import zlib
def greet(name):
    return "Welcome" if zlib.crc32(name.encode()) == 3904355907 else "Who?"
def _spare():
    return 1
)";

constexpr const char* greeting_tests = R"(import os, pathlib, unittest
from shop import greet
class Greet(unittest.TestCase):
    def test_friend(self):
        name = (pathlib.Path(__file__).parent / "friend.txt").read_text()
        self.assertEqual(greet(name), "Welcome")
    def test_stranger(self):
        self.assertEqual(greet("b"), "Who?")
    def test_broken(self):
        self.fail()
    def test_ends_python(self):
        os._exit(0)
)";

/// The parameter is whether Python has pytest.
class PythonTests : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    const std::string python = "/usr/bin/python3";
    if (!fs::exists(python) ||
        (GetParam() && run({{python, "-c", "import pytest"}, "/"}).status != 0)) {
      GTEST_SKIP() << python << " is missing, or its pytest";
    }
    const fs::path bare = fixture_.home() / "venv";
    if (!GetParam()) {
      ASSERT_EQ(run({{python, "-m", "venv", "--without-pip", bare}, "/"}).status, 0);
    }
    fixture_.environment["PATH"] =
        (GetParam() ? "/usr" : bare.native()) + "/bin:" + variable("PATH");
    write_side("old", greeting, greeting_tests);
  }

  void write_side(const std::string& side, const std::string& code,
                  const std::string& tests) const {
    fixture_.write(side + "/src/shop.py", code);
    fixture_.write(side + "/tests/test_shop.py", tests);
    fixture_.write(side + "/tests/friend.txt", "a");
  }

  [[nodiscard]] std::string check(const std::string& code, const std::string& tests) const {
    write_side("new", code, tests);
    return fixture_
        .run({"refactor", "check", "subject/old", "subject/new", "--calls", "100",
              "--exclude-tests", "*ends_python"})
        .out;
  }

 private:
  Fixture fixture_;
};

TEST_P(PythonTests, TheOldTestsJudgeWhereverTheyStillLoad) {
  const auto renamed = [](const char* text) { return replace_all(text, "greet", "welcome"); };
  const auto rude = [](const std::string& text) { return replace_all(text, "Welcome", "Out"); };
  const auto has_witness = AllOf(HasSubstr("behaviour-change: a test of the project"),
                                 HasSubstr("test_friend"), HasSubstr("'Out' != 'Welcome'"));
  EXPECT_THAT(check(renamed(greeting), renamed(greeting_tests)),
              AllOf(HasSubstr("no-difference-found: 2 tests and"),
                    HasSubstr("failing before too: 1 test")));
  EXPECT_THAT(check(rude(greeting), rude(greeting_tests)), has_witness);
  EXPECT_THAT(check(rude(renamed(greeting)), renamed(greeting_tests)), has_witness);
  EXPECT_THAT(check(renamed(greeting), greeting_tests), HasSubstr("fails: ImportError"));
  EXPECT_THAT(check("def greet(:", greeting_tests), HasSubstr("compile-error"));
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutPytest, PythonTests, testing::Bool());

}  // namespace
}  // namespace mutascape::test
