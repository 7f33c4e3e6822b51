// Diffs whose files depend on each other, held to the real git and patch.

#include <random>

#include "edit/change.hpp"
#include "support/fixture.hpp"
#include "util/error.hpp"

namespace mutascape::test {
namespace {

using Tree = std::map<std::string, std::string>;

/// A git repository whose first commit is a given tree.
class Repository {
 public:
  explicit Repository(Tree first) : first_(std::move(first)) {
    git({"init", "-q"});
    commit(first_);
    git({"tag", "first"});
  }

  std::string git(const Strings& arguments) {
    Strings command{find_program("env"),
                    "GIT_CONFIG_GLOBAL=/dev/null",
                    "GIT_CONFIG_NOSYSTEM=1",
                    "git",
                    "-c",
                    "user.name=T",
                    "-c",
                    "user.email=t@example.org"};
    append(command, arguments);
    const auto result = run({command, fixture_.project()});
    EXPECT_EQ(result.status, 0) << join(arguments, " ") << "\n" << result.output;
    return result.output;
  }

  void commit(const Tree& tree) {
    remove_tree(fixture_.project() / "src");
    for (const auto& [path, text] : tree) {
      fixture_.write(path, text);
    }
    git({"add", "-A"});
    git({"commit", "-q", "--allow-empty", "-m", "Change"});
  }

  /// Goes back to the first commit, and gives the diff's file for a tool to apply.
  std::string start_over(const std::string& diff) {
    git({"reset", "-q", "--hard", "first"});
    git({"clean", "-qfd"});
    write_file(fixture_.home() / "diff", diff);
    return fixture_.home() / "diff";
  }

  [[nodiscard]] const fs::path& folder() const { return fixture_.project(); }

  [[nodiscard]] Tree files() const {
    Tree tree;
    for (const fs::path& path : files_under(folder() / "src")) {
      tree["src" / path] = read_file(folder() / "src" / path);
    }
    return tree;
  }

  /// What we make of the first commit.
  [[nodiscard]] Tree ours(const std::string& diff) const {
    const auto read = [&](const std::string& path) {
      return first_.contains(path) ? std::optional(first_.at(path)) : std::nullopt;
    };
    std::set<std::string> paths;
    for (const auto& [path, text] : first_) {
      paths.insert(path);
    }
    const Originals originals{.read = read,
                              .files = [&]() -> const std::set<std::string>& { return paths; }};
    Tree tree = first_;
    for (const auto& [path, text] : apply_diff(diff, originals)) {
      if (text) {
        tree[path] = *text;
      } else {
        tree.erase(path);
      }
    }
    return tree;
  }

 private:
  Fixture fixture_;
  Tree first_;
};

std::string git_move(const std::string& verb, char from, char to) {
  return fmt::format("diff --git a/src/{1} b/src/{2}\n{0} from src/{1}\n{0} to src/{2}\n", verb,
                     from, to);
}

std::string plain_edit(char file, char from, char to) {
  return fmt::format("--- a/src/{0}\n+++ b/src/{0}\n@@ -1 +1 @@\n-{1}\n+{2}\n", file, from, to);
}

std::string git_edit(char file, char from, char to) {
  return fmt::format("diff --git a/src/{0} b/src/{0}\n", file) + plain_edit(file, from, to);
}

/// Long enough for git to find its renames and copies.
std::string long_text(char letter) {
  constexpr int lines = 60;
  std::string text;
  for (int line = 0; line < lines; ++line) {
    text += fmt::format("{} {}\n", std::string(20, letter), line);
  }
  return text;
}

const Tree two_files{{"src/A", "a\n"}, {"src/B", "b\n"}};
const Tree long_files{
    {"src/A", long_text('a')}, {"src/B", long_text('b')}, {"src/C", long_text('c')}};

TEST(GitDiffs, RenamesAndCopiesTakeTheirSourcesFromTheOldTree) {
  const std::string new_a =
      "diff --git a/src/A b/src/A\nnew file mode 100644\n"
      "--- /dev/null\n+++ b/src/A\n@@ -0,0 +1 @@\n+n\n";
  const std::string no_a =
      "diff --git a/src/A b/src/A\ndeleted file mode 100644\n"
      "--- a/src/A\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n";
  const std::string a_to_c = git_move("rename", 'A', 'C');
  Repository repository(two_files);
  for (const std::string& diff : {
           git_move("rename", 'A', 'B') + git_move("rename", 'B', 'A'),
           git_move("rename", 'A', 'B') + git_move("rename", 'B', 'C'),
           git_move("rename", 'B', 'C') + git_move("rename", 'A', 'B'),
           git_edit('A', 'a', 'x') + git_move("copy", 'A', 'C'),
           git_edit('A', 'a', 'x') + git_edit('A', 'x', 'y'),
           git_edit('A', 'a', 'x') + a_to_c,
           no_a + git_move("copy", 'A', 'C'),
           no_a + git_move("rename", 'B', 'A'),
           no_a + new_a,
           new_a + a_to_c,
           a_to_c + new_a,
           a_to_c + git_move("copy", 'A', 'D'),
           a_to_c + git_move("rename", 'A', 'D'),
           a_to_c + git_edit('C', 'a', 'x'),
       }) {
    repository.git({"apply", repository.start_over(diff)});
    EXPECT_EQ(repository.ours(diff), repository.files()) << diff;
  }
}

TEST(GitDiffs, WhatWouldLoseAFileIsRefusedAsByGit) {
  Repository repository(two_files);
  for (const auto& [diff, reason] : Tree{
           {git_move("rename", 'A', 'B'), "it makes 'src/B', which exists"},
           {git_move("copy", 'A', 'B') + git_move("copy", 'B', 'C'),
            "it makes 'src/B', which exists"},
           {git_move("rename", 'A', 'C') + git_edit('A', 'a', 'x'), "no file 'src/A'"},
       }) {
    const Strings command{find_program("git"), "apply", repository.start_over(diff)};
    EXPECT_EQ(run({command, repository.folder()}).status, 1) << diff;
    const std::string& text = diff;
    EXPECT_THAT([&] { return repository.ours(text); },
                testing::ThrowsMessage<UserError>(HasSubstr(reason)));
  }
}

TEST(GitDiffs, WhatGitWritesOfShuffledFilesEndsAsUnderGitApply) {
  constexpr int rounds = 30;
  std::mt19937 random(1);
  Repository repository(long_files);
  int with_moves = 0;
  for (int round = 0; round < rounds; ++round) {
    std::string letters = "abcab";
    std::shuffle(letters.begin(), letters.end(), random);
    Tree tree;
    for (const char name : std::string("ABCD")) {
      const std::string last_line = random() % 2 == 0 ? fmt::format("{}\n", name) : "";
      tree[std::string("src/") + name] = long_text(letters[name - 'A']) + last_line;
    }
    repository.commit(tree);
    const std::string diff = repository.git({"diff", "-B", "-C", "first", "HEAD"});
    const Strings command{find_program("git"), "apply", repository.start_over(diff)};
    if (run({command, repository.folder()}).status != 0) {  // git refuses some of its own
      EXPECT_THROW(static_cast<void>(repository.ours(diff)), UserError) << diff;
      continue;
    }
    EXPECT_EQ(repository.ours(diff), repository.files()) << diff;
    with_moves += diff.find("\nsimilarity ") == std::string::npos ? 0 : 1;
  }
  EXPECT_GT(with_moves, 3);
}

TEST(GitDiffs, TheCommitsOfASeriesApplyInOrderAsUnderGitAm) {
  const std::string edited = long_text('a') + "more\n";
  const Tree last{{"src/B", edited}, {"src/D", long_text('b')}, {"src/E", edited}};
  Repository repository(long_files);
  repository.commit({{"src/A", edited}, {"src/B", long_text('b')}});
  repository.commit({{"src/C", edited}, {"src/B", long_text('b')}});
  repository.commit({{"src/B", edited}, {"src/C", long_text('b')}});
  repository.commit(last);
  const std::string signed_series =
      repository.git({"format-patch", "--stdout", "-B", "-C", "first"});
  const std::string bare_series =
      repository.git({"format-patch", "--stdout", "-B", "-C", "-p", "--no-signature", "first"});
  const std::string log = repository.git({"log", "--reverse", "-p", "-B", "-C", "first.."});
  repository.git({"am", repository.start_over(signed_series)});
  EXPECT_EQ(repository.files(), last);
  for (const std::string& series :
       {signed_series, bare_series, replace_all(bare_series, "\n\nFrom ", "\nFrom "), log}) {
    EXPECT_EQ(repository.ours(series), last) << series;
  }
}

TEST(GitDiffs, APlainDiffThatNamesAFileTwiceAppliesInOrderAsUnderPatch) {
  const std::string diff = plain_edit('A', 'a', 'x') + plain_edit('A', 'x', 'y');
  Repository repository(two_files);
  const Strings command{find_program("patch"), "-fp1", "-i", repository.start_over(diff)};
  EXPECT_EQ(run({command, repository.folder()}).status, 0);
  EXPECT_EQ(repository.ours(diff), repository.files());
  EXPECT_EQ(repository.files().at("src/A"), "y\n");
}

}  // namespace
}  // namespace mutascape::test
