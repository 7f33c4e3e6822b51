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

/// Reads Java code a top-level declaration at a time.
class TopLevel {
 public:
  explicit TopLevel(std::string_view code) : code_(code), tokens_(tokenize(code).spans) {}

  [[nodiscard]] bool at_end() const { return at_ >= tokens_.size(); }

  bool skip(std::string_view expected) {
    if (word() != expected) {
      return false;
    }
    ++at_;
    return true;
  }

  /// Of a package or an import, with its semicolon.
  std::string read_name() {
    std::string name = skip("static") ? "static " : "";
    for (; !at_end() && !skip(";"); ++at_) {
      name += word();
    }
    return name;
  }

  /// Its name, and its text with the comments before it. No name if this is no whole type.
  std::pair<std::string, std::string_view> read_type() {
    const Strings kinds{"class", "interface", "enum", "record"};
    const Strings openers{"public", "abstract", "final", "sealed", "non", "strictfp", "@"};
    if (!contains(kinds, word()) && !contains(openers, word())) {
      return {};
    }
    const std::size_t begin = at_ == 0 ? 0 : tokens_[at_ - 1].end;
    std::string name;
    for (int depth = 0; !at_end(); ++at_) {
      if (word() == "{" || word() == "(") {
        ++depth;
      } else if (word() == ")") {
        --depth;
      } else if (word() == "}" && --depth <= 0) {
        return {name, trim(code_.substr(begin, tokens_[at_++].end - begin))};
      } else if (name.empty() && depth == 0 && contains(kinds, word())) {
        name = word(1);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] std::string_view word(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].in(code_) : "";
  }

  std::string_view code_;
  std::vector<Span> tokens_;
  std::size_t at_ = 0;
};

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
  std::map<std::string, std::string> files;
  std::string package;
  std::string imports;
  for (TopLevel reader(code); !reader.at_end();) {
    if (reader.skip("package")) {
      package = reader.read_name();
      imports.clear();
    } else if (reader.skip("import")) {
      imports += "import " + reader.read_name() + ";\n";
    } else if (!reader.skip(";")) {
      const auto [name, text] = reader.read_type();
      if (name.empty() || contains(package + name, '/')) {
        return {};
      }
      const std::string folder = package.empty() ? "" : replace_all(package, ".", "/") + "/";
      files[fmt::format("{}{}.java", folder, name)] = fmt::format(
          "{}{}{}\n", package.empty() ? "" : "package " + package + ";\n", imports, text);
    }
  }
  return files;
}

}  // namespace mutascape
