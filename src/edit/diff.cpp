#include "edit/diff.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>
#include <dtl/dtl.hpp>

#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr std::size_t unified_context = 3;

using Lines = std::vector<std::string_view>;

struct DiffLine {
  char mark;
  std::string_view text;
};

std::vector<DiffLine> compare_lines(const Lines& before, const Lines& after) {
  dtl::Diff<std::string_view> diff(before, after);
  diff.compose();
  std::vector<DiffLine> rows;
  auto changes = rows.size();  // where the latest run of changed lines starts
  for (const auto& [text, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) {  // which goes before what is added in its place
      rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(changes++), {'-', text});
    } else if (edit.type == dtl::SES_ADD) {
      rows.push_back({'+', text});
    } else {
      rows.push_back({' ', text});
      changes = rows.size();
    }
  }
  return rows;
}

/// Where each run of changes begins and ends, with its context.
std::vector<std::pair<std::size_t, std::size_t>> hunks_of(const std::vector<DiffLine>& rows,
                                                          std::size_t context) {
  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  for (std::size_t first = 0; first < rows.size(); ++first) {
    if (rows[first].mark == ' ') {
      continue;
    }
    std::size_t last = first;
    for (std::size_t i = first; i < rows.size() && i <= last + 2 * context + 1; ++i) {
      last = rows[i].mark == ' ' ? last : i;
    }
    hunks.emplace_back(first - std::min(first, context), std::min(rows.size(), last + context + 1));
    first = last;
  }
  return hunks;
}

bool is_emptied(DiffLine row) { return row.mark == '+' && trim(row.text).empty(); }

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
  for (const auto& [begin, end] : hunks_of(rows, unified_context)) {
    diff += format_hunk(rows, begin, end);
  }
  return diff;
}

std::string without_emptied_lines(std::string_view before, std::string_view after) {
  std::string text;
  for (const DiffLine row : compare_lines(lines_of(before), lines_of(after))) {
    if (row.mark != '-' && !is_emptied(row)) {
      text += row.text;
    }
  }
  return text;
}

std::string short_diff(std::string_view before, std::string_view after, std::size_t context) {
  std::vector<DiffLine> rows = compare_lines(lines_of(before), lines_of(after));
  std::erase_if(rows, is_emptied);
  Strings hunks;
  for (const auto& [begin, end] : hunks_of(rows, context)) {
    std::string& hunk = hunks.emplace_back();
    for (const DiffLine row : std::span(rows).subspan(begin, end - begin)) {
      hunk += fmt::format("{}{}\n", row.mark, row.text.substr(0, row.text.find_first_of("\r\n")));
    }
  }
  return join(hunks, " ...\n");
}

}  // namespace mutascape
