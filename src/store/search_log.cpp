#include "store/search_log.hpp"

#include "engine/candidate.hpp"

namespace mutascape {

SearchMemory read_search_memory(const Database& database, std::int64_t run) {
  Query rows = database->query(
      "SELECT c.key, v.sample, c.elapsed_ns, v.id, v.outcome, w.text, b.hash, "
      "c.mended, c.mended_tests, c.breaks, c.cost, c.patience "
      "FROM t_variant v JOIN t_candidate c ON c.variant = v.id LEFT JOIN t_word w ON w.id = "
      "v.reason LEFT JOIN t_bytecode b ON b.variant = v.id WHERE v.run = ? ORDER BY v.sample",
      run);
  SearchMemory memory;
  std::int64_t key = 0;
  Duration elapsed{};
  for (Appraisal it;
       rows.next(key, memory.last_sample, elapsed, it.variant, it.outcome, it.reason, it.bytecode,
                 it.mending.cases, it.mending.tests, it.mending.breaks, it.cost, it.patience);) {
    memory.scores[key] = it;
    memory.elapsed = std::max(memory.elapsed, elapsed);
  }
  return memory;
}

void write_solutions(const Database& database, std::int64_t run,
                     const std::vector<Discovery>& solutions) {
  Transaction writing(database, Transaction::Kind::writing);
  for (const std::string table : {"t_solution", "t_share"}) {
    database
        ->query(
            "DELETE FROM " + table + " WHERE (SELECT run FROM t_variant WHERE id = variant) = ?",
            run)
        .run();
  }
  int rank = 0;
  for (const Discovery& it : solutions) {
    const Saving gain = it.gain.value_or(Saving());
    const auto if_tried = [&it](int count) { return it.inputs > 0 ? count : Parameter(); };
    database.table("t_solution")
        .insert({{"variant", it.variant},
                 {"rank", ++rank},
                 {"accepted", it.is_accepted},
                 {"alike", if_tried(it.alike)},
                 {"inputs", if_tried(it.inputs)},
                 {"changed", if_tried(it.changed)},
                 {"measure", or_null(gain.measure)},
                 {"gain", gain.value},
                 {"gain_low", gain.low},
                 {"gain_high", gain.high},
                 {"pairs", it.gain ? gain.pairs : Parameter()},
                 {"witness", or_null(it.witness)},
                 {"doubt", or_null(it.doubt)}});
    int position = 0;
    for (const auto& [edit, share] : it.shares) {
      database.table("t_share").insert(
          {{"variant", it.variant}, {"position", ++position}, {"edit", edit}, {"share", share}});
    }
  }
  writing.commit();
}

Query query_solutions(const Database& database, std::int64_t run) {
  return database->query("SELECT * FROM solutions WHERE run_id = ? ORDER BY rank", run);
}

bool is_confirmed(const Database& database, std::int64_t variant) {
  return database
      ->integer("SELECT 1 FROM t_audit WHERE variant = ? AND whole_suite = ? AND outcome = ?",
                variant, AuditKind::build, Outcome::pass)
      .has_value();
}

}  // namespace mutascape
