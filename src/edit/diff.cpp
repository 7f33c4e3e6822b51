#include "edit/diff.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>

namespace mutascape {
namespace {

constexpr std::size_t context = 3;
constexpr std::size_t max_table_cells = 16 << 20;

using Lines = std::vector<std::string_view>;

struct DiffLine {
  char mark;
  std::string_view text;
};

/// Keeps a longest common subsequence or, if the table for that would be too large, nothing.
void align(std::span<const std::string_view> a, std::span<const std::string_view> b,
           std::vector<DiffLine>& rows) {
  const std::size_t width = b.size() + 1;
  const bool small = (a.size() + 1) * width <= max_table_cells;
  std::vector<int> common(small ? (a.size() + 1) * width : 0);
  for (std::size_t i = a.size(); small && i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      const std::size_t at = i * width + j;
      common[at] =
          a[i] == b[j] ? common[at + width + 1] + 1 : std::max(common[at + width], common[at + 1]);
    }
  }
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool both = small && i < a.size() && j < b.size();
    if (both && a[i] == b[j]) {
      rows.push_back({' ', a[i++]});
      ++j;
    } else if (both ? common[(i + 1) * width + j] >= common[i * width + j + 1] : i < a.size()) {
      rows.push_back({'-', a[i++]});
    } else {
      rows.push_back({'+', b[j++]});
    }
  }
}

std::vector<DiffLine> compare_lines(const Lines& a, const Lines& b) {
  const auto [a_begin, b_begin] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  const auto [a_end, b_end] = std::mismatch(a.rbegin(), std::reverse_iterator(a_begin), b.rbegin(),
                                            std::reverse_iterator(b_begin));
  std::vector<DiffLine> rows;
  const auto keep = [&rows](std::string_view line) { rows.push_back({' ', line}); };
  std::for_each(a.begin(), a_begin, keep);
  align({a_begin, a_end.base()}, {b_begin, b_end.base()}, rows);
  std::for_each(a_end.base(), a.end(), keep);
  return rows;
}

std::string format_hunk(const std::vector<DiffLine>& rows, std::size_t begin, std::size_t end) {
  const auto range = [&](char other) {
    const auto count = [&](std::size_t from, std::size_t to) {
      const auto part = std::span(rows).subspan(from, to - from);
      return std::count_if(part.begin(), part.end(),
                           [&](DiffLine row) { return row.mark != other; });
    };
    const auto length = count(begin, end);
    return fmt::format("{},{}", count(0, begin) + (length > 0 ? 1 : 0), length);
  };
  std::string hunk = fmt::format("@@ -{} +{} @@\n", range('+'), range('-'));
  for (std::size_t i = begin; i < end; ++i) {
    hunk += fmt::format("{}{}{}", rows[i].mark, rows[i].text,
                        rows[i].text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return hunk;
}

}  // namespace

Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
  if (before == after) {
    return "";
  }
  const std::vector<DiffLine> rows = compare_lines(lines_of(before), lines_of(after));
  const std::string_view name_end = path.find(' ') == std::string_view::npos ? "" : "\t";
  std::string diff = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", path, name_end);
  for (std::size_t first = 0; first < rows.size(); ++first) {
    if (rows[first].mark == ' ') {
      continue;
    }
    std::size_t last = first;
    for (std::size_t i = first; i < rows.size() && i <= last + 2 * context + 1; ++i) {
      last = rows[i].mark == ' ' ? last : i;
    }
    diff += format_hunk(rows, first - std::min(first, context),
                        std::min(rows.size(), last + context + 1));
    first = last;
  }
  return diff;
}

}  // namespace mutascape
