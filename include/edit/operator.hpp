#pragma once

#include <memory>

#include "edit/rewrite.hpp"

namespace mutascape {

class Code;
struct Operator;

/// Operands are line numbers or indices of statements, always in the unedited file.
struct Edit {
  /// Null for a rewrite that was read from its text.
  const Operator* op = nullptr;
  /// For an insertion, what the text goes after.
  int target = 0;
  /// -1 if the operator takes none.
  int source = -1;
  /// The insertion goes just inside the target, which is a block.
  bool at_block_start = false;
  /// In place of the operands, if the operator is none of the paper's. `target` is then its number
  /// among the operator's edits of the method, as long as it has the operator.
  std::shared_ptr<const Rewrite> rewrite;

  [[nodiscard]] const std::string& name() const;
  bool operator==(const Edit&) const = default;
};

/// A file as a patch's earlier edits have left it, by lines or by statements. It knows what may
/// stand where, and turns an operator's wishes into splices.
class Editor {
 public:
  virtual ~Editor() = default;

  /// True for equal operands too.
  [[nodiscard]] virtual bool holds(int outer, int inner) const = 0;
  [[nodiscard]] virtual bool accepts(int target, int source) const = 0;
  /// The source's current text, as it has to be written in the target's place, or when inserted.
  [[nodiscard]] virtual std::string text_for(int target, int source) const = 0;
  [[nodiscard]] virtual std::string text_to_insert(int source) const = 0;

  virtual void replace(int target, std::string text) = 0;
  virtual void insert(const Edit& edit, std::string text) = 0;
  /// False if the target's place cannot be left empty.
  virtual bool remove(int target) = 0;
};

/// Gives an operator's rewrites of any method of one file.
using Rewriter = std::function<Rewrites(const Method&)>;

/// A kind of edit. Those of the paper edit lines or statements: their edits of a method are all
/// pairs of a target and a source, and their number, their order, their text and how they are drawn
/// follow from that. Any other has one level, and lists its rewrites.
struct Operator {
  enum class Target { line_or_statement, insertion_point };
  enum class Source { none, in_file, in_method };

  /// One word, by which users and the database know it.
  std::string name;
  std::string family;
  std::string example;
  Target target = Target::line_or_statement;

  /// These two are for the paper's. `apply` is false if it refuses the edit. No earlier edit has
  /// changed the operands.
  Source source = Source::none;
  bool (*apply)(const Edit& edit, Editor& editor) = nullptr;

  /// These are for the others. The code outlives all that is made of it.
  std::function<Rewriter(const Code&)> rewriter;
  Level level = Level::statement;
  bool needs_types = false;
  /// As an operator file would have it, if one can.
  std::string definition;

  [[nodiscard]] bool rewrites() const { return apply == nullptr; }
  [[nodiscard]] bool edits_at(Level wanted) const {
    return wanted == level || (wanted == Level::line && !rewrites());
  }
  [[nodiscard]] bool inserts() const { return target == Target::insertion_point; }
  [[nodiscard]] bool has_source() const { return source != Source::none; }

  /// How many edits one of the paper's has in a method with so many targets, insertion points and
  /// sources.
  template <typename Number>
  [[nodiscard]] Number count(Number targets, Number points, Number sources) const {
    const Number places = inserts() ? points : targets;
    if (!has_source()) {
      return places;
    }
    return places * (source == Source::in_method ? targets : sources);
  }
};

using Operators = std::vector<const Operator*>;

/// Copy, delete, replace and swap.
const Operators& papers_operators();

/// Null if it is none of them.
const Operator* papers_operator(std::string_view name);

std::vector<std::string> names_of(const Operators& operators);

}  // namespace mutascape
