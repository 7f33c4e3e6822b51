#include <gmock/gmock.h>

#include "syntax/java_file.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Strings statements_of(const std::string& body) {
  const JavaFile file = parse_java("A.java", "class A { A() {" + body + "} }");
  Strings described;
  for (std::size_t i = 1; i < file.statements.size(); ++i) {
    const Statement& it = file.statements[i];
    described.push_back(fmt::format("{}/{}:{}", it.kind, name_of(it.slot), it.span.in(file.text)));
  }
  return described;
}

Strings signatures_of(const std::string& text) {
  Strings signatures;
  for (const Method& method : parse_java("A.java", text).methods) {
    signatures.push_back(method.signature);
  }
  return signatures;
}

TEST(Syntax, CommentsAreSkippedAndTheEmptyStatementCounts) {
  EXPECT_THAT(statements_of("this(1); if (a) ; else /* c */ b(); // d\n"),
              ElementsAre("ctor-call/list:this(1);", "if/list:if (a) ; else /* c */ b();",
                          "empty/then:;", "expression/else:b();"));
}

TEST(Syntax, EachCaseLabelStartsAGroup) {
  EXPECT_THAT(statements_of("int x = switch (a) { case 1: case 2: yield 3; // c\n };"),
              ElementsAre(testing::StartsWith("declaration/list"), "case-group/case:case 1:",
                          "case-group/case:case 2: yield 3;", "yield/case-list:yield 3;"));
}

TEST(Syntax, HeadersAndClausesAreNoStatementsButLambdaBodiesAre) {
  EXPECT_THAT(statements_of("for (int i = 0;;) f(x -> x + 1);"),
              ElementsAre(testing::StartsWith("for/list"), "expression/loop-body:f(x -> x + 1);",
                          "expression/lambda-body:x + 1"));
  EXPECT_THAT(statements_of("try {} catch (E e) {} finally {}"),
              ElementsAre(testing::StartsWith("try/list"), "block/try-body:{}",
                          "block/catch-body:{}", "block/finally:{}"));
  EXPECT_THAT(statements_of("switch (a) { default -> f(); }"),
              ElementsAre(testing::StartsWith("switch/list"), "case-group/case:default -> f();",
                          "expression/rule-body:f();"));
}

TEST(Syntax, SignaturesSpellTypesAsTheSourceDoes) {
  EXPECT_THAT(signatures_of(R"(package p.q; abstract class A<T> {
      A(final @B(1) Map<String, ? super T> m, int[] a, long b[], String... c) { new Object() { void local() {} }; }
      abstract void none();
      enum E { X { void hidden() {} }; void f() {} }
      record R(int x, List<T> y) { R {} } })"),
              ElementsAre("p.q.A.<init>(Map<String,?superT>,int[],long[],String...)", "p.q.A$E.f()",
                          "p.q.A$R.<init>(int,List<T>)"));
}

TEST(Syntax, LinesRunFromTheFirstAnnotationAndHoldCode) {
  const JavaFile file =
      parse_java("A.java", "class A {\n/** d */\n@B\nvoid f() {\n\n// c\n  g(\"é😀\"); h();\n}\n}");
  EXPECT_THAT(file.code_lines, ElementsAre(1, 3, 4, 7, 8, 9));
  EXPECT_EQ(file.methods.at(0).lines.size(), 4);
  EXPECT_EQ(file.extent(file.statements.at(2).span), (Extent{7, 12, 7, 15}));
  EXPECT_EQ(file.statements[0].height, 2);
}

TEST(Syntax, NewAndRareJavaParses) {
  for (const char* text : {"class A { int count(String @Tag ... parts) { return 1; } }",
                           "class A {\r// c\rvoid f() {\rg();\r}\r}",
                           "class A { void f() { if (o instanceof Geo.Dot(int x)) g(); } }",
                           "class A { void f() { switch (o) { case final String s -> g(); case "
                           "String _, Integer _ -> g(); } } }",
                           "import module java.base; class A { A(int x) { x++; super(x); } }",
                           "void main() { String s = \"\"\"\n a\"\"\"; }"}) {
    const JavaFile file = parse_java("A.java", text);
    EXPECT_THAT(file.damaged_lines, IsEmpty()) << text;
    EXPECT_EQ(file.methods.size(), 1) << text;
  }
}

TEST(Syntax, ADamagedMethodIsLeftOutAndTheOthersStay) {
  const JavaFile file =
      parse_java("A.java", "class A {\n void bad() { int x = ; }\n void good() { g(); }\n}");
  EXPECT_THAT(file.damaged_lines, ElementsAre(2));
  ASSERT_EQ(file.methods.size(), 1);
  EXPECT_EQ(file.methods[0].name, "good");
  EXPECT_EQ(file.statements.size(), 2);
}

TEST(Syntax, FilesPastTheLimitsAreRefused) {
  EXPECT_THROW(parse_java("A.java", std::string(JavaFile::max_bytes + 1, ' ')), UserError);
  const std::size_t depth = JavaFile::max_nesting;
  EXPECT_THROW(statements_of(std::string(depth, '{') + std::string(depth, '}')), UserError);
}

TEST(Lexer, IsUncertainWhereJavacCouldSplitOtherwise) {
  EXPECT_TRUE(tokenize("a /* \" */ = \"\\u00e9 \\\\u000a\"; // c\n").certain);
  for (const char* text :
       {"a /* b", "// no line end", "\"open", "// \\u000a int x;\n", "\\u0061 = 1;"}) {
    EXPECT_FALSE(tokenize(text).certain) << text;
  }
  EXPECT_EQ(tokenize("a+ +b").spans.size(), 4);
  EXPECT_EQ(tokenize("a++b").spans.size(), 3);
}

}  // namespace
}  // namespace mutascape
