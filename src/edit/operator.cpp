#include "edit/operator.hpp"

#include <algorithm>
#include <deque>

#include "util/error.hpp"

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

constexpr Operator copying{"copy", Operator::Target::insertion_point, Operator::Source::in_file,
                           apply_copy};
constexpr Operator deleting{.name = "delete", .apply = apply_delete};
constexpr Operator replacing{
    .name = "replace", .source = Operator::Source::in_file, .apply = apply_replace};
constexpr Operator swapping{
    .name = "swap", .source = Operator::Source::in_method, .apply = apply_swap};

Operators& known_operators() {
  static Operators known = papers_operators();
  return known;
}

}  // namespace

const Operators& papers_operators() {
  static const Operators four{&copying, &deleting, &replacing, &swapping};
  return four;
}

const Operators& all_operators() { return known_operators(); }

const Operator& add_operator(const Operator& op) {
  static std::deque<Operator> added;
  Operators& known = known_operators();
  known.push_back(&added.emplace_back(op));
  std::ranges::sort(known.begin() + std::ssize(papers_operators()), known.end(), {},
                    &Operator::name);
  return added.back();
}

const Operator* operator_named(std::string_view name) {
  const auto found = std::ranges::find(all_operators(), name, &Operator::name);
  return found == all_operators().end() ? nullptr : *found;
}

const Operator* stored_operator(std::string_view name) {
  const Operator* op = operator_named(name);
  if (op == nullptr) {
    throw usage_error("a run has the operator '{}', which this mutascape lacks. Use a newer one.",
                      name);
  }
  return op;
}

std::vector<std::string> names_of(const Operators& operators) {
  std::vector<std::string> names;
  for (const Operator* op : operators) {
    names.emplace_back(op->name);
  }
  return names;
}

}  // namespace mutascape
