// What the passing variants say about the tests, and where in the source they lie.

#include <algorithm>

#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

/// Keeps the page small enough to open and to mail.
constexpr std::size_t max_diffs = 20'000;

constexpr std::array<std::string_view, 3> survivor_kinds{"same bytecode", "never reached",
                                                         "exercised"};

std::size_t survivor_kind(const Drawn& row) { return row.same_bytecode ? 0 : 1 + row.reached; }

void add_split(Table& split, Table& exercised, const Dataset& dataset, Level level) {
  Tally compiled;
  Tally reached;
  std::array<double, 3> passed{};
  for (const Drawn& row : dataset.rows) {
    if (row.level == level && row.size == 1 && row.is_distinct() && row.compiled()) {
      compiled.add(row);
      passed[survivor_kind(row)] += row.passed();
      if (survivor_kind(row) == 2 || !row.passed()) {
        reached.add(row);
      }
    }
  }
  for (std::size_t kind = 0; compiled.all > 0 && kind < passed.size(); ++kind) {
    split.add(dataset, {name_of(level), survivor_kinds[kind], passed[kind],
                        estimate({passed[kind], compiled.all}, dataset)});
  }
  if (compiled.all > 0) {
    exercised.add(dataset, {name_of(level), compiled.all, compiled.rate(2, dataset), reached.all,
                            reached.rate(2, dataset)});
  }
}

void add_deletable(Table& totals, Table& list, const Dataset& dataset, StoredSites& sites) {
  std::map<std::array<int, 3>, const Drawn*> deletable;
  double tried = 0;
  for (const Drawn& row : dataset.rows) {
    if (row.level == Level::statement && row.size == 1 && row.op->name == "delete" &&
        row.is_distinct() && row.is_exercised()) {
      ++tried;
      if (row.passed()) {
        deletable[{row.method, row.target->extent.start_line, row.target->extent.start_col}] = &row;
      }
    }
  }
  if (tried > 0) {
    totals.add(dataset,
               {tried, deletable.size(), estimate({1.0 * deletable.size(), tried}, dataset)});
  }
  for (const auto& [position, row] : deletable) {
    const JavaFile& file = *sites.of_method(dataset.methods[row->method].id).file;
    list.add(dataset, {row->id, file.path, position[1], row->target->kind,
                       trim(file.line(position[1]).in(file.text))});
  }
}

/// The passing variants of one line of a heat map.
struct Pending {
  const Dataset* dataset = nullptr;
  std::size_t map = 0;
  std::size_t line = 0;
  /// Those that a test exercised come first.
  std::multimap<int, const Drawn*> rows;
};

void add_heat_map(Report& report, const Dataset& dataset, const StoredSite& site,
                  const std::vector<const Drawn*>& rows, std::vector<Pending>& pending) {
  const Method& method = *site.method;
  HeatMap map{dataset, method.signature, site.file->path, method.first_line};
  for (int line = method.first_line; line <= method.last_line; ++line) {
    pending.push_back({&dataset, report.heat_maps.size(), map.lines.size()});
    map.lines.push_back({std::string(site.file->line(line).in(site.file->text))});
  }
  for (const Drawn* row : rows) {
    const std::size_t line = row->target->extent.start_line - method.first_line;
    if (line >= map.lines.size()) {  // Gin's may stray
      continue;
    }
    const auto level = std::ranges::find(edit_levels, row->level) - edit_levels.begin();
    ++map.lines[line].tried.at(level);
    if (row->passed()) {
      ++map.lines[line].passed.at(level);
      pending[pending.size() - map.lines.size() + line].rows.emplace(2 - survivor_kind(*row), row);
    }
  }
  report.heat_maps.push_back(std::move(map));
}

/// The most diffs that each line can have, at least one.
std::size_t diffs_for_each_line(const std::vector<Pending>& pending) {
  for (std::size_t most = 1, total = 0;; ++most) {
    const std::size_t before = total;
    for (const Pending& line : pending) {
      total += line.rows.size() >= most;
    }
    if (total > max_diffs || total == before) {
      return std::max<std::size_t>(1, most - 1);
    }
  }
}

}  // namespace

void add_survivors(Report& report, const Results& results, StoredSites& sites) {
  using enum Unit;
  Chapter& chapter = report.chapter("survivors", "What survives");
  Table& split = chapter.table(
      "nvr_split", "Why single edits pass",
      "The three shares of the compiling variants add up to the NVR. A variant may have the "
      "unedited program's bytecode, differ only where no test goes, or pass tests that ran it.",
      {{"level"}, {"because"}, {"passed", count}, {"share_of_compiled", rate}});
  Table& exercised = chapter.table("exercised_nvr", "NVR of the variants that a test exercised", "",
                                   {{"level"},
                                    {"compiled", count},
                                    {"nvr", rate},
                                    {"exercised", count},
                                    {"exercised_nvr", rate}});
  Table& totals = chapter.table(
      "deletable", "Covered statements that can be deleted",
      "Of the statement deletes that compile to other bytecode and that a test reaches. Each one "
      "that passes is needless code, or a gap in the method's tests. 'mutascape enumerate' tries "
      "all.",
      {{"covered_deletes", count}, {"deletable", count}, {"share", rate}});
  Table& list = chapter.table("deletable_statements", "The statements", "",
                              {{"variant", id}, {"file"}, {"line", id}, {"kind"}, {"text"}}, 20);
  for (const Dataset& dataset : results.datasets) {
    if (dataset.tested && !dataset.is_imported()) {
      for (const Level level : edit_levels) {
        add_split(split, exercised, dataset, level);
      }
      add_deletable(totals, list, dataset, sites);
    }
  }
  split.add_medians(2);
  exercised.add_medians(1);
  totals.add_medians(0);
  chapter.plot({Plot::Shape::bars, "Why single edits pass", &split, "because", "share_of_compiled",
                "level"});
}

void add_heat_maps(Report& report, const Results& results, StoredSites& sites) {
  std::vector<Pending> pending;
  for (const Dataset& dataset : results.datasets) {
    std::vector<std::vector<const Drawn*>> by_method(dataset.methods.size());
    for (const Drawn& row : dataset.rows) {
      if (dataset.tested && row.is_distinct() && row.target != nullptr) {
        by_method[row.method].push_back(&row);
      }
    }
    for (std::size_t i = 0; i < by_method.size(); ++i) {
      if (!by_method[i].empty() && sites.of_method(dataset.methods[i].id).method != nullptr) {
        add_heat_map(report, dataset, sites.of_method(dataset.methods[i].id), by_method[i],
                     pending);
      }
    }
  }
  const std::size_t most = diffs_for_each_line(pending);
  for (const Pending& line : pending) {
    std::vector<Survivor>& survivors = report.heat_maps[line.map].lines[line.line].survivors;
    for (auto it = line.rows.begin(); it != line.rows.end() && survivors.size() < most; ++it) {
      const Drawn& row = *it->second;
      const std::string edits = results.edits_of(row);
      survivors.push_back({row.id, edits,
                           line.dataset->is_imported() ? "" : survivor_kinds[survivor_kind(row)],
                           short_diff(*line.dataset, row, edits, sites)});
    }
  }
}

}  // namespace mutascape
