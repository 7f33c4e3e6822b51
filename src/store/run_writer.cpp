#include "store/run_writer.hpp"

#include "sample/space.hpp"
#include "store/migration.hpp"
#include "store/reader.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

template <typename T>
std::optional<T> only_if(bool condition, T value) {
  return condition ? std::optional<T>(value) : std::nullopt;
}

std::optional<std::string_view> or_null(std::string_view text) {
  return only_if(!text.empty(), text);
}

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
    : database_(database),
      experiment_(experiment),
      planned_(header.planned),
      insert_variant_(database->query(
          "INSERT INTO t_variant VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")),
      insert_edit_(database->query("INSERT INTO t_edit VALUES (?,?,?,?,?,?,?)")),
      insert_result_(database->query("INSERT INTO t_result VALUES (?,?,?,?,?,?,?)")) {
  begin();
  id_ = database->integer("SELECT id FROM t_run WHERE key = ?", header.key).value_or(0);
  is_new_ = id_ == 0;
  if (is_new_) {
    create(header);
  }
  if (!database.claim_run(id_)) {
    throw usage_error("another process is working on run {} of {}. Wait for it, or stop it first.",
                      id_, database.file().string());
  }
  database
      ->query(
          "UPDATE t_run SET state = 'running', project = ?2, planned = max(planned, ?3), "
          "options = CASE WHEN ?3 >= planned THEN ?4 ELSE options END WHERE id = ?1",
          id_, experiment.project.options.folder, header.planned, header.options)
      .run();
  for (Query tests = database->query("SELECT id FROM t_test WHERE run = ? ORDER BY number", id_);
       tests.next();) {
    test_ids_.push_back(tests.integer(0));
  }
  for (Query methods =
           database->query("SELECT id, source FROM t_method WHERE run = ? ORDER BY number", id_);
       methods.next();) {
    method_ids_.push_back(methods.integer(0));
    source_ids_.push_back(methods.integer(1));
  }
  write_limits(Limits(experiment.tests, experiment.rules.timeout));
  commit();
}

std::int64_t RunWriter::done() const {
  return database_->integer("SELECT done FROM t_run WHERE id = ?", id_).value();
}

StoredRows RunWriter::stored_rows() const {
  StoredRows rows;
  for (Query row = database_->query("SELECT level, sample, size FROM t_variant WHERE run = ?", id_);
       row.next();) {
    rows.add(static_cast<Level>(row.integer(0)), row.integer(1), row.small(2));
  }
  return rows;
}

template <typename AnyRow, typename... Columns>
std::int64_t RunWriter::add_variant(const AnyRow& row, Duration find_time, const Verdict& verdict,
                                    const Columns&... rest) {
  begin();
  ++uncommitted_;
  return insert_variant_
      .with(id_, rest..., verdict.outcome, row.identity, row.duplicate, word(verdict.reason),
            test_id(verdict.failed_test), verdict.tests_run, word(verdict.decided_by),
            verdict.reached, verdict.same_bytecode, trial(verdict.kept.get()), find_time.count(),
            row.apply_time.count(), verdict.compile_time.count(), verdict.test_time.count())
      .run();
}

std::int64_t RunWriter::add(const ExternalRow& row, const Verdict& verdict) {
  const std::int64_t variant =
      add_variant(row, {}, verdict, Level::external, row.sample, 1,
                  row.target < 0 ? 0 : method_ids_[row.target], std::optional<int>(), "");
  database_
      ->query("INSERT INTO t_external VALUES (?,?,?,?,?,?)", variant, row.label, or_null(row.file),
              only_if<std::string_view>(!row.applies || row.patch != row.diff, row.patch),
              only_if<std::string_view>(row.applies, row.diff), or_null(verdict.failed_new_test))
      .run();
  return variant;
}

void RunWriter::add(const Row& row, const Verdict& verdict) {
  const Patch& patch = row.patch;
  const std::int64_t variant =
      add_variant(row, row.find_time, verdict, patch.level, row.sample, patch.edits.size(),
                  method_ids_[row.target], only_if(patch.edits.size() == 1, patch.edits[0].op),
                  format_edits(*experiment_.targets[row.target].file.java, patch));
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    const Edit& edit = patch.edits[i];
    insert_edit_
        .with(variant, i + 1, edit.op, row.applied.test(i), edit.at_block_start,
              place(row.target, patch.level, edit.target),
              edit.source < 0 ? std::nullopt
                              : std::optional(place(row.target, patch.level, edit.source)))
        .run();
  }
}

void RunWriter::correct(std::int64_t variant, const Verdict& verdict) {
  begin();
  database_
      ->query(
          "UPDATE t_variant SET outcome = ?, reason = ?, failed_test = ?, tests_run = ?, "
          "decided_by "
          "= ?, reached = ?, same_bytecode = ?, trial = ? WHERE id = ?",
          verdict.outcome, word(verdict.reason), test_id(verdict.failed_test), verdict.tests_run,
          word(by_self_check), verdict.reached, verdict.same_bytecode, trial(verdict.kept.get()),
          variant)
      .run();
  database_
      ->query("UPDATE t_external SET failed_test = ? WHERE variant = ?",
              or_null(verdict.failed_new_test), variant)
      .run();
}

void RunWriter::commit() {
  if (in_transaction_) {
    database_
        ->query(
            "UPDATE t_run SET done = done + ?1, planned = max(planned, done + ?1), wall_ns = "
            "wall_ns + ?2, updated = datetime() WHERE id = ?3",
            std::exchange(uncommitted_, 0), since_commit_.lap().count(), id_)
        .run();
    database_->execute("COMMIT");
    in_transaction_ = false;
  }
}

void RunWriter::close(const Limits& limits) {
  begin();
  write_limits(limits);
  database_
      ->query(
          "UPDATE t_run SET state = CASE WHEN done + ? < planned THEN 'interrupted' ELSE "
          "'finished' END WHERE id = ?",
          uncommitted_, id_)
      .run();
  commit();
}

void RunWriter::create(const RunHeader& header) {
  const Project& project = experiment_.project;
  id_ = database_
            ->query(
                "INSERT INTO t_run VALUES "
                "(NULL,?,?,?,?,?,?,?,'',?,?,?,'',0,0,?,datetime(),datetime(),0)",
                header.key, header.subject, header.command, name_of(header.engine),
                !experiment_.rules.compile_only, header.seed, header.options, project.fingerprint,
                project.jdk.version, version(), header.parts_left_out)
            .run();
  write_tests();
  write_methods();
  measure_methods(database_);
}

void RunWriter::write_tests() {
  Query insert = database_->query("INSERT INTO t_test VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,0,0)");
  Query insert_case = database_->query("INSERT INTO t_case VALUES (?,?,?)");
  int number = 0;
  for (const Baseline& baseline : experiment_.tests) {
    const Test& test = baseline.test;
    const std::int64_t id =
        insert
            .with(id_, number++, test.suite, test.driver, test.class_name, test.key, test.name,
                  name_of(baseline.standing), or_null(baseline.reason), or_null(baseline.message),
                  baseline.cpu_ns, baseline.wall_ns)
            .run();
    for (const auto& [name, result] : baseline.cases) {
      insert_case.with(id, name, result).run();
    }
  }
}

void RunWriter::write_methods() {
  Query insert =
      database_->query("INSERT INTO t_method VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
  Query insert_test = database_->query(
      "INSERT INTO t_method_test SELECT ?, id FROM t_test WHERE run = ? AND number = ?");
  const bool tested = !experiment_.rules.compile_only;
  const JavaFile* file = nullptr;
  std::int64_t source = 0;
  int number = 0;
  for (const Target& target : experiment_.targets) {
    if (std::exchange(file, target.file.java.get()) != target.file.java.get()) {
      const std::string& encoding = experiment_.project.build.modules[target.file.module].encoding;
      const std::string hash = hash_of(file->path).then(encoding).then(file->text).hex();
      database_
          ->query("INSERT OR IGNORE INTO t_source VALUES (NULL,?,?,?,?)", hash, file->path,
                  encoding, file->text)
          .run();
      source = database_->integer("SELECT id FROM t_source WHERE hash = ?", hash).value();
    }
    const Site site{target.file.java, target.method};
    const EditSpace lines(site, Level::line);
    const EditSpace statements(site, Level::statement);
    const Coverage::Totals& coverage = target.coverage;
    const std::int64_t id =
        insert
            .with(id_, number++, source, target.method->signature, target.method->first_line,
                  target.method->last_line, lines.targets(), statements.targets(),
                  statements.insertion_points(), lines.size(), statements.size(),
                  target.tests.size(), only_if(tested, coverage.lines.covered),
                  only_if(tested, coverage.lines.total), only_if(tested, coverage.branches.covered),
                  only_if(tested, coverage.branches.total), target.hot_samples)
            .run();
    for (const int test : target.tests) {
      insert_test.with(id, id_, test).run();
    }
  }
}

void RunWriter::write_limits(const Limits& limits) {
  Query update = database_->query(
      "UPDATE t_test SET cpu_limit_ns = max(cpu_limit_ns, ?), wall_limit_ns = max(wall_limit_ns, "
      "?) WHERE id = ?");
  for (int test = 0; test < std::ssize(test_ids_); ++test) {
    const Limit limit = limits.order(test).limit;
    update
        .with(only_if(!experiment_.rules.timeout, limit.cpu.count()), limit.wall.count(),
              test_ids_[test])
        .run();
  }
}

void RunWriter::begin() {
  if (!in_transaction_) {
    database_->execute("BEGIN IMMEDIATE");
    in_transaction_ = true;
  }
}

std::optional<std::int64_t> RunWriter::test_id(int test) const {
  return test < 0 ? std::nullopt : std::optional(test_ids_[test]);
}

std::optional<std::int64_t> RunWriter::word(std::string_view text) {
  if (text.empty()) {
    return std::nullopt;
  }
  auto found = words_.find(text);
  if (found == words_.end()) {
    database_->query("INSERT OR IGNORE INTO t_word VALUES (NULL, ?)", text).run();
    found =
        words_
            .emplace(text, database_->integer("SELECT id FROM t_word WHERE text = ?", text).value())
            .first;
  }
  return found->second;
}

std::int64_t RunWriter::place(int target, Level level, int operand) {
  const std::int64_t source = source_ids_[target];
  std::int64_t& id = places_[source << 32 | std::int64_t{operand} << 1 | static_cast<int>(level)];
  if (id == 0) {
    const JavaFile& file = *experiment_.targets[target].file.java;
    const Extent at = extent_of(file, level, operand);
    const bool described = level == Level::statement;
    const Statement statement = described ? file.statements[operand] : Statement();
    database_
        ->query("INSERT OR IGNORE INTO t_place VALUES (NULL,?,?,?,?,?,?,?,?,?,?)", source, level,
                at.start_line, at.start_col, at.end_line, at.end_col,
                only_if(described, statement.kind), only_if(described, name_of(statement.slot)),
                only_if(described, statement.height), only_if(described, statement.children.size()))
        .run();
    id = database_
             ->integer(
                 "SELECT id FROM t_place WHERE source = ? AND level = ? AND start_line = ? "
                 "AND start_col = ? AND end_line = ? AND end_col = ?",
                 source, level, at.start_line, at.start_col, at.end_line, at.end_col)
             .value();
  }
  return id;
}

std::optional<std::int64_t> RunWriter::trial(KeptResults* kept) {
  if (kept == nullptr) {
    return std::nullopt;
  }
  if (kept->stored_as == 0) {
    kept->stored_as = database_->integer("SELECT max(trial) FROM t_result").value_or(0) + 1;
    for (const TestResult& result : std::exchange(kept->results, {})) {
      insert_result_
          .with(kept->stored_as, test_ids_[result.test], result.outcome, word(result.reason),
                or_null(result.message), result.wall.count(), result.cpu.count())
          .run();
    }
  }
  return kept->stored_as;
}

}  // namespace mutascape
