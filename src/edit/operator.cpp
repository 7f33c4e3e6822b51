#include "edit/operator.hpp"

#include <algorithm>

namespace mutascape {
namespace {

bool apply_copy(const Edit& edit, Editor& editor) {
  editor.insert(edit, editor.text_to_insert(edit.source));
  return true;
}

bool apply_delete(const Edit& edit, Editor& editor) { return editor.remove(edit.target); }

bool apply_replace(const Edit& edit, Editor& editor) {
  if (!editor.accepts(edit.target, edit.source)) {
    return false;
  }
  editor.replace(edit.target, editor.text_for(edit.target, edit.source));
  return true;
}

/// If one operand holds the other, the inner replaces the outer.
bool apply_swap(const Edit& edit, Editor& editor) {
  const int a = edit.target;
  const int b = edit.source;
  if (editor.holds(a, b)) {
    return apply_replace({.target = a, .source = b}, editor);
  }
  if (editor.holds(b, a)) {
    return apply_replace({.target = b, .source = a}, editor);
  }
  if (!editor.accepts(a, b) || !editor.accepts(b, a)) {
    return false;
  }
  std::string for_b = editor.text_for(b, a);
  editor.replace(a, editor.text_for(a, b));
  editor.replace(b, std::move(for_b));
  return true;
}

}  // namespace

const std::string& Edit::name() const { return rewrite ? rewrite->op : op->name; }

const Operators& papers_operators() {
  using enum Operator::Target;
  using enum Operator::Source;
  static const std::array<Operator, 4> four{
      {{"copy", "paper", "a(); b();  ->  a(); b(); a();", insertion_point, in_file, apply_copy},
       {"delete", "paper", "a(); b();  ->  a();", line_or_statement, none, apply_delete},
       {"replace", "paper", "a(); b();  ->  a(); a();", line_or_statement, in_file, apply_replace},
       {"swap", "paper", "a(); b();  ->  b(); a();", line_or_statement, in_method, apply_swap}}};
  static const Operators pointers{four.data(), &four[1], &four[2], &four[3]};
  return pointers;
}

const Operator* papers_operator(std::string_view name) {
  const auto found = std::ranges::find(papers_operators(), name, &Operator::name);
  return found == papers_operators().end() ? nullptr : *found;
}

std::vector<std::string> names_of(const Operators& operators) {
  std::vector<std::string> names;
  for (const Operator* op : operators) {
    names.emplace_back(op->name);
  }
  return names;
}

}  // namespace mutascape
