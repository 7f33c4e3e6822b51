#include "operators/definition.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "operators/file.hpp"
#include "operators/rule.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_name_length = 60;
constexpr std::size_t max_pattern_bytes = 2000;
/// Each multiplies the ways in which a block can be matched, or a result be filled.
constexpr int max_lists = 4;
constexpr std::size_t max_choices = 2;

using Entry = OperatorSection::Entry;

void check_name(const std::string& name) {
  const bool is_plain =
      lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string::npos;
  if (name.empty() || name.size() > max_name_length || !is_plain) {
    throw usage_error("a name is one word of up to {} letters, digits and dashes, not '{}'.",
                      max_name_length, name);
  }
  if (papers_operator(lower(name)) != nullptr || lower(name) == "all" || lower(name) == "paper") {
    throw usage_error("'{}' is taken by the paper's operators. Choose another name.", name);
  }
}

Strings holes_of(const Pattern& pattern) {
  Strings names;
  for (const Pattern::Hole& hole : pattern.holes()) {
    names.emplace_back(hole.name);
  }
  return names;
}

/// The holes that all of the patterns have.
Strings common_holes(const Rule::Patterns& patterns) {
  Strings names = patterns.empty() ? Strings() : holes_of(*patterns[0]);
  for (const auto& pattern : patterns) {
    std::erase_if(names,
                  [&](const std::string& name) { return !contains(holes_of(*pattern), name); });
  }
  return names;
}

std::shared_ptr<const Pattern> pattern_of(const std::string& java, Level level) {
  auto pattern = Pattern::parse(java, level);
  if (pattern) {
    if (std::ranges::count_if(pattern->holes(), &Pattern::Hole::is_list) > max_lists) {
      throw usage_error("a pattern has at most {} lists.", max_lists);
    }
    return pattern;
  }
  const bool wants_statement = level == Level::statement;
  if (wants_statement && Pattern::parse(java + ";", level)) {
    throw usage_error("'{}' is no statement until it ends in ';'.", java);
  }
  if (!wants_statement && Pattern::parse(java, Level::statement)) {
    throw usage_error(
        "'{}' is no expression, and one is needed here. To edit statements, end each 'match' in "
        "';'.",
        java);
  }
  throw usage_error(
      "'{}' is no Java expression or statement. Check its brackets, and that any $$$LIST stands "
      "among arguments or statements.",
      java);
}

Rule::Choice choice_of(const std::string& text) {
  const Strings words = split(text, " ");
  const Strings sources{"variables", "calls", "alternatives", "expressions", "neighbours"};
  if (words.size() != 3 || !words[0].starts_with('$') || words[0].starts_with("$$$") ||
      words[1] != "in" || !contains(sources, words[2])) {
    throw usage_error("'each' is like '$V in variables', with one of {}; not '{}'.",
                      join(sources, ", "), text);
  }
  const auto number = std::ranges::find(sources, words[2]) - sources.begin();
  return {words[0], static_cast<Rule::Choice::Among>(number)};
}

/// Makes an operator of a section. A UserError that it throws is about the line `line()`.
class Definer {
 public:
  Operator define(const OperatorSection& section) {
    line_ = section.line;
    check_name(section.name);
    op_ = {.name = section.name, .family = "own"};
    std::string lines;
    for (Entry entry : section.entries) {
      line_ = entry.line;
      entry.value = on_one_line(entry.value);
      add(entry);
      lines += entry.key == "family" ? "" : fmt::format("{} = {}\n", entry.key, entry.value);
    }
    if (rules_.empty()) {
      throw usage_error("[{}] has no 'match'.", op_.name);
    }
    close_rule();
    op_.definition = fmt::format("[operator {}]\nfamily = {}\n{}", op_.name, op_.family, lines);
    if (std::ranges::all_of(rules_, [](const Rule& rule) { return rule.matches.empty(); })) {
      op_.target = Operator::Target::insertion_point;
    }
    op_.rewriter = [rules = std::make_shared<const std::vector<Rule>>(rules_)](const Code& code) {
      return [rules, &code](const Method& method) { return rewrites_by(*rules, code, method); };
    };
    return op_;
  }

  [[nodiscard]] int line() const { return line_; }

 private:
  void add(const Entry& entry) {
    if (entry.value.size() > max_pattern_bytes || contains(entry.value, '\n')) {
      throw usage_error("a value has at most {} characters, and no text block.", max_pattern_bytes);
    }
    if (entry.key == "family") {
      check_name(entry.value);
      op_.family = entry.value;
      return;
    }
    if (entry.key == "match" || entry.key == "insert") {
      add_head(entry);
    } else if (rules_.empty()) {
      throw usage_error("'{}' needs a 'match' above it.", entry.key);
    } else if (entry.key == "where") {
      const Condition& condition =
          rules_.back().conditions.emplace_back(Condition::parse(entry.value));
      uses_.emplace_back(line_, condition.holes());
      op_.needs_types = op_.needs_types || condition.needs_types();
    } else if (entry.key == "each") {
      add_choice(entry.value);
    } else if (rules_.back().matches.empty()) {
      throw usage_error("'{}' goes with a 'match', not with an 'insert'.", entry.key);
    } else if (entry.key == "has") {
      rules_.back().parts.push_back(pattern_of(entry.value, Level::expression));
    } else {
      add_result(entry.value);
    }
    last_key_ = entry.key;
  }

  void add_head(const Entry& entry) {
    const bool is_expression = entry.key == "match" && !entry.value.starts_with("switch") &&
                               Pattern::parse(entry.value, Level::expression);
    const Level level = is_expression ? Level::expression : Level::statement;
    const auto pattern = pattern_of(entry.value, level);
    if (pattern->nodes().empty()) {
      throw usage_error("'{}' needs Java after its '='.", entry.key);
    }
    if (pattern->nodes()[0].type == "string_literal" && contains(entry.value, '$')) {
      throw usage_error("{} is a Java string, in which no hole is filled. Leave out the quotes.",
                        entry.value);
    }
    if (!rules_.empty() && level != op_.level) {
      throw usage_error("[{}] edits both statements and expressions. Make it two operators.",
                        op_.name);
    }
    op_.level = level;
    if (entry.key != last_key_) {
      close_rule();
      rules_.emplace_back();
      head_ = entry;
    }
    if (entry.key == "match") {
      rules_.back().matches.push_back(pattern);
    } else {
      add_result(entry.value);
    }
  }

  void add_choice(const std::string& text) {
    if (rules_.back().choices.size() == max_choices) {
      throw usage_error("a 'match' has at most {} lines of 'each'.", max_choices);
    }
    rules_.back().choices.push_back(choice_of(text));
    op_.needs_types = true;
  }

  void add_result(const std::string& java) {
    uses_.emplace_back(line_,
                       holes_of(*rules_.back().results.emplace_back(pattern_of(java, op_.level))));
    if (op_.example.empty()) {
      op_.example = head_.key == "match" ? head_.value + "  ->  " + java : "+ " + java;
    }
  }

  /// Checks what can only be known once a rule is whole.
  void close_rule() {
    if (rules_.empty()) {
      return;
    }
    const Rule& rule = rules_.back();
    if (rule.results.empty()) {
      line_ = head_.line;
      throw usage_error("this 'match' has no 'replace' below it.");
    }
    Strings filled = common_holes(rule.matches);
    append(filled, common_holes(rule.parts));
    for (const Rule::Choice& choice : rule.choices) {
      filled.push_back(choice.hole);
    }
    for (const auto& [line, holes] : std::exchange(uses_, {})) {
      for (const std::string& hole : holes) {
        if (!contains(filled, hole) && hole != default_hole && hole != empty_hole) {
          line_ = line;
          throw usage_error("{} stands for nothing, since its 'match' lacks it.{}", hole,
                            suggestion(hole, filled));
        }
        op_.needs_types = op_.needs_types || !contains(filled, hole);
      }
    }
  }

  int line_ = 0;
  Operator op_;
  std::vector<Rule> rules_;
  /// These are of the latest rule: its first line, its latest key, and the holes that its lines
  /// use.
  Entry head_;
  std::string last_key_;
  std::vector<std::pair<int, Strings>> uses_;
};

const Operator* kept(const Operator& op) {
  static std::mutex mutex;
  static std::map<std::string, Operator> by_definition;
  const std::lock_guard lock(mutex);
  return &by_definition.try_emplace(op.definition, op).first->second;
}

}  // namespace

Operators define_operators(std::string_view bytes, std::string_view origin) {
  Operators operators;
  std::set<std::string> names;
  for (const OperatorSection& section : read_operator_sections(bytes, origin)) {
    if (!names.insert(lower(section.name)).second) {
      throw mistake_at(origin, section.line,
                       fmt::format("[{}] is there twice. Give each its own name.", section.name));
    }
    Definer definer;
    try {
      operators.push_back(kept(definer.define(section)));
    } catch (const UserError& error) {
      throw mistake_at(origin, definer.line(), error.what());
    }
  }
  return operators;
}

std::string definitions_of(const Operators& operators) {
  Strings definitions;
  for (const Operator* op : operators) {
    if (!op->definition.empty()) {
      definitions.push_back(op->definition);
    }
  }
  return join(definitions, "\n");
}

}  // namespace mutascape
