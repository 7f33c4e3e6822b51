#include "store/shards.hpp"

#include <algorithm>

namespace mutascape {
namespace {

constexpr const char* select_shards =
    "SELECT shard, shards, patches, planned, done, wall_ns FROM t_shard WHERE run = ?";

Shard shard_in(const Query& row) {
  return {row.small(0),   row.small(1),   row.integer(2),
          row.integer(3), row.integer(4), row.integer(5)};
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
  std::vector<RunSummary> runs;
  for (Query row = database->query(
           "SELECT coalesce(json_extract(options, '$.shard'), 1), "
           "coalesce(json_extract(options, '$.shards'), 1), json_extract(options, '$.patches'), "
           "planned, done, wall_ns, id, key, subject, command, engine, fingerprint, options, "
           "state, updated FROM t_run ORDER BY id");
       row.next();) {
    RunSummary run{database.file(), row.integer(6), row.text(7),  row.text(8),
                   row.text(9),     row.text(10),   row.text(11), row.text(12),
                   row.text(13),    row.text(14),   shard_in(row)};
    if (run.state == "running" && !database.is_run_claimed(run.id)) {
      run.state = "interrupted";
    }
    for (Query shard = database->query(select_shards, run.id); shard.next();) {
      run.shards.push_back(shard_in(shard));
    }
    runs.push_back(std::move(run));
  }
  return runs;
}

void record_shard(const Database& database, std::int64_t run, Shard shard) {
  Query known = database->query(std::string(select_shards) + " AND shards = ? AND shard = ?", run,
                                shard.count, shard.number);
  const Shard before = known.next() ? shard_in(known) : Shard{shard.number, shard.count};
  shard.update(before);
  database
      ->query("UPDATE t_run SET wall_ns = wall_ns + ? WHERE id = ?", shard.wall_ns - before.wall_ns,
              run)
      .run();
  database
      ->query(
          "REPLACE INTO t_shard (run, shard, shards, patches, planned, done, wall_ns) "
          "VALUES (?,?,?,?,?,?,?)",
          run, shard.number, shard.count, shard.patches, shard.planned, shard.done, shard.wall_ns)
      .run();
}

void record_split(const Database& database, std::int64_t run, const std::vector<Shard>& shards) {
  database->execute("BEGIN IMMEDIATE");
  database->query("DELETE FROM t_shard WHERE run = ? AND done = 0", run).run();
  for (const Shard& shard : shards) {
    record_shard(database, run, shard);
  }
  database->execute("COMMIT");
}

}  // namespace mutascape
