#pragma once

#include <map>
#include <memory>
#include <span>

#include "syntax/java_file.hpp"
#include "syntax/node.hpp"
#include "syntax/typing.hpp"

namespace mutascape {

/// A file with its whole syntax tree and, if they were asked for, its types.
class Code {
 public:
  Code(std::shared_ptr<const JavaFile> file, Typing typing);
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;

  [[nodiscard]] const JavaFile& file() const { return *file_; }
  [[nodiscard]] const Typing& typing() const { return typing_; }
  [[nodiscard]] std::string_view text_of(const Node& node) const {
    return node.span.in(file_->text);
  }

  /// By the statement's index in the file.
  [[nodiscard]] const Node& node_of(int statement) const { return *statements_.at(statement); }
  /// Whether the node is a statement in Java's sense: no lambda's expression and no case group.
  [[nodiscard]] bool is_statement(const Node& node) const;

  /// These three are null where javac has said nothing.
  [[nodiscard]] const Typing::Expression* expression_at(const Node& node) const;
  [[nodiscard]] const Typing::Statement* statement_at(const Node& node) const;
  /// That before the statement which the node is, or is part of.
  [[nodiscard]] const Typing::Scope* scope_at(const Node& node) const;

  /// All that lie in the node, in the order of the text.
  [[nodiscard]] std::span<const Typing::Expression> expressions_in(const Node& node) const;

 private:
  void find_statements(Node& node);

  std::shared_ptr<const JavaFile> file_;
  Typing typing_;
  Node root_;
  std::vector<const Node*> statements_;
  /// By where they begin.
  std::map<std::uint32_t, Typing::Statement> typed_statements_;
};

}  // namespace mutascape
