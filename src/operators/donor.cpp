#include "operators/donor.hpp"

#include <algorithm>

namespace mutascape {

Donor::Donor(const Code& code, const Node& statement)
    : code_(&code), node_(&statement), typed_(code.statement_at(statement)) {
  for (const Typing::Expression& name : code.expressions_in(statement)) {
    if (name.variable < 0) {
      continue;
    }
    const std::uint32_t declared = code.typing().variables.at(name.variable).declared_at;
    if (const auto known = std::ranges::find(uses_, name.variable, &Use::variable);
        known != uses_.end()) {
      known->is_written = known->is_written || name.is_written;
    } else if (!statement.span.contains({declared, declared + 1})) {
      uses_.push_back({name.variable, name.is_written});
    }
  }
  find_declared(statement);
}

void Donor::find_declared(const Node& node) {
  const bool declares = node.field == "name" ? node.parent->type != "method_invocation"
                                             : node.field == "parameters" ||
                                                   node.parent->type == "inferred_parameters";
  if (node.type == "identifier" && declares) {
    declared_.push_back(code_->text_of(node));
  }
  if (node.type != "class_body") {  // whose names may hide any other
    for (const Node& child : node.children) {
      find_declared(child);
    }
  }
}

Pieces Donor::pieces_for(const Typing::Scope& scope) const {
  const std::vector<int> renamed = renaming(scope).value();
  Pieces pieces;
  std::uint32_t written = node_->span.begin;
  for (const Typing::Expression& name : code_->expressions_in(*node_)) {
    const auto use = std::ranges::find(uses_, name.variable, &Use::variable);
    if (use != uses_.end() && renamed[use - uses_.begin()] != name.variable) {
      add_piece(pieces, Span{written, name.begin});
      add_piece(pieces, code_->typing().variables.at(renamed[use - uses_.begin()]).name);
      written = name.end;
    }
  }
  add_piece(pieces, Span{written, node_->span.end});
  return pieces;
}

std::optional<std::vector<int>> Donor::renaming(const Typing::Scope& scope) const {
  const auto is_taken = [&scope](std::string_view name) {
    return contains(scope.local_names, name);
  };
  if (!std::ranges::includes(scope.needs_met, typed_->needs) ||
      std::ranges::any_of(declared_, is_taken)) {
    return std::nullopt;
  }
  std::vector<int> renamed;
  for (const Use& use : uses_) {
    renamed.push_back(contains(scope.variables, use.variable) ? use.variable : -1);
  }
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    renamed[i] = renamed[i] >= 0 ? renamed[i] : stand_in(uses_[i], scope, renamed);
    if (renamed[i] < 0) {
      return std::nullopt;
    }
  }
  return renamed;
}

int Donor::stand_in(const Use& use, const Typing::Scope& scope,
                    const std::vector<int>& taken) const {
  const std::vector<Typing::Variable>& variables = code_->typing().variables;
  const Typing::Variable& lost = variables.at(use.variable);
  int nearest = -1;
  for (const int id : scope.variables) {
    const Typing::Variable& other = variables.at(id);
    if (other.type != lost.type || (use.is_written && other.is_final) || contains(taken, id) ||
        contains(declared_, other.name)) {
      continue;
    }
    if (other.name == lost.name) {
      return id;
    }
    nearest = nearest < 0 ? id : nearest;
  }
  return nearest;
}

}  // namespace mutascape
