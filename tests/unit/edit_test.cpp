#include <gmock/gmock.h>

#include "edit/apply.hpp"
#include "edit/member.hpp"
#include "engine/shape.hpp"

namespace mutascape {
namespace {

struct Step {
  std::string op;
  std::string target;
  std::string source;
  bool at_block_start = false;
};

Step cut(const std::string& target) { return {"delete", target}; }
Step copy(const std::string& source, const std::string& after) { return {"copy", after, source}; }
Step put(const std::string& source, const std::string& target) {
  return {"replace", target, source};
}
Step swap(const std::string& a, const std::string& b) { return {"swap", a, b}; }

/// Applies edits that name statements by their text. Gives the body, then which edits took effect.
std::string edited(const std::string& body, const std::vector<Step>& steps) {
  const JavaFile file = parse_java("A.java", "class A {\nvoid f() " + body + "\n}");
  const auto find = [&](const std::string& text) {
    const auto found =
        std::ranges::find(file.statements, text, [&](auto& it) { return it.span.in(file.text); });
    EXPECT_TRUE(text.empty() || found != file.statements.end()) << text;
    return text.empty() ? -1 : static_cast<int>(found - file.statements.begin());
  };
  Patch patch{Level::statement};
  for (const Step& step : steps) {
    patch.edits.push_back(
        {papers_operator(step.op), find(step.target), find(step.source), step.at_block_start});
  }
  const Applied applied = apply_patch(file, file.methods.at(0), patch);
  std::string result = join(split(applied.region.substr(9), " \n"), " ") + " ";
  for (std::size_t i = 0; i < steps.size(); ++i) {
    result += applied.applied[i] ? '1' : '0';
  }
  return result;
}

std::string edited_lines(const std::string& text, const std::string& edits) {
  const JavaFile file = parse_java("A.java", text);
  const Method& method = file.methods.at(0);
  return edited_file(file, method,
                     apply_patch(file, method, parse_edits(file, method, edits)).region);
}

TEST(StatementEdits, DeleteGoesByTheSlot) {
  EXPECT_EQ(edited("{ if (x) a(); else b(); }", {cut("a();")}), "{ if (x) a(); else b(); } 0");
  EXPECT_EQ(edited("{ if (x) a(); else b(); }", {cut("b();")}), "{ if (x) a(); } 1");
  EXPECT_EQ(edited("{ try { a(); } finally { b(); } }", {cut("{ b(); }")}), "{ try { a(); } } 1");
  EXPECT_EQ(edited("{ a(); }", {cut("{ a(); }")}), "; 1");
}

TEST(StatementEdits, ReplaceIsRefusedWhereTheSlotWantsAnotherKind) {
  EXPECT_EQ(edited("{ a(); }", {put("a();", "{ a(); }")}), "{ a(); } 0");
  EXPECT_EQ(edited("{ if (x) a(); else{} }", {put("a();", "{}")}), "{ if (x) a(); else a(); } 1");
}

TEST(StatementEdits, ANestedSwapKeepsTheInnerStatement) {
  EXPECT_EQ(edited("{ while (x) a(); }", {swap("a();", "while (x) a();")}), "{ a(); } 1");
  EXPECT_EQ(edited("{ a(); b(); }", {swap("a();", "b();")}), "{ b(); a(); } 1");
}

TEST(StatementEdits, ALambdaBodyGainsAndLosesItsSemicolon) {
  EXPECT_EQ(edited("{ g(() -> a()); b(); }", {swap("a()", "b();")}), "{ g(() -> b() ); a(); } 1");
}

TEST(StatementEdits, AChangedOrGoneOperandVoidsALaterEdit) {
  EXPECT_EQ(edited("{ a(); b(); }", {cut("a();"), copy("a();", "b();"), put("b();", "a();")}),
            "{ b(); } 100");
  EXPECT_EQ(
      edited("{ { a(); } b(); }", {cut("{ a(); }"), swap("a();", "b();"), copy("b();", "a();")}),
      "{ b(); } 100");
}

TEST(StatementEdits, CopiesQueueUpAndOutliveTheirAnchor) {
  EXPECT_EQ(edited("{ a(); b(); c(); }", {copy("c();", "a();"), cut("a();"), copy("b();", "a();")}),
            "{ c(); b(); b(); c(); } 111");
  EXPECT_EQ(edited("{ { a(); } b(); }", {copy("b();", "a();"), cut("{ a(); }")}), "{ b(); } 11");
  EXPECT_EQ(edited("{ {} b(); }", {{"copy", "{}", "b();", true}}), "{ { b(); } b(); } 1");
}

TEST(StatementEdits, ASourceGivesItsCurrentText) {
  EXPECT_EQ(edited("{ { a(); b(); } c(); }", {cut("a();"), put("{ a(); b(); }", "c();")}),
            "{ { b(); } { b(); } } 11");
}

TEST(LineEdits, FollowTheRulesAndKeepLineEnds) {
  const std::string text = "class A {\r\nvoid f() {\r\na();\r\nb();\r\n}}";
  EXPECT_EQ(edited_lines(text, "line swap 3 with 4"),
            "class A {\r\nvoid f() {\r\nb();\r\na();\r\n}}");
  EXPECT_EQ(
      edited_lines(
          text,
          "line delete 3 | line copy 4 after 3 | line replace 4 with 3 | line copy 1 after 3"),
      "class A {\r\nvoid f() {\r\nb();\r\nclass A {\r\nb();\r\n}}");
  EXPECT_EQ(edited_lines(text, "line copy 3 after 5"), text + "\r\na();");
}

TEST(Programs, IdentityIgnoresCommentsAndLayoutButReuseDoesNot) {
  const JavaFile file = parse_java("A.java", "class A {\nvoid f() { a(); }\n}");
  const auto program = [&](const char* region) {
    return program_of(file, file.methods[0], region);
  };
  const ProgramHashes unedited = program("void f() { a(); }\n");
  EXPECT_EQ(program("void f() {/* c */a();}\n").layout, unedited.layout);
  EXPECT_EQ(program("void f() {\na(); }\n").tokens, unedited.tokens);
  EXPECT_NE(program("void f() {\na(); }\n").layout, unedited.layout);
  EXPECT_NE(program("void f() { a(); } /*\n").tokens, unedited.tokens);
}

TEST(Shapes, OnlyANewBodyUnderTheSameHeaderCanBeASibling) {
  const JavaFile file = parse_java("A.java", "class A {\nA(int x) { this(); }\n}");
  const Shaper shaper(file, file.methods[0]);
  EXPECT_EQ(shaper.shape_of("A(int x) { this(); // c\n b(); }\n").body, "{ this(); b(); }");
  for (const char* region : {"A(long x) { this(); }\n", "A(int x) { this(x); }\n",
                             "A(int x) {} int y;\n", "A(int x) {} {}\n", "\n"}) {
    EXPECT_FALSE(shaper.shape_of(region).body) << region;
  }
  EXPECT_FALSE(shaper.shape_of("A(int x) { this();\n").balanced);
  EXPECT_FALSE(shaper.shape_of("A(int x) { /* }\n").member);
}

}  // namespace
}  // namespace mutascape
