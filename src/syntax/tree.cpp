#include "syntax/tree.hpp"

#include <string>

#include <tree_sitter/api.h>

extern "C" const TSLanguage* tree_sitter_java_orchard();

namespace mutascape {

struct Cursor::State {
  TSTreeCursor cursor;

  explicit State(TSNode root) : cursor(ts_tree_cursor_new(root)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { ts_tree_cursor_delete(&cursor); }

  [[nodiscard]] TSNode node() const { return ts_tree_cursor_current_node(&cursor); }
};

void Cursor::visit_text(std::string_view text, const Visitor& visit) {
  std::string input(text);
  // The grammar knows no lone CR, no NUL and nothing above U+FFFF. Every offset stays as it is.
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (input[i] == '\r' && input[i + 1] != '\n') {
      input[i] = '\n';
    } else if (input[i] == '\0' || (input[i] & 0x80) != 0) {
      input[i] = 'Q';  // in no keyword, and no digit or escape
    }
  }
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), tree_sitter_java_orchard());
  const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
      ts_parser_parse_string(parser.get(), nullptr, input.data(), input.size()), ts_tree_delete);
  State state(ts_tree_root_node(tree.get()));
  visit(Cursor(state));
}

std::string_view Cursor::type() const { return ts_node_type(state_.node()); }

std::string_view Cursor::field() const {
  const char* name = ts_tree_cursor_current_field_name(&state_.cursor);
  return name == nullptr ? "" : name;
}

bool Cursor::is_named() const { return ts_node_is_named(state_.node()); }

Span Cursor::span() const {
  return {ts_node_start_byte(state_.node()), ts_node_end_byte(state_.node())};
}

bool Cursor::is_damaged() const { return ts_node_has_error(state_.node()); }

void Cursor::visit_children(const Visitor& visit) const {
  if (!ts_tree_cursor_goto_first_child(&state_.cursor)) {
    return;
  }
  do {
    if (!type().ends_with("_comment")) {
      visit(*this);
    }
  } while (ts_tree_cursor_goto_next_sibling(&state_.cursor));
  ts_tree_cursor_goto_parent(&state_.cursor);
}

}  // namespace mutascape
