#include "store/run_writer.hpp"

#include "store/metrics.hpp"
#include "store/reader.hpp"
#include "util/cache.hpp"

namespace mutascape {
namespace {

constexpr auto time_to_delete_a_cache = std::chrono::seconds(30);

}  // namespace

void StoredRows::add(Level level, std::int64_t sample, int size) {
  std::vector<bool>& samples = samples_[{level, size}];
  samples.resize(std::max<std::size_t>(samples.size(), sample + 1));
  samples[sample] = true;
}

bool StoredRows::has(Level level, std::int64_t sample, int size) const {
  const auto found = samples_.find({level, size});
  return found != samples_.end() && sample < std::ssize(found->second) && found->second[sample];
}

RunWriter::RunWriter(const Database& database, const RunHeader& header,
                     const Experiment& experiment)
    : database_(database), experiment_(experiment), planned_(header.planned) {
  commit(0, [&] {
    if (rows_.emplace(database, header).is_new()) {
      describe_experiment();
    }
    if (!database.claim_run(id())) {
      throw usage_error(
          "another process is working on run {} of {}. Wait for it, or stop it first.", id(),
          database.file().string());
    }
    database
        ->query(
            "UPDATE t_run SET state = 'running', project = ?2, planned = max(planned, ?3), "
            "options = CASE WHEN ?3 >= planned THEN ?4 ELSE options END WHERE id = ?1",
            id(), experiment.project.options.folder, header.planned, header.options)
        .run();
    write_limits(Limits(experiment.tests, experiment.rules.timeout));
  });
}

std::int64_t RunWriter::done() const {
  return database_->integer("SELECT done FROM t_run WHERE id = ?", id()).value();
}

StoredRows RunWriter::stored_rows() const {
  return rows_of(database_->query("SELECT level, sample, size FROM t_variant WHERE run = ?", id()));
}

StoredRows RunWriter::passing_rows() const {
  return rows_of(database_->query(
      "SELECT level, sample, size FROM t_variant WHERE run = ? AND outcome IN (?, ?)", id(),
      Outcome::pass, Outcome::compiled));
}

void RunWriter::add_spaces(const std::vector<Site>& sites) {
  commit(0, [&] {
    for (int method = 0; method < std::ssize(sites); ++method) {
      rows_->add_spaces(method, sites[method]);
    }
  });
}

StoredRows RunWriter::rows_of(Query rows) {
  StoredRows stored;
  Level level{};
  std::int64_t sample = 0;
  for (int size = 0; rows.next(level, sample, size);) {
    stored.add(level, sample, size);
  }
  return stored;
}

void RunWriter::add(std::deque<Judged>& rows) {
  require_cache();
  commit(rows.size(), [&] {
    for (auto& [origin, verdict, id] : rows) {
      if (origin.outside) {
        id = rows_->add_variant(origin, verdict, "", nullptr);
      } else {
        const JavaFile& file = *experiment_.targets[origin.target].file.java;
        id = rows_->add_variant(origin, verdict, format_edits(file, origin.patch), &file);
      }
    }
  });
  while (!recent_.empty() && recent_.front().first.elapsed() > time_to_delete_a_cache) {
    recent_.pop_front();
  }
  if (!rows.empty()) {
    recent_.emplace_back(Stopwatch(), rows.front().id);
  }
}

void RunWriter::take_back_recent_failures() {
  if (recent_.empty()) {
    return;
  }
  commit(0, [&] {
    const std::vector<std::int64_t> ids = database_->column<std::int64_t>(
        "SELECT id FROM t_variant WHERE id >= ? AND run = ? AND outcome BETWEEN ? AND ?",
        recent_.front().second, id(), Outcome::compile_error, Outcome::crash);
    for (const char* sql :
         {"DELETE FROM t_variant WHERE id = ?", "DELETE FROM t_edit WHERE variant = ?",
          "DELETE FROM t_external WHERE variant = ?", "DELETE FROM t_bytecode WHERE variant = ?",
          "DELETE FROM t_candidate WHERE variant = ?"}) {
      Query removal = database_->query(sql);
      for (const std::int64_t variant : ids) {
        removal.with(variant).run();
      }
    }
    database_->query("UPDATE t_run SET done = done - ? WHERE id = ?", ids.size(), id()).run();
  });
}

void RunWriter::correct(const std::deque<Judged>& rows) {
  require_cache();
  commit(0, [&] {
    for (const Judged& row : rows) {
      Verdict verdict = row.verdict;
      verdict.decided_by = by_self_check;
      rows_->replace_verdict(row.origin.recheck.value().variant, verdict);
    }
  });
}

void RunWriter::close(const Limits& limits) {
  commit(0, [&] {
    write_limits(limits);
    database_
        ->query(
            "UPDATE t_run SET state = CASE WHEN done < planned THEN 'interrupted' ELSE 'finished' "
            "END WHERE id = ?",
            id())
        .run();
  });
}

void RunWriter::mark_interrupted() {
  commit(0, [&] {
    database_->query("UPDATE t_run SET state = 'interrupted' WHERE id = ?", id()).run();
  });
}

void RunWriter::describe_experiment() {
  for (const Baseline& test : experiment_.tests) {
    rows_->add_test(test);
  }
  for (const Target& target : experiment_.targets) {
    rows_->add_method(
        {{target.file.java, target.method},
         target.file.java->path,
         experiment_.project.build.modules[target.file.module].encoding,
         target.method->signature,
         target.tests,
         experiment_.rules.compile_only ? std::nullopt : std::optional(target.coverage),
         target.hot_samples});
  }
  measure_methods(database_);
}

void RunWriter::write_limits(const Limits& limits) {
  Query update = database_->query(
      "UPDATE t_test SET cpu_limit_ns = max(coalesce(cpu_limit_ns, 0), ?), wall_limit_ns = "
      "max(coalesce(wall_limit_ns, 0), ?) WHERE run = ? AND number = ?");
  for (int test = 0; test < std::ssize(experiment_.tests); ++test) {
    const Limit limit = limits.of(test);
    update.with(experiment_.rules.timeout ? Parameter() : limit.cpu, limit.wall, id(), test).run();
  }
}

void RunWriter::commit(std::size_t added, const std::function<void()>& work) {
  if (std::exchange(has_failed_, true)) {  // ids that we hold may have been rolled back
    return;
  }
  Transaction writing(database_, Transaction::Kind::writing);
  work();
  database_
      ->query(
          "UPDATE t_run SET done = done + ?1, planned = max(planned, done + ?1), wall_ns = wall_ns "
          "+ "
          "?2, updated = datetime() WHERE id = ?3",
          added, since_commit_.lap(), id())
      .run();
  writing.commit();
  has_failed_ = false;
}

}  // namespace mutascape
