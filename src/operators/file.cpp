#include "operators/file.hpp"

#include <algorithm>

#include "edit/diff.hpp"
#include "syntax/lexer.hpp"
#include "util/encoding.hpp"

namespace mutascape {
namespace {

constexpr std::string_view title_word = "operator ";

const Strings& keys() {
  static const Strings all{"match", "replace", "insert", "has", "each", "where", "family"};
  return all;
}

/// Java has no `#`, so one outside a literal starts a comment.
std::string_view without_remark(std::string_view line) {
  for (const Span token : tokenize(line).spans) {
    if (token.in(line) == "#") {
      return line.substr(0, token.begin);
    }
  }
  return line;
}

std::optional<std::string_view> title_in(std::string_view line) {
  line = trim(line);
  return line.starts_with('[') ? std::optional(trim(line.substr(1, line.find(']') - 1)))
                               : std::nullopt;
}

/// Null if the line sets no key of ours.
std::optional<OperatorSection::Entry> entry_in(std::string_view line, int number) {
  const std::size_t separator = line.find_first_of("=:");
  const std::string key = lower(trim(line.substr(0, separator)));
  if (separator == std::string_view::npos || !contains(keys(), key)) {
    return std::nullopt;
  }
  return {{number, key, std::string(trim(line.substr(separator + 1)))}};
}

void add_line(std::string_view line, int number, std::string_view origin,
              OperatorSection& section) {
  if (const auto entry = entry_in(line, number)) {
    section.entries.push_back(*entry);
  } else if ((line[0] == ' ' || line[0] == '\t') && !section.entries.empty()) {
    section.entries.back().value.append("\n").append(line);
  } else {
    const std::string_view word = trim(line.substr(0, line.find_first_of("=:")));
    throw mistake_at(
        origin, number,
        fmt::format("'{}' is none of {}.{} A line that goes on with the one above is indented.",
                    word, join(keys(), ", "), suggestion(lower(word), keys())));
  }
}

}  // namespace

std::vector<OperatorSection> read_operator_sections(std::string_view bytes,
                                                    std::string_view origin) {
  const std::string text =
      replace_all(replace_all(decode_saved(bytes, origin), "\r\n", "\n"), "\r", "\n");
  const std::vector<std::string_view> lines = lines_of(text);
  const bool may_be_a_config = std::ranges::any_of(
      lines, [](std::string_view line) { return is_operator_title(title_in(line).value_or("")); });
  std::vector<OperatorSection> sections;
  bool is_foreign = may_be_a_config;
  for (int number = 1; number <= std::ssize(lines); ++number) {
    const std::string_view line = without_remark(lines[number - 1]);
    const std::string_view bare = trim(line);
    if (const auto title = title_in(line)) {
      const bool is_marked = is_operator_title(*title);
      sections.push_back(
          {number, std::string(trim(title->substr(is_marked ? title_word.size() : 0)))});
      is_foreign = may_be_a_config && !is_marked;
    } else if (bare.empty() || bare[0] == ';' || bare.starts_with("//") ||
               (is_foreign && !entry_in(line, number))) {
      continue;
    } else if (sections.empty()) {
      throw mistake_at(origin, number,
                       "an operator starts with its name in square brackets. A title or a comment "
                       "starts with '#'.");
    } else {
      add_line(line, number, origin, sections.back());
    }
  }
  std::erase_if(sections, [&](auto& it) { return may_be_a_config && it.entries.empty(); });
  return sections;
}

bool is_operator_title(std::string_view title) { return lower(title).starts_with(title_word); }

UserError mistake_at(std::string_view origin, int line, std::string_view cause) {
  return usage_error(
      "{}:{}: {}\nAn operator looks like this:\n  [guard-call]\n  match = $X.close();\n  replace = "
      "if ($X != null) $X.close();",
      origin, line, cause);
}

}  // namespace mutascape
