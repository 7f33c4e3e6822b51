// operators: what can be edited, and how much of it a project has.

#include "cli/commands.hpp"
#include "cli/design_reader.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "operators/definition.hpp"
#include "operators/pattern.hpp"
#include "study/prepare.hpp"
#include "study/spaces.hpp"
#include "util/encoding.hpp"

namespace mutascape {
namespace {

constexpr std::size_t longest_excerpt = 50;

std::string excerpt_of(std::string_view java) {
  const std::string line = on_one_line(java);
  return line.size() > longest_excerpt ? valid_utf8(line.substr(0, longest_excerpt)) + "..." : line;
}

/// `A.java:12  a < b  ->  a <= b`
std::string first_rewrite(const Site& site, const Rewrites& rewrites) {
  const Rewrite::Part part = rewrites.at(0).parts.at(0);
  const JavaFile& file = *site.file;
  return fmt::format("{}:{}  {}  ->  {}", fs::path(file.path).filename().string(),
                     file.line_at(part.span().begin), excerpt_of(part.span().in(file.text)),
                     excerpt_of(text_of(part.pieces, file)));
}

/// The values of `edits`, `methods` and `first_match`.
std::vector<Value> matches_of(const Operator& op, Level level, const std::vector<Site>& sites) {
  std::int64_t edits = 0;
  std::int64_t methods = 0;
  Value first;
  for (const Site& site : sites) {
    const std::int64_t size = EditSpace(site, level).size(op);
    edits += size;
    methods += size > 0 ? 1 : 0;
    if (size > 0 && methods == 1 && op.rewrites()) {
      first = first_rewrite(site, site.rewrites.at(&op));
    }
  }
  return {edits, methods, first};
}

}  // namespace

ExitCode run_operators(Arguments& arguments) {
  const bool has_project = !arguments.operands().empty() || arguments.has("source");
  std::optional<Settings> settings;
  if (has_project) {
    arguments.set("compile-only", "");  // so that no test runs, unless --methods needs it
    settings = read_settings(arguments);
  }
  const Format format = read_format(arguments);
  const Operators operators = read_operators(arguments, "*");
  if (arguments.has("definitions")) {
    print(definitions_of(operators));
    return exit_done;
  }
  Strings columns{"name", "family", "level", "example"};
  std::vector<Site> sites;
  if (settings) {
    sites = sites_of(prepare_study(*settings).experiment, operators);
    append(columns, {"edits", "methods", "first_match"});
  }
  const bool is_wide = has_project && format == Format::table;  // a real example is enough
  columns.erase(columns.begin() + 3, columns.begin() + (is_wide ? 4 : 3));
  TablePrinter table(columns, format);
  for (const Operator* op : operators) {
    for (const Level level : edit_levels) {
      if (!op->edits_at(level)) {
        continue;
      }
      std::vector<Value> row{op->name, op->family, std::string(name_of(level))};
      append(row, is_wide ? std::vector<Value>() : std::vector<Value>{op->example});
      append(row, has_project ? matches_of(*op, level, sites) : std::vector<Value>());
      table.add(row);
    }
  }
  table.finish();
  return exit_done;
}

}  // namespace mutascape
