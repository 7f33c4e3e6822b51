#include "syntax/metrics.hpp"

#include <algorithm>

#include "syntax/node.hpp"

namespace mutascape {
namespace {

constexpr double max_npath = 1e100;

bool is_loop(const Node& node) {
  return node.is({"for_statement", "enhanced_for_statement", "while_statement", "do_statement"});
}

bool is_function(const Node& node) {
  return node.type == "method_declaration" || node.type.ends_with("constructor_declaration");
}

/// The nodes below this one that fit, outside nested methods.
int count_below(const Node& node, bool (*fits)(const Node&)) {
  int count = 0;
  for (const Node& child : node.children) {
    count += is_function(child) ? 0 : (fits(child) ? 1 : 0) + count_below(child, fits);
  }
  return count;
}

int short_circuits(const Node* node) {
  return node == nullptr ? 0 : count_below(*node, [](const Node& it) {
    return it.is({"&&", "||"});
  });
}

bool is_decision(const Node& node) {
  return is_loop(node) ||
         node.is({"if_statement", "case", "catch_clause", "ternary_expression", "&&", "||"});
}

/// What NCSS counts besides statements.
int count_clauses(const Node& node) {
  int count =
      is_function(node) || node.is({"field_declaration", "else", "catch_clause", "finally_clause"});
  for (const Node& child : node.children) {
    count += count_clauses(child);
  }
  return count;
}

double npath_of(const Node& node);

double npath_in_sequence(const Node& node) {
  double paths = 1;
  for (const Node& child : node.children) {
    paths = std::min(max_npath, paths * (is_function(child) ? 1 : npath_of(child)));
  }
  return paths;
}

double npath_of_switch(const Node& block) {
  double paths = 0;
  bool has_default = false;
  for (const Node& group : block.children) {
    paths += group.is({"switch_block_statement_group", "switch_rule"}) ? npath_of(group) : 0;
    for (const Node& label : group.children) {
      has_default = has_default ||
                    (label.type == "switch_label" &&
                     count_below(label, [](const Node& it) { return it.type == "default"; }) > 0);
    }
  }
  return paths + (has_default ? 0 : 1);
}

double npath_of_try(const Node& node) {
  double paths = 0;
  double finally = 1;
  for (const Node& part : node.children) {
    paths += part.field == "body" || part.type == "catch_clause" ? npath_of(part) : 0;
    finally = part.type == "finally_clause" ? npath_of(part) : finally;
  }
  return paths * finally;
}

double npath_of(const Node& node) {
  const auto part = [&node](std::string_view field) {
    const Node* child = node.child(field);
    return child == nullptr ? 1 : npath_of(*child);
  };
  if (node.type == "if_statement") {
    return part("consequence") + part("alternative") + short_circuits(node.child("condition"));
  }
  if (is_loop(node)) {
    return part("body") + 1 + short_circuits(node.child("condition"));
  }
  if (node.type == "switch_block") {
    return npath_of_switch(node);
  }
  if (node.is({"try_statement", "try_with_resources_statement"})) {
    return npath_of_try(node);
  }
  if (node.type == "ternary_expression") {
    return 2 + short_circuits(node.child("condition"));
  }
  const double paths = npath_in_sequence(node);
  return node.type == "return_statement" ? std::max<double>(paths, short_circuits(&node)) : paths;
}

/// Follows locals and parameters through a method, in the order of the text.
class DefUse {
 public:
  DefUse(const JavaFile& file, const Node& method) : file_(file) { visit(method); }

  std::vector<double> distances;

 private:
  struct Variable {
    std::string_view name;
    /// Of its last definition; 0 for a nested class's field, which only hides a local.
    int line = 0;
  };

  void visit(const Node& node) {
    const std::size_t outer = scope_.size();
    for (const Node& child : node.children) {
      if (child.type == "identifier") {
        visit_name(node, child);
      } else if (!child.type.ends_with("annotation")) {
        visit(child);
      }
    }
    for (const Node& child : node.children) {  // a new value is stored once it is worked out
      const bool stored = node.type == "update_expression" ||
                          (node.type == "assignment_expression" && child.field == "left");
      if (Variable* variable = stored ? local(child) : nullptr) {
        variable->line = file_.line_at(child.span.begin);
      }
    }
    for (std::size_t i = outer; node.type == "field_declaration" && i < scope_.size(); ++i) {
      scope_[i].line = 0;
    }
    if (is_function(node) || is_loop(node) ||
        node.is({"block", "class_body", "switch_block", "catch_clause", "lambda_expression",
                 "try_with_resources_statement"})) {
      scope_.resize(outer);
    }
  }

  void visit_name(const Node& parent, const Node& name) {
    const int line = file_.line_at(name.span.begin);
    if (declares(parent, name)) {
      scope_.push_back({name.span.in(file_.text), line});
    } else if (const Variable* variable = local(name);
               variable != nullptr && variable->line < line && reads(parent, name)) {
      distances.push_back(line - variable->line);
    }
  }

  static bool declares(const Node& parent, const Node& name) {
    return name.field == "parameters" ||
           parent.is({"inferred_parameters", "type_pattern", "record_pattern_component"}) ||
           (name.field == "name" &&
            parent.is({"variable_declarator", "formal_parameter", "catch_formal_parameter",
                       "enhanced_for_statement", "resource", "instanceof_expression"}));
  }

  static bool reads(const Node& parent, const Node& name) {
    if (parent.type == "assignment_expression" && name.field == "left") {
      return parent.child("operator")->type != "=";
    }
    if (parent.type == "method_reference") {
      return &name == parent.children.data();
    }
    return name.field != "name" && name.field != "field" &&
           !parent.is({"labeled_statement", "break_statement", "continue_statement"});
  }

  Variable* local(const Node& name) {
    for (auto it = scope_.rbegin(); name.type == "identifier" && it != scope_.rend(); ++it) {
      if (it->name == name.span.in(file_.text)) {
        return it->line == 0 ? nullptr : &*it;
      }
    }
    return nullptr;
  }

  const JavaFile& file_;
  std::vector<Variable> scope_;
};

Metrics metrics_of(const JavaFile& file, const Method& method, const Node& node) {
  Metrics metrics{1 + count_below(node, is_decision), count_clauses(node), npath_of(node),
                  DefUse(file, node).distances};
  for (int i = method.statements.begin; i < method.statements.end; ++i) {
    const Statement& statement = file.statements[i];
    const std::string_view kind = statement.kind;
    metrics.ncss += kind != "block" && kind != "try" && kind != "assert" && kind != "empty";
  }
  return metrics;
}

void measure_below(const JavaFile& file, const Cursor& node, std::vector<Metrics>& found) {
  node.visit_children([&](const Cursor& child) {
    const Method* next = found.size() < file.methods.size() ? &file.methods[found.size()] : nullptr;
    if (next != nullptr && child.span() == next->span && child.type().ends_with("_declaration")) {
      found.push_back(metrics_of(file, *next, Node(child)));
    } else if (next != nullptr && child.span().contains(next->span)) {
      measure_below(file, child, found);
    }
  });
}

}  // namespace

std::vector<Metrics> measure(const JavaFile& file) {
  std::vector<Metrics> found;
  Cursor::visit_text(file.text, [&](const Cursor& root) { measure_below(file, root, found); });
  return found;
}

}  // namespace mutascape
