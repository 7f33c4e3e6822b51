#include "exchange/gin_syntax.hpp"

#include <algorithm>

#include <cctype>

#include "edit/rewrite_text.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr std::string_view path_end = ".java:";
constexpr auto nowhere = std::string::npos;

std::string capitalised(std::string word) {
  word[0] = static_cast<char>(std::toupper(word[0]));
  return word;
}

std::string gin_class(std::string_view level, std::string_view op) {
  return fmt::format("gin.edit.{}.{}{}", level, capitalised(std::string(op)),
                     capitalised(std::string(level)));
}

/// Gin joins the project's folder and a path from it with `/./`, or gives the way from the folder
/// in which it ran.
std::string from_root(std::string_view written) {
  constexpr std::string_view up = "../";
  std::string path = replace_all(std::string(trim(written)), "\\", "/");
  if (const std::size_t root = ("/" + path).rfind("/./"); root != nowhere) {
    path.erase(0, root + 2);
  }
  while (path.starts_with(up)) {
    path.erase(0, up.size());
  }
  return path;
}

/// Without the quotes around file names, which are doubled in text that was cut from a CSV file.
Strings gin_edits_in(std::string_view text) {
  return split(replace_all(std::string(text), "\"", ""), "|");
}

class GinEdit {
 public:
  explicit GinEdit(const std::string& text) : text_(text) {
    const std::string name = text.substr(0, text.find(' '));
    for (const Level candidate : {Level::line, Level::statement}) {
      for (const Operator* op : papers_operators()) {
        if (name == gin_class(name_of(candidate), op->name)) {
          level = candidate;
          edit.op = op;
          read_operands(text.substr(name.size()));
          return;
        }
      }
    }
    throw usage_error(
        "'{}' is none of Gin's copy, delete, replace and swap edits of lines or "
        "statements.",
        name);
  }

  Level level = Level::line;
  Edit edit;
  std::string file;
  std::string ours;

 private:
  void read_operands(const std::string& operands) {
    ours = fmt::format("{} {} ", name_of(level), edit.op->name);
    if (!edit.op->has_source()) {
      ours += operand(operands, edit.target);
      return;
    }
    const bool swaps = edit.op->source == Operator::Source::in_method;
    const std::string_view arrow = swaps ? " <-> " : " -> ";
    const std::size_t middle = operands.find(arrow);
    require(middle != nowhere);
    const std::string first =
        operand(operands.substr(0, middle), swaps ? edit.target : edit.source);
    const std::string second =
        operand(operands.substr(middle + arrow.size()), swaps ? edit.source : edit.target);
    if (edit.op->inserts()) {
      ours += first + (edit.at_block_start ? " into " : " after ") + second;
    } else {
      ours += swaps ? first + " with " + second : second + " with " + first;
    }
  }

  std::string operand(std::string_view written, int& line) {
    const std::size_t colon = written.rfind(path_end);
    require(colon != nowhere);
    const std::string path = from_root(written.substr(0, colon + path_end.size() - 1));
    require(file.empty() || file == path);
    file = path;
    const std::string place(trim(written.substr(colon + path_end.size())));
    if (level == Level::line) {
      const std::int64_t number = parse_integer(place).value_or(-1);
      require(number >= 0 && number <= static_cast<std::int64_t>(JavaFile::max_bytes));
      return std::to_string(line = static_cast<int>(number));
    }
    line = 0;
    const Strings parts = split(place, ":");
    require(!parts.empty() && place.find_first_not_of("0123456789:-into") == nowhere);
    const bool named = parts[0] == "into";
    edit.at_block_start = named || (parts.size() == 2 && parts[0] == parts[1]);
    return (place.find('-') == nowhere ? "#" : "") +
           (named ? place.substr(place.find(':') + 1) : place);
  }

  void require(bool condition) const {
    if (!condition) {
      throw usage_error(
          "'{}' is not an edit of Gin's. One looks like 'gin.edit.line.CopyLine "
          "A.java:7 -> A.java:12'.",
          text_);
    }
  }

  std::string text_;
};

}  // namespace

bool is_gin_patch(std::string_view text) {
  const Strings edits = gin_edits_in(text);
  return !edits.empty() && edits[0].starts_with("gin.edit.");
}

GinPatch parse_gin_patch(std::string_view text) {
  const Strings edits = gin_edits_in(text);
  if (edits.empty() || edits.size() > Patch::max_edits) {
    throw usage_error("a patch has 1 to {} edits, not {}.", Patch::max_edits, edits.size());
  }
  GinPatch all;
  all.quoted = text.find(".java\"") != nowhere;
  for (const std::string& written : edits) {
    const GinEdit one(written);
    if (!all.edits.empty() && (one.file != all.file || one.level != all.patch.level)) {
      throw usage_error("a patch edits one file at one level, and '{}' does not.", text);
    }
    all.file = one.file;
    all.patch.level = one.level;
    all.patch.edits.push_back(one.edit);
    all.edits += (all.edits.empty() ? "" : " | ") + one.ours;
  }
  return all;
}

std::string format_gin_patch(std::string_view text) {
  const auto is_ours_alone = [](const std::string& edit) { return is_rewrite(split(edit, " ")); };
  if (std::ranges::any_of(split_edits(text.substr(text.find('|'))), is_ours_alone)) {
    return std::string(text);
  }
  const Strings parts = split(text, "|");
  std::string gin = "|";
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const Strings words = split(parts[i], " ");
    const auto operand = [&](std::size_t word) {
      const bool numbered = words[word].starts_with('#');
      return fmt::format("{}{}:{}{}", parts[0].starts_with('/') ? "" : "./", parts[0],
                         !numbered && word == 4 && words[3] == "into" ? "into:" : "",
                         words[word].substr(numbered ? 1 : 0));
    };
    const bool replaces = words[1] == "replace";
    gin += fmt::format(" {} {}", gin_class(words[0], words[1]), operand(replaces ? 4 : 2));
    if (words.size() > 3) {
      gin += (words[1] == "swap" ? " <-> " : " -> ") + operand(replaces ? 2 : 4);
    }
    gin += " |";
  }
  return gin;
}

std::string gin_method(std::string_view signature, std::string_view file) {
  const std::string_view name = file.substr(file.rfind('/') + 1);
  const std::string_view outermost = name.substr(0, name.rfind('.'));  // may have a $ of its own
  const std::size_t found = signature.find(outermost);
  const std::size_t begin = found == nowhere ? 0 : found + outermost.size();
  const std::size_t end = signature.rfind('.', signature.find('('));
  std::string dotted(signature);
  for (std::size_t i = begin; end != nowhere && i < end; ++i) {
    dotted[i] = dotted[i] == '$' ? '.' : dotted[i];
  }
  return dotted;
}

std::string gin_test(std::string_view name, std::string_view file) {
  const std::size_t sources = file.find("/src/");
  return fmt::format("{} [{}]", replace_all(std::string(name), "#", "."),
                     sources == nowhere || file.starts_with("src/") ? "" : file.substr(0, sources));
}

bool ends_with_path(std::string_view path, std::string_view end) {
  return path == end || (path.ends_with(end) && path[path.size() - end.size() - 1] == '/');
}

}  // namespace mutascape
