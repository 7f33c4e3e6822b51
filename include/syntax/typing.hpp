#pragma once

#include "syntax/lexer.hpp"
#include "util/text.hpp"

namespace mutascape {

/// What javac knows of a file. Its parts refer to each other by index, and -1 stands for none.
struct Typing {
  struct Type {
    /// Such as `int`, `number` and `reference`, and the names of its class and of those above it.
    Strings words;
    /// The types that it can be assigned to, sorted. Only that of a variable or a Call has them.
    std::vector<int> fits;
    /// `0`, `false` or `null`; nothing for void.
    std::string default_value;
    /// Such as `""` or an empty list, if it has one.
    std::string empty_value;
  };

  struct Variable {
    std::string name;
    int type = -1;
    /// 0 if it is declared in another file.
    std::uint32_t declared_at = 0;
    bool is_local = false;
    /// It cannot be assigned: it is final, or a lambda or an inner class uses it.
    bool is_final = false;
  };

  /// Of one of the project's methods.
  struct Call {
    std::string java;
    int type = -1;
  };

  /// What code may do at some point.
  struct Scope {
    /// Those that it can read, the nearest declaration first.
    std::vector<int> variables;
    /// What it cannot declare again.
    Strings local_names;
    /// Sorted. See `Statement::needs`.
    std::vector<int> needs_met;
    /// Among the file's `calls`.
    std::vector<int> calls;
    /// The type that it has to return.
    int result = -1;
    bool is_in_loop = false;
  };

  struct Expression {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    int type = -1;
    /// For a simple name.
    int variable = -1;
    bool is_written = false;
    /// The other methods that a call could name, or the other classes for a new collection.
    Strings alternatives;
  };

  struct Statement {
    std::uint32_t begin = 0;
    /// The scopes at its two ends.
    int before = -1;
    int after = -1;
    /// What it needs besides variables, such as a loop to leave or a handler. Sorted.
    std::vector<int> needs;
    /// Control can go on after it.
    bool completes = true;
    /// It gives some variable its first value.
    bool initialises = false;
  };

  std::vector<Type> types;
  std::vector<Variable> variables;
  std::vector<Scope> scopes;
  std::vector<Expression> expressions;
  std::vector<Statement> statements;
  std::vector<Call> calls;
};

}  // namespace mutascape
