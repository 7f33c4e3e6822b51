#include "store/migration.hpp"

#include <cmath>

#include <fmt/core.h>

#include "store/sites.hpp"
#include "syntax/metrics.hpp"
#include "util/numbers.hpp"

namespace mutascape {
namespace {

/// The column's affinity makes a number of it again.
std::optional<std::string> as_parameter(double number) {
  return std::isnan(number) ? std::nullopt : std::optional(fmt::format("{}", number));
}

}  // namespace

void migrate_to_format_2(const Database& database, bool temporary) {
  std::string sql;
  for (const char* view :
       {"runs", "variants", "edits", "t_counts", "rates", "method_rates", "methods", "tests",
        "method_tests", "test_results", "audits", "sources"}) {
    sql += temporary ? "" : fmt::format("DROP VIEW IF EXISTS {};", view);
  }
  database->execute(sql + added_in_format_2(temporary));
  measure_methods(database);
}

void measure_methods(const Database& database) {
  Query unmeasured = database->query(
      "SELECT id, source FROM t_method WHERE start_line NOT NULL AND id NOT IN (SELECT method FROM "
      "t_metric) ORDER BY source");
  Query insert = database->query("INSERT INTO t_metric VALUES (?,?,?,?,?,?)");
  std::optional<StoredSites> sites;  // for one file at a time
  std::vector<Metrics> of_file;
  for (std::int64_t source = 0; unmeasured.next();) {
    if (std::exchange(source, unmeasured.integer(1)) != unmeasured.integer(1)) {
      of_file = measure(*sites.emplace(database).of_method(unmeasured.integer(0)).file);
    }
    const StoredSite& site = sites->of_method(unmeasured.integer(0));
    if (site.method != nullptr) {
      const Metrics& metrics = of_file.at(site.method - site.file->methods.data());
      insert
          .with(unmeasured.integer(0), metrics.cyclomatic, metrics.ncss,
                as_parameter(metrics.npath), as_parameter(mean(metrics.def_use)),
                as_parameter(median(metrics.def_use)))
          .run();
    }
  }
}

}  // namespace mutascape
