// Whole projects: our example, and a library from Maven Central.

#include "jvm/jdk.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

/// Lays a library out from its published pom, sources and test sources.
void unpack(const Fixture& fixture, const std::string& coordinates) {
  fixture.write("pom.xml", read_file(jar(coordinates + ":pom")));
  for (const auto& [part, classifier] :
       {std::pair("main", "sources"), std::pair("test", "test-sources")}) {
    const fs::path folder = fixture.home() / classifier;
    fs::create_directory(folder);
    ASSERT_EQ(
        run({{find_jdk({}).tool("jar"), "xf", jar(coordinates + ":jar:" + classifier)}, folder})
            .status,
        0);
    for (const fs::path& file : files_under(folder)) {
      if (*file.begin() != "META-INF") {
        fixture.write(
            fs::path("src") / part / (file.extension() == ".java" ? "java" : "resources") / file,
            read_file(folder / file));
      }
    }
  }
}

TEST(Subjects, TheExampleIsSampledWithNoOption) {
  const Fixture fixture;
  fs::copy(MUTASCAPE_SOURCE_DIR "/data/example", fixture.project(), fs::copy_options::recursive);
  const Reply reply = fixture.must("sample");
  EXPECT_THAT(reply.err, HasSubstr("14 tests, 14 passing"));
  EXPECT_THAT(reply.out, HasSubstr("compile rate"));
  EXPECT_EQ(fixture.value("SELECT count(*), min(find_ns) > 0, min(apply_ns) > 0, max(compile_ns) > "
                          "0, max(test_ns) > 0 FROM variants"),
            "2000|1|1|1|1");
  EXPECT_EQ(fixture.run({"audit", "--count", "10"}).status, 0);
}

TEST(Subjects, CommonsCliPassesItsAudits) {
  const Fixture fixture;
  unpack(fixture, "commons-cli:commons-cli:1.11.0");
  // These compare URLs, which looks up their hosts.
  fixture.write("mutascape.conf",
                "exclude-tests = *.PatternOptionBuilderTest#testSimplePattern\n"
                "exclude-tests = *.PatternOptionBuilderTest#testURLPattern\n"
                "exclude-tests = *.TypeHandlerTest#testCreateValue\n"
                "exclude-tests = *.ConverterTests#testUrl\n");
  EXPECT_THAT(fixture.must("sample", {"--patches", "100"}).err,
              HasSubstr("924 tests, 863 passing, 61 skipped, 0 left out"));
  EXPECT_EQ(fixture.run({"audit", "--count", "8"}).status, 0);
  EXPECT_EQ(fixture.run({"audit", "--count", "2", "--whole-suite"}).status, 0);
}

}  // namespace
}  // namespace mutascape::test
