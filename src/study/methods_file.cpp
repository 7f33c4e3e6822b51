#include "study/methods_file.hpp"

#include <algorithm>
#include <optional>

#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr auto npos = std::string::npos;
constexpr std::size_t max_rows_above_header = 50;

std::optional<std::size_t> column_named(const Strings& header, const Strings& names) {
  const auto found =
      std::ranges::find_if(header, [&](auto& it) { return contains(names, lower(it)); });
  return found == header.end() ? std::nullopt : std::optional(found - header.begin());
}

/// A signature that was typed without quotes falls apart at its commas.
void mend_signature(Strings& fields, std::size_t column) {
  while (column + 1 < fields.size() && fields[column].find('(') != npos &&
         fields[column].find(')') == npos) {
    fields[column] += "," + fields[column + 1];
    fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(column) + 1);
  }
}

std::optional<std::vector<ListedMethod>> parse_table(std::vector<CsvRow> rows) {
  for (std::size_t header = 0; header < std::min(rows.size(), max_rows_above_header); ++header) {
    const Strings& names = rows[header].fields;
    const auto method = column_named(names, {"method", "signature"});
    const auto tests = column_named(names, {"tests", "test"});
    if (!method) {
      continue;
    }
    std::vector<ListedMethod> listed;
    for (std::size_t i = header + 1; i < rows.size(); ++i) {
      Strings& fields = rows[i].fields;
      mend_signature(fields, *method);
      for (; tests == names.size() - 1 && fields.size() > names.size(); fields.pop_back()) {
        fields[fields.size() - 2] += "," + fields.back();
      }
      fields.resize(names.size());
      if (!fields[*method].empty() && lower(fields[*method]) != lower(names[*method]) &&
          !fields[0].starts_with('#')) {
        listed.push_back({rows[i].line, normalise_signature(fields[*method]),
                          tests ? parse_tests(fields[*tests]) : Strings()});
      }
    }
    return listed;
  }
  return std::nullopt;
}

}  // namespace

std::vector<ListedMethod> parse_methods_file(std::string_view bytes, std::string_view origin) {
  const std::string text = decode_saved(bytes, origin);
  std::optional<UserError> unreadable;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    try {
      if (auto listed = parse_table(parse_csv(text, delimiter, origin))) {
        return *listed;
      }
    } catch (const UserError& error) {  // perhaps only under this delimiter
      unreadable = unreadable.value_or(error);
    }
  }
  if (unreadable) {
    throw UserError(*unreadable);
  }
  std::vector<ListedMethod> listed;
  for (const CsvRow& row : parse_csv(text, '\t', origin)) {
    if (row.fields.size() == 1 && row.fields[0].ends_with(')') && !row.fields[0].starts_with('#')) {
      listed.push_back({row.line, normalise_signature(row.fields[0])});
    } else if (!row.fields[0].starts_with('#')) {
      throw usage_error(
          "{}:{}: this is no method signature, and the file has no header with a 'method' "
          "column. Add one, as in 'method,tests'.",
          origin, row.line);
    }
  }
  return listed;
}

Strings parse_tests(std::string_view field) {
  std::string plain;
  int depth = 0;
  for (const char c : field) {
    depth += c == '[' || c == '(' ? 1 : 0;
    plain += depth == 0 ? c : ' ';
    depth -= (c == ']' || c == ')') && depth > 0 ? 1 : 0;
  }
  Strings tests = split(plain, " ,;\t\r\n");
  for (std::string& test : tests) {
    if (const std::size_t dot = test.rfind('.'); test.find('#') == npos && dot != npos) {
      test[dot] = '#';
    }
  }
  return tests;
}

std::string normalise_signature(std::string_view signature) {
  std::string text = join(split(signature, " \t\r\n"), "");
  const std::size_t open = text.find('(');
  const std::size_t bracket = text.rfind('>', open);
  if (open != npos && bracket != npos && bracket + 1 < open) {
    const std::size_t name = text.rfind('.', bracket) + 1;
    text.erase(name, bracket + 1 - name);
  }
  return text;
}

}  // namespace mutascape
