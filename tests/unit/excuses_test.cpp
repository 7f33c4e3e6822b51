#include "gaps/excuses.hpp"

#include <gmock/gmock.h>

#include "edit/diff.hpp"

namespace mutascape {
namespace {

/// For an edit of what stands between `«` and `»` in a method's body.
Excuse excuse_in(const std::string& body, const std::string& op = "delete",
                 Logging logging = Logging::left_out) {
  const std::string marked = "class A { Logger out; List<String> log; int f() {\n" + body + "\n} }";
  const auto begin = static_cast<std::uint32_t>(marked.find("«"));
  const std::string opened = replace_all(marked, "«", "");
  const Span place{begin, static_cast<std::uint32_t>(opened.find("»"))};
  const auto file =
      std::make_shared<const JavaFile>(parse_java("A.java", replace_all(opened, "»", "")));
  return Excuses(file, logging).of(place, op);
}

TEST(Excuses, LoggingCallsAndWhatOnlyServesThem) {
  for (const char* body :
       {"«LOG.debug(\"a\");»", "«out.info(\"a\");»", "this.auditLogger.warn(\"\" + («a + 1»));",
        "«LoggerFactory.getLogger(A.class).error(\"a\");»",
        "«log.atInfo().addArgument(a).log(\"a\");»", "«Log.d(\"a\", \"b\");»",
        "log.debug(() -> { «return \"a\";» });", "list.forEach(it -> «log.info(it)»);",
        "«if (log.isDebugEnabled() && a > 1) { log.debug(\"a\"); } else log.trace(\"b\");»",
        "if («!file.delete()») { log.warn(\"a\"); }",
        "try { g(); } finally «{ log.info(\"a\"); }»"}) {
    EXPECT_EQ(excuse_in(body), Excuse::logging) << body;
    EXPECT_EQ(excuse_in(body, "delete", Logging::judged), Excuse::none) << body;
  }
}

TEST(Excuses, WhatOnlyLooksLikeLogging) {
  for (const char* body :
       {"«log.add(\"a\");»", "«Math.log(a);»", "«errors.error(\"a\");»", "«System.out.println(a);»",
        "«log(\"a\");»", "«if (!file.delete()) { log.warn(\"a\"); }»",
        "«if (a++ > 0) log.warn(\"a\");»", "«if (a > 0) { log.warn(\"a\"); b++; }»",
        "«if (a > 0) {}»", "«return log.info(a);»"}) {
    EXPECT_EQ(excuse_in(body), Excuse::none) << body;
  }
}

TEST(Excuses, ACommentDismissesItsLineOrTheNext) {
  for (const char* body :
       {"«a++;» // mutascape: ignore", "«a++;» /* Mutascape:Ignore (it is a cache) */\r\n",
        "// mutascape: ignore\n\n«a++;»", "«g(a,\n b);» // mutascape: ignore",
        "«a++;» // mutascape: ignore(math, del*)", "«if (a > 0) {\n a++; // mutascape: ignore\n}»",
        "«if (g()) { // mutascape: ignore\n a++;\n}»"}) {
    EXPECT_EQ(excuse_in(body), Excuse::comment) << body;
  }
  for (const char* body :
       {"«g(\"// mutascape: ignore\");»", "b++; // mutascape: ignore\n«a++;»",
        "«a++;»\n// mutascape: ignore\nb++;", "«a++;» // mutascape: ignore(math)",
        "«a++;» // mutascape: ignored", "if (g()) { // mutascape: ignore\n «a++;»\n}",
        "«if (a > 0) {\n a++; // mutascape: ignore\n b++;\n}»"}) {
    EXPECT_EQ(excuse_in(body), Excuse::none) << body;
  }
}

TEST(Diff, AShortOneHasNoEmptiedLine) {
  EXPECT_EQ(short_diff("a\r\n  b;\r\nc\r\n\r\nd\r\ne\r\nf", "a\r\n  \r\nc\r\n\r\nd\r\ne\r\ng", 1),
            " a\n-  b;\n c\n ...\n e\n-f\n+g\n");
  EXPECT_EQ(without_emptied_lines("a\n\n  b;\nc\n", "a\n\n  \nc\n"), "a\n\nc\n");
}

}  // namespace
}  // namespace mutascape
