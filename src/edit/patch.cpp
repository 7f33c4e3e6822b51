#include "edit/patch.hpp"

#include <algorithm>

#include "edit/rewrite_text.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

std::string format_operand(const JavaFile& file, Level level, int operand) {
  if (level == Level::line) {
    return std::to_string(operand);
  }
  return format_span(file, file.statements[operand].span);
}

/// Which words of an edit's text are its operands. An insertion names its target last.
struct Layout {
  std::size_t words = 3;
  std::size_t target = 2;
  std::size_t source = 4;
};

Layout layout_of(const Operator& op) {
  if (op.inserts()) {
    return op.has_source() ? Layout{5, 4, 2} : Layout{4, 3};
  }
  return op.has_source() ? Layout{5} : Layout{};
}

std::string format_edit(const JavaFile& file, Level level, const Edit& edit) {
  if (edit.rewrite) {
    return format_rewrite(file, *edit.rewrite);
  }
  const Layout layout = layout_of(*edit.op);
  Strings words{std::string(name_of(level)), edit.op->name};
  words.resize(layout.words, "with");
  words[layout.target] = format_operand(file, level, edit.target);
  if (edit.op->has_source()) {
    words[layout.source] = format_operand(file, level, edit.source);
  }
  if (edit.op->inserts()) {
    words[layout.target - 1] = edit.at_block_start ? "into" : "after";
  }
  return join(words, " ");
}

/// Null unless it exists, and there are as many words as its edits have.
const Operator* operator_in(const Strings& words) {
  const Operator* op = words.size() < 2 ? nullptr : papers_operator(words[1]);
  return op != nullptr && words.size() == layout_of(*op).words ? op : nullptr;
}

std::optional<std::int64_t> line_of(std::string_view operand) {
  return parse_integer(operand.substr(0, operand.find(':')));
}

/// Looks among the method's targets or, with no method, among the file's sources.
int parse_operand(const JavaFile& file, const Method* method, Level level, std::string_view word) {
  const bool lines = level == Level::line;
  IndexRange range{0, static_cast<int>(lines ? file.code_lines.size() : file.statements.size())};
  if (method != nullptr) {
    range = lines ? method->lines : method->statements;
  }
  const auto line = line_of(word);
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
  const auto require = [&text](bool condition) {
    if (!condition) {
      throw usage_error("'{}' is not an edit. One looks like 'line copy 7 after 12'.", text);
    }
  };
  const Strings words = split_unquoted(text, ' ');
  if (level != Level::line && is_rewrite(words)) {
    return {.rewrite = std::make_shared<Rewrite>(parse_rewrite(file, method, words))};
  }
  Edit edit{operator_in(words)};
  require(edit.op != nullptr);
  const Layout layout = layout_of(*edit.op);
  edit.target = parse_operand(file, &method, level, words[layout.target]);
  if (edit.op->has_source()) {
    const bool is_in_method = edit.op->source == Operator::Source::in_method;
    edit.source =
        parse_operand(file, is_in_method ? &method : nullptr, level, words[layout.source]);
  }
  if (edit.op->inserts() && level == Level::statement) {
    const Statement& target = file.statements[edit.target];
    edit.at_block_start = words[layout.target - 1] == "into";
    require(edit.at_block_start ? target.is_block() : target.slot == Slot::list);
  }
  require(format_edit(file, level, edit) == join(words, " "));
  return edit;
}

}  // namespace

Level level_named(std::string_view name) {
  return static_cast<Level>(std::ranges::find(level_names, name) - level_names.begin());
}

Level Patch::level_of(const Edit& edit) const {
  if (edit.rewrite) {
    return edit.rewrite->level;
  }
  return level == Level::line ? Level::line : Level::statement;
}

Extent extent_of(const JavaFile& file, Level level, int operand) {
  return file.extent(level == Level::line ? file.line(operand) : file.statements[operand].span);
}

std::vector<Span> places_of(const JavaFile& file, Level level, const Edit& edit) {
  std::vector<Span> places;
  if (edit.rewrite) {
    for (const Rewrite::Part& part : edit.rewrite->parts) {
      places.push_back(part.span());
    }
    return places;
  }
  const auto span_of = [&](int operand) {
    return level == Level::line ? file.line(operand) : file.statements[operand].span;
  };
  if (edit.op->inserts()) {
    const auto way = edit.at_block_start ? Rewrite::Way::at_block_start : Rewrite::Way::after;
    return {Rewrite::Part{span_of(edit.target), way}.span()};
  }
  if (edit.op->source == Operator::Source::in_method) {
    return {span_of(edit.target), span_of(edit.source)};
  }
  return {span_of(edit.target)};
}

std::string format_edits(const JavaFile& file, const Patch& patch) {
  Strings edits;
  for (const Edit& edit : patch.edits) {
    edits.push_back(format_edit(file, patch.level_of(edit), edit));
  }
  return join(edits, " | ");
}

Strings split_edits(std::string_view text) { return split_unquoted(text, '|'); }

int first_line_in(std::string_view text) {
  const Strings words = split(text.substr(0, text.find('|')), " ");
  if (is_rewrite(words)) {
    return static_cast<int>(line_of(words[2]).value_or(0));
  }
  const Operator* op = operator_in(words);
  return op == nullptr ? 0 : static_cast<int>(line_of(words[layout_of(*op).target]).value_or(0));
}

Patch parse_edits(const JavaFile& file, const Method& method, std::string_view text) {
  const Strings edits = split_edits(text);
  if (edits.empty() || edits.size() > Patch::max_edits) {
    throw usage_error("a patch has 1 to {} edits, not {}", Patch::max_edits, edits.size());
  }
  Patch patch{.level = edits[0].starts_with("line") ? Level::line : Level::statement};
  for (const std::string& edit : edits) {
    patch.edits.push_back(parse_edit(file, method, patch.level, edit));
  }
  patch.level = patch.level_of(patch.edits[0]);
  return patch;
}

}  // namespace mutascape
