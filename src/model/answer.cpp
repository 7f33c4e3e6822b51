#include "model/answer.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "syntax/lexer.hpp"

namespace mutascape {
namespace {

std::vector<std::string_view> raw_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size()) {
    lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size() - 1) - at + 1));
  }
  return lines;
}

/// In lower case, without markup, punctuation and a label such as "Final answer:".
Strings verdict_words(std::string_view line) {
  std::string plain = lower(line);
  std::replace_if(
      plain.begin(), plain.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  Strings words = split(plain, " ");
  while (words.size() > 1 && contains(Strings{"final", "answer", "verdict"}, words[0])) {
    words.erase(words.begin());
  }
  return words;
}

Said said_by(const Strings& words) {
  if (words.empty() ||
      (words.size() > 1 && words[0] == "yes" && (words[1] == "no" || words[1] == "or"))) {
    return Said::unparsed;
  }
  return words[0] == "yes" ? Said::yes : words[0] == "no" ? Said::no : Said::unparsed;
}

}  // namespace

std::string_view name_of(Said said) {
  return std::array{"yes", "no", "unparsed", "truncated", "error"}.at(static_cast<int>(said));
}

std::string without_reasoning(std::string_view content) {
  constexpr std::string_view closing = "</think>";
  if (const std::size_t end = content.rfind(closing); end != std::string_view::npos) {
    content.remove_prefix(end + closing.size());
  }
  return std::string(content.substr(0, content.find("<think>")));
}

Answer read_answer(std::string_view text, bool truncated) {
  const Answer none{truncated ? Said::truncated : Said::unparsed, false, std::string(trim(text))};
  std::set<Said> alone;
  bool first = true;
  for (const std::string_view line : raw_lines(text)) {
    const Strings words = verdict_words(line);
    if (words.empty()) {
      continue;
    }
    const Said said = said_by(words);
    if (std::exchange(first, false) && said != Said::unparsed) {
      const std::string_view rest =
          text.substr(line.data() - text.data() + (words.size() == 1 ? line.size() : 0));
      return truncated && !line.ends_with('\n') ? none
                                                : Answer{said, false, std::string(trim(rest))};
    }
    if (words.size() == 1 && said != Said::unparsed) {
      alone.insert(said);
    }
  }
  return alone.size() == 1 && !truncated ? Answer{*alone.begin(), true, none.rest} : none;
}

Blame read_blame(std::string_view explanation) {
  static const std::regex labelled(R"(reason\W{0,8}(compil|behavio))");
  static const std::regex harmless(
      R"(\b(no|without( any)?|not a) (compil\w+|compile.time|syntax) (error|issue|problem))");
  static const std::regex breaks(
      R"((not|n't|fails? to|no longer) compile|(compil\w+|compile.time|syntax) ?(error|fail))");
  static const std::regex changes(R"(behavio|differ|instead of|no longer|exception|output|result)");
  const std::string text = std::regex_replace(lower(explanation.substr(0, 4000)), harmless, "");
  if (std::smatch label; std::regex_search(text, label, labelled)) {
    return label[1] == "compil" ? Blame::compile_error : Blame::behaviour_change;
  }
  if (std::regex_search(text, breaks)) {
    return Blame::compile_error;
  }
  return std::regex_search(text, changes) ? Blame::behaviour_change : Blame::none;
}

std::string code_in(std::string_view text) {
  std::string code;
  bool fenced = false;
  bool inside = false;
  bool wanted = true;
  for (const std::string_view line : raw_lines(text)) {
    if (trim(line).starts_with("```")) {
      fenced = true;
      inside = !inside;
      wanted = contains(Strings{"", "java"}, lower(trim(trim(line).substr(3))));
    } else if (inside && wanted) {
      code += line;
    }
  }
  return fenced ? code : std::string(text);
}

std::map<std::string, std::string> split_types(std::string_view code) {
  const std::vector<Span> tokens = tokenize(code).spans;
  const auto word = [&](std::size_t i) { return i < tokens.size() ? tokens[i].in(code) : ""; };
  const Strings kinds{"class", "interface", "enum", "record"};
  const Strings openers{"public", "abstract", "final", "sealed", "non", "strictfp", "@"};
  std::map<std::string, std::string> files;
  std::string package;
  std::string imports;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t first = i;
    const std::size_t begin = first == 0 ? 0 : tokens[first - 1].end;
    if (word(i) == "package" || word(i) == "import") {
      std::string name;
      for (++i; i < tokens.size() && word(i) != ";"; ++i) {
        name += std::string(word(i)) + (word(i) == "static" ? " " : "");
      }
      imports = word(first) == "package" ? "" : fmt::format("{}import {};\n", imports, name);
      package = word(first) == "package" ? name : package;
      continue;
    }
    if (word(i) == ";") {
      continue;
    }
    std::string name;
    int depth = 0;
    int brackets = 0;
    for (; i < tokens.size() && (word(i) != "}" || --depth > 0 || brackets > 0); ++i) {
      depth += word(i) == "{" ? 1 : 0;
      brackets += word(i) == "(" ? 1 : word(i) == ")" ? -1 : 0;
      if (name.empty() && depth == 0 && brackets == 0 && contains(kinds, word(i))) {
        name = word(i + 1);
      }
    }
    if (i == tokens.size() || name.empty() ||
        !(contains(kinds, word(first)) || contains(openers, word(first))) ||
        (package + name).find('/') != std::string::npos) {
      return {};
    }
    const std::string folder = package.empty() ? "" : replace_all(package, ".", "/") + "/";
    files[fmt::format("{}{}.java", folder, name)] =
        fmt::format("{}{}{}\n", package.empty() ? "" : "package " + package + ";\n", imports,
                    trim(code.substr(begin, tokens[i].end - begin)));
  }
  return files;
}

}  // namespace mutascape
