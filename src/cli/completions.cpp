#include <algorithm>

#include "cli/commands.hpp"
#include "cli/manual.hpp"
#include "cluster/slurm.hpp"

namespace mutascape {
namespace {

/// What may stand in one place of a command line.
struct Candidates {
  std::string_view words;
  bool files = false;
  bool folders = false;
};

/// By what stands for the value or the operands in the help.
Candidates candidates_for(std::string_view placeholder, std::string_view words) {
  const auto names = [&](const Strings& kinds) {
    return std::ranges::any_of(split(placeholder, " |[]."),
                               [&](const std::string& it) { return contains(kinds, it); });
  };
  return {words, names({"FILE", "PATH", "WHICH", "CP", "A"}), names({"DIR", "PROJECT"})};
}

Candidates candidates_for(const Option& option) {
  return candidates_for(option.value == "N|A-B" ? "" : option.value, option.words);
}

Candidates candidates_for(const CommandSpec& command) {
  return candidates_for(command.operand, command.words);
}

std::string bash_offer(const Candidates& candidates) {
  const char* paths = candidates.folders ? " paths=-d" : "";
  return fmt::format("words='{}'{}", candidates.words, candidates.files ? " paths=-f" : paths);
}

std::string zsh_action(const Candidates& candidates) {
  const std::string paths = candidates.files ? "_files" : "_files -/";
  if (!candidates.files && !candidates.folders) {
    return candidates.words.empty() ? " " : fmt::format("({})", candidates.words);
  }
  return candidates.words.empty() ? paths
                                  : fmt::format("{{compadd {}; {}}}", candidates.words, paths);
}

std::string zsh_text(std::string_view text) {
  std::string escaped(text);
  for (const std::string special : {"\\", "[", "]", ":"}) {
    escaped = replace_all(escaped, special, std::string("\\").append(special));
  }
  return escaped;
}

std::string fish_word(std::string_view text) {
  return "'" + replace_all(replace_all(std::string(text), "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_offer(const Candidates& candidates) {
  const std::string words =
      std::string(candidates.words) + (candidates.folders ? " (__fish_complete_directories)" : "");
  return (candidates.files ? " -F" : " -f") +
         (words.empty() ? "" : " -a " + fish_word(trim(words)));
}

}  // namespace

std::string bash_completions() {
  std::string values;
  for (const Option& option : all_options()) {
    if (!option.value.empty()) {
      values += fmt::format("    --{}) {} ;;\n", option.name, bash_offer(candidates_for(option)));
    }
  }
  std::string names;
  std::string operands;
  for (const CommandSpec& command : commands()) {
    names += command.name + " ";
    operands += fmt::format("        {}) {} options='--{}' ;;\n", command.name,
                            bash_offer(candidates_for(command)), join(options_of(command), " --"));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_mutascape() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words paths options
  if [[ $word == = ]]; then
    word=
  elif [[ $before == = ]]; then
    before=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  case $before in
{}    *)
      case ${{COMP_WORDS[1]}} in
{}      esac
      if [[ $COMP_CWORD == 1 ]]; then
        words='{}--help --version' paths=
      elif [[ $word == -* ]]; then
        words=$options paths=
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" ${{paths:+"$paths"}} -- "$word")
  [[ -z $paths ]] || compopt -o filenames 2>/dev/null
}}
complete -F _mutascape mutascape
)sh",
                     values, operands, names);
}

std::string zsh_completions() {
  std::string names;
  std::string cases;
  for (const CommandSpec& command : commands()) {
    names += "    " + shell_word(command.name + ":" + zsh_text(command.summary)) + "\n";
    cases += fmt::format("  {}) _arguments", command.name);
    for (const std::string& name : options_of(command)) {
      const Option& option = option_named(name);
      const bool is_flag = option.value.empty();
      const std::string value =
          fmt::format(":{}:{}", option.value, zsh_action(candidates_for(option)));
      cases += " \\\n    " + shell_word(fmt::format("{}--{}{}[{}]{}", option.repeatable ? "*" : "",
                                                    name, is_flag ? "" : "=", zsh_text(option.help),
                                                    is_flag ? "" : value));
    }
    if (!command.operand.empty()) {
      cases += " \\\n    " + shell_word(fmt::format("*:{}:{}", command.operand,
                                                    zsh_action(candidates_for(command))));
    }
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef mutascape
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fish_completions() {
  std::string text =
      "complete -c mutascape -f\n"
      "complete -c mutascape -n __fish_use_subcommand -l version -d 'Print the version'\n";
  for (const CommandSpec& command : commands()) {
    text += fmt::format("complete -c mutascape -n __fish_use_subcommand -a {} -d {}\n",
                        command.name, fish_word(command.summary));
    const std::string start = fmt::format(
        "complete -c mutascape -n 'contains -- {} (commandline -opc)[2]'", command.name);
    text += start + fish_offer(candidates_for(command)) + "\n";
    for (const std::string& name : options_of(command)) {
      const Option& option = option_named(name);
      text += fmt::format("{} -l {}{} -d {}\n", start, name,
                          option.value.empty() ? "" : " -r" + fish_offer(candidates_for(option)),
                          fish_word(option.help));
    }
  }
  return text;
}

}  // namespace mutascape
