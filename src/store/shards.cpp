#include "store/shards.hpp"

#include <algorithm>

namespace mutascape {
namespace {

std::vector<Shard> read_shards(const Database& database, std::int64_t run) {
  Query rows = database->query(
      "SELECT shard, shards, patches, planned, done, wall_ns FROM t_shard WHERE run = ?", run);
  std::vector<Shard> shards;
  for (Shard it; rows.next(it.number, it.count, it.patches, it.planned, it.done, it.wall_ns);) {
    shards.push_back(it);
  }
  return shards;
}

}  // namespace

void Shard::update(const Shard& other) {
  *this = {other.number,
           other.count,
           std::max(patches, other.patches),
           std::max(planned, other.planned),
           std::max(done, other.done),
           std::max(wall_ns, other.wall_ns)};
}

std::vector<RunSummary> read_summaries(const Database& database) {
  Query rows = database->query(
      "SELECT id, key, subject, command, engine, fingerprint, options, state, updated, "
      "coalesce(json_extract(options, '$.shard'), 1), coalesce(json_extract(options, '$.shards'), "
      "1), "
      "json_extract(options, '$.patches'), planned, done, wall_ns FROM t_run ORDER BY id");
  std::vector<RunSummary> runs;
  RunSummary run{database.file()};
  Shard& own = run.progress;
  while (rows.next(run.id, run.key, run.subject, run.command, run.engine, run.fingerprint,
                   run.options, run.state, run.updated, own.number, own.count, own.patches,
                   own.planned, own.done, own.wall_ns)) {
    if (run.state == "running" && !database.is_run_claimed(run.id)) {
      run.state = "interrupted";
    }
    run.shards = read_shards(database, run.id);
    runs.push_back(run);
  }
  return runs;
}

void record_shard(const Database& database, std::int64_t run, Shard shard) {
  Shard before{shard.number, shard.count};
  database
      ->query(
          "SELECT patches, planned, done, wall_ns FROM t_shard WHERE run = ? AND shards = ? AND "
          "shard = ?",
          run, shard.count, shard.number)
      .next(before.patches, before.planned, before.done, before.wall_ns);
  shard.update(before);
  database
      ->query("UPDATE t_run SET wall_ns = wall_ns + ? WHERE id = ?", shard.wall_ns - before.wall_ns,
              run)
      .run();
  database.table("t_shard", TableWriter::OnConflict::replace)
      .insert({{"run", run},
               {"shard", shard.number},
               {"shards", shard.count},
               {"patches", shard.patches},
               {"planned", shard.planned},
               {"done", shard.done},
               {"wall_ns", shard.wall_ns}});
}

void record_split(const Database& database, std::int64_t run, const std::vector<Shard>& shards) {
  Transaction writing(database, Transaction::Kind::writing);
  database->query("DELETE FROM t_shard WHERE run = ? AND done = 0", run).run();
  for (const Shard& shard : shards) {
    record_shard(database, run, shard);
  }
  writing.commit();
}

}  // namespace mutascape
