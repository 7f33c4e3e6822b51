#include "store/metrics.hpp"

#include "store/sites.hpp"
#include "syntax/metrics.hpp"
#include "util/numbers.hpp"

namespace mutascape {

void measure_methods(const Database& database) {
  Query unmeasured = database->query(
      "SELECT id, source FROM t_method WHERE start_line NOT NULL AND id NOT IN (SELECT method FROM "
      "t_metric) ORDER BY source");
  TableWriter table = database.table("t_metric");
  std::optional<StoredSites> sites;  // for one file at a time
  std::vector<Metrics> of_file;
  for (std::int64_t method = 0, source = 0, previous = 0; unmeasured.next(method, source);) {
    if (std::exchange(previous, source) != source) {
      of_file = measure(*sites.emplace(database).of_method(method).file);
    }
    const StoredSite& site = sites->of_method(method);
    if (site.method != nullptr) {
      const Metrics& metrics = of_file.at(site.method - site.file->methods.data());
      table.insert({{"method", method},
                    {"cyclomatic", metrics.cyclomatic},
                    {"ncss", metrics.ncss},
                    {"npath", metrics.npath},
                    {"def_use_mean", mean(metrics.def_use)},
                    {"def_use_median", median(metrics.def_use)}});
    }
  }
}

}  // namespace mutascape
