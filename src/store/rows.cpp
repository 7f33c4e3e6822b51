#include "store/rows.hpp"

#include <fmt/core.h>

#include "util/version.hpp"

namespace mutascape {

RunRows::RunRows(const Database& database, const RunHeader& header) : database_(database) {
  is_new_ = !database->integer("SELECT id FROM t_run WHERE key = ?", header.key);
  const std::string now = database.now();
  id_ = database.table("t_run").find_or_insert({{"key", header.key}},
                                               {{"subject", header.subject},
                                                {"command", header.command},
                                                {"engine", header.engine},
                                                {"tested", header.tested},
                                                {"seed", header.seed},
                                                {"options", header.options},
                                                {"project", ""},
                                                {"fingerprint", header.fingerprint},
                                                {"jdk", header.jdk},
                                                {"tool_version", version()},
                                                {"state", "running"},
                                                {"planned", header.planned},
                                                {"done", 0},
                                                {"parts_left_out", header.parts_left_out},
                                                {"started", now},
                                                {"updated", now},
                                                {"wall_ns", 0}});
  if (!header.listing.empty()) {
    database
        ->query("INSERT OR IGNORE INTO t_listing VALUES (?, ?)", header.fingerprint, header.listing)
        .run();
  }
  const auto column = [this](std::string_view name, std::string_view table) {
    return database_->column<std::int64_t>(
        fmt::format("SELECT {} FROM {} WHERE run = ? ORDER BY number", name, table), id_);
  };
  test_ids_ = column("id", "t_test");
  method_ids_ = column("id", "t_method");
  source_ids_ = column("source", "t_method");
}

void RunRows::add_test(const Baseline& baseline) {
  const Test& test = baseline.test;
  const bool is_timed = test.driver != "gin";
  test_ids_.push_back(tests_.insert({{"run", id_},
                                     {"number", test_ids_.size()},
                                     {"suite", test.suite},
                                     {"driver", test.driver},
                                     {"class", test.class_name},
                                     {"key", test.key},
                                     {"name", test.name},
                                     {"standing", name_of(baseline.standing)},
                                     {"reason", or_null(baseline.reason)},
                                     {"message", or_null(baseline.message)},
                                     {"cpu_ns", is_timed ? baseline.cpu_ns : Parameter()},
                                     {"wall_ns", is_timed ? baseline.wall_ns : Parameter()}}));
  for (const auto& [name, result] : baseline.cases) {
    cases_.insert({{"test", test_ids_.back()}, {"name", name}, {"result", result}});
  }
}

void RunRows::add_method(const MethodRow& method) {
  const std::string_view text = method.site.file ? method.site.file->text : std::string_view("");
  source_ids_.push_back(
      database_.table("t_source")
          .find_or_insert({{"hash", hash_of(method.file).then(method.encoding).then(text).hex()}},
                          {{"path", method.file}, {"encoding", method.encoding}, {"text", text}}));
  TableWriter::Fields fields{{"run", id_},
                             {"number", method_ids_.size()},
                             {"source", source_ids_.back()},
                             {"signature", method.signature},
                             {"tests", method.tests.size()},
                             {"hot_samples", method.hot_samples}};
  if (method.site.method != nullptr) {
    const EditSpace lines(method.site, Level::line);
    const EditSpace statements(method.site, Level::statement);
    append(fields, {{"start_line", method.site.method->first_line},
                    {"end_line", method.site.method->last_line},
                    {"lines", lines.targets()},
                    {"statements", statements.targets()},
                    {"insertion_points", statements.insertion_points()},
                    {"line_space", lines.size()},
                    {"statement_space", statements.size()}});
  }
  if (method.coverage) {
    append(fields, {{"lines_covered", method.coverage->lines.covered},
                    {"lines_coverable", method.coverage->lines.total},
                    {"branches_covered", method.coverage->branches.covered},
                    {"branches", method.coverage->branches.total}});
  }
  method_ids_.push_back(database_.table("t_method").insert(fields));
  for (const int test : method.tests) {
    method_tests_.insert({{"method", method_ids_.back()}, {"test", test_ids_.at(test)}});
  }
}

void RunRows::add_spaces(int method, const Site& site) {
  TableWriter spaces = database_.table("t_space", TableWriter::OnConflict::ignore);
  for (const auto& [op, rewrites] : site.rewrites) {
    spaces.insert({{"method", method_ids_.at(method)},
                   {"operator", operator_id(op)},
                   {"edits", rewrites.count}});
  }
}

std::int64_t RunRows::add_variant(const Origin& origin, const Verdict& verdict,
                                  std::string_view edits, const JavaFile* file) {
  const Patch& patch = origin.patch;
  TableWriter::Fields fields = fields_of(verdict);
  append(fields, {{"run", id_},
                  {"level", patch.level},
                  {"sample", origin.sample},
                  {"size", origin.size()},
                  {"method", origin.target < 0 ? 0 : method_ids_[origin.target]},
                  {"operator", sole_operator_of(origin)},
                  {"edits", edits},
                  {"identity", origin.identity},
                  {"duplicate", origin.duplicate},
                  {"find_ns", origin.find_time},
                  {"apply_ns", origin.apply_time},
                  {"compile_ns", verdict.compile_time},
                  {"test_ns", verdict.test_time}});
  const std::int64_t variant = variants_.insert(fields);
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    add_edit(variant, origin, i, file);
  }
  if (verdict.bytecode) {
    bytecodes_.insert({{"variant", variant}, {"hash", *verdict.bytecode}});
  }
  if (const std::optional<SearchNote>& note = origin.search) {
    candidates_.insert({{"variant", variant},
                        {"key", note->key},
                        {"operator", note->op == nullptr ? Parameter() : operator_id(note->op)},
                        {"patience", note->patience},
                        {"elapsed_ns", note->elapsed},
                        {"mended", verdict.mending.cases},
                        {"mended_tests", verdict.mending.tests},
                        {"breaks", verdict.mending.breaks},
                        {"cost", verdict.cost}});
  }
  if (const auto& outside = origin.outside) {
    externals_.insert({{"variant", variant},
                       {"label", outside->label},
                       {"file", or_null(outside->file)},
                       {"patch", outside->text == outside->diff ? Parameter() : outside->text},
                       {"diff", outside->diff},
                       {"failed_test", or_null(verdict.failed_new_test)}});
  }
  return variant;
}

void RunRows::add_edit(std::int64_t variant, const Origin& origin, std::size_t position,
                       const JavaFile* file) {
  const Edit& edit = origin.patch.edits[position];
  const Rewrite* rewrite = edit.rewrite.get();
  const std::int64_t text = source_ids_[origin.target];
  const Level level = origin.patch.level_of(edit);
  const int source = rewrite != nullptr ? rewrite->source : edit.source;
  const bool at_block_start = rewrite != nullptr
                                  ? rewrite->parts[0].way == Rewrite::Way::at_block_start
                                  : edit.at_block_start;
  edits_.insert({{"variant", variant},
                 {"position", position + 1},
                 {"operator", operator_id(edit)},
                 {"applied", origin.applied.test(position)},
                 {"at_block_start", at_block_start},
                 {"target", rewrite != nullptr ? place(text, *file, *rewrite)
                                               : place(text, level, file, edit.target)},
                 {"source", source < 0 ? Parameter() : place(text, level, file, source)}});
}

void RunRows::replace_verdict(std::int64_t variant, const Verdict& verdict) {
  for (const auto& [column, value] : fields_of(verdict)) {
    database_
        ->query(fmt::format("UPDATE t_variant SET {} = ? WHERE id = ?", column), value, variant)
        .run();
  }
  database_
      ->query("UPDATE t_external SET failed_test = ? WHERE variant = ?",
              or_null(verdict.failed_new_test), variant)
      .run();
}

TableWriter::Fields RunRows::fields_of(const Verdict& verdict) {
  return {{"outcome", verdict.outcome},
          {"reason", word(verdict.reason)},
          {"failed_test", verdict.failed_test < 0 ? Parameter() : test_ids_[verdict.failed_test]},
          {"tests_run", verdict.tests_run},
          {"decided_by", word(verdict.decided_by)},
          {"reached", verdict.reached},
          {"same_bytecode", verdict.same_bytecode},
          {"trial", trial(verdict.kept.get())}};
}

std::optional<std::int64_t> RunRows::word(std::string_view text) {
  if (text.empty()) {
    return std::nullopt;
  }
  if (!word_ids_.contains(text)) {
    word_ids_.emplace(text, database_.table("t_word").find_or_insert({{"text", text}}));
  }
  return word_ids_.find(text)->second;
}

std::optional<std::int64_t> RunRows::sole_operator_of(const Origin& origin) {
  if (origin.outside && !origin.outside->op.empty()) {
    return operator_id(origin.outside->op);
  }
  if (origin.patch.edits.size() == 1) {
    return operator_id(origin.patch.edits[0]);
  }
  return std::nullopt;
}

std::int64_t RunRows::operator_id(const std::string& name) {
  return database_.table("t_operator").find_or_insert({{"name", name}}, {{"inserts", false}});
}

std::int64_t RunRows::operator_id(const Edit& edit) {
  return edit.op == nullptr ? operator_id(edit.name()) : operator_id(edit.op);
}

std::int64_t RunRows::operator_id(const Operator* op) {
  const auto [known, is_new] = operator_ids_.try_emplace(op);
  if (is_new) {  // an outside patch may have brought its name
    known->second = operator_id(op->name);
    database_->query("UPDATE t_operator SET inserts = ? WHERE id = ?", op->inserts(), known->second)
        .run();
  }
  return known->second;
}

std::int64_t RunRows::place(std::int64_t source, Level level, const JavaFile* file, int operand) {
  const auto [known, is_new] = place_ids_.try_emplace({source, level, operand});
  if (!is_new) {
    return known->second;
  }
  const bool is_in_file =
      file != nullptr &&
      (level == Level::statement || (operand > 0 && operand < std::ssize(file->line_starts)));
  const Extent at = is_in_file ? extent_of(*file, level, operand) : Extent{operand, 0, operand, 0};
  const bool is_statement = is_in_file && level == Level::statement;
  known->second = add_place(source, level, at, is_statement ? &file->statements[operand] : nullptr);
  return known->second;
}

std::int64_t RunRows::place(std::int64_t source, const JavaFile& file, const Rewrite& rewrite) {
  const Span target = rewrite.parts[0].target;
  if (const int statement = file.statement_at(target);
      statement >= 0 && rewrite.level == Level::statement) {
    return place(source, rewrite.level, &file, statement);
  }
  return add_place(source, rewrite.level, file.extent(target), nullptr);
}

std::int64_t RunRows::add_place(std::int64_t source, Level level, const Extent& at,
                                const Statement* statement) {
  TableWriter::Fields shape{{"kind", {}}, {"slot", {}}, {"height", {}}, {"fan_out", {}}};
  if (statement != nullptr) {
    shape = {{"kind", statement->kind},
             {"slot", name_of(statement->slot)},
             {"height", statement->height},
             {"fan_out", statement->children.size()}};
  }
  return places_.find_or_insert({{"source", source},
                                 {"level", level},
                                 {"start_line", at.start_line},
                                 {"start_col", at.start_col},
                                 {"end_line", at.end_line},
                                 {"end_col", at.end_col}},
                                shape);
}

std::optional<std::int64_t> RunRows::trial(KeptResults* kept) {
  if (kept == nullptr) {
    return std::nullopt;
  }
  if (kept->stored_as == 0) {
    kept->stored_as = database_->integer("SELECT max(trial) FROM t_result").value_or(0) + 1;
    for (const TestResult& result : std::exchange(kept->results, {})) {
      results_.insert({{"trial", kept->stored_as},
                       {"test", test_ids_[result.test]},
                       {"outcome", result.outcome},
                       {"reason", word(result.reason)},
                       {"message", or_null(result.message)},
                       {"wall_ns", result.wall},
                       {"cpu_ns", result.cpu}});
    }
  }
  return kept->stored_as;
}

}  // namespace mutascape
