// Reading and applying other people's diffs.

#include "edit/change.hpp"

#include <random>

#include "support/fixture.hpp"
#include "util/error.hpp"

namespace mutascape::test {
namespace {

using Files = std::map<std::string, std::string>;

Originals originals_in(const Files& files) {
  std::set<std::string> paths;
  for (const auto& [path, text] : files) {
    paths.insert(path);
  }
  return {"/home/project",
          [&files](const std::string& path) {
            return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
          },
          [](const std::string& path) { return path == "src"; },
          [paths]() -> const std::set<std::string>& { return paths; }};
}

std::string refusal_of(const std::string& diff, const Files& files) {
  try {
    apply_diff(diff, originals_in(files));
  } catch (const UserError& error) {
    return error.what();
  }
  return "applies";
}

const Files abc{{"src/A.java", "a\nb\nc\n"}};
const std::string b_to_x = "@@ -1,3 +1,3 @@\n a\n-b\n+x\n c\n";

TEST(Diffs, EveryWayOfNamingAFileFindsIt) {
  for (const std::string header :
       {"--- a/src/A.java\n+++ b/src/A.java\n", "--- src/A.java\n+++ src/A.java\n",
        "--- old/src/A.java\t2026-01-01 10:00\n+++ new/src/A.java\t2026-01-01 10:01\n",
        "--- src/A.java.orig\n+++ ./src/A.java\n", "--- src/A.java\n+++ /tmp/candidate.java\n",
        "--- /home/project/src/A.java\n+++ ../other/A.java\n",
        "--- \"a/src/\\101.java\"\n+++ \"b/src/\\101.java\"\n",
        "Subject: Fix\n\n--- a list\n---\n src/A.java | 2 +-\n\ndiff --git a/src/A.java "
        "b/src/A.java\nindex 1..2 100644\n--- a/src/A.java\n+++ b/src/A.java\n"}) {
    EXPECT_EQ(apply_diff(header + b_to_x + "-- \n2.39\n", originals_in(abc)),
              (Change{{"src/A.java", "a\nx\nc\n"}}))
        << header;
  }
}

TEST(Diffs, TheFileKeepsItsLineEnds) {
  const std::string diff = "--- a/src/A.java\n+++ b/src/A.java\n" + b_to_x;
  const Files windows{{"src/A.java", "a\r\nb\r\nc"}};
  EXPECT_EQ(apply_diff(diff, originals_in(windows)).at("src/A.java"), "a\r\nx\r\nc");
  EXPECT_EQ(apply_diff(replace_all(diff, "\n", "\r\n"), originals_in(abc)).at("src/A.java"),
            "a\nx\nc\n");
  EXPECT_EQ(apply_diff(diff.substr(0, diff.size() - 1), originals_in(abc)).at("src/A.java"),
            "a\nx\nc\n");
}

TEST(Diffs, FilesAreMadeDeletedAndRenamed) {
  const std::string gone = "@@ -1,3 +0,0 @@\n-a\n-b\n-c\n";
  const std::string made = "@@ -0,0 +1 @@\n+n\n";
  const Change both{{"src/A.java", std::nullopt}, {"src/B.java", "n\n"}};
  const Originals originals = originals_in(abc);
  EXPECT_EQ(apply_diff("--- a/src/A.java\n+++ /dev/null\n" + gone +
                           "--- /dev/null\n+++ b/src/B.java\n" + made,
                       originals),
            both);
  EXPECT_EQ(apply_diff("--- x/src/B.java\t1970-01-01 00:00\n+++ y/src/B.java\t2026-01-01\n" + made +
                           "--- x/src/A.java\t2026-01-01\n+++ y/src/A.java\t1970-01-01\n" + gone,
                       originals),
            both);
  EXPECT_EQ(apply_diff("diff --git a/src/A.java b/src/Long.java\nsimilarity index 100%\nrename "
                       "from src/A.java\nrename to src/Long.java\n",
                       originals),
            (Change{{"src/A.java", std::nullopt}, {"src/Long.java", "a\nb\nc\n"}}));
}

TEST(Diffs, WhatDoesNotApplySaysWhy) {
  const std::string header = "--- a/src/A.java\n+++ b/src/A.java\n";
  const std::string made = "\n@@ -0,0 +1 @@\n+n\n";
  for (const auto& [diff, reason] : std::map<std::string, std::string>{
           {"--- /dev/null\n+++ b/../evil" + made, "leaves the project"},
           {"--- /dev/null\n+++ b//etc/evil" + made, "leaves the project"},
           {"--- /dev/null\n+++ /etc/evil" + made, "leaves the project"},
           {"--- ../A.java\n+++ src/../../A.java\n" + b_to_x, "leaves the project"},
           {"--- /dev/null\n+++ b/src/A.java" + made, "which exists"},
           {"--- a/src/C.java\n+++ b/src/C.java\n" + b_to_x, "no file 'src/C.java'"},
           {header + "@@ -1,3 +1,3 @@\n a\n-z\n+x\n c\n", "hunk 1 does not match src/A.java"},
           {header + "@@ -1,2 +1,2 @@\n a\n-b\n+x\n+y\n c\n", "as its header says"},
           {header + "@@ ... @@\n-b\n", "no hunk header"},
           {"diff --git a/l b/l\nnew file mode 120000\n", "a link"},
           {"Binary files a/x and b/x differ\n", "binary"}}) {
    EXPECT_THAT(refusal_of(diff, abc), HasSubstr(reason)) << diff;
  }
}

const std::string main_root = "src/main/java/";
const Files maven_files{{"pom.xml", "a\nb\nc\n"},
                        {"core/pom.xml", "a\nb\nc\n"},
                        {"src/main/java/org/foo/A.java", "a\nb\nc\n"},
                        {"src/main/java/org/foo/Old.java", "o\n"},
                        {"src/main/java/org/foo/Twin.java", "a\nb\nc\n"},
                        {"src/main/java/xorg/foo/Old.java", "o\n"},
                        {"src/test/java/org/foo/ATest.java", "a\nb\nc\n"},
                        {"src/test/java/org/foo/Twin.java", "a\nb\nc\n"}};

std::string edit_of(const std::string& old_name, const std::string& new_name) {
  return fmt::format("--- {}\n+++ {}\n{}", old_name, new_name, b_to_x);
}

std::string edit_of(const std::string& name) { return edit_of(name, name); }

std::string creation_of(const std::string& name) {
  return "--- /dev/null\n+++ " + name + "\n@@ -0,0 +1 @@\n+n\n";
}

Change in_maven(const std::string& diff) { return apply_diff(diff, originals_in(maven_files)); }

TEST(DiffPaths, RepairToolsNamesFindTheOneFileThatFits) {
  for (const std::string& diff : {
           edit_of("org/foo/A.java"),
           edit_of("a/org/foo/A.java", "b/org/foo/A.java"),
           edit_of("/org/foo/A.java"),
           edit_of("/src/main/java/org/foo/A.java"),
           edit_of("/src/main/java///org/foo/A.java"),
           edit_of("a//org/foo/A.java", "b//org/foo/A.java"),
           edit_of("A.java.orig", "A.java"),
           edit_of("buggy/org/foo/A.java", "fixed/org/foo/A.java"),
           edit_of("/tmp/Lang_1_buggy/src/main/java/org/foo/A.java",
                   "/tmp/Lang_1_fixed/src/main/java/org/foo/A.java"),
           edit_of("/tmp/L/src/main/java/org/foo/A.java", "/out/Patch_1/patched/org/foo/A.java"),
           edit_of("/out/default/org/foo/A.java", "/out/variant-3/org/foo/A.java"),
           edit_of("/tmp/L/src/main/java/org/foo/A.java", "../candidate.java"),
       }) {
    EXPECT_EQ(in_maven(diff), (Change{{main_root + "org/foo/A.java", "a\nx\nc\n"}})) << diff;
  }
}

TEST(DiffPaths, TheLongestSharedEndWinsAndThenAWholePath) {
  for (const auto& [diff, path] : Files{
           {edit_of("/pom.xml"), "pom.xml"},
           {edit_of("/tmp/buggy/pom.xml", "/tmp/fixed/pom.xml"), "pom.xml"},
           {edit_of("/tmp/buggy/core/pom.xml", "/tmp/fixed/core/pom.xml"), "core/pom.xml"},
           {edit_of("/tmp/L/src/test/java/org/foo/Twin.java", "/out/org/foo/Twin.java"),
            "src/test/java/org/foo/Twin.java"},
       }) {
    EXPECT_EQ(in_maven(diff), (Change{{path, "a\nx\nc\n"}})) << diff;
  }
}

TEST(DiffPaths, ANameThatFitsSeveralFilesOrNoneIsRefused) {
  const std::string twins = "src/main/java/org/foo/Twin.java or src/test/java/org/foo/Twin.java";
  const std::string new_twins = "src/main/java/org/foo/B.java or src/test/java/org/foo/B.java";
  for (const auto& [diff, reason] : Files{
           {edit_of("org/foo/Twin.java"), "'org/foo/Twin.java' may be " + twins},
           {edit_of("/x/org/foo/Twin.java", "/y/org/foo/Twin.java"), twins},
           {creation_of("/org/foo/B.java"), new_twins},
           {edit_of("org/foo/A.java") + edit_of("org/foo/ATest.java") +
                creation_of("org/foo/B.java"),
            new_twins},
           {edit_of("org/bar/A.java"), "no file 'org/bar/A.java'"},
           {edit_of("rg/foo/A.java"), "no file 'rg/foo/A.java'"},
           {edit_of("/src/test/java/org/foo/A.java"), "no file '/src/test/java/org/foo/A.java'"},
           {edit_of("/tmp/x/gone/pom.xml", "/tmp/y/gone/pom.xml"), "no file"},
           {edit_of("/tmp/x/org/bar/A.java", "/tmp/A.java"), "no file"},
           {edit_of("../org/foo/A.java"), "leaves the project"},
           {edit_of("org/foo/A.java") + creation_of("org/../../B.java"), "leaves the project"},
           {edit_of("org/foo/A.java") + creation_of("/etc/B.java"), "leaves the project"},
           {edit_of("org/foo/A.java") + creation_of("org/foo/Old.java"), "which exists"},
       }) {
    EXPECT_THAT(refusal_of(diff, maven_files), HasSubstr(reason)) << diff;
  }
}

TEST(DiffPaths, NewFilesGoBesideTheDiffsOtherFiles) {
  const Change expected{{main_root + "org/foo/A.java", "a\nx\nc\n"},
                        {main_root + "org/foo/Old.java", std::nullopt},
                        {main_root + "org/bar/B.java", "n\n"}};
  for (const auto& [before, after] : Files{{"", ""},
                                           {"a/", "b/"},
                                           {"/", "/"},
                                           {"/src/main/java/", "/src/main/java/"},
                                           {"/x/default/", "/x/variant/"},
                                           {"/x/src/main/java/", "/y/src/main/java/"}}) {
    std::string diff = creation_of(after + "org/bar/B.java");
    diff += fmt::format("--- {}org/foo/Old.java\n+++ /dev/null\n@@ -1 +0,0 @@\n-o\n", before);
    diff += edit_of(before + "org/foo/A.java", after + "org/foo/A.java");
    EXPECT_EQ(in_maven(diff), expected) << diff;
  }
  EXPECT_EQ(in_maven("diff --git a/org/foo/Old.java b/org/foo/B.java\nrename from "
                     "org/foo/Old.java\nrename to org/foo/B.java\n"
                     "--- a/org/foo/Old.java\n+++ b/org/foo/B.java\n@@ -1 +1 @@\n-o\n+p\n" +
                     edit_of("org/foo/ATest.java") +
                     "--- org/foo/B.java\n+++ org/foo/B.java\n@@ -1 +1 @@\n-p\n+q\n"),
            (Change{{main_root + "org/foo/Old.java", std::nullopt},
                    {main_root + "org/foo/B.java", "q\n"},
                    {"src/test/java/org/foo/ATest.java", "a\nx\nc\n"}}));
}

TEST(DiffPaths, ANewFileAloneGoesByItsFolders) {
  for (const auto& [name, path] : Files{
           {"/src/main/java/org/foo/B.java", main_root + "org/foo/B.java"},
           {"/src/main/java/org/core/B.java", main_root + "org/core/B.java"},
           {"/tmp/fixed/src/test/java/org/new/B.java", "src/test/java/org/new/B.java"},
           {"/xorg/foo/B.java", main_root + "xorg/foo/B.java"},
           {"b/org/foo/B.java", "org/foo/B.java"},  // a path from the root is taken at its word
       }) {
    EXPECT_EQ(in_maven(creation_of(name)), (Change{{path, "n\n"}})) << name;
  }
}

std::string random_lines(std::mt19937& random, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += std::to_string(random() % 1000) + (random() % 9 == 0 ? "\r\n" : "\n");
  }
  return text;
}

/// Replaces a few stretches of whole lines.
std::string with_new_lines(std::mt19937& random, std::string text, int times) {
  for (; times > 0; --times) {
    const std::size_t begin = text.rfind('\n', random() % (text.size() + 1)) + 1;
    const std::size_t end = std::max(begin, text.rfind('\n', begin + random() % 12) + 1);
    text.replace(begin, end - begin, random_lines(random, static_cast<int>(random() % 3)));
  }
  return text;
}

TEST(Diffs, OursComeBackAsTheSameChangeAndDamagedOnesAreOnlyRefused) {
  std::mt19937 random(1);
  const auto any_text = [&] {
    return random_lines(random, static_cast<int>(random() % 20)) + (random() % 3 == 0 ? "end" : "");
  };
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    const Files files{{"src/A b.java", any_text()}, {"src/B.java", any_text()}};
    Change change{{"src/A b.java", with_new_lines(random, files.at("src/A b.java"), 3) + "x"},
                  {"src/B.java", std::nullopt},
                  {"src/C.java", any_text()}};
    std::string diff = diff_of(change, originals_in(files));
    ASSERT_EQ(apply_diff(diff, originals_in(files)), change) << diff;
    diff.replace(random() % diff.size(), random() % 4, random() % 3, "\n-+@ \\\"9"[random() % 8]);
    refused += refusal_of(diff, files) == "applies" ? 0 : 1;
  }
  EXPECT_GT(refused, 500);
}

TEST(Diffs, AStaleOneEndsAsUnderGnuPatch) {
  const Fixture fixture;
  std::mt19937 random(2);
  std::array<int, 2> seen{};
  for (int round = 0; round < 150; ++round) {
    const auto plain = [](const std::string& text) { return replace_all(text, "\r", ""); };
    const std::string middle = plain(random_lines(random, 30));
    const auto whole = [](const std::string& text) {
      return "a\nb\nc\nd\n" + text + "w\nx\ny\nz\n";
    };
    const std::string diff = diff_of({{"A", whole(plain(with_new_lines(random, middle, 2)))}},
                                     originals_in({{"A", whole(middle)}}));
    const Files stale{{"A", whole(plain(with_new_lines(random, middle, 2)))}};
    fixture.write("A", stale.at("A"));
    fixture.write("diff", diff);
    const bool applies =
        run({{find_program("patch"), "-fp1", "-i", "diff"}, fixture.project()}).status == 0;
    ++seen.at(applies ? 1 : 0);
    ASSERT_EQ(refusal_of(diff, stale) == "applies", applies) << diff << stale.at("A");
    if (applies && !diff.empty()) {
      EXPECT_EQ(apply_diff(diff, originals_in(stale)).at("A"), read_file(fixture.project() / "A"));
    }
  }
  EXPECT_THAT(seen, Each(testing::Gt(10)));
}

}  // namespace
}  // namespace mutascape::test
