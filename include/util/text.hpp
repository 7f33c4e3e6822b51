#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

using Strings = std::vector<std::string>;

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);

bool mentions_any(std::string_view text, const Strings& parts);

/// The trimmed, non-empty pieces between any of the separators.
Strings split(std::string_view text, std::string_view separators);

/// Null unless all of the text is one integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Only `*` and `?` are special.
bool glob_matches(std::string_view glob, std::string_view text);

/// Globs that narrow a list of names.
struct NameFilter {
  Strings include;
  Strings exclude;

  [[nodiscard]] bool accepts(std::string_view name) const;
};

/// " Did you mean 'x'?" if a candidate is close to the word, else nothing.
std::string suggestion(std::string_view word, const Strings& candidates);

/// "1,234"
std::string grouped(std::int64_t number);

/// "1 test", "1,234 tests"
std::string counted(std::size_t count, std::string_view noun);

/// With an escape such as `\u001b` for each character that a terminal would obey. Tabs and line
/// ends stay.
std::string printable(std::string_view text);

/// The last lines of a log, indented for quoting in a message.
std::string quoted_tail(std::string_view log, std::size_t lines);

template <typename Container, typename Value>
bool contains(const Container& container, const Value& value) {
  for (const auto& element : container) {
    if (element == value) {
      return true;
    }
  }
  return false;
}

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace mutascape
