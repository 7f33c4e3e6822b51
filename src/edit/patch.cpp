#include "edit/patch.hpp"

#include <algorithm>

#include "util/error.hpp"

namespace mutascape {
namespace {

std::string format_operand(const JavaFile& file, Level level, int operand) {
  if (level == Level::line) {
    return std::to_string(operand);
  }
  const Extent at = extent_of(file, level, operand);
  return fmt::format("{}:{}-{}:{}", at.start_line, at.start_col, at.end_line, at.end_col);
}

std::string format_edit(const JavaFile& file, Level level, const Edit& edit) {
  const std::string head = fmt::format("{} {}", name_of(level), name_of(edit.op));
  const std::string target = format_operand(file, level, edit.target);
  if (edit.op == Operator::remove) {
    return head + " " + target;
  }
  const std::string source = format_operand(file, level, edit.source);
  if (edit.op == Operator::copy) {
    return fmt::format("{} {} {} {}", head, source, edit.at_block_start ? "into" : "after", target);
  }
  return fmt::format("{} {} with {}", head, target, source);
}

/// Looks among the method's targets or, with no method, among the file's sources.
int parse_operand(const JavaFile& file, const Method* method, Level level, std::string_view word) {
  const bool lines = level == Level::line;
  IndexRange range{0, static_cast<int>(lines ? file.code_lines.size() : file.statements.size())};
  if (method != nullptr) {
    range = lines ? method->lines : method->statements;
  }
  const auto line = parse_integer(word.substr(0, word.find(':')));
  for (int i = range.begin; i < range.end; ++i) {
    const int operand = lines ? file.code_lines[i] : i;
    if ((lines ? operand : file.line_at(file.statements[i].span.begin)) == line &&
        format_operand(file, level, operand) == word) {
      return operand;
    }
  }
  throw usage_error("'{}' is no {} of {}", word, name_of(level),
                    method == nullptr ? file.path : method->signature);
}

Edit parse_edit(const JavaFile& file, const Method& method, Level level, const std::string& text) {
  const Strings words = split(text, " ");
  const auto op = words.size() < 3 ? std::nullopt : operator_named(words[1]);
  Edit edit{.op = op.value_or(Operator::remove)};
  bool valid = op && words.size() == (op == Operator::remove ? 3 : 5);
  if (valid) {
    const bool copies = op == Operator::copy;
    edit.target = parse_operand(file, &method, level, words[copies ? 4 : 2]);
    if (op != Operator::remove) {
      edit.source = parse_operand(file, op == Operator::swap ? &method : nullptr, level,
                                  words[copies ? 2 : 4]);
    }
    if (copies && level == Level::statement) {
      const Statement& target = file.statements[edit.target];
      edit.at_block_start = words[3] == "into";
      valid = edit.at_block_start ? target.is_block() : target.slot == Slot::list;
    }
  }
  if (!valid || format_edit(file, level, edit) != join(words, " ")) {
    throw usage_error("'{}' is not an edit. One looks like 'line copy 7 after 12'.", text);
  }
  return edit;
}

}  // namespace

std::optional<Operator> operator_named(std::string_view name) {
  const auto* found = std::find(operator_names.begin(), operator_names.end(), name);
  if (found == operator_names.end()) {
    return std::nullopt;
  }
  return static_cast<Operator>(found - operator_names.begin());
}

Extent extent_of(const JavaFile& file, Level level, int operand) {
  return file.extent(level == Level::line ? file.line(operand) : file.statements[operand].span);
}

std::string format_edits(const JavaFile& file, const Patch& patch) {
  Strings edits;
  for (const Edit& edit : patch.edits) {
    edits.push_back(format_edit(file, patch.level, edit));
  }
  return join(edits, " | ");
}

Patch parse_edits(const JavaFile& file, const Method& method, std::string_view text) {
  const Strings edits = split(text, "|");
  if (edits.empty() || edits.size() > Patch::max_edits) {
    throw usage_error("a patch has 1 to {} edits, not {}", Patch::max_edits, edits.size());
  }
  Patch patch{.level = edits[0].starts_with("line") ? Level::line : Level::statement};
  for (const std::string& edit : edits) {
    patch.edits.push_back(parse_edit(file, method, patch.level, edit));
  }
  return patch;
}

}  // namespace mutascape
