// Narrowing: the parts of a file that are worth a prompt of their own.

#include <algorithm>
#include <deque>
#include <set>

#include "refactor/suggest.hpp"
#include "syntax/tree.hpp"

namespace mutascape {
namespace {

/// So many tokens in a row count as repeated code.
constexpr std::size_t repeat_length = 16;
/// Smaller code offers nothing to extract, and larger is not worth inlining.
constexpr std::size_t least_members_to_split = 3;
constexpr int least_statements_to_extract = 4;
constexpr int most_statements_to_inline = 2;
/// Keeps the walk within the stack.
constexpr int max_member_depth = 500;

struct ClassMember {
  bool is_field = false;
  Strings names;
  std::string text;
  /// A method's text up to its body.
  std::string header;
  Strings body;
  int statements = 0;
  int locals = 0;
  int parameters = 0;
};

struct ClassOutline {
  std::string name;
  std::string text;
  std::vector<ClassMember> members;
};

void read_member(const Cursor& node, std::string_view text, ClassMember& member, int depth) {
  const std::string_view type = node.type();
  member.locals += type == "local_variable_declaration" || type == "enhanced_for_statement" ? 1 : 0;
  member.statements += type.ends_with("_statement") || type == "local_variable_declaration" ? 1 : 0;
  member.parameters +=
      depth == 2 && (type == "formal_parameter" || type == "spread_parameter") ? 1 : 0;
  if (node.field() == "name" && depth == (member.is_field ? 2 : 1)) {
    member.names.emplace_back(node.span().in(text));
  }
  if (node.field() == "body" && depth == 1) {
    const std::string_view body = node.span().in(text);
    member.header = trim(member.text.substr(0, member.text.size() - body.size()));
    for (const Span token : tokenize(body).spans) {
      member.body.emplace_back(token.in(body));
    }
  }
  if (depth < max_member_depth) {
    node.visit_children([&](const Cursor& child) { read_member(child, text, member, depth + 1); });
  }
}

void outline_classes(const Cursor& node, std::string_view text, ClassOutline* owner,
                     std::deque<ClassOutline>& classes) {
  const std::string_view type = node.type();
  if (contains(Strings{"class_declaration", "interface_declaration", "enum_declaration",
                       "record_declaration"},
               type)) {
    owner = &classes.emplace_back(ClassOutline{.text = std::string(node.span().in(text))});
  } else if (owner != nullptr && node.field() == "name" && owner->name.empty()) {
    owner->name = node.span().in(text);
  } else if (owner != nullptr && type.ends_with("_declaration")) {
    ClassMember member{type == "field_declaration" || type == "constant_declaration",
                       {},
                       std::string(node.span().in(text))};
    read_member(node, text, member, 0);
    if (!member.names.empty()) {
      owner->members.push_back(std::move(member));
    }
    return;
  }
  if (type != "modifiers" && type != "block") {
    node.visit_children([&](const Cursor& child) { outline_classes(child, text, owner, classes); });
  }
}

std::vector<std::string> runs_of(const ClassMember& method) {
  Strings runs;
  for (std::size_t at = 0; at + repeat_length <= method.body.size(); ++at) {
    runs.push_back(join({method.body.begin() + at, method.body.begin() + at + repeat_length}, " "));
  }
  return runs;
}

bool is_worth(const ClassMember& method, const ClassOutline& owner, Worth worth) {
  std::ptrdiff_t uses = 0;
  for (const ClassMember& other : owner.members) {
    uses += std::ranges::count(other.body, method.names[0]);
  }
  switch (worth) {
    case Worth::long_body:
      return method.statements >= least_statements_to_extract;
    case Worth::locals:
      return method.locals > 0;
    case Worth::parameters:
      return method.parameters > 0;
    case Worth::one_statement:
      return method.statements <= most_statements_to_inline && uses > 0;
    case Worth::private_used_once:
      return uses == 1 && contains(split(method.header, " \t\r\n"), "private");
    default:
      return method.statements > 0;
  }
}

/// Empty if the scope asks for company that the member lacks.
std::string code_around(const ClassMember& subject, const ClassOutline& owner, Scope scope) {
  const Strings own = scope == Scope::repeats ? runs_of(subject) : Strings();
  const std::set<std::string> runs(own.begin(), own.end());
  bool has_company = runs.size() < own.size();
  Strings shown;
  Strings signatures;
  for (const ClassMember& other : owner.members) {
    const bool repeats =
        scope == Scope::repeats && &other != &subject &&
        std::ranges::any_of(runs_of(other), [&](auto& run) { return runs.contains(run); });
    const bool uses =
        (scope == Scope::with_callers || scope == Scope::fields_and_users) &&
        std::ranges::any_of(subject.names, [&](auto& name) { return contains(other.body, name); });
    has_company |= repeats;
    if (&other == &subject || repeats || uses || (other.is_field && subject.is_field)) {
      shown.push_back(other.text);
    } else if (scope == Scope::with_signatures && !other.header.empty()) {
      signatures.push_back("// " + join(split(other.header, "\r\n"), " "));
    }
  }
  if (!signatures.empty()) {
    shown.push_back("// The class's other methods:\n" + join(signatures, "\n"));
  }
  const bool lonely = (scope == Scope::repeats && !has_company) ||
                      (scope == Scope::with_signatures && signatures.empty());
  return lonely ? "" : join(shown, "\n\n");
}

}  // namespace

std::vector<Excerpt> excerpts_of(const std::string& text, const Subcategory& subcategory) {
  std::deque<ClassOutline> classes;
  Cursor::visit_text(text,
                     [&](const Cursor& root) { outline_classes(root, text, nullptr, classes); });
  const Scope scope = subcategory.scope;
  const bool of_fields = scope == Scope::fields || scope == Scope::fields_and_users;
  std::vector<Excerpt> excerpts;
  for (const ClassOutline& owner : classes) {
    if (scope == Scope::whole_class) {
      if (owner.members.size() >= least_members_to_split) {
        excerpts.push_back({owner.name, "", owner.text});
      }
      continue;
    }
    for (const ClassMember& member : owner.members) {
      const bool is_constructor = member.names[0] == owner.name;
      if (member.is_field != of_fields ||
          (!of_fields && !is_worth(member, owner, subcategory.worth)) ||
          (is_constructor &&
           (subcategory.type == "Rename Method" || subcategory.type == "Inline Method"))) {
        continue;
      }
      if (std::string code = code_around(member, owner, scope); !code.empty()) {
        excerpts.push_back({owner.name, member.names[0], std::move(code)});
      }
    }
  }
  return excerpts;
}

}  // namespace mutascape
