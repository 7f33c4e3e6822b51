// Copy, replace and swap of statements that fit their new place: what they use is in scope or can
// be renamed to what is, and they leave no code unreachable and no `return` missing.

#include <algorithm>
#include <tuple>

#include "operators/coded.hpp"
#include "operators/donor.hpp"

namespace mutascape {
namespace {

/// A place that a statement could be put in.
struct Opening {
  int scope = -1;
  /// Whether it takes a statement after which control goes on, and one after which it does not.
  bool takes_completing = true;
  bool takes_jump = false;

  bool operator<(const Opening& other) const {
    return std::tie(scope, takes_completing, takes_jump) <
           std::tie(other.scope, other.takes_completing, other.takes_jump);
  }
};

/// Whether nothing depends on control getting to the end of a statement: it ends a loop's body, or
/// the branch of an `if` that has no other.
bool ends_a_detour(const Node& statement) {
  const Node& parent = *statement.parent;
  if (parent.type == "block") {
    return (&statement)[1].type == "}" && ends_a_detour(parent);
  }
  return parent.is({"for_statement", "enhanced_for_statement", "while_statement"}) ||
         (parent.type == "if_statement" && parent.child("alternative") == nullptr);
}

/// The statements of a file that can be donors. Others depend on a declaration, so it stays put.
class Transplants {
 public:
  explicit Transplants(const Code& code) : code_(code) {
    const Strings fixed{"declaration", "class", "ctor-call", "empty"};
    for (const Node* node : movable_statements(code)) {
      if (code.statement_at(*node) != nullptr &&
          !contains(fixed, code.file().statements[node->statement].kind)) {
        donors_.emplace_back(code, *node);
      }
    }
  }

  Rewrites copies(const Method& method) {
    std::vector<Rewrites> lists;
    for (const Rewrite::Part& point : insertion_points(code_, method)) {
      if (const std::optional<Opening> opening = opening_at(point)) {
        lists.push_back(
            one_for_each(fitting(*opening), [this, point, at = *opening](const Donor* donor) {
              return Rewrite{{{point.target, point.way, donor->pieces_for(scope_of(at))}},
                             donor->node().statement};
            }));
      }
    }
    return joined(std::move(lists));
  }

  Rewrites replacements(const Method& method) {
    std::vector<Rewrites> lists;
    for (const Donor* target : targets_in(method)) {
      lists.push_back(
          one_for_each(fitting(opening_of(*target)), [this, target](const Donor* donor) {
            return Rewrite{{put(*donor, *target)}, donor->node().statement};
          }));
    }
    return joined(std::move(lists));
  }

  [[nodiscard]] Rewrites swaps(const Method& method) const {
    const std::vector<const Donor*> targets = targets_in(method);
    std::vector<Rewrites> lists;
    for (const Donor* a : targets) {
      std::vector<const Donor*> later = targets;
      std::erase_if(later, [&](const Donor* b) {
        return b->node().span.begin < a->node().span.end || !fits(*a, opening_of(*b)) ||
               !fits(*b, opening_of(*a));
      });
      lists.push_back(one_for_each(shared(std::move(later)), [this, a](const Donor* b) {
        return Rewrite{{put(*b, *a), put(*a, *b)}, b->node().statement};
      }));
    }
    return joined(std::move(lists));
  }

 private:
  [[nodiscard]] const Typing::Scope& scope_of(const Opening& opening) const {
    return code_.typing().scopes.at(opening.scope);
  }

  [[nodiscard]] std::vector<const Donor*> targets_in(const Method& method) const {
    std::vector<const Donor*> targets;
    for (const Donor& donor : donors_) {
      if (method.body.contains(donor.node().span) && !donor.typed().initialises) {
        targets.push_back(&donor);
      }
    }
    return targets;
  }

  static Opening opening_of(const Donor& target) {
    const bool is_free = ends_a_detour(target.node());
    return {target.typed().before, is_free || target.typed().completes,
            is_free || !target.typed().completes};
  }

  /// Null if nothing can stand there.
  [[nodiscard]] std::optional<Opening> opening_at(const Rewrite::Part& point) const {
    const Node& anchor = code_.node_of(code_.file().statement_at(point.target));
    const Typing::Statement* typed = code_.statement_at(anchor);
    if (typed == nullptr) {
      return std::nullopt;
    }
    if (point.way == Rewrite::Way::after) {
      return typed->completes ? std::optional(Opening{typed->after, true, ends_a_detour(anchor)})
                              : std::nullopt;
    }
    if (anchor.children[1].type == "explicit_constructor_invocation") {
      return std::nullopt;
    }
    return Opening{typed->before};
  }

  [[nodiscard]] bool fits(const Donor& donor, const Opening& opening) const {
    return (donor.typed().completes ? opening.takes_completing : opening.takes_jump) &&
           donor.fits(scope_of(opening));
  }

  std::shared_ptr<const std::vector<const Donor*>> fitting(const Opening& opening) {
    auto& known = fitting_[opening];
    if (!known) {
      std::vector<const Donor*> donors;
      for (const Donor& donor : donors_) {
        if (fits(donor, opening)) {
          donors.push_back(&donor);
        }
      }
      known = shared(std::move(donors));
    }
    return known;
  }

  [[nodiscard]] Rewrite::Part put(const Donor& donor, const Donor& target) const {
    return replacing(target.node(), donor.pieces_for(scope_of(opening_of(target))), donor.node());
  }

  const Code& code_;
  std::vector<Donor> donors_;
  std::map<Opening, std::shared_ptr<const std::vector<const Donor*>>> fitting_;
};

template <auto list>
Rewriter typed_rewriter(const Code& code) {
  return [transplants = std::make_shared<Transplants>(code)](const Method& method) {
    return std::invoke(list, *transplants, method);
  };
}

}  // namespace

std::vector<Operator> typed_operators() {
  std::vector<Operator> all{{.name = "typed-copy",
                             .example = "f(y);  ->  f(y); g(y);  (from g(x); elsewhere)",
                             .target = Operator::Target::insertion_point,
                             .rewriter = typed_rewriter<&Transplants::copies>},
                            {.name = "typed-replace",
                             .example = "f(y);  ->  g(y);  (from g(x); elsewhere)",
                             .rewriter = typed_rewriter<&Transplants::replacements>},
                            {.name = "typed-swap",
                             .example = "f(x); g(y);  ->  g(y); f(x);",
                             .rewriter = typed_rewriter<&Transplants::swaps>}};
  for (Operator& op : all) {
    op.family = "typed";
    op.needs_types = true;
  }
  return all;
}

}  // namespace mutascape
