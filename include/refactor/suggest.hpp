#pragma once

#include "model/client.hpp"
#include "refactor/mirroring.hpp"

namespace mutascape {

struct RefactoringType {
  std::string_view name;
  /// Completes "It serves to ...".
  std::string_view purpose;
};

/// What a narrowed prompt shows.
enum class Scope {
  whole_class,
  method,
  repeats,
  with_callers,
  fields,
  fields_and_users,
  with_signatures
};

/// Which methods are worth asking about.
enum class Worth { any, long_body, locals, parameters, one_statement, private_used_once };

/// A pattern that calls for a refactoring, with a worked example.
struct Subcategory {
  std::string_view type;
  std::string_view name;
  Scope scope;
  Worth worth;
  std::string_view pattern;
  std::string_view before;
  std::string_view after;
  std::string_view done;
};

const std::vector<RefactoringType>& refactoring_types();
const std::vector<Subcategory>& subcategories();

/// One of the nine by any usual spelling, or null.
const RefactoringType* type_named(std::string_view name);

/// A part of a file that a narrowed prompt shows.
struct Excerpt {
  /// The class, and the member that it is about or nothing.
  std::string owner;
  std::string member;
  std::string code;
};

/// Each part of a file in which the subcategory's pattern could be.
std::vector<Excerpt> excerpts_of(const std::string& text, const Subcategory& subcategory);

inline const Strings prompt_levels{"narrow", "p1", "p2", "p2-all", "subcategory", "p3"};

struct Wish {
  /// One of `prompt_levels`.
  std::string level;
  /// None stands for all nine.
  Strings types;
  /// For `p3`, what to refactor; for `narrow`, the only member or class to ask about.
  std::string entity;
};

struct Prompt {
  /// Tells it from the others for a file.
  std::string topic;
  std::string owner;
  std::string text;
};

std::vector<Prompt> suggestion_prompts(const std::string& text, const Wish& wish);

/// The Java code of a whole reply. Empty if it has none.
std::string suggested_code(const ModelReply& reply);

}  // namespace mutascape
