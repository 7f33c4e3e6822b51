#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/lexer.hpp"
#include "util/text.hpp"

namespace mutascape {

/// Where a statement stands, which decides how it is deleted and what may replace it.
enum class Slot {
  list,
  case_list,
  case_group,
  then_branch,
  else_branch,
  loop_body,
  label_body,
  lambda_body,
  method_body,
  try_body,
  finally_body,
  catch_body,
  sync_body,
  ctor_body,
  init_body,
  rule_body,
};

std::string_view name_of(Slot slot);

/// What `Statement::kind` can be.
Strings statement_kinds();

/// Any node that fills a slot.
struct Statement {
  Span span;
  /// Where a delete starts to cut: before `else` or `finally`, otherwise at the span.
  std::uint32_t cut_begin = 0;
  std::string_view kind;
  Slot slot = Slot::list;
  /// The body of an expression lambda, which has no semicolon.
  bool is_bare = false;
  /// Indices into the file's statements; -1 for none.
  int parent = -1;
  std::vector<int> children;
  int height = 1;

  [[nodiscard]] bool is_block() const { return kind == "block"; }
};

/// Consecutive indices, the end excluded.
struct IndexRange {
  int begin = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - begin; }
};

/// A method or constructor with a body, in a class that has a name of its own.
struct Method {
  /// `pkg.Outer$Inner.name(Type,List<T>)`
  std::string signature;
  /// `pkg/Outer$Inner`
  std::string class_name;
  /// `<init>` for a constructor.
  std::string name;
  /// As the source spells them, without spaces.
  Strings parameter_types;
  /// The keyword and name of each class around it, outermost first: `enum Colour`.
  Strings enclosing;
  /// From its first annotation or modifier to its closing brace.
  Span span;
  Span name_span;
  /// With the brackets. Empty for a record's compact constructor.
  Span parameters_span;
  Span body;
  /// Its whole lines with their terminators: all that a patch of it can change.
  Span region;
  int first_line = 0;
  int last_line = 0;
  /// Its targets, in the file's `code_lines` and `statements`.
  IndexRange lines;
  IndexRange statements;
  std::vector<int> blocks;

  [[nodiscard]] bool is_constructor() const { return name == "<init>"; }
};

/// Lines and columns count from 1, columns in code points. Both ends are included.
struct Extent {
  int start_line = 0;
  int start_col = 0;
  int end_line = 0;
  int end_col = 0;

  bool operator==(const Extent&) const = default;
};

/// A source file in UTF-8, and the places in it that edits can name.
struct JavaFile {
  static constexpr std::size_t max_bytes = 16 << 20;
  static constexpr int max_nesting = 4000;

  /// From the project's root.
  std::string path;
  std::string text;
  std::string package;
  /// Where each line starts, and then the text's size.
  std::vector<std::uint32_t> line_starts;
  /// The numbers of the lines that hold any part of a token.
  std::vector<int> code_lines;
  /// Parents before their children.
  std::vector<Statement> statements;
  std::vector<Method> methods;
  /// For each part that did not parse and so has no methods or statements, the line it starts on.
  std::vector<int> damaged_lines;

  [[nodiscard]] int line_at(std::uint32_t offset) const;
  /// Without its terminator.
  [[nodiscard]] Span line(int number) const;
  [[nodiscard]] std::string_view terminator(int number) const;
  [[nodiscard]] Extent extent(Span span) const;
  /// The index of the statement with just this span, or -1.
  [[nodiscard]] int statement_at(Span span) const;
  /// Null if there is none.
  [[nodiscard]] const Method* method_at(int first_line, std::string_view signature) const;
};

/// A file past one of JavaFile's limits is a UserError.
JavaFile parse_java(std::string path, std::string text);

}  // namespace mutascape
