#include "store/import_writer.hpp"

#include <unordered_set>

#include <fmt/core.h>

#include "store/migration.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

class ImportWriter {
 public:
  ImportWriter(const Database& database, const ImportedRun& run, std::int64_t id)
      : database_(database), run_(run), id_(id) {}

  void write() {
    for (const auto& [key, method] : run_.methods) {
      write_method(key, method);
    }
    measure_methods(database_);
    trial_ = database_->integer("SELECT max(trial) FROM t_result").value_or(0);
    for (const ImportedVariant& variant : run_.variants) {
      throw_if_interrupted();
      write_variant(variant);
    }
  }

 private:
  struct MethodRow {
    std::int64_t id = 0;
    std::int64_t source = 0;
  };

  std::int64_t test(const std::string& name) {
    const auto [known, added] = tests_.try_emplace(name);
    if (added) {
      known->second =
          database_
              ->query(
                  "INSERT INTO t_test (run, number, suite, driver, class, key, name, standing) "
                  "VALUES (?1, ?2, 0, 'gin', ?3, ?4, ?4, 'pass')",
                  id_, tests_.size() - 1, name.substr(0, name.find('#')), name)
              .run();
      database_->query("INSERT INTO t_case VALUES (?, '', 'passed')", known->second).run();
    }
    return known->second;
  }

  std::optional<std::int64_t> word(const std::string& text) {
    const auto [known, added] = words_.try_emplace(text);
    if (added && !text.empty()) {
      database_->query("INSERT OR IGNORE INTO t_word VALUES (NULL, ?)", text).run();
      known->second = database_->integer("SELECT id FROM t_word WHERE text = ?", text);
    }
    return known->second;
  }

  void write_method(std::int64_t key, const ImportedMethod& method) {
    const std::string_view text = method.site.file ? method.site.file->text : std::string_view("");
    const std::string hash = hash_of(method.file).then(run_.encoding).then(text).hex();
    database_
        ->query("INSERT OR IGNORE INTO t_source VALUES (NULL,?,?,?,?)", hash, method.file,
                run_.encoding, text)
        .run();
    MethodRow& row = methods_[key];
    row.source = database_->integer("SELECT id FROM t_source WHERE hash = ?", hash).value();
    row.id = database_
                 ->query(
                     "INSERT INTO t_method (run, number, source, signature, tests, hot_samples) "
                     "VALUES (?,?,?,?,?,?)",
                     id_, methods_.size() - 1, row.source, method.signature, method.tests.size(),
                     method.hot_samples)
                 .run();
    if (const Method* found = method.site.method; found != nullptr) {
      const EditSpace lines(method.site, Level::line);
      const EditSpace statements(method.site, Level::statement);
      database_
          ->query(
              "UPDATE t_method SET start_line = ?, end_line = ?, lines = ?, statements = ?, "
              "insertion_points = ?, line_space = ?, statement_space = ? WHERE id = ?",
              found->first_line, found->last_line, lines.targets(), statements.targets(),
              statements.insertion_points(), lines.size(), statements.size(), row.id)
          .run();
    }
    for (const std::string& name : method.tests) {
      database_->query("INSERT OR IGNORE INTO t_method_test VALUES (?,?)", row.id, test(name))
          .run();
    }
  }

  /// What is unknown of it is 0.
  std::int64_t place(const ImportedVariant& variant, int line) {
    const std::int64_t source = methods_.at(variant.method).source;
    const Level level = variant.patch.level;
    std::int64_t& id = places_[source << 32 | std::int64_t{line} << 1 | static_cast<int>(level)];
    if (id == 0) {
      const auto& file = run_.methods.at(variant.method).site.file;
      const Extent at = file && line > 0 && line < std::ssize(file->line_starts)
                            ? extent_of(*file, level, line)
                            : Extent{line, 0, line, 0};
      Query upsert = database_->query(
          "INSERT INTO t_place (source, level, start_line, start_col, end_line, end_col) VALUES "
          "(?,?,?,?,?,?) ON CONFLICT DO UPDATE SET level = level RETURNING id",
          source, level, at.start_line, at.start_col, at.end_line, at.end_col);
      upsert.next();
      id = upsert.integer(0);
    }
    return id;
  }

  void write_variant(const ImportedVariant& variant) {
    const TestResult* failure = first_failure(variant.results);
    const std::vector<Edit>& edits = variant.patch.edits;
    Duration spent{};
    trial_ += variant.results.empty() ? 0 : 1;
    for (const TestResult& result : variant.results) {
      insert_result_
          .with(trial_, test(run_.tests[result.test]), result.outcome, word(result.reason),
                result.message, result.wall.count(), result.cpu.count())
          .run();
      spent += result.wall;
    }
    const bool duplicate =
        !seen_.insert(hash_of(variant.edits).then(std::to_string(variant.method))).second;
    const std::int64_t id =
        insert_variant_
            .with(
                id_, variant.patch.level, variant.sample, edits.size(),
                methods_.at(variant.method).id,
                edits.size() == 1 ? std::optional(edits[0].op) : std::nullopt, variant.edits,
                variant.outcome, variant.identity, duplicate,
                word(failure == nullptr ? "" : failure->reason),
                failure == nullptr ? std::nullopt : std::optional(test(run_.tests[failure->test])),
                variant.results.size(), word("gin"),
                variant.results.empty() ? std::nullopt : std::optional(trial_), spent.count())
            .run();
    for (std::size_t i = 0; i < edits.size(); ++i) {
      insert_edit_
          .with(id, i + 1, edits[i].op, variant.applied.test(i), edits[i].at_block_start,
                place(variant, edits[i].target),
                edits[i].source < 0 ? std::nullopt : std::optional(place(variant, edits[i].source)))
          .run();
    }
  }

  const Database& database_;
  const ImportedRun& run_;
  std::int64_t id_;
  std::int64_t trial_ = 0;
  std::map<std::string, std::int64_t> tests_;
  std::map<std::string, std::optional<std::int64_t>> words_;
  std::map<std::int64_t, MethodRow> methods_;
  std::map<std::int64_t, std::int64_t> places_;
  std::unordered_set<Hash> seen_;
  Query insert_variant_ = database_->query(
      "INSERT INTO t_variant VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?,NULL,NULL,?,0,0,0,?)");
  Query insert_edit_ = database_->query("INSERT INTO t_edit VALUES (?,?,?,?,?,?,?)");
  Query insert_result_ = database_->query("INSERT INTO t_result VALUES (?,?,?,?,nullif(?,''),?,?)");
};

}  // namespace

std::pair<std::int64_t, bool> store_import(const Database& database, const ImportedRun& run) {
  const std::string key = hash_of(run.hash).then(run.subject).hex();
  if (const auto id = database->integer("SELECT id FROM t_run WHERE key = ?", key)) {
    return {*id, false};
  }
  bool tested = true;
  for (const ImportedVariant& variant : run.variants) {
    tested = tested && variant.outcome != Outcome::compiled;
  }
  const std::int64_t id =
      database
          ->query(
              "INSERT INTO t_run VALUES (NULL, ?1, ?2, 'import', 'gin', ?3, NULL, "
              "json_object('file', ?4, 'design', ?5, 'all_tests', json('true'), 'operators', "
              "json(?6)), '', '', '', ?7, 'finished', ?8, ?8, 0, datetime(), datetime(), 0)",
              key, run.subject, tested, run.origin, run.design,
              run.design == "enumerate" ? R"(["delete"])" : R"(["copy","delete","replace","swap"])",
              version(), run.variants.size())
          .run();
  ImportWriter(database, run, id).write();
  return {id, true};
}

}  // namespace mutascape
