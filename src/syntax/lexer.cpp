#include "syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace mutascape {
namespace {

using namespace std::string_view_literals;
constexpr auto not_found = std::string_view::npos;

/// Where the literal ends, or not_found if it is not closed.
std::size_t end_of_literal(std::string_view text, std::size_t begin, std::string_view quote) {
  for (std::size_t i = begin + quote.size(); i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == quote[0] && text.substr(i).starts_with(quote)) {
      return i + quote.size();
    } else if (quote.size() == 1 && (text[i] == '\n' || text[i] == '\r')) {
      break;
    }
  }
  return not_found;
}

std::size_t operator_length(std::string_view rest) {
  static constexpr std::array longest_first{
      ">>>="sv, "<<="sv, ">>="sv, ">>>"sv, "..."sv, "->"sv, "::"sv, "++"sv, "--"sv,
      "&&"sv,   "||"sv,  "=="sv,  "!="sv,  "<="sv,  ">="sv, "+="sv, "-="sv, "*="sv,
      "/="sv,   "&="sv,  "|="sv,  "^="sv,  "%="sv,  "<<"sv, ">>"sv};
  if (rest.size() > 1 && "><.:+-&|="sv.find(rest[1]) != not_found) {
    for (const std::string_view symbol : longest_first) {
      if (rest.starts_with(symbol)) {
        return symbol.size();
      }
    }
  }
  return 1;
}

/// javac replaces escapes before it looks for tokens, in comments and literals too.
bool has_structural_escape(std::string_view text) {
  for (auto at = text.find('\\'); at != not_found; at = text.find('\\', at + 2)) {
    const std::size_t digits = std::min(text.find_first_not_of('u', at + 1), text.size());
    if (digits > at + 1) {
      const std::string_view hex = text.substr(digits, 4);
      unsigned point = 0;
      const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), point, 16).ptr;
      if (end != hex.data() + 4 ||
          (point < 0x80 && "\n\r\"'\\/*"sv.find(static_cast<char>(point)) != not_found)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

bool is_in_word(char c) {
  const char folded = static_cast<char>(c | 0x20);
  return (folded >= 'a' && folded <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         (c & 0x80) != 0;
}

std::string compact(std::string_view text, std::span<const Span> tokens) {
  std::string result;
  std::uint32_t end = 0;
  for (const Span token : tokens) {
    if (token.begin > end && !result.empty()) {
      result += ' ';
    }
    result += token.in(text);
    end = token.end;
  }
  return result;
}

Tokens tokenize(std::string_view text) {
  Tokens tokens{.certain = !has_structural_escape(text)};
  tokens.spans.reserve(text.size() / 4);
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const std::string_view rest = text.substr(at);
    const char c = rest[0];
    bool is_token = true;
    end = at + 1;
    if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
      continue;
    }
    if (is_in_word(c)) {
      end = std::find_if_not(text.begin() + at, text.end(), is_in_word) - text.begin();
    } else if (rest.starts_with("//")) {
      end = text.find_first_of("\r\n", at);
      is_token = false;
    } else if (rest.starts_with("/*")) {
      end = text.find("*/", at + 2);
      end += end == not_found ? 0 : 2;
      is_token = false;
    } else if (c == '"' || c == '\'') {
      end = end_of_literal(text, at, rest.substr(0, rest.starts_with(R"(""")") ? 3 : 1));
    } else {
      end = at + operator_length(rest);
    }
    tokens.certain = tokens.certain && end != not_found && c != '\\';
    end = std::min(end, text.size());
    if (is_token) {
      tokens.spans.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)});
    }
  }
  return tokens;
}

}  // namespace mutascape
