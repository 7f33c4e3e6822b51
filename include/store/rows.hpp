#pragma once

#include "engine/candidate.hpp"
#include "engine/verdict.hpp"
#include "sample/space.hpp"
#include "store/database.hpp"

namespace mutascape {

/// What is known of a stored run from its start.
struct RunHeader {
  /// Runs with one key are one run.
  std::string key;
  std::string subject;
  std::string command;
  std::string engine;
  bool tested = true;
  std::optional<std::int64_t> seed;
  /// JSON.
  std::string options;
  std::string fingerprint;
  std::string jdk;
  std::int64_t planned = 0;
  std::size_t parts_left_out = 0;
  /// The fingerprint's.
  std::string listing;
};

struct MethodRow {
  /// Its `method` is null if the source is unknown.
  Site site;
  std::string file;
  std::string encoding;
  std::string signature;
  /// By their numbers in the run.
  std::vector<int> tests;
  std::optional<Coverage::Totals> coverage;
  std::optional<std::int64_t> hot_samples;
};

/// Writes the rows of one run, in a transaction of the caller's. Its tests and methods are
/// numbered from 0 as they are added.
class RunRows {
 public:
  /// Finds the run that has the header's key, or adds it.
  RunRows(const Database& database, const RunHeader& header);

  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] bool is_new() const { return is_new_; }

  void add_test(const Baseline& baseline);
  void add_method(const MethodRow& method);

  /// Stores how many rewrites the method of that number has, unless that is known.
  void add_spaces(int method, const Site& site);

  /// Gives its id. `edits` is the patch's text. `file` is null if the operands' places are not
  /// known; each is then a line, or 0.
  std::int64_t add_variant(const Origin& origin, const Verdict& verdict, std::string_view edits,
                           const JavaFile* file);

  /// Gives a stored variant another verdict, and keeps its costs.
  void replace_verdict(std::int64_t variant, const Verdict& verdict);

 private:
  TableWriter::Fields fields_of(const Verdict& verdict);
  std::optional<std::int64_t> word(std::string_view text);
  std::optional<std::int64_t> sole_operator_of(const Origin& origin);
  std::int64_t operator_id(const std::string& name);
  std::int64_t operator_id(const Edit& edit);
  std::int64_t operator_id(const Operator* op);
  std::int64_t place(std::int64_t source, Level level, const JavaFile* file, int operand);
  std::int64_t place(std::int64_t source, const JavaFile& file, const Rewrite& rewrite);
  std::int64_t add_place(std::int64_t source, Level level, const Extent& at,
                         const Statement* statement);
  void add_edit(std::int64_t variant, const Origin& origin, std::size_t position,
                const JavaFile* file);
  std::optional<std::int64_t> trial(KeptResults* kept);

  const Database& database_;
  std::int64_t id_ = 0;
  bool is_new_ = false;
  std::vector<std::int64_t> test_ids_;
  std::vector<std::int64_t> method_ids_;
  std::vector<std::int64_t> source_ids_;
  std::map<std::string, std::int64_t, std::less<>> word_ids_;
  std::map<const Operator*, std::int64_t> operator_ids_;
  std::map<std::tuple<std::int64_t, Level, int>, std::int64_t> place_ids_;
  TableWriter tests_ = database_.table("t_test");
  TableWriter cases_ = database_.table("t_case");
  TableWriter method_tests_ = database_.table("t_method_test", TableWriter::OnConflict::replace);
  TableWriter variants_ = database_.table("t_variant");
  TableWriter edits_ = database_.table("t_edit");
  TableWriter bytecodes_ = database_.table("t_bytecode");
  TableWriter candidates_ = database_.table("t_candidate");
  TableWriter places_ = database_.table("t_place");
  TableWriter results_ = database_.table("t_result");
  TableWriter externals_ = database_.table("t_external");
};

}  // namespace mutascape
