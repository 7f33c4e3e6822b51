#include "project/fingerprint.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

/// Those of the files that count in a project which has them and these others.
Strings counting(const std::map<std::string, std::string>& project, const Strings& files,
                 const ProjectOptions& options = {}) {
  const Fixture fixture;
  for (const auto& [path, text] : project) {
    fixture.write(path, text);
  }
  const std::string before = fingerprint_of(fixture.project(), options, false).listing;
  for (const std::string& file : files) {
    fixture.write(file, "x");
  }
  Strings changes =
      changes_between(before, fingerprint_of(fixture.project(), options, false).listing);
  for (std::string& change : changes) {
    change = replace_all(change, " was added", "");
  }
  return changes;
}

TEST(Bystanders, WhatPeopleSaveDoesNotCountAlsoInAModule) {
  EXPECT_THAT(counting({{"pom.xml", "<module>core</module>"}, {"core/pom.xml", ""}},
                       {"TODO", "Plot.PNG", "a/b/1.diff", "core/notes.md", "run.sh", "pom.xml~"}),
              IsEmpty());
}

TEST(Bystanders, WhatABuildFindsByItselfCounts) {
  const Strings files{".mvn/notes.txt", "core/src/notes.md", "gradlew", "lombok.config",
                      "x/A.java"};
  EXPECT_EQ(counting({{"pom.xml", ""}}, files), files);
  EXPECT_THAT(counting({}, {"code/a.txt", "other/a.txt"}, {.source_folders = {"./code"}}),
              ElementsAre("code/a.txt"));
}

TEST(Bystanders, WhatTheProjectNamesCounts) {
  const std::map<std::string, std::string> project{
      {"pom.xml", "<directory>${basedir}/res</directory><include>**/*.sql</include>"},
      {"src/T.java", R"j(String results = read("my data.csv") + "bad results" + "cases/" + n;)j"}};
  EXPECT_THAT(
      counting(project, {"a.sql", "cases/1.txt", "my data.csv", "res/a/b.txt", "results/1.csv"}),
      ElementsAre("a.sql", "cases/1.txt", "my data.csv", "res/a/b.txt"));
}

TEST(Bystanders, ChangesAreNamedByFile) {
  EXPECT_THAT(changes_between("000000000001 a b\n000000000002 gone\n000000000003 same\n",
                              "000000000009 a b\n000000000004 new\n000000000003 same\n"),
              ElementsAre("a b was changed", "new was added", "gone was removed"));
}

}  // namespace
}  // namespace mutascape::test
