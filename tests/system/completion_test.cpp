// The man page and the completions, in the programs that read them.

#include "cli/commands.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

/// What a program prints, after `generate WHAT` was saved as `generated`. Null without the program.
std::optional<std::string> through(const std::string& what, Strings command) {
  const Fixture fixture;
  command[0] = find_program(command[0]);
  if (command[0].empty()) {
    return std::nullopt;
  }
  write_file(fixture.home() / "generated", fixture.run({"generate", what}).out);
  const Exit exit = run({command, fixture.home(), {{"HOME", fixture.home()}}});
  EXPECT_EQ(exit.status, 0) << exit.output;
  return exit.output;
}

/// `script` prints a line for each completion of the command line that follows it.
void expect_completions(const std::string& shell, const Strings& script) {
  for (const auto& [line, expected] :
       std::map<std::string, Strings>{{"mutascape su", {"submit"}},
                                      {"mutascape sample --per", {"--per-method"}},
                                      {"mutascape enumerate --per", {}},
                                      {"mutascape sample --level s", {"statement"}},
                                      {"mutascape sample su", {"subject"}},
                                      {"mutascape status --db gen", {"generated"}}}) {
    Strings command{shell};
    append(command, script);
    command.push_back(line);
    const auto output = through(shell, command);
    if (!output) {
      GTEST_SKIP() << shell << " is not installed";
    }
    Strings offered;
    for (const std::string& offer : split(*output, "\r\n")) {
      offered.push_back(split(offer, "\t/=").at(0));
    }
    EXPECT_EQ(offered, expected) << line;
  }
}

TEST(Completions, WorkInBash) {
  expect_completions("bash", {"-c", R"(source generated; COMP_WORDS=($0)
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mutascape; printf '%s\n' "${COMPREPLY[@]}")"});
}

TEST(Completions, WorkInFish) {
  expect_completions("fish", {"--no-config", "-c", "source generated; complete -C $argv[1]"});
}

TEST(Completions, WorkInZsh) {
  // It completes only on a terminal. The line is typed with a tab, and then made into an echo.
  expect_completions("zsh", {"-fc", R"zsh(zmodload zsh/zpty; mkdir f; cp generated f/_mutascape
      zpty shell zsh -fi
      zpty -w shell 'bindkey -e; fpath=(f $fpath); autoload compinit; compinit -uD; echo RE""ADY'
      zpty -r shell seen '*READY*'
      zpty -w shell "$0"$'\t\C-aecho "<"">" \C-e "<""/>"'
      zpty -r shell seen '*</>*'
      completed=(${=${${seen##*<>}%%</>*}})
      [[ $completed == $0 ]] || print -r -- $completed[-1])zsh"});
}

TEST(ManPage, IsValidAndHasEachCommandAndOption) {
  const auto page = through("man", {"mandoc", "-W", "error", "-T", "html", "generated"});
  if (!page) {
    GTEST_SKIP() << "mandoc is not installed";
  }
  for (const CommandSpec& command : commands()) {
    EXPECT_THAT(*page, HasSubstr("<b>" + command.name + "</b>"));
  }
  for (const Option& option : all_options()) {
    EXPECT_THAT(*page, HasSubstr("<b>--" + std::string(option.name) + "</b>"));
  }
}

}  // namespace
}  // namespace mutascape::test
