#include "edit/rewrite_text.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "util/error.hpp"
#include "util/json.hpp"

namespace mutascape {
namespace {

/// By Rewrite::Way.
constexpr std::array<std::string_view, 3> way_words{"to", "then", "first"};
constexpr std::string_view between_parts = "and";

/// Where the character in that column starts, or the line's end after its last one.
std::optional<std::uint32_t> offset_of(const JavaFile& file, std::int64_t line,
                                       std::int64_t column) {
  if (line < 1 || line >= std::ssize(file.line_starts) || column < 1) {
    return std::nullopt;
  }
  const std::uint32_t end = file.line_starts[line];
  for (std::uint32_t at = file.line_starts[line - 1]; at <= end; ++at) {
    const bool continues = at < end && (file.text[at] & 0xc0) == 0x80;
    if (!continues && --column == 0) {
      return at;
    }
  }
  return std::nullopt;
}

Span parse_span(const JavaFile& file, const std::string& word) {
  std::vector<std::int64_t> numbers;
  for (const std::string& part : split(word, ":-")) {
    numbers.push_back(std::min<std::int64_t>(parse_integer(part).value_or(0), JavaFile::max_bytes));
  }
  if (numbers.size() == 4) {
    const auto begin = offset_of(file, numbers[0], numbers[1]);
    const auto end = offset_of(file, numbers[2], numbers[3] + 1);
    if (begin && end && *begin < *end && format_span(file, {*begin, *end}) == word) {
      return {*begin, *end};
    }
  }
  throw usage_error("'{}' is no place in {}. One looks like 12:5-12:20.", word, file.path);
}

Piece parse_piece(const JavaFile& file, const std::string& word) {
  if (!word.starts_with('"')) {
    return parse_span(file, word);
  }
  const Json text = Json::parse(word, nullptr, false);
  if (!text.is_string()) {
    throw usage_error("{} is no text as JSON would quote it.", word);
  }
  return text.get<std::string>();
}

}  // namespace

std::string format_span(const JavaFile& file, Span span) {
  const Extent at = file.extent(span);
  return fmt::format("{}:{}-{}:{}", at.start_line, at.start_col, at.end_line, at.end_col);
}

Strings split_unquoted(std::string_view text, char separator) {
  Strings parts;
  bool is_quoted = false;
  for (std::size_t begin = 0, at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == separator && !is_quoted)) {
      if (const std::string_view part = trim(text.substr(begin, at - begin)); !part.empty()) {
        parts.emplace_back(part);
      }
      begin = at + 1;
    } else if (text[at] == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted && text[at] == '\\' && at + 1 < text.size()) {
      ++at;
    }
  }
  return parts;
}

std::string format_rewrite(const JavaFile& file, const Rewrite& rewrite) {
  Strings words{std::string(name_of(rewrite.level)), rewrite.op};
  for (const Rewrite::Part& part : rewrite.parts) {
    if (&part != rewrite.parts.data()) {
      words.emplace_back(between_parts);
    }
    words.push_back(format_span(file, part.target));
    words.emplace_back(way_words.at(static_cast<int>(part.way)));
    for (const Piece& piece : part.pieces) {
      const auto* span = std::get_if<Span>(&piece);
      words.push_back(span != nullptr ? format_span(file, *span)
                                      : Json(std::get<std::string>(piece)).dump());
    }
    if (part.pieces.empty()) {
      words.emplace_back(R"("")");
    }
  }
  return join(words, " ");
}

bool is_rewrite(const Strings& words) {
  return words.size() > 4 && (words[0] == "statement" || words[0] == "expression") &&
         contains(way_words, words[3]);
}

Rewrite parse_rewrite(const JavaFile& file, const Method& method, const Strings& words) {
  Rewrite rewrite{.op = words.at(1), .level = level_named(words[0])};
  for (auto word = words.begin() + 1; word != words.end();) {
    const auto end = std::find(++word, words.end(), between_parts);
    if (end - word < 3 || !contains(way_words, word[1])) {
      throw usage_error(
          R"('{}' is not an edit. One looks like 'expression NAME 12:9-12:13 to "0"'.)",
          join(words, " "));
    }
    Rewrite::Part part{
        parse_span(file, word[0]),
        static_cast<Rewrite::Way>(std::ranges::find(way_words, word[1]) - way_words.begin())};
    const auto overlaps = [&](auto& other) { return other.span().overlaps(part.span()); };
    if (!method.body.contains(part.target) || std::ranges::any_of(rewrite.parts, overlaps)) {
      throw usage_error("'{}' is outside the body of {}, or is edited twice", word[0],
                        method.signature);
    }
    if (part.way == Rewrite::Way::at_block_start && file.text[part.target.begin] != '{') {
      throw usage_error("'{}' is no block, so nothing can come first in it", word[0]);
    }
    for (word += 2; word != end; ++word) {
      add_piece(part.pieces, parse_piece(file, *word));
    }
    rewrite.parts.push_back(std::move(part));
  }
  return rewrite;
}

}  // namespace mutascape
