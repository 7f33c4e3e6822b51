#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mutascape {

struct Operator;

/// Operands are line numbers or indices of statements, always in the unedited file.
struct Edit {
  const Operator* op = nullptr;
  /// For an insertion, what the text goes after.
  int target = 0;
  /// -1 if the operator takes none.
  int source = -1;
  /// The insertion goes just inside the target, which is a block.
  bool at_block_start = false;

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

/// A kind of edit. Its edits of a method are all pairs of a target and a source, and their number,
/// their order, their text and how they are drawn follow from that.
struct Operator {
  enum class Target { line_or_statement, insertion_point };
  enum class Source { none, in_file, in_method };

  /// One word, by which users and the database know it.
  std::string_view name;
  Target target = Target::line_or_statement;
  Source source = Source::none;
  /// False if it refuses the edit. No earlier edit has changed the operands.
  bool (*apply)(const Edit& edit, Editor& editor) = nullptr;

  [[nodiscard]] bool inserts() const { return target == Target::insertion_point; }
  [[nodiscard]] bool has_source() const { return source != Source::none; }

  /// How many edits it has in a method with so many targets, insertion points and sources.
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

/// The paper's, and then the others by their names.
const Operators& all_operators();

/// Makes an operator known, before any thread starts. Its file has the one line
/// `const Operator& name = add_operator({...});`.
const Operator& add_operator(const Operator& op);

/// Null if there is none.
const Operator* operator_named(std::string_view name);

/// For a name that a database holds. An unknown one is a UserError.
const Operator* stored_operator(std::string_view name);

std::vector<std::string> names_of(const Operators& operators);

}  // namespace mutascape
