// What was studied: methods, tests, coverage and edit spaces.

#include <algorithm>
#include <cmath>
#include <set>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

using Methods = std::vector<const StudiedMethod*>;

double sum_of(const Methods& methods, double StudiedMethod::*field) {
  double sum = 0;
  for (const StudiedMethod* method : methods) {
    sum += method->*field;
  }
  return sum;
}

double median_of(const Methods& methods, double StudiedMethod::*field) {
  Numbers values;
  for (const StudiedMethod* method : methods) {
    if (!std::isnan(method->*field)) {
      values.push_back(method->*field);
    }
  }
  return median(values);
}

double line_coverage_of(const Methods& methods) {
  return ratio(sum_of(methods, &StudiedMethod::lines_covered),
               sum_of(methods, &StudiedMethod::lines_coverable));
}

void add_subject(Chapter& chapter, Table& table, const Dataset& dataset) {
  Methods methods;
  for (const StudiedMethod& method : dataset.methods) {
    methods.push_back(&method);
  }
  Strings runs;
  for (const std::int64_t run : std::set(dataset.runs.begin(), dataset.runs.end())) {
    runs.push_back(std::to_string(run));
  }
  table.add(dataset,
            {join(runs, ","), dataset.judged().size(), methods.size(),
             sum_of(methods, &StudiedMethod::length), dataset.tests_used, dataset.tests_left_out,
             median_of(methods, &StudiedMethod::tests), line_coverage_of(methods),
             ratio(sum_of(methods, &StudiedMethod::branches_covered),
                   sum_of(methods, &StudiedMethod::branches))});
  if (!dataset.finished) {
    chapter.note(dataset,
                 "a run is not finished. Verdicts come method by method, so its rows are no random "
                 "sample yet. Its own command resumes it.");
  }
  if (dataset.is_imported()) {
    chapter.note(dataset,
                 "Gin's files have no coverage, bytecode, javac errors or statement positions, and "
                 "no sources unless they were imported with --project. What needs those is empty.");
  }
}

/// The samples that any chosen run of the same program has, by signature.
std::set<std::string> hot_signatures(const Results& results, const Dataset& dataset) {
  std::set<std::string> hot;
  for (const Dataset& other : results.datasets) {
    for (const StudiedMethod& method : other.methods) {
      if (method.hot_samples > 0 && other.subject == dataset.subject &&
          other.fingerprint == dataset.fingerprint) {
        hot.insert(method.signature);
      }
    }
  }
  return hot;
}

void add_hot_methods(Table& table, const Dataset& dataset, const std::set<std::string>& hot) {
  for (const bool only_hot : {true, false}) {
    Methods methods;
    std::vector<bool> chosen;
    for (const StudiedMethod& method : dataset.methods) {
      chosen.push_back(!only_hot || hot.contains(method.signature));
      methods.resize(methods.size() + chosen.back(), &method);
    }
    ByLevel<Tally> tallies;
    for (const Drawn& row : dataset.rows) {
      if (row.size == 1 && row.is_distinct() && chosen[row.method]) {
        tallies[static_cast<int>(row.level)].add(row);
      }
    }
    table.add(
        dataset,
        {only_hot ? "hot" : "all", methods.size(), sum_of(methods, &StudiedMethod::length),
         median_of(methods, &StudiedMethod::length), median_of(methods, &StudiedMethod::cyclomatic),
         line_coverage_of(methods), tallies[0].rate(1, dataset), tallies[1].rate(1, dataset)});
  }
}

void add_spaces(Table& table, const Dataset& dataset) {
  std::map<std::pair<Level, const Operator*>, double> judged;
  for (const Drawn& row : dataset.rows) {
    if (row.size == 1 && !row.duplicate) {
      ++judged[{row.level, row.op}];
    }
  }
  Operators known = papers_operators();
  std::ranges::copy_if(dataset.operators, std::back_inserter(known), &Operator::rewrites);
  for (const Level level : edit_levels) {
    Operators operators = known;
    std::erase_if(operators, [level](const Operator* op) { return !op->edits_at(level); });
    if (operators.empty()) {
      continue;
    }
    double all_edits = 0;
    double all_judged = 0;
    for (const Operator* op : operators) {
      double edits = 0;
      for (const StudiedMethod& method : dataset.methods) {
        edits += method.edits(level, *op);
      }
      const double count = judged[{level, op}];
      table.add(dataset, {name_of(level), op->name, edits, count, ratio(count, edits)});
      all_edits += edits;
      all_judged += count;
    }
    table.add(dataset,
              {name_of(level), "all", all_edits, all_judged, ratio(all_judged, all_edits)});
  }
}

}  // namespace

void add_subjects(Report& report, const Results& results) {
  using enum Unit;
  Chapter& chapter = report.chapter("subjects", "Subjects");
  Table& subjects = chapter.table(
      "subjects", "Methods, tests and coverage",
      "Runs that differ only in seed, levels, sizes or shard are counted together, as one design. "
      "Coverage is that of each method under its own tests.",
      {{"runs"},
       {"variants", count},
       {"methods", count},
       {"lines", count},
       {"tests", count},
       {"tests_left_out", count},
       {"median_tests_per_method", count},
       {"line_coverage", share},
       {"branch_coverage", share}});
  Table& hot_methods = chapter.table(
      "hot_methods", "Hot methods against all methods",
      "A hot method is one that a profiler caught. 'all' is all the methods of that design.",
      {{"group"},
       {"methods", count},
       {"lines", count},
       {"median_length", count},
       {"median_cyclomatic", count},
       {"line_coverage", share},
       {"line_smr", rate},
       {"statement_smr", rate}});
  Table& spaces = chapter.table(
      "spaces", "Edit spaces",
      "The single edits that exist, refused ones and identities included, and how many different "
      "ones were judged.",
      {{"level"}, {"operator"}, {"edits", count}, {"judged", count}, {"share_judged", share}});
  for (const Dataset& dataset : results.datasets) {
    add_subject(chapter, subjects, dataset);
    if (const auto hot = hot_signatures(results, dataset); !hot.empty()) {
      add_hot_methods(hot_methods, dataset, hot);
    }
    if (!dataset.rows.empty() || results.datasets.size() == 1) {
      add_spaces(spaces, dataset);
    }
  }
  if (hot_methods.rows.empty()) {
    chapter.note(
        "No run says which methods are hot. 'mutascape profile --methods all' into the same "
        "database sets them against all methods.");
  }
  subjects.add_medians(0);
  hot_methods.add_medians(1);
  spaces.add_medians(2);
  chapter.plot(
      {Plot::Shape::bars, "Single edits that exist", &spaces, "operator", "edits", "level"});
}

}  // namespace mutascape
