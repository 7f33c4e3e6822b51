// What the passing variants say about the tests.

#include <cmath>

#include <fmt/core.h>

#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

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

void add_deletable(Table& totals, Table& list, const Dataset& dataset, const Results& results,
                   StoredSites& sites) {
  const Operator* deletion = papers_operator("delete");
  std::map<std::array<int, 3>, const Drawn*> deletable;
  std::int64_t tried = 0;
  double covered = 0;
  for (const Drawn& row : dataset.rows) {
    if (row.level != Level::statement || row.size != 1 || row.op != deletion || row.duplicate) {
      continue;
    }
    ++tried;
    if (row.is_distinct() && row.is_exercised()) {
      ++covered;
      if (row.passed()) {
        deletable[{row.method, row.target->extent.start_line, row.target->extent.start_col}] = &row;
      }
    }
  }
  if (covered == 0) {
    return;
  }
  std::int64_t statements = 0;
  for (const StudiedMethod& method : dataset.methods) {
    statements += std::llround(method.edits(Level::statement, *deletion));
  }
  totals.add(dataset, {statements, tried, covered, deletable.size(),
                       estimate({1.0 * deletable.size(), covered}, dataset)});
  list.notes.push_back(
      {dataset, fmt::format("deleting was tried on {} of the methods' {}.{}", grouped(tried),
                            counted(statements, "statement"),
                            tried < statements ? " 'mutascape enumerate' tries all." : "")});
  for (const auto& [position, row] : deletable) {
    const StudiedMethod& method = dataset.methods[row->method];
    const JavaFile& file = *sites.of_method(method.id).file;
    const int line = position[1];
    list.add(dataset, {row->id, file.path, line, row->target->kind,
                       Cell(trim(file.line(line).in(file.text))).leading_to(method, line),
                       short_diff(dataset, *row, results.edits_of(*row), sites)});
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
      "The share is of the covered deletes: those that were tried, compile to other bytecode, and "
      "are reached by a test. Each one that passes is needless code, or a gap in the tests.",
      {{"statements", count},
       {"tried", count},
       {"covered_deletes", count},
       {"deletable", count},
       {"share", rate}});
  Table& list = chapter.table(
      "deletable_statements", "The statements that can be deleted", "",
      {{"variant", id}, {"file"}, {"line", id}, {"kind"}, {"text"}, {"diff", diff}}, 20);
  totals.level = list.level = name_of(Level::statement);
  for (const Dataset& dataset : results.datasets) {
    if (dataset.tested && !dataset.is_imported()) {
      for (const Level level : edit_levels) {
        add_split(split, exercised, dataset, level);
      }
      add_deletable(totals, list, dataset, results, sites);
    }
  }
  split.add_medians(2);
  exercised.add_medians(1);
  totals.add_medians(0);
  chapter.plot({Plot::Shape::bars, "Why single edits pass", &split, "because", "share_of_compiled",
                "level"});
}

}  // namespace mutascape
