#include "operators/match.hpp"

#include <algorithm>

namespace mutascape {
namespace {

using Nodes = std::span<const Node>;

Nodes without_comma(Nodes nodes) {
  return !nodes.empty() && nodes[0].type == "," ? nodes.subspan(1) : nodes;
}

std::string_view type_of(const Node& node) {
  return node.type == "constructor_body" ? "block" : node.type;
}

class Matcher {
 public:
  Matcher(const Pattern& pattern, const Code& code, std::vector<Capture> known)
      : pattern_(pattern), code_(code), captures_(std::move(known)) {}

  std::optional<Match> match_expression(const Node& node) {
    const Node& root = pattern_.nodes()[0];
    const bool hides_it = &node != &node.unbracketed() && &root == &root.unbracketed();
    if (!node.is_expression() || hides_it || !matches(root, node)) {
      return std::nullopt;
    }
    return Match{{&node, 1}, std::move(captures_)};
  }

  /// A list at either end of the pattern reaches to that end of the block.
  std::optional<Match> match_statements(const Node& first) {
    if (!code_.is_statement(first) || (is_list(pattern_.nodes().front()) && first.is_listed() &&
                                       code_.is_statement((&first)[-1]))) {
      return std::nullopt;
    }
    Nodes run{&first, 1};
    while (first.is_listed() && &run.back() != &first.parent->children.back() &&
           code_.is_statement(run.data()[run.size()])) {
      run = {&first, run.size() + 1};
    }
    const bool takes_all = is_list(pattern_.nodes().back());
    if (!match_list(pattern_.nodes(), run, takes_all) || left_over_ == run.size()) {
      return std::nullopt;
    }
    return Match{run.first(run.size() - left_over_), std::move(captures_)};
  }

 private:
  [[nodiscard]] bool is_list(const Node& wanted) const {
    const Pattern::Hole* hole = pattern_.hole_at(wanted);
    return hole != nullptr && hole->is_list();
  }

  [[nodiscard]] bool fits(const Pattern::Hole& hole, const Node& node) const {
    return hole.is_statement ? code_.is_statement(node) : node.is_named && node.type != "super";
  }

  bool matches(const Node& wanted, const Node& node) {
    if (const Pattern::Hole* hole = pattern_.hole_at(wanted)) {
      return fits(*hole, node) && bind(*hole, {&node, 1});
    }
    if (&wanted != &wanted.unbracketed() || &node != &node.unbracketed()) {
      return matches(wanted.unbracketed(), node.unbracketed());
    }
    if (type_of(wanted) != type_of(node)) {
      return false;
    }
    if (wanted.children.empty() || wanted.type == "string_literal") {
      return pattern_.text_of(wanted.span) == code_.text_of(node);
    }
    return match_list(wanted.children, node.children, true);
  }

  bool match_list(Nodes wanted, Nodes nodes, bool to_the_end) {
    for (;; wanted = wanted.subspan(1), nodes = nodes.subspan(1)) {
      wanted = without_comma(wanted);
      nodes = without_comma(nodes);
      if (wanted.empty()) {
        left_over_ = nodes.size();
        return nodes.empty() || !to_the_end;
      }
      if (is_list(wanted[0])) {
        return match_from_list(wanted, nodes, to_the_end);
      }
      if (nodes.empty() || !matches(wanted[0], nodes[0])) {
        return false;
      }
    }
  }

  bool match_from_list(Nodes wanted, Nodes nodes, bool to_the_end) {
    const Pattern::Hole& hole = *pattern_.hole_at(wanted[0]);
    const std::size_t bound = captures_.size();
    for (Nodes rest = nodes;; rest = rest.subspan(1)) {
      if (bind(hole, nodes.first(nodes.size() - rest.size())) &&
          match_list(wanted.subspan(1), rest, to_the_end)) {
        return true;
      }
      captures_.resize(bound);
      rest = without_comma(rest);
      if (rest.empty() || !fits(hole, rest[0])) {
        return false;
      }
    }
  }

  bool bind(const Pattern::Hole& hole, Nodes nodes) {
    const auto known = std::ranges::find(captures_, hole.name, &Capture::name);
    if (known != captures_.end()) {
      return tokens_of(known->nodes) == tokens_of(nodes);
    }
    captures_.push_back({hole.name, nodes, hole.is_statement});
    return true;
  }

  [[nodiscard]] std::vector<std::string_view> tokens_of(Nodes nodes) const {
    std::vector<std::string_view> tokens;
    if (nodes.empty()) {
      return tokens;
    }
    const Span span = nodes.size() == 1 ? nodes[0].unbracketed().span : span_of(nodes);
    const std::string_view text = span.in(code_.file().text);
    for (const Span token : tokenize(text).spans) {
      tokens.push_back(token.in(text));
    }
    return tokens;
  }

  const Pattern& pattern_;
  const Code& code_;
  std::vector<Capture> captures_;
  /// After the latest list that came to its pattern's end.
  std::size_t left_over_ = 0;
};

}  // namespace

const Capture* Match::capture(std::string_view name) const {
  const auto found = std::ranges::find(captures, name, &Capture::name);
  return found == captures.end() ? nullptr : &*found;
}

Span span_of(std::span<const Node> nodes) {
  return {nodes.front().span.begin, nodes.back().span.end};
}

std::optional<Match> match_at(const Pattern& pattern, const Code& code, const Node& node,
                              std::vector<Capture> known) {
  Matcher matcher(pattern, code, std::move(known));
  return pattern.level() == Level::expression ? matcher.match_expression(node)
                                              : matcher.match_statements(node);
}

}  // namespace mutascape
