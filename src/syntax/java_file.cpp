#include "syntax/java_file.hpp"

#include <algorithm>
#include <array>

#include "util/encoding.hpp"

namespace mutascape {

std::string_view name_of(Slot slot) {
  static constexpr std::array names{"list",        "case-list", "case",       "then",
                                    "else",        "loop-body", "label-body", "lambda-body",
                                    "method-body", "try-body",  "finally",    "catch-body",
                                    "sync-body",   "ctor-body", "init-body",  "rule-body"};
  return names.at(static_cast<std::size_t>(slot));
}

int JavaFile::line_at(std::uint32_t offset) const {
  return static_cast<int>(std::upper_bound(line_starts.begin(), line_starts.end() - 1, offset) -
                          line_starts.begin());
}

Span JavaFile::line(int number) const {
  Span span{line_starts[number - 1], line_starts[number]};
  while (span.end > span.begin && (text[span.end - 1] == '\n' || text[span.end - 1] == '\r')) {
    --span.end;
  }
  return span;
}

std::string_view JavaFile::terminator(int number) const {
  return Span{line(number).end, line_starts[number]}.in(text);
}

int JavaFile::statement_at(Span span) const {
  const auto begin_of = [](const Statement& it) { return it.span.begin; };
  for (auto it = std::ranges::lower_bound(statements, span.begin, {}, begin_of);
       it != statements.end() && it->span.begin == span.begin; ++it) {
    if (it->span == span) {
      return static_cast<int>(it - statements.begin());
    }
  }
  return -1;
}

const Method* JavaFile::method_at(int first_line, std::string_view signature) const {
  for (const Method& method : methods) {
    if (method.first_line == first_line && method.signature == signature) {
      return &method;
    }
  }
  return nullptr;
}

Extent JavaFile::extent(Span span) const {
  const auto columns = [this](int number, std::uint32_t end) {
    return static_cast<int>(count_code_points(Span{line_starts[number - 1], end}.in(text)));
  };
  const int first = line_at(span.begin);
  const int last = line_at(std::max(span.begin + 1, span.end) - 1);
  return {first, columns(first, span.begin) + 1, last, columns(last, span.end)};
}

}  // namespace mutascape
