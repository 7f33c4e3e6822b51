#include "cli/design_reader.hpp"

#include <algorithm>
#include <limits>

#include "cli/settings_reader.hpp"
#include "operators/catalogue.hpp"
#include "operators/definition.hpp"
#include "operators/file.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t max_patches = 1'000'000'000;
constexpr std::int64_t max_walk_steps = 1000;
constexpr std::uintmax_t max_operator_file_bytes = 256 << 20;  // it may be a frozen config

Operators read_operator_file(const fs::path& file) {
  if (!fs::exists(file) || fs::is_directory(file)) {
    throw usage_error("--operator-file names '{}', which is no file.", file.string());
  }
  if (fs::is_regular_file(file) && fs::file_size(file) > max_operator_file_bytes) {
    throw usage_error("{} is larger than {} MB, so it is hardly an operator file.", file.string(),
                      max_operator_file_bytes >> 20);
  }
  Operators operators = define_operators(read_file(file), file.native());
  if (operators.empty()) {
    throw mistake_at(file.native(), 1, "the file defines no operator.");
  }
  return operators;
}

Operators read_own_operators(const Arguments& arguments) {
  const fs::path base =
      arguments.is_from_config("operator-file") ? arguments.base_of("operator-file") : "";
  Operators own;
  for (const std::string& file : arguments.all("operator-file")) {
    for (const Operator* op : read_operator_file(base / file)) {
      const Operator* namesake = find_among(own, op->name);
      if (namesake == nullptr) {
        own.push_back(op);
      } else if (namesake != op) {
        throw usage_error("{} defines [{}], as an earlier file does. Give each its own name.", file,
                          op->name);
      }
    }
  }
  return own;
}

/// Two numbers in order, from 1 to `most`.
std::pair<int, int> read_pair(const Arguments& arguments, std::string_view option,
                              const char* pattern, std::string_view example, std::int64_t most) {
  const Strings parts = split(arguments.matching(option, pattern, example), "-/");
  const std::int64_t first = parts.empty() ? 1 : parse_integer(parts.front()).value_or(0);
  const std::int64_t second = parts.empty() ? 1 : parse_integer(parts.back()).value_or(0);
  if (first < 1 || first > second || second > most) {
    throw usage_error("--{} takes numbers from 1 to {}, the smaller first, as in {}; not '{}'.",
                      option, most, example, arguments.text(option));
  }
  return {first, second};
}

/// Those of --level that some operator has.
std::vector<Level> read_levels(const Arguments& arguments, const Operators& operators) {
  const Strings known{"both", "line", "statement", "expression"};
  const Strings words = split(lower(arguments.text("level", "both,expression")), ",; ");
  for (const std::string& word : words.empty() ? Strings{""} : words) {
    if (!contains(known, word)) {
      throw usage_error("--level takes some of {}, not '{}'.{}", join(known, ", "), word,
                        suggestion(word, known));
    }
  }
  std::vector<Level> levels;
  Strings had;
  for (const Level level : edit_levels) {
    if (std::ranges::none_of(operators, [level](auto* op) { return op->edits_at(level); })) {
      continue;
    }
    had.emplace_back(name_of(level));
    if (contains(words, name_of(level)) ||
        (level != Level::expression && contains(words, "both"))) {
      levels.push_back(level);
    }
  }
  if (levels.empty()) {
    throw usage_error(
        "none of the operators edits at --level {}. They have {}, which is the default.",
        arguments.text("level"), join(had, " and "));
  }
  return levels;
}

void read_sampling(const Arguments& arguments, Design& design) {
  if (arguments.outranks("walk", "edits")) {
    design.walk = static_cast<int>(arguments.integer("walk", 0, 1, max_walk_steps));
  } else if (arguments.has("walk") && !arguments.outranks("edits", "walk")) {
    throw usage_error("--walk and --edits both say how a patch grows. Give one.");
  } else {
    std::tie(design.min_edits, design.max_edits) =
        read_pair(arguments, "edits", R"(\d+(-\d+)?)", "3 or 1-5", Patch::max_edits);
  }
  design.seed = read_drawing_seed(arguments);
  design.per_method = arguments.outranks("per-method", "patches");
  if (arguments.has("patches") && !design.per_method &&
      !arguments.outranks("patches", "per-method")) {
    throw usage_error("--patches and --per-method both say how many patches to draw. Give one.");
  }
  design.patches =
      arguments.integer(design.per_method ? "per-method" : "patches", 1000, 1, max_patches);
}

}  // namespace

Operators read_operators(const Arguments& arguments, std::string_view otherwise) {
  const Operators own = read_own_operators(arguments);
  return choose_operators(
      arguments.text("operators", own.empty() ? otherwise : join(names_of(own), ",")), own);
}

std::int64_t read_drawing_seed(const Arguments& arguments) {
  return arguments.integer("seed", 123, std::numeric_limits<std::int64_t>::min(),
                           std::numeric_limits<std::int64_t>::max());
}

Design read_design(const Arguments& arguments, bool enumerates) {
  Design design{.enumerates = enumerates,
                .operators = read_operators(arguments, enumerates ? "delete" : "all")};
  design.levels = read_levels(arguments, design.operators);
  std::erase_if(design.operators, [&](const Operator* op) {
    return std::ranges::none_of(design.levels, [op](Level level) { return op->edits_at(level); });
  });
  std::tie(design.shard, design.shards) =
      read_pair(arguments, "shard", R"(\d+/\d+)", "2/8", max_shards);
  if (!enumerates) {
    read_sampling(arguments, design);
  }
  return design;
}

}  // namespace mutascape
