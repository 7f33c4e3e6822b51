#include "report/report.hpp"

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {

Report analyse(const Results& results, HeatMaps heat_maps) {
  Report report;
  StoredSites sites(results.database);
  add_searches(report, results);
  if (results.datasets.empty()) {
    return report;
  }
  add_subjects(report, results);
  add_rates(report, results);
  add_operators(report, results, sites);
  add_walks(report, results);
  add_external(report, results);
  add_failures(report, results);
  add_costs(report, results);
  add_self_repair(report, results, sites);
  add_statements(report, results);
  add_plasticity(report, results);
  add_survivors(report, results, sites);
  if (heat_maps == HeatMaps::with) {
    add_heat_maps(report, results, sites);
  }
  return report;
}

std::string short_diff(const Dataset& dataset, const Drawn& row, std::string_view edits,
                       StoredSites& sites) {
  const StoredSite& site = sites.of_method(dataset.methods[row.method].id);
  const std::optional<Patch> patch = site.patch(edits);
  if (!patch) {
    return "";
  }
  const std::string diff = unified_diff("", site.method->region.in(site.file->text),
                                        apply_patch(*site.file, *site.method, *patch).region);
  std::string lines;  // without the headers, whose numbers count from the method's start
  for (std::size_t at = diff.find("@@"); at < diff.size();) {
    const std::size_t end = diff.find('\n', at) + 1;
    lines += diff[at] != '@' ? diff.substr(at, end - at) : lines.empty() ? "" : " ...\n";
    at = end;
  }
  return replace_all(lines, "\r", "");
}

}  // namespace mutascape
