// Metamorphic variants. The rules go by tokens, since a broken program must stay broken in the
// same way; whoever uses a variant checks that its label still holds.

#include <set>

#include "refactor/cases.hpp"
#include "syntax/lexer.hpp"
#include "util/hash.hpp"

namespace mutascape {
namespace {

const std::set<std::string, std::less<>>& reserved_words() {
  static const Strings words = split(
      "abstract assert boolean break byte case catch char class const continue default do double "
      "else enum extends final finally float for goto if implements import instanceof int "
      "interface "
      "long native new package private protected public return short static strictfp super switch "
      "synchronized this throw throws transient try void volatile while var record yield true "
      "false "
      "null and as async await def del elif except from global in is lambda nonlocal not or pass "
      "raise with True False None self cls struct unsigned signed typedef sizeof extern union main "
      "toString equals hashCode compareTo length",
      " ");
  static const std::set<std::string, std::less<>> set(words.begin(), words.end());
  return set;
}

bool is_word_byte(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127;
}

bool is_name(std::string_view word) {
  return !word.empty() && is_word_byte(word[0]) && std::isdigit(word[0]) == 0;
}

std::vector<Span> python_tokens(std::string_view text) {
  std::vector<Span> spans;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end, end = at + 1) {
    if (text[at] == '#') {
      end = std::min(text.find('\n', at), text.size());
      continue;
    }
    if (text[at] == '"' || text[at] == '\'') {
      const std::string quote(text.substr(at, 3) == std::string(3, text[at]) ? 3 : 1, text[at]);
      for (end = at + quote.size(); end < text.size() && text.substr(end, quote.size()) != quote;) {
        end += text[end] == '\\' ? 2 : 1;
      }
      end = std::min(end + quote.size(), text.size());
    }
    while (is_word_byte(text[at]) && end < text.size() && is_word_byte(text[end])) {
      ++end;
    }
    if (text[at] != ' ' && text[at] != '\t') {
      spans.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)});
    }
  }
  return spans;
}

std::vector<Span> tokens_in(const Program& program, std::string_view text) {
  return program.language == Language::python ? python_tokens(text) : tokenize(text).spans;
}

/// Of a name between these tokens. A header is a line that starts with `def` or `package`.
bool is_declaration(Language language, std::string_view before, std::string_view after,
                    bool in_header) {
  if (language == Language::python) {
    const bool is_assigned = (before == "\n" || before.empty()) && after == "=";
    const bool is_parameter = in_header && (before == "(" || before == ",");
    return before == "for" || is_assigned || is_parameter;
  }
  static const Strings no_types = split(
      "return new throw else case import extends implements throws instanceof assert yield static",
      " ");
  const bool follows_type = (is_name(before) && !contains(no_types, before)) || before == "]";
  return in_header ||
         (follows_type && after.size() == 1 && contains(std::string_view("(=;,):"), after[0]));
}

void note_declared(const Program& program, std::set<std::string>& declared,
                   std::set<std::string>& selected) {
  const Strings introducers{"class", "interface", "enum", "record", "def", "struct", "package"};
  for (const auto& file : program.files) {
    const std::vector<Span> spans = tokens_in(program, file.second);
    const auto word = [&](std::size_t i) {
      return i < spans.size() ? spans[i].in(file.second) : "";
    };
    bool in_header = false;
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const std::string_view before = word(i - 1);
      const std::string_view after = word(i + 1);
      in_header = word(i) == "def" || word(i) == "package" ||
                  (in_header && word(i) != "\n" && word(i) != ";");
      const bool declares = is_declaration(program.language, before, after, in_header);
      if (is_name(word(i)) && (declares || contains(introducers, before))) {
        declared.emplace(word(i));
      }
      if (before == "." ||
          (after == "(" && program.language == Language::java && std::islower(word(i)[0]) != 0)) {
        selected.emplace(word(i));
      }
    }
  }
}

/// Pronounceable, and in the letter case of the name that it stands for.
std::string invented_name(const std::string& name, std::uint64_t draw) {
  std::string made;
  for (int syllable = 0; syllable < 3; ++syllable, draw /= 70) {
    made += {"bdfgklmnprstvz"[draw % 14], "aeiou"[draw / 14 % 5]};
  }
  const std::size_t lead = std::min(name.find_first_not_of('_'), name.size() - 1);
  if (std::isupper(name[lead]) != 0) {
    made[0] = static_cast<char>(std::toupper(made[0]));
  }
  return name.substr(0, lead) + made;
}

Program rewritten(const Program& program, const std::map<std::string, std::string>& names,
                  std::int64_t shift) {
  const auto renamed = [&](const std::string& word) {
    return names.contains(word) ? names.at(word) : word;
  };
  Program result{.language = program.language, .loose = program.loose};
  for (const auto& [path, text] : program.files) {
    std::string out;
    std::size_t done = 0;
    for (const Span span : tokens_in(program, text)) {
      const std::string word(span.in(text));
      const std::int64_t number = parse_integer(word).value_or(0);
      out += text.substr(done, span.begin - done) +
             (number > 1 && number < 1'000'000 && word[0] != '0' ? std::to_string(number + shift)
                                                                 : renamed(word));
      done = span.end;
    }
    fs::path moved;
    for (const fs::path& part : fs::path(path)) {
      moved /= renamed(part.stem()) + part.extension().native();
    }
    result.files[program.language == Language::java ? moved.native() : path] =
        out + text.substr(done);
  }
  return result;
}

}  // namespace

Case disguise(const Case& item, std::uint64_t seed, bool numbers, bool cautious) {
  std::set<std::string> declared;
  std::set<std::string> selected;
  note_declared(item.before, declared, selected);
  note_declared(item.after, declared, selected);
  const Hash start = hash_of(fmt::format("{} {}", seed, item.name));
  std::set<std::string> taken = declared;
  std::map<std::string, std::string> names;
  for (const std::string& name : declared) {
    if (reserved_words().contains(name) || name.ends_with("__") ||
        (cautious && selected.contains(name))) {
      continue;
    }
    for (Hash draw = start.then(name); !names.contains(name); draw = draw.then("again")) {
      if (const std::string made = invented_name(name, draw.low); taken.insert(made).second) {
        names[name] = made;
      }
    }
  }
  const auto shift = static_cast<std::int64_t>(numbers ? 1 + start.low % 7 : 0);
  return {item.name,
          item.kind,
          item.label,
          "",
          rewritten(item.before, names, shift),
          rewritten(item.after, names, shift)};
}

}  // namespace mutascape
