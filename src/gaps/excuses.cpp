#include "gaps/excuses.hpp"

#include <algorithm>
#include <regex>

namespace mutascape {
namespace {

/// Those of java.util.logging, System.Logger, SLF4J, Log4j, Commons Logging, Flogger and Android.
bool is_logging_method(std::string_view name) {
  static const Strings names = split(
      "trace debug info warn warning error fatal severe config fine finer finest log logp logrb "
      "entering exiting throwing catching printf traceEntry traceExit "
      "tracef debugf infof warnf errorf v d i w e wtf",
      " ");
  return contains(names, name);
}

bool is_question(std::string_view method) {
  static const Strings starts = split("is has contains equals size length get starts ends", " ");
  return !method.starts_with("getAnd") &&
         std::ranges::any_of(starts, [&](auto& start) { return method.starts_with(start); });
}

/// The innermost that holds the place, or -1.
int statement_around(const JavaFile& file, Span place) {
  const auto after = std::ranges::upper_bound(file.statements, place.begin, {},
                                              [](const Statement& it) { return it.span.begin; });
  int index = static_cast<int>(after - file.statements.begin()) - 1;
  while (index >= 0 && !file.statements[index].span.contains(place)) {
    index = file.statements[index].parent;
  }
  return index;
}

}  // namespace

std::pair<int, int> own_lines(const JavaFile& file, Span place) {
  std::uint32_t end = std::max(place.end, place.begin + 1);
  if (const int around = statement_around(file, place); around >= 0) {
    for (const int child : file.statements[around].children) {
      const Statement& inner = file.statements[child];
      if (place.contains(inner.span) && !inner.is_bare) {
        end = std::min(end, inner.span.begin);
      }
    }
  }
  const std::string_view head = trim(Span{place.begin, end}.in(file.text));
  const auto length = static_cast<std::uint32_t>(std::max<std::size_t>(head.size(), 1));
  return {file.line_at(place.begin), file.line_at(place.begin + length - 1)};
}

Excuses::Excuses(const std::shared_ptr<const JavaFile>& file, Logging logging)
    : code_(file, {}), logging_(logging) {
  Span previous;
  for (const Span token : tokenize(file->text).spans) {
    read_comments({previous.end, token.begin});
    if (const std::string_view type = previous.in(file->text);
        type.ends_with("Logger") || type == "Log") {
      loggers_.insert(token.in(file->text));
    }
    previous = token;
  }
}

Excuse Excuses::of(Span place, const std::string& op) const {
  if (is_dismissed(place, op)) {
    return Excuse::comment;
  }
  const std::vector<Statement>& statements = code_.file().statements;
  const int around = statement_around(code_.file(), place);
  for (int index = around; index >= 0; index = statements[index].parent) {
    if (is_logging_call(index)) {
      return Excuse::logging;
    }
  }
  if (around < 0) {
    return Excuse::none;
  }
  const Statement& statement = statements[around];
  if (statement.kind == "if" && place != statement.span) {  // its condition
    return for_deleting_all(statement.children);
  }
  return statement.kind == "if" || statement.is_block() ? for_deleting(around) : Excuse::none;
}

void Excuses::read_comments(Span between_tokens) {
  static const std::regex marker(R"(mutascape *: *ignore\b(\(([^)\n]{0,500})\))?)",
                                 std::regex::icase);
  const JavaFile& file = code_.file();
  const std::string_view text = between_tokens.in(file.text);
  if (text.find('/') == std::string_view::npos) {
    return;
  }
  for (std::cregex_iterator it(text.begin(), text.end(), marker), end; it != end; ++it) {
    const auto offset = static_cast<std::uint32_t>(between_tokens.begin + it->position());
    const auto line = std::ranges::lower_bound(file.code_lines, file.line_at(offset));
    for (const std::string& op :
         (*it)[1].matched ? split(lower(it->str(2)), ",; ") : Strings{"*"}) {
      dismissed_.emplace(*line, op);
    }
  }
}

bool Excuses::is_dismissed(Span place, const std::string& op) const {
  const auto [first, last] = own_lines(code_.file(), place);
  return std::any_of(dismissed_.lower_bound(first), dismissed_.upper_bound(last),
                     [&op](const auto& entry) { return glob_matches(entry.second, op); });
}

bool Excuses::is_logger(const Node* value) const {
  if (value == nullptr || !value->is({"identifier", "field_access", "method_invocation"})) {
    return false;
  }
  const bool is_call = value->is({"method_invocation"});
  const Node* last = value->is({"identifier"}) ? value : value->child(is_call ? "name" : "field");
  const std::string name = lower(code_.text_of(*last));
  return loggers_.contains(code_.text_of(*last)) || name == "log" || name == "getlog" ||
         name.ends_with("logger") || (is_call && is_logger(value->child("object")));
}

bool Excuses::is_logging_call(int statement) const {
  const Node& node = code_.node_of(statement);
  const Node& call = node.is({"expression_statement"}) ? node.children.at(0) : node;
  return logging_ == Logging::left_out && call.is({"method_invocation"}) &&
         is_logging_method(code_.text_of(*call.child("name"))) && is_logger(call.child("object"));
}

/// It goes by the names of methods, since a wrong guess only hides or shows an `if` that logs.
bool Excuses::only_asks(const Node& condition) const {
  if (condition.is({"assignment_expression", "update_expression"}) ||
      (condition.is({"method_invocation"}) &&
       !is_question(code_.text_of(*condition.child("name"))))) {
    return false;
  }
  return std::ranges::all_of(condition.children, [this](auto& part) { return only_asks(part); });
}

Excuse Excuses::for_deleting(int statement) const {
  const Statement& it = code_.file().statements[statement];
  if (is_logging_call(statement)) {
    return Excuse::logging;
  }
  if (it.is_block() ||
      (it.kind == "if" && only_asks(*code_.node_of(statement).child("condition")))) {
    return for_deleting_all(it.children);
  }
  return it.children.empty() && is_dismissed(it.span, "delete") ? Excuse::comment : Excuse::none;
}

Excuse Excuses::for_deleting_all(const std::vector<int>& statements) const {
  Excuse excuse = Excuse::none;
  for (const int statement : statements) {
    excuse = for_deleting(statement);
    if (excuse == Excuse::none) {
      break;
    }
  }
  return excuse;
}

}  // namespace mutascape
