#include "report/wording.hpp"

#include <cmath>

#include <fmt/core.h>

namespace mutascape {
namespace {

constexpr double least_percent = 0.01;
constexpr double least_p = 0.0001;
/// Above this a double has no exact units.
constexpr double most_in_digits = 1e15;

/// With its thousands grouped.
std::string with_decimals(double value, int decimals) {
  if (!std::isfinite(value)) {
    return value < 0 ? "-∞" : "∞";
  }
  if (std::abs(value) >= most_in_digits) {
    return fmt::format("{:.2e}", value);
  }
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  const std::size_t point = std::min(digits.find('.'), digits.size());
  const bool is_negative = value < 0 && digits.find_first_not_of("0.") != std::string::npos;
  return (is_negative ? "-" : "") + grouped(std::stoll(digits.substr(0, point))) +
         digits.substr(point);
}

std::string written_time(double ns) {
  for (const auto& [size, unit] :
       {std::pair{3600e9, " h"}, {60e9, " min"}, {1e9, " s"}, {1e6, " ms"}}) {
    if (ns >= size) {
      return with_decimals(ns / size, 1) + unit;
    }
  }
  return with_decimals(ns / 1e3, 1) + " µs";
}

std::string written_percent(double percent) {
  if (percent > 0 && percent < least_percent / 2) {
    return fmt::format("<{}", least_percent);
  }
  const bool is_small = percent != 0 && std::abs(percent) < 1 - least_percent / 2;
  return with_decimals(percent, is_small ? 2 : 1);
}

std::string written_number(double value, Unit unit) {
  switch (unit) {
    case Unit::share:
    case Unit::rate:
      return written_percent(100 * value);
    case Unit::time:
    case Unit::cost:
      return written_time(value);
    case Unit::p:
      return value < least_p ? "<" + with_decimals(least_p, 4) : with_decimals(value, 4);
    case Unit::id:
      return fmt::format("{:.0f}", value);
    case Unit::count:
      return with_decimals(value, value == std::round(value) ? 0 : 1);
    default:
      return with_decimals(value, 2);
  }
}

}  // namespace

std::string heading_of(std::string_view key) {
  static const std::map<std::string_view, std::string_view> headings{
      {"r_squared", "R²"},
      {"p_holm", "p after Holm"},
      {"a_higher", "A is higher in"},
      {"per_passing_ns", "time per passing variant"},
      {"per_exercised_ns", "time per exercised pass"},
      {"cost_ns", "cost"},
      {"margin_ns", "margin"},
      {"times_spent", "ratio to the time spent"},
      {"of_subject", "its subject"}};
  if (const auto found = headings.find(key); found != headings.end()) {
    return std::string(found->second);
  }
  Strings words = split(key, "_");
  for (std::string& word : words) {
    for (const char* name : {"SMR", "NVR", "NCSS", "NPATH", "A", "B"}) {
      word = word == lower(name) ? name : word;
    }
  }
  std::string heading = join(words, " ");
  for (const auto& [from, to] : {std::pair{"def use", "def-use"},
                                 {"fan out", "fan-out"},
                                 {"cv ", "cross-validated "},
                                 {" at k", "@k"}}) {
    heading = replace_all(heading, from, to);
  }
  return heading.ends_with(" ns") ? heading.substr(0, heading.size() - 2) + "time" : heading;
}

std::string written(const Cell& cell, Unit unit) {
  if (unit == Unit::key) {
    return heading_of(cell.text);
  }
  if (unit == Unit::error) {
    return javac_error_in_words(cell.text);
  }
  if (std::isnan(cell.value)) {
    return cell.text;
  }
  std::string text =
      written_number(cell.value, unit) + (unit == Unit::share || unit == Unit::rate ? "%" : "");
  if (Column{"", unit}.has_interval() && !std::isnan(cell.low)) {
    text +=
        fmt::format(" ({} to {})", written_number(cell.low, unit), written_number(cell.high, unit));
  }
  return text;
}

std::string subject_of(const TableRow& row) {
  return row.median_of > 0 ? fmt::format("(median of {})", row.median_of) : row.owner.subject;
}

}  // namespace mutascape
