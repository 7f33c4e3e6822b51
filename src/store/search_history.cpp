#include "store/search_history.hpp"

#include "store/database.hpp"

namespace mutascape {
namespace {

void read_steps(const Database& database, SearchHistory& search) {
  const std::int64_t cases_to_fix =
      database
          ->integer(
              "SELECT sum(max(1, (SELECT count(*) FROM t_case WHERE test = t.id AND result = "
              "'failed'))) FROM t_test t WHERE run = ? AND standing = 'must-fix'",
              search.run)
          .value_or(1);
  Query rows = database->query(
      "SELECT v.sample, c.elapsed_ns, o.name, v.outcome, coalesce(max(0, 1 - c.cost), 1.0 * "
      "c.mended * (1 - c.breaks) / ?2) FROM t_variant v JOIN t_candidate c ON c.variant = v.id "
      "LEFT JOIN t_operator o ON o.id = c.operator WHERE v.run = ?1 ORDER BY c.elapsed_ns, "
      "v.sample",
      search.run, cases_to_fix);
  for (SearchHistory::Step it; rows.next(it.number, it.elapsed_ns, it.op, it.outcome, it.worth);) {
    search.steps.push_back(it);
  }
}

void read_solution_edits(const Database& database, SearchHistory& search) {
  Query rows = database->query(
      "SELECT s.rank, variant_id, e.edit, e.share FROM solutions s JOIN solution_edits e USING "
      "(variant_id) WHERE s.run_id = ? AND s.accepted ORDER BY s.rank, e.position",
      search.run);
  for (SearchHistory::SolutionEdit it; rows.next(it.rank, it.variant, it.edit, it.share);) {
    search.edits.push_back(it);
  }
}

}  // namespace

std::vector<SearchHistory> read_searches(const Database& database,
                                         const std::vector<std::int64_t>& runs) {
  std::vector<SearchHistory> searches;
  Query rows = database->query(
      "SELECT id, subject, command FROM t_run WHERE command IN ('repair', 'improve') AND " +
      among_runs("id", runs) + " ORDER BY subject, id");
  for (SearchHistory it; rows.next(it.run, it.subject, it.command);) {
    read_steps(database, searches.emplace_back(it));
    read_solution_edits(database, searches.back());
  }
  return searches;
}

}  // namespace mutascape
