// Patches that were made elsewhere.

#include <algorithm>

#include "report/chapters.hpp"
#include "store/views.hpp"

namespace mutascape {

void add_external(Report& report, const Results& results) {
  using enum Unit;
  if (std::ranges::all_of(results.datasets, [](auto& it) { return it.external.empty(); })) {
    return;
  }
  Chapter& chapter = report.chapter("external", "Patches made elsewhere");
  Table& rates = chapter.table(
      "external_rates", "Their rates",
      "Of the distinct patches that apply and change a token. They are no sample of ours, so the "
      "rates have no interval.",
      {{"patches", count},
       {"not_applying", count},
       {"variants", count},
       {"compiled", count},
       {"passed", count},
       {"compile_rate", share},
       {"smr", share},
       {"nvr", share}});
  Table& passing = chapter.table("external_passes", "Those that pass", "",
                                 {{"variant", id}, {"label"}, {"where"}, {"diff", diff}}, 20);
  Table& misfits = chapter.table("external_misfits", "Those that do not apply", "",
                                 {{"variant", id}, {"label"}, {"reason"}}, 10);
  for (const Dataset& dataset : results.datasets) {
    Tally tally;
    int not_applying = 0;
    for (const Drawn& row : dataset.external) {
      if (row.outcome == Outcome::does_not_apply) {
        ++not_applying;
        misfits.add(dataset,
                    {row.id, VariantRows::with_id(results.database, row.id).label, row.reason});
      } else if (row.is_distinct()) {
        tally.add(row);
        if (row.passed()) {
          const VariantRow it = VariantRows::with_id(results.database, row.id);
          passing.add(dataset,
                      {it.id, it.label, it.method.empty() ? it.file : it.method, it.patch});
        }
      }
    }
    if (!dataset.external.empty()) {
      rates.add(dataset,
                {dataset.external.size(), not_applying, tally.all, tally.compiled,
                 dataset.tested ? tally.passed : no_number, tally.measure(0, dataset).value(),
                 tally.measure(1, dataset).value(), tally.measure(2, dataset).value()});
    }
  }
}

}  // namespace mutascape
