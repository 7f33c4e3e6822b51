// Finds a file's methods and statements. It goes by slot, not by node type: a switch, a declaration
// or an expression is a statement in some places and none in others.

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "syntax/java_file.hpp"
#include "syntax/tree.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

const std::map<std::string_view, std::string_view>& kinds_by_type() {
  static const std::map<std::string_view, std::string_view> kinds{
      {";", "empty"},
      {"assert_statement", "assert"},
      {"block", "block"},
      {"break_statement", "break"},
      {"constructor_body", "block"},
      {"continue_statement", "continue"},
      {"do_statement", "do"},
      {"enhanced_for_statement", "foreach"},
      {"explicit_constructor_invocation", "ctor-call"},
      {"for_statement", "for"},
      {"if_statement", "if"},
      {"labeled_statement", "labeled"},
      {"local_variable_declaration", "declaration"},
      {"return_statement", "return"},
      {"switch_block_statement_group", "case-group"},
      {"switch_expression", "switch"},
      {"switch_rule", "case-group"},
      {"synchronized_statement", "synchronized"},
      {"throw_statement", "throw"},
      {"try_statement", "try"},
      {"try_with_resources_statement", "try"},
      {"while_statement", "while"},
      {"yield_statement", "yield"},
  };
  return kinds;
}

std::string_view kind_of(std::string_view type) {
  if (const auto found = kinds_by_type().find(type); found != kinds_by_type().end()) {
    return found->second;
  }
  return type.ends_with("_declaration") ? "class" : "expression";
}

std::optional<Slot> slot_of(std::string_view parent, const Cursor& child) {
  static const std::map<std::string_view, Slot> bodies{
      {"compact_constructor_declaration", Slot::ctor_body},
      {"constructor_declaration", Slot::ctor_body},
      {"catch_clause", Slot::catch_body},
      {"do_statement", Slot::loop_body},
      {"enhanced_for_statement", Slot::loop_body},
      {"for_statement", Slot::loop_body},
      {"lambda_expression", Slot::lambda_body},
      {"method_declaration", Slot::method_body},
      {"synchronized_statement", Slot::sync_body},
      {"try_statement", Slot::try_body},
      {"try_with_resources_statement", Slot::try_body},
      {"while_statement", Slot::loop_body},
  };
  static const std::map<std::string_view, Slot> lists{
      {"block", Slot::list},
      {"constructor_body", Slot::list},
      {"finally_clause", Slot::finally_body},
      {"labeled_statement", Slot::label_body},
      {"static_initializer", Slot::init_body},
      {"switch_block", Slot::case_group},
      {"switch_block_statement_group", Slot::case_list},
      {"switch_rule", Slot::rule_body},
  };
  const std::string_view type = child.type();
  if (!child.is_named() && type != ";") {
    return std::nullopt;
  }
  if (const auto body = bodies.find(parent); body != bodies.end() && child.field() == "body") {
    return body->second;
  }
  if (const auto list = lists.find(parent);
      list != lists.end() && type != "switch_label" && type != "identifier") {
    return list->second;
  }
  if (parent == "if_statement" && child.field() != "condition") {
    return child.field() == "consequence" ? Slot::then_branch : Slot::else_branch;
  }
  if (type == "block" && (parent == "class_body" || parent == "enum_body_declarations")) {
    return Slot::init_body;
  }
  return std::nullopt;
}

/// The keyword that declares a class of this node type, or nothing.
std::string_view class_keyword(std::string_view type) {
  if (type == "annotation_type_declaration") {
    return "@interface";
  }
  const std::string_view word = type.substr(0, type.find("_declaration"));
  const bool declares =
      word == "class" || word == "interface" || word == "enum" || word == "record";
  return declares && word != type ? word : "";
}

bool is_method(std::string_view type) {
  return type == "method_declaration" || type.ends_with("constructor_declaration");
}

bool holds_members(std::string_view type) {
  return type == "program" || type == "enum_body_declarations" ||
         (type.ends_with("_body") && type != "constructor_body");
}

class Parser {
 public:
  explicit Parser(JavaFile& file) : file_(file) {}

  void parse() {
    split_lines();
    Cursor::visit_text(file_.text, [this](const Cursor& root) { visit_members(root, 0); });
  }

 private:
  struct Class {
    std::string keyword;
    std::string name;
    Strings components;
  };

  void split_lines() {
    const std::string& text = file_.text;
    file_.line_starts = {0};
    for (std::uint32_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n') || i + 1 == text.size()) {
        file_.line_starts.push_back(i + 1);
      }
    }
    for (const Span token : tokenize(text).spans) {
      const int known = file_.code_lines.empty() ? 0 : file_.code_lines.back();
      const int last = file_.line_at(token.end - 1);
      for (int line = std::max(known + 1, file_.line_at(token.begin)); line <= last; ++line) {
        file_.code_lines.push_back(line);
      }
    }
  }

  /// Walks the part of the tree in which methods have a name of their own.
  void visit_members(const Cursor& node, int depth) {
    check_depth(node, depth);
    const std::string_view parent = node.type();
    node.visit_children([&](const Cursor& child) {
      const std::string_view type = child.type();
      if (!class_keyword(type).empty()) {
        visit_class(child, depth + 1);
      } else if (holds_members(type)) {
        visit_members(child, depth + 1);
      } else if (child.is_damaged() || parent == "ERROR") {
        file_.damaged_lines.push_back(file_.line_at(child.span().begin));
      } else if (type == "package_declaration") {
        child.visit_children([&](const Cursor& part) {
          if (part.type().ends_with("identifier")) {
            file_.package = spelling(part);
          }
        });
      } else if (is_method(type)) {
        visit_method(child, depth + 1);
      } else {
        visit_code(child, parent, 0, -1, depth + 1);
      }
    });
  }

  void visit_class(const Cursor& node, int depth) {
    classes_.push_back({.keyword = std::string(class_keyword(node.type()))});
    node.visit_children([&](const Cursor& child) {
      if (child.field() == "name") {
        classes_.back().name = spelling(child);
      } else if (child.field() == "parameters") {
        classes_.back().components = parameter_types(child);
      } else if (child.field() == "body") {
        visit_members(child, depth + 1);
      }
    });
    classes_.pop_back();
  }

  void visit_method(const Cursor& node, int depth) {
    Method method{.span = node.span()};
    const std::string_view type = node.type();
    method.statements.begin = static_cast<int>(file_.statements.size());
    method.parameter_types = classes_.empty() ? Strings() : classes_.back().components;
    node.visit_children([&](const Cursor& child) {
      if (child.field() == "name") {
        method.name = type == "method_declaration" ? spelling(child) : "<init>";
        method.name_span = child.span();
      } else if (child.field() == "parameters") {
        method.parameter_types = parameter_types(child);
        method.parameters_span = child.span();
      } else if (child.field() == "body") {
        method.body = child.span();
      }
      visit_code(child, type, 0, -1, depth + 1);
    });
    method.statements.end = static_cast<int>(file_.statements.size());
    if (method.body.end > 0) {
      name(method);
      locate(method);
      file_.methods.push_back(std::move(method));
    }
  }

  void name(Method& method) const {
    Strings names;
    for (const Class& outer : classes_) {
      names.push_back(outer.name);
      method.enclosing.push_back(outer.keyword + " " + outer.name);
    }
    if (names.empty()) {  // a compact source file declares a class of the file's name
      const std::string file_name = file_.path.substr(file_.path.rfind('/') + 1);
      names.push_back(file_name.substr(0, file_name.rfind('.')));
    }
    const std::string owner = file_.package + (file_.package.empty() ? "" : ".") + join(names, "$");
    method.class_name = replace_all(owner, ".", "/");
    method.signature =
        fmt::format("{}.{}({})", owner, method.name, join(method.parameter_types, ","));
  }

  void locate(Method& method) const {
    method.first_line = file_.line_at(method.span.begin);
    method.last_line = file_.line_at(method.span.end - 1);
    method.region = {file_.line_starts[method.first_line - 1], file_.line_starts[method.last_line]};
    const auto index_of = [&lines = file_.code_lines](int line) {
      return static_cast<int>(std::lower_bound(lines.begin(), lines.end(), line) - lines.begin());
    };
    method.lines = {index_of(method.first_line), index_of(method.last_line + 1)};
    for (int i = method.statements.begin; i < method.statements.end; ++i) {
      if (file_.statements[i].is_block()) {
        method.blocks.push_back(i);
      }
    }
  }

  /// `keyword_begin` is where the node's previous sibling starts.
  void visit_code(const Cursor& node, std::string_view parent, std::uint32_t keyword_begin,
                  int outer, int depth) {
    check_depth(node, depth);
    const std::optional<Slot> slot = slot_of(parent, node);
    const int index = slot ? add_statement(node, *slot, keyword_begin, outer) : outer;
    const std::string_view type = node.type();
    Span previous;
    node.visit_children([&](const Cursor& child) {
      visit_code(child, type, previous.begin, index, depth + 1);
      previous = child.span();
    });
    if (slot && previous.end > 0) {  // the tree may count a comment after the last child
      file_.statements[index].span.end = std::min(last_token_end_, node.span().end);
    }
    if (previous.end == 0 || type.ends_with("_literal")) {
      last_token_end_ = node.span().end;
    }
    if (slot && outer >= 0) {
      int& height = file_.statements[outer].height;
      height = std::max(height, file_.statements[index].height + 1);
    }
  }

  int add_statement(const Cursor& node, Slot slot, std::uint32_t keyword_begin, int outer) {
    const int index = static_cast<int>(file_.statements.size());
    const bool after_keyword = slot == Slot::else_branch || slot == Slot::finally_body;
    const bool bare = slot == Slot::lambda_body && node.type() != "block";
    file_.statements.push_back({.span = node.span(),
                                .cut_begin = after_keyword ? keyword_begin : node.span().begin,
                                .kind = bare ? "expression" : kind_of(node.type()),
                                .slot = slot,
                                .is_bare = bare,
                                .parent = outer});
    if (outer >= 0) {
      file_.statements[outer].children.push_back(index);
    }
    return index;
  }

  [[nodiscard]] Strings parameter_types(const Cursor& parameters) const {
    Strings types;
    parameters.visit_children([&](const Cursor& parameter) {
      if (parameter.type() == "formal_parameter" || parameter.type() == "spread_parameter") {
        std::string type;
        parameter.visit_children([&](const Cursor& part) {
          const bool names = part.field() == "name" || part.type() == "variable_declarator";
          type += names || part.type() == "modifiers" ? "" : spelling(part);
        });
        types.push_back(type);
      }
    });
    return types;
  }

  /// A name or a type without white space, comments and annotations.
  [[nodiscard]] std::string spelling(const Cursor& node) const {
    std::string text;
    bool is_leaf = true;
    if (!node.type().ends_with("annotation")) {
      node.visit_children([&](const Cursor& child) {
        is_leaf = false;
        text += spelling(child);
      });
      text = is_leaf ? std::string(node.span().in(file_.text)) : text;
    }
    return text;
  }

  void check_depth(const Cursor& node, int depth) const {
    if (depth > JavaFile::max_nesting) {
      throw usage_error("{}:{}: the code is nested more than {} deep", file_.path,
                        file_.line_at(node.span().begin), JavaFile::max_nesting);
    }
  }

  JavaFile& file_;
  std::vector<Class> classes_;
  std::uint32_t last_token_end_ = 0;
};

}  // namespace

Strings statement_kinds() {
  std::set<std::string> kinds{"class", "expression"};
  for (const auto& [type, kind] : kinds_by_type()) {
    kinds.emplace(kind);
  }
  return {kinds.begin(), kinds.end()};
}

JavaFile parse_java(std::string path, std::string text) {
  if (text.size() > JavaFile::max_bytes) {
    throw usage_error("{} is larger than {} MB", path, JavaFile::max_bytes >> 20);
  }
  JavaFile file{.path = std::move(path), .text = std::move(text)};
  Parser(file).parse();
  return file;
}

}  // namespace mutascape
