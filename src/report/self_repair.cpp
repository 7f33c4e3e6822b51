// Patches that pass after a prefix of theirs has failed.

#include <algorithm>

#include "edit/apply.hpp"
#include "edit/member.hpp"
#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

constexpr int examples_for_each_level = 5;

/// A wholly refused patch leaves the unedited program, which passes.
char letter_of(const Drawn& row) {
  if (row.passed() || row.outcome == Outcome::refused) {
    return 'P';
  }
  return row.compiled() ? 'C' : 'F';
}

class Histories {
 public:
  Histories(const Results& results, const Dataset& dataset, StoredSites& sites)
      : results_(results), dataset_(dataset), sites_(sites), mends_(dataset.rows.size()) {}

  /// A letter for each prefix; none if a prefix has no row.
  [[nodiscard]] std::string of(const Drawn& row) const {
    std::string history(row.size, ' ');
    const Drawn* step = &row;
    for (; step->prefix >= 0; step = &dataset_.rows[step->prefix]) {
      history[step->size - 1] = letter_of(*step);
    }
    history[0] = letter_of(*step);
    return step->size == 1 ? history : "";
  }

  /// Whether one of its edits turns a failing program into a new one that passes.
  bool truly_repairs(const Drawn& row) {
    if (row.prefix < 0) {
      return false;
    }
    const Drawn& before = dataset_.rows[row.prefix];
    std::optional<bool>& known = mends_[&row - dataset_.rows.data()];
    if (!known) {
      known = (letter_of(row) == 'P' && letter_of(before) != 'P' && !is_undo(row)) ||
              truly_repairs(before);
    }
    return *known;
  }

 private:
  bool is_undo(const Drawn& row) {
    bool some_passed = false;  // only those can have the tokens of one that passes
    for (int at = row.prefix; at >= 0; at = dataset_.rows[at].prefix) {
      some_passed = some_passed || dataset_.rows[at].passed();
    }
    if (row.identity || !some_passed) {
      return row.identity;
    }
    const StoredSite& site = sites_.of_method(dataset_.methods[row.method].id);
    std::optional<Patch> patch = site.patch(results_.edits_of(row));
    std::vector<Hash> tokens;
    for (; patch && !patch->edits.empty(); patch->edits.pop_back()) {
      const std::string region = apply_patch(*site.file, *site.method, *patch).region;
      tokens.push_back(program_of(*site.file, *site.method, region).tokens);
    }
    return !tokens.empty() && std::count(tokens.begin(), tokens.end(), tokens[0]) > 1;
  }

  const Results& results_;
  const Dataset& dataset_;
  StoredSites& sites_;
  std::vector<std::optional<bool>> mends_;
};

struct Repairs {
  double patches = 0;
  double repairs = 0;
  double undos = 0;
  double still_passing = 0;

  void add(const Repairs& more) {
    patches += more.patches;
    repairs += more.repairs;
    undos += more.undos;
    still_passing += more.still_passing;
  }
};

struct RepairTables {
  Table& totals;
  Table& repairing;
  Table& histories;
  Table& examples;
};

void add_level(const RepairTables& tables, const Results& results, const Dataset& dataset,
               Level level, StoredSites& sites) {
  Histories histories(results, dataset, sites);
  std::map<int, std::map<std::string, Repairs>> by_size;
  std::multimap<std::pair<int, std::int64_t>, const Drawn*> examples;  // the shortest first
  for (const Drawn& row : dataset.rows) {
    const std::string history =
        row.level == level && row.size > 1 && !row.duplicate ? histories.of(row) : "";
    if (history.empty()) {
      continue;
    }
    const bool repairs = history.find('P', history.find_first_not_of('P')) != std::string::npos;
    const bool truly = repairs && histories.truly_repairs(row);
    by_size[row.size][history].add(
        {1, 1.0 * repairs, 1.0 * (repairs && !truly), 1.0 * (repairs && row.passed())});
    if (truly && row.passed() && !row.identity) {
      examples.emplace(std::pair(row.size, row.sample), &row);
    }
  }
  for (const auto& [size, by_history] : by_size) {
    Repairs all;
    for (const auto& [history, counts] : by_history) {
      tables.histories.add(dataset, {name_of(level), size, history, counts.patches, counts.undos});
      if (counts.repairs > 0 && size == by_size.rbegin()->first) {
        tables.repairing.rows.push_back(tables.histories.rows.back());
      }
      all.add(counts);
    }
    tables.totals.add(dataset, {name_of(level), size, all.patches, all.repairs, all.still_passing,
                                all.undos, all.repairs - all.undos,
                                estimate({all.repairs - all.undos, all.patches}, dataset)});
  }
  int shown = 0;
  for (auto it = examples.begin(); it != examples.end() && shown++ < examples_for_each_level;
       ++it) {
    const Drawn& row = *it->second;
    const std::string edits = results.edits_of(row);
    const StudiedMethod& method = dataset.methods[row.method];
    tables.examples.add(
        dataset, {row.id, histories.of(row), Cell(method.signature).leading_to(method), edits,
                  short_diff(dataset, row, edits, sites)});
  }
}

}  // namespace

void add_self_repair(Report& report, const Results& results, StoredSites& sites) {
  using enum Unit;
  Chapter& chapter = report.chapter("self_repair", "Self-repair");
  const std::initializer_list<Column> columns{
      {"level"}, {"size", count}, {"history"}, {"patches", count}, {"mere_undos", count}};
  const RepairTables tables{
      chapter.table(
          "self_repairs", "Patches that pass after a prefix has failed",
          "A history has a letter for each prefix of a patch: P passes, C compiles but fails, F "
          "does not compile. A patch self-repairs if a C or F comes before a P, and is a mere undo "
          "if each repairing edit only brings back the tokens of an earlier version. Duplicates "
          "are "
          "left out.",
          {{"level"},
           {"size", count},
           {"patches", count},
           {"self_repairs", count},
           {"still_passing", count},
           {"mere_undos", count},
           {"true_repairs", count},
           {"true_repair_rate", rate}}),
      chapter.table("repair_histories", "Histories that self-repair, at the largest size", "",
                    columns, 60),
      chapter.table("histories", "All prefix histories", "", columns, 0),
      chapter.table("repair_examples", "Examples of true repairs",
                    "'mutascape show VARIANT' prints one.",
                    {{"variant", id}, {"history"}, {"method"}, {"edits"}, {"diff", diff}})};
  for (const Dataset& dataset : results.datasets) {
    const std::size_t before = tables.totals.rows.size();
    for (std::size_t i = 0; dataset.tested && i < edit_levels.size(); ++i) {
      add_level(tables, results, dataset, edit_levels[i], sites);
    }
    if (dataset.is_imported() && tables.totals.rows.size() > before) {
      chapter.note(dataset,
                   "without sources and positions, the only undos known are Gin's no-ops.");
    }
  }
  if (tables.totals.rows.empty()) {
    chapter.note(
        "Histories need every prefix of a patch tested, as by 'mutascape sample --edits 1-5'.");
  }
  tables.totals.add_medians(2);
  chapter.plot(
      {Plot::Shape::bars, "True repairs", &tables.totals, "size", "true_repair_rate", "level"});
}

}  // namespace mutascape
