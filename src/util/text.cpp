#include "util/text.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>

#include <fmt/core.h>

namespace mutascape {
namespace {

/// Edit distance in which swapping two neighbours is one edit.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n\f";
  const std::size_t begin = std::min(text.find_first_not_of(blank), text.size());
  text.remove_prefix(begin);
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    result.append(&part == parts.data() ? "" : separator).append(part);
  }
  return result;
}

bool mentions_any(std::string_view text, const Strings& parts) {
  return std::ranges::any_of(parts, [&](auto& it) { return text.find(it) != std::string::npos; });
}

Strings split(std::string_view text, std::string_view separators) {
  Strings parts;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
    if (const auto part = trim(text.substr(begin, end - begin)); !part.empty()) {
      parts.emplace_back(part);
    }
    begin = end + 1;
  }
  return parts;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return value;
}

bool glob_matches(std::string_view glob, std::string_view text) {
  std::size_t g = 0;
  std::size_t t = 0;
  std::size_t after_star = 0;
  std::size_t resume = 0;
  while (t < text.size()) {
    if (g < glob.size() && glob[g] == '*') {
      after_star = ++g;
      resume = t;
    } else if (g < glob.size() && (glob[g] == '?' || glob[g] == text[t])) {
      ++t;
      while (glob[g] == '?' && t < text.size() && (text[t] & 0xc0) == 0x80) {
        ++t;  // the rest of the code point
      }
      ++g;
    } else if (after_star > 0) {
      g = after_star;
      t = ++resume;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == std::string_view::npos;
}

bool NameFilter::accepts(std::string_view name) const {
  const auto matches = [name](const std::string& glob) { return glob_matches(glob, name); };
  return (include.empty() || std::ranges::any_of(include, matches)) &&
         std::ranges::none_of(exclude, matches);
}

std::string suggestion(std::string_view word, const Strings& candidates) {
  const std::string wanted = lower(word.substr(0, 500));
  const std::string* best = nullptr;
  std::size_t best_distance = std::max<std::size_t>(2, wanted.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::string name = lower(candidate);
    std::size_t apart = distance(wanted, name);
    if (wanted.size() >= 3 && name.find(wanted) != std::string::npos) {
      apart = std::min<std::size_t>(apart, 2);
    }
    if (apart < best_distance) {
      best = &candidate;
      best_distance = apart;
    }
  }
  return best == nullptr ? "" : fmt::format(" Did you mean '{}'?", *best);
}

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  const bool hissing = noun.ends_with("ch") || noun.ends_with('s');
  const std::string_view plural = hissing ? "es" : "s";
  return fmt::format("{} {}{}", grouped(static_cast<std::int64_t>(count)), noun,
                     count == 1 ? "" : plural);
}

std::string printable(std::string_view text) {
  constexpr unsigned char delete_character = 0x7f;
  // In UTF-8, U+0080 to U+009F are this byte and then their own.
  constexpr unsigned char lead_of_controls = 0xc2;
  constexpr unsigned char past_controls = 0xa0;
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const unsigned char byte = text[i];
    const unsigned char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool is_layout = byte == '\t' || byte == '\n' || (byte == '\r' && next == '\n');
    if (byte == lead_of_controls && next > delete_character && next < past_controls) {
      shown += fmt::format("\\u{:04x}", next);
      ++i;
    } else if ((byte < ' ' && !is_layout) || byte == delete_character) {
      shown += fmt::format("\\u{:04x}", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string quoted_tail(std::string_view log, std::size_t lines) {
  const Strings all = split(log, "\n");
  std::string result;
  for (std::size_t i = all.size() - std::min(all.size(), lines); i < all.size(); ++i) {
    result += "\n    " + all[i].substr(0, 500);
  }
  return result;
}

}  // namespace mutascape
