#include "operators/pattern.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <numeric>

namespace mutascape {
namespace {

constexpr std::string_view before_an_expression = "class C { Object o = ";
constexpr std::string_view after_an_expression = "; }";
constexpr std::string_view before_statements = "class C { C() { ";
constexpr std::string_view after_statements = " } }";
/// Each doubles the readings that are tried.
constexpr std::size_t most_bare_holes = 10;

bool starts_a_statement(std::string_view token) {
  return token == "{" || token[0] == '$' || (std::isalpha(token[0]) != 0 && token != "instanceof");
}

/// The ends of the holes that may be whole statements, and have no semicolon to say so.
std::vector<std::uint32_t> bare_holes_of(std::string_view java) {
  const std::vector<Span> tokens = tokenize(java).spans;
  const Strings openers{"{", "}", ";", ")", ":", "else", "do"};
  std::vector<std::uint32_t> ends;
  for (std::size_t i = 0; i < tokens.size() && ends.size() < most_bare_holes; ++i) {
    const std::string_view before = i == 0 ? "{" : tokens[i - 1].in(java);
    const std::string_view after = i + 1 == tokens.size() ? "}" : tokens[i + 1].in(java);
    if (java[tokens[i].begin] == '$' && (contains(openers, before) || before[0] == '$') &&
        (after == "}" || starts_a_statement(after))) {
      ends.push_back(tokens[i].end);
    }
  }
  return ends;
}

/// The subsets of so many things, as bits, the smallest first.
std::vector<unsigned> subsets_of(std::size_t count) {
  std::vector<unsigned> subsets(1U << count);
  std::iota(subsets.begin(), subsets.end(), 0);
  std::ranges::stable_sort(subsets, {}, [](unsigned bits) { return std::popcount(bits); });
  return subsets;
}

}  // namespace

std::shared_ptr<const Pattern> Pattern::parse(std::string_view java, Level level) {
  if (level == Level::expression) {
    const auto pattern = std::make_shared<const Pattern>(
        std::string(before_an_expression).append(java).append(after_an_expression), level);
    const bool is_all = pattern->nodes_.size() == 1 && pattern->nodes_[0].is_expression() &&
                        pattern->text_of(pattern->nodes_[0].span) == java;
    return is_all && pattern->is_sound({}) ? pattern : nullptr;
  }
  const std::vector<std::uint32_t> ends = bare_holes_of(java);
  for (const unsigned chosen : subsets_of(ends.size())) {
    std::string text = std::string(before_statements).append(java).append(after_statements);
    std::vector<std::uint32_t> added;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if ((chosen >> i & 1U) != 0) {
        added.push_back(before_statements.size() + ends[i] + added.size());
        text.insert(added.back(), ";");
      }
    }
    auto pattern = std::make_shared<const Pattern>(std::move(text), level);
    if (pattern->is_sound(added)) {
      return pattern;
    }
  }
  return nullptr;
}

Pattern::Pattern(std::string text, Level level)
    : text_(std::move(text)), level_(level), root_(Node::parse(text_)) {
  if (root_.is_damaged || root_.children.size() != 1 ||
      root_.children[0].child("body")->children.size() != 3) {
    root_.is_damaged = true;  // or the text has closed a brace of ours
    return;
  }
  const Node& member = root_.children[0].child("body")->children[1];
  if (level == Level::expression) {
    nodes_ = {member.child("declarator")->child("value"), 1};
  } else {
    const std::vector<Node>& braced = member.child("body")->children;
    nodes_ = std::span(braced).subspan(1, braced.size() - 2);
  }
  for (const Node& node : nodes_) {
    find_holes(node);
  }
}

const Pattern::Hole* Pattern::hole_at(const Node& node) const {
  const auto found = std::ranges::find(holes_, &node, &Hole::node);
  return found == holes_.end() ? nullptr : &*found;
}

void Pattern::find_holes(const Node& node) {
  const bool is_statement = node.type == "expression_statement";
  const Node& name = is_statement ? node.children[0] : node;
  if (name.is({"identifier", "type_identifier"}) && text_of(name.span).starts_with('$')) {
    holes_.push_back({&node, text_of(name.span), is_statement});
    return;
  }
  for (const Node& child : node.children) {
    find_holes(child);
  }
}

bool Pattern::is_sound(const std::vector<std::uint32_t>& added_semicolons) const {
  const auto ends_a_hole = [this](std::uint32_t semicolon) {
    return std::ranges::any_of(holes_, [semicolon](const Hole& hole) {
      return hole.is_statement && hole.node->span.end == semicolon + 1;
    });
  };
  const auto has_room = [](const Hole& hole) {
    return !hole.is_list() || hole.is_statement ||
           hole.node->parent->is(
               {"argument_list", "type_arguments", "array_initializer", "inferred_parameters"});
  };
  return !root_.is_damaged && std::ranges::all_of(added_semicolons, ends_a_hole) &&
         std::ranges::all_of(holes_, has_room);
}

std::string on_one_line(std::string_view java) { return compact(java, tokenize(java).spans); }

}  // namespace mutascape
