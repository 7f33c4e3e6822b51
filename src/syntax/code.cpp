#include "syntax/code.hpp"

#include <algorithm>
#include <utility>

namespace mutascape {

Code::Code(std::shared_ptr<const JavaFile> file, Typing typing)
    : file_(std::move(file)),
      typing_(std::move(typing)),
      root_(Node::parse(file_->text)),
      statements_(file_->statements.size()) {
  find_statements(root_);
  std::ranges::stable_sort(typing_.expressions, {}, &Typing::Expression::begin);
  for (const Typing::Statement& statement : std::exchange(typing_.statements, {})) {
    // To javac, `int a, b;` is two statements that begin together.
    typed_statements_.try_emplace(statement.begin, statement).first->second.after = statement.after;
  }
}

void Code::find_statements(Node& node) {
  if (const int index = file_->statement_at(node.span);
      index >= 0 && statements_[index] == nullptr) {
    node.statement = index;
    statements_[index] = &node;
  }
  for (Node& child : node.children) {
    find_statements(child);
  }
}

bool Code::is_statement(const Node& node) const {
  return node.statement >= 0 && !file_->statements[node.statement].is_bare &&
         file_->statements[node.statement].slot != Slot::case_group;
}

const Typing::Expression* Code::expression_at(const Node& node) const {
  for (const Typing::Expression& it : expressions_in(node)) {
    if (it.begin != node.span.begin) {
      break;
    }
    if (it.end == node.span.end) {
      return &it;
    }
  }
  return nullptr;
}

const Typing::Statement* Code::statement_at(const Node& node) const {
  const auto found = typed_statements_.find(node.span.begin);
  return is_statement(node) && found != typed_statements_.end() ? &found->second : nullptr;
}

const Typing::Scope* Code::scope_at(const Node& node) const {
  for (const Node* part = &node; part->parent != nullptr; part = part->parent) {
    const bool sees_counters =
        part->parent->type == "for_statement" && part->field != "init" && part->field != "body";
    if (const auto* typed = statement_at(sees_counters ? *part->parent->child("body") : *part)) {
      return &typing_.scopes.at(typed->before);
    }
  }
  return nullptr;
}

std::span<const Typing::Expression> Code::expressions_in(const Node& node) const {
  const auto from = [this](std::uint32_t offset) {
    return std::ranges::lower_bound(typing_.expressions, offset, {}, &Typing::Expression::begin);
  };
  return {from(node.span.begin), from(node.span.end)};
}

}  // namespace mutascape
