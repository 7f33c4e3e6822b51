// Operator files: what they match, what they write, and their mistakes.

#include <gmock/gmock.h>

#include "edit/apply.hpp"
#include "operators/catalogue.hpp"
#include "operators/definition.hpp"
#include "operators/pattern.hpp"
#include "study/spaces.hpp"

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// One method, with the edits that some operators have of it.
class Snippet {
 public:
  Snippet(const std::string& definitions, const std::string& body)
      : operators_(define_operators(definitions, "ops.ini")) {
    const auto file = std::make_shared<const JavaFile>(
        parse_java("A.java", "class A {\nvoid f() {\n" + body + "\n}\n}"));
    site_ = sites_of({.targets = {{{file}, file->methods.data()}}}, operators_).at(0);
  }

  [[nodiscard]] std::vector<Edit> edits(std::size_t op = 0) const {
    const EditSpace space(site_, operators_.at(op)->level);
    std::vector<Edit> all;
    for (std::int64_t number = 0; number < space.size(*operators_[op]); ++number) {
      all.push_back(space.edit(*operators_[op], number));
    }
    return all;
  }

  [[nodiscard]] std::string text_of(const std::vector<Edit>& edits) const {
    return format_edits(*site_.file, {Level::statement, edits});
  }

  /// The body after a patch, by way of its text.
  [[nodiscard]] std::string after(const std::string& text) const {
    const Patch patch = parse_edits(*site_.file, *site_.method, text);
    EXPECT_EQ(format_edits(*site_.file, patch), text);
    const std::string region = apply_patch(*site_.file, *site_.method, patch).region;
    const std::size_t open = region.find('{') + 1;
    return on_one_line(region.substr(open, region.rfind('}') - open));
  }

 private:
  Operators operators_;
  Site site_;
};

Strings rewritten(const std::string& lines, const std::string& body) {
  const Snippet specimen("[op]\n" + lines, body);
  Strings bodies;
  for (const Edit& edit : specimen.edits()) {
    bodies.push_back(specimen.after(specimen.text_of({edit})));
  }
  return bodies;
}

Strings rewritten(const std::string& match, const std::string& replace, const std::string& body) {
  return rewritten("match = " + match + "\nreplace = " + replace, body);
}

TEST(Patterns, EachReplaceIsOneEditAtEachMatchWhateverTheLayout) {
  EXPECT_THAT(rewritten("match = $A < $B\nreplace = $A <= $B\nreplace = $A > $B",
                        "if (a /* < */ <\n b.c(d<e)) g(\"x < y\"); List<T> t;"),
              ElementsAre("if (a <= b.c(d<e)) g(\"x < y\"); List<T> t;",
                          "if (a > b.c(d<e)) g(\"x < y\"); List<T> t;",
                          "if (a < b.c(d <= e)) g(\"x < y\"); List<T> t;",
                          "if (a < b.c(d > e)) g(\"x < y\"); List<T> t;"));
  EXPECT_THAT(rewritten("$A + $B * $C", "0", "x = a + (b * c); y = (a + b) * c;"),
              ElementsAre("x = 0; y = (a + b) * c;"));
  EXPECT_THAT(rewritten("g(\"a b\", 1)", "h()", "g(\"a b\", 1); g(\"a  b\", 1); g(\"a b\", 2);"),
              ElementsAre("h(); g(\"a  b\", 1); g(\"a b\", 2);"));
}

TEST(Patterns, AHoleThatRecursStandsForTheSame) {
  EXPECT_THAT(rewritten("$A = $A + 1", "$A++", "a.b = a . b + 1; a = b + 1; c = (c) + 1;"),
              ElementsAre("a.b++; a = b + 1; c = (c) + 1;", "a.b = a . b + 1; a = b + 1; c++;"));
}

TEST(Patterns, ANameIsAnExpressionOnlyWhereItHasAValue) {
  EXPECT_THAT(rewritten("x", "y", "x: for (@A(x) int x = x.x(x.x); ; x(x -> x::x)) break x;"),
              ElementsAre("x: for (@A(x) int x = y.x(x.x); ; x(x -> x::x)) break x;",
                          "x: for (@A(x) int x = x.x(y.x); ; x(x -> x::x)) break x;",
                          "x: for (@A(x) int x = x.x(x.x); ; x(x -> y::x)) break x;"));
}

TEST(Patterns, BracketsAreAddedWherePrecedenceNeedsThemAndNowhereElse) {
  const std::vector<std::array<const char*, 4>> cases{
      {"g($A)", "$A * 2", "x = g(a + b);", "x = (a + b) * 2;"},
      {"g($A)", "$A * 2", "x = g(a / b);", "x = a / b * 2;"},
      {"g($A)", "2 * $A", "x = g(a / b);", "x = 2 * (a / b);"},
      {"g($A)", "$A + 1", "x = 3 * g(a);", "x = 3 * (a + 1);"},
      {"g($A)", "$A - 1", "x = 3 - g(a);", "x = 3 - (a - 1);"},
      {"g($A)", "$A", "x = g(c ? a : b).h();", "x = (c ? a : b).h();"},
      {"g($A)", "$A", "h(g(c ? a : b));", "h(c ? a : b);"},
      {"g($A)", "$A ? 1 : 2", "x = g(c ? a : b);", "x = (c ? a : b) ? 1 : 2;"},
      {"g($A)", "!$A", "x = g(a instanceof B);", "x = !(a instanceof B);"},
      {"g($A)", "-$A", "x = g(-a);", "x = - -a;"},
      {"g($A)", "$A", "x = a-g(-b);", "x = a- -b;"},
      {"g($A)", "$A.h()", "x = g((B) a);", "x = ((B) a).h();"},
      {"g($A)", "(Integer) $A", "x = g(-a);", "x = (Integer) (-a);"},
      {"g($A)", "(int) $A", "x = g(-a);", "x = (int) -a;"},
      {"g($A)", "$A[0]", "x = g(new int[1]);", "x = (new int[1])[0];"},
      {"g($A)", "$A != null", "x = g(a = b);", "x = (a = b) != null;"},
      {"($A)", "$A", "x = a; return(b);", "x = a; return b;"},
      {"!($A)", "$A", "x = !(a || b) && c;", "x = (a || b) && c;"}};
  for (const auto& [match, replace, body, expected] : cases) {
    EXPECT_THAT(rewritten(match, replace, body), testing::Contains(expected)) << replace << body;
  }
}

TEST(Patterns, BracesAreAddedWhereAPlaceTakesOneStatementOrAnElseFollows) {
  const std::string guard = "if ($X != null) $X.close();";
  EXPECT_THAT(rewritten("$X.close();", guard, "if (c) a.close(); else b.close();"),
              ElementsAre("if (c) { if (a != null) a.close(); } else b.close();",
                          "if (c) a.close(); else if (b != null) b.close();"));
  EXPECT_THAT(rewritten("$X.close();", guard, "if (c) while (d) a.close(); else g();"),
              ElementsAre("if (c) while (d) { if (a != null) a.close(); } else g();"));
  EXPECT_THAT(rewritten("g();", "g(); g();", "g(); while (c) g();"),
              ElementsAre("g(); g(); while (c) g();", "g(); while (c) { g(); g(); }"));
  EXPECT_THAT(rewritten("g();", "", "g(); while (c) g();"),
              ElementsAre("while (c) g();", "g(); while (c) { }"));
  EXPECT_THAT(
      rewritten("if ($C) $A else $B", "if (!$C) $B else $A", "if (a < b) g(); else if (c) h();"),
      ElementsAre("if (!(a < b)) { if (c) h(); } else g();"));
  EXPECT_THAT(rewritten("while ($C) { $$$B }", "if ($C) $$$B", "while (c) { g(); h(); }"),
              ElementsAre("if (c) { g(); h(); }"));
}

TEST(Patterns, AListStandsForAnyNumber) {
  EXPECT_THAT(rewritten("g($$$A)", "h(0, $$$A, 9)", "g(); g(a, b);"),
              ElementsAre("h(0, 9); g(a, b);", "g(); h(0, a, b, 9);"));
  EXPECT_THAT(rewritten("g($$$A, $L)", "g($$$A, $$$A, $L)", "g(); g(a); g(a, b);"),
              ElementsAre("g(); g(a); g(a, b);", "g(); g(a); g(a, a, b);"));
  EXPECT_THAT(rewritten("$L.lock(); $$$B $L.unlock();", "synchronized ($L) { $$$B }",
                        "g(); a.lock(); b.unlock(); h(); a.unlock(); a.unlock();"),
              ElementsAre("g(); synchronized (a) { b.unlock(); h(); } a.unlock();"));
  EXPECT_THAT(rewritten("g(); $$$REST", "g();", "a(); g(); b(); c();"), ElementsAre("a(); g();"));
  EXPECT_THAT(rewritten("$A $B", "$B $A", "a(); int b; c();"),
              ElementsAre("int b; a(); c();", "a(); c(); int b;"));
}

TEST(Patterns, AHoleCanBeATypeOrAMethodsName) {
  EXPECT_THAT(rewritten("$T $V = $E;", "final $T $V = $E;", "List<A> a = g(); int b;"),
              ElementsAre("final List<A> a = g(); int b;"));
  EXPECT_THAT(rewritten("$X.$M($A)", "$A.$M($X)", "a.equals(b + c); super.equals(d);"),
              ElementsAre("(b + c).equals(a); super.equals(d);"));
}

TEST(Patterns, ConditionsPartsAndInsertionsNarrowOrWidenARule) {
  EXPECT_THAT(
      rewritten("match = $C\nwhere = $C is condition\nwhere = $C is not logical\nreplace = true",
                "if (a && !b) g(c); switch (d) {}"),
      ElementsAre("if (true && !b) g(c); switch (d) {}", "if (a && !true) g(c); switch (d) {}"));
  EXPECT_THAT(rewritten("match = $S;\nhas = $X.size()\nreplace = assert $X != null; $S",
                        "if (a.size() > a.size() + b.size()) {}"),
              ElementsAre("assert a != null; if (a.size() > a.size() + b.size()) {}",
                          "assert b != null; if (a.size() > a.size() + b.size()) {}"));
  EXPECT_THAT(rewritten("insert = g();", "a();"), ElementsAre("g(); a();", "a(); g();"));
  EXPECT_THAT(rewritten("match = $S;\nreplace = g($S);", "return;"), IsEmpty());
}

TEST(Rewrites, SeeEarlierEditsWithinThemAndVoidLaterOnes) {
  const Snippet it(
      "[plus]\nmatch = $A * $B\nreplace = $A + $B\n[negate]\nmatch = g($A)\nreplace = g(-$A)\n"
      "[twice]\nmatch = g($A);\nreplace = g($A); g($A);\n[both]\nmatch = $A $B\nreplace = $B",
      "g(a * b); h();");
  const Edit plus = it.edits(0).at(0);
  const Edit negate = it.edits(1).at(0);
  const Edit twice = it.edits(2).at(0);
  const std::string cut = "statement delete 3:1-3:9";
  EXPECT_EQ(it.text_of({plus}), R"(expression plus 3:3-3:7 to 3:3-3:3 " + " 3:7-3:7)");
  EXPECT_EQ(it.after(it.text_of({plus, negate})), "g(-((a + b))); h();");
  EXPECT_EQ(it.after(it.text_of({plus, twice})), "g((a + b)); g((a + b)); h();");
  EXPECT_EQ(it.after(it.text_of({twice, plus})), "g(a * b); g(a * b); h();");
  EXPECT_EQ(it.after(it.text_of({plus, plus})), "g(a + b); h();");
  EXPECT_EQ(it.after(cut + " | " + it.text_of({plus})), "h();");
  EXPECT_EQ(it.after(it.text_of({plus}) + " | statement copy 3:1-3:9 after 3:11-3:14"),
            "g(a + b); h(); g(a + b);");
  EXPECT_EQ(it.after(it.text_of(it.edits(3)) + " | statement copy 3:11-3:14 after 3:1-3:9"),
            "h();");
}

TEST(Rewrites, TheirTextHoldsAnyJavaAndIsChecked) {
  EXPECT_THAT(rewritten("g($A)", R"($A | h("é\" | #", '"'))", "x(\"ü\", g(ß));"),
              ElementsAre(R"(x("ü", ß | h("é\" | #", '"'));)"));
  const Snippet it("[op]\nmatch = a\nreplace = b", "g(a);");
  for (const char* text :
       {R"(expression op 1:1-1:5 to "b")", R"(expression op 3:3-3:99 to "b")",
        R"(expression op 3:3-3:3 to "b)", R"(expression op 3:3-3:3 to b)",
        R"(expression op 3:3-3:3 first "b")", R"(expression op 3:3-3:3 to "b" and)",
        R"(expression op 3:1-3:3 to "b" and 3:3-3:4 to "c")",
        R"(line delete 3 | expression op 3:3-3:3 to "b")"}) {
    EXPECT_THROW(std::ignore = it.after(text), UserError) << text;
  }
}

std::string mistake_in(const std::string& text) {
  try {
    define_operators(text, "ops.ini");
  } catch (const UserError& error) {
    return error.what();
  }
  return "none";
}

TEST(OperatorFiles, AMistakeGetsItsLineItsCauseAndAnExample) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"match = a", "1: an operator starts with its name"},
      {"[a]", "1: [a] has no 'match'"},
      {"[a]\n\nmatch = a", "3: this 'match' has no 'replace'"},
      {"[a]\nreplace = a", "2: 'replace' needs a 'match'"},
      {"[a]\nmatch = a\nrepalce = b", "3: 'repalce' is none of"},
      {"[a]\nmatch = $A <\nreplace = b", "2: '$A <' is no Java"},
      {"[a]\nmatch = \"$A\"\nreplace = b", "2: \"$A\" is a Java string"},
      {"[a]\nmatch =\nreplace = b", "2: 'match' needs Java"},
      {"[a]\nmatch = a } void g() {\nreplace = b", "2: 'a } void g() {' is no Java"},
      {"[a]\nmatch = a; } int b; {\nreplace = b;", "2: 'a; } int b; {' is no Java"},
      {"[a]\nmatch = $$$A + 1\nreplace = b", "2: '$$$A + 1' is no Java"},
      {"[a]\nmatch = return $A\nreplace = b",
       "2: 'return $A' is no statement until it ends in ';'"},
      {"[a]\nmatch = g();\nreplace = h()", "3: 'h()' is no statement until"},
      {"[a]\nmatch = g()\nreplace = h();", "3: 'h();' is no expression"},
      {"[a]\nmatch = g($ARG)\nreplace = h($ARGS)", "3: $ARGS stands for nothing"},
      {"[a]\nmatch = $A\nwhere = $B is int\nreplace = 0", "3: $B stands for nothing"},
      {"[a]\nmatch = $A\nwhere = $A is itn\nreplace = 0", "3: 'itn' is no class's name"},
      {"[a]\nmatch = $A\nwhere = $A int\nreplace = 0", "3: '$A int' is no condition"},
      {"[a]\nmatch = $A\neach = $V\nreplace = 0", "3: 'each' is like"},
      {"[a]\nmatch = a\nreplace = b\nmatch = a();\nreplace =", "4: [a] edits both"},
      {"[a]\ninsert = a();\nreplace = b();", "3: 'replace' goes with a 'match'"},
      {"[a]\nmatch = g($$$A, $$$B, $$$C, $$$D, $$$E)", "2: a pattern has at most 4 lists"},
      {"[a]\nmatch = " + std::string(3000, '('), "2: a value has at most"},
      {"[a b]\nmatch = a\nreplace = b", "1: a name is one word"},
      {"[Delete]\nmatch = a\nreplace = b", "1: 'Delete' is taken"},
      {"[a]\nmatch = a\nreplace = b\n[A]", "4: [A] is there twice"}};
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(mistake_in(text),
                testing::AllOf(HasSubstr("ops.ini:" + message), HasSubstr("match = $X.close();")));
  }
}

TEST(OperatorFiles, OrdinaryVariationsGiveTheSameOperator) {
  const Operators clean =
      define_operators("[op]\nmatch = $X.close();\nreplace = if ($X != null) $X.close();", "");
  for (const char* text :
       {"\xef\xbb\xbf# A title\r\n\r\n[ op ]  # mine\r\n  Match: $X.close();\r\n; so\r\n  "
        "REPLACE=if ($X != null)\r\n\t$X.close(); // safe\r\n",
        "seed = 1\n[subject a]\nproject = b\n[operator op]\nmatch = $X.close();\nreplace = if ($X "
        "!= null) $X.close();\n[sample]\nedits = 2"}) {
    EXPECT_EQ(define_operators(text, ""), clean) << text;
  }
  EXPECT_EQ(clean.at(0)->level, Level::statement);
  EXPECT_FALSE(clean.at(0)->needs_types);
}

TEST(OperatorFiles, BuiltInOnesComeBackFromTheirStoredDefinitions) {
  const Operators all = all_operators();
  EXPECT_EQ(stored_operators(names_of(all), definitions_of(all)), all);
  EXPECT_THROW(stored_operators({"later"}, ""), UserError);
}

TEST(OperatorFiles, OperatorsAreChosenByNameFamilyOrGlobAndOwnOnesWin) {
  const Operators own = define_operators("[Math]\nmatch = 1\nreplace = 2", "");
  EXPECT_EQ(choose_operators("all", own), papers_operators());
  EXPECT_EQ(choose_operators("own", own), own);
  EXPECT_EQ(choose_operators("math", own), own);
  EXPECT_THAT(names_of(choose_operators("Neutral; typed-r*, swap", {})),
              ElementsAre("swap", "add-call", "flip-loop", "swap-subtype", "typed-replace"));
  EXPECT_EQ(choose_operators("*", own).size(), all_operators().size());
  for (const char* list : {"", "mutaton", "x*"}) {
    EXPECT_THROW(choose_operators(list, {}), UserError) << list;
  }
}

}  // namespace
}  // namespace mutascape
