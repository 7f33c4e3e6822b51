// Pairs of edits that pass together though one fails alone: candidates for new operators.

#include <algorithm>

#include "edit/apply.hpp"
#include "edit/member.hpp"
#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

constexpr std::size_t pairs_in_text = 10;

struct PairKind {
  double pairs = 0;
  const Drawn* example = nullptr;
};

bool fails_alone(const Dataset& dataset, int index) {
  return index >= 0 && !dataset.rows[index].passed() &&
         dataset.rows[index].outcome != Outcome::refused;
}

/// Whether the pair is another program than either edit makes alone.
bool needs_both(const Site& site, const Patch& pair) {
  const auto tokens_after = [&site](const Patch& patch) {
    return program_of(*site.file, *site.method, apply_patch(*site.file, *site.method, patch).region)
        .tokens;
  };
  const Hash together = tokens_after(pair);
  return std::ranges::none_of(pair.edits, [&](const Edit& edit) {
    return tokens_after({pair.level, {edit}}) == together;
  });
}

/// `statement delete (declaration)`
std::string kind_of_edit(const JavaFile& file, const Patch& patch, const Edit& edit) {
  const Level level = patch.level_of(edit);
  std::string kind = std::string(name_of(level)) + " " + edit.name();
  if (level != Level::statement) {
    return kind;
  }
  int statement = -1;
  if (!edit.rewrite) {
    statement = edit.op->inserts() ? edit.source : edit.target;
  } else if (edit.rewrite->parts[0].way == Rewrite::Way::replace) {
    statement = file.statement_at(edit.rewrite->parts[0].target);
  }
  return statement < 0 ? kind
                       : kind.append(" (").append(file.statements[statement].kind).append(")");
}

}  // namespace

void add_pairs(Chapter& chapter, const Results& results, StoredSites& sites) {
  using enum Unit;
  Table& table = chapter.table(
      "repairing_pairs", "Pairs of edits that pass together though one fails alone",
      "Candidates for new operators, by the operator and the kind of statement of the edit that "
      "fails, and of the one that mends it. "
      "A pair that is the same program as one of its edits, or as the unedited one, is left out. "
      "'mutascape sample --edits 1-2' finds some.",
      {{"failing"}, {"mending"}, {"pairs", count}, {"example", id}, {"diff", diff}}, pairs_in_text);
  for (const Dataset& dataset : results.datasets) {
    std::map<std::pair<std::string, std::string>, PairKind> kinds;
    for (const Drawn& row : dataset.rows) {
      if (row.size != 2 || !row.is_distinct() || !row.passed() ||
          !(fails_alone(dataset, row.prefix) || fails_alone(dataset, row.second))) {
        continue;
      }
      const StoredSite& site = sites.of_method(dataset.methods[row.method].id);
      const std::optional<Patch> pair = site.patch(results.edits_of(row));
      if (pair && needs_both(site, *pair)) {
        const int failing = fails_alone(dataset, row.prefix) ? 0 : 1;
        PairKind& kind = kinds[{kind_of_edit(*site.file, *pair, pair->edits[failing]),
                                kind_of_edit(*site.file, *pair, pair->edits[1 - failing])}];
        ++kind.pairs;
        kind.example =
            kind.example == nullptr || row.sample < kind.example->sample ? &row : kind.example;
      }
    }
    std::vector<std::pair<std::pair<std::string, std::string>, PairKind>> ranked(kinds.begin(),
                                                                                 kinds.end());
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const auto& it) { return it.second.pairs; });
    for (const auto& [names, kind] : ranked) {
      table.add(dataset,
                {names.first, names.second, kind.pairs, kind.example->id,
                 short_diff(dataset, *kind.example, results.edits_of(*kind.example), sites)});
    }
  }
}

}  // namespace mutascape
