#include "exchange/gin_reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

#include "exchange/gin_syntax.hpp"
#include "study/methods_file.hpp"
#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_bytes_above_header = 1 << 16;
constexpr std::size_t max_message = 1000;

/// `TestExecutionTime(ns)` and `test_execution_time (ns)` are alike.
std::string plain_name(std::string_view name) { return join(split(lower(name), " _-()"), ""); }

/// A row whose fields are found by the header's names.
class GinRow {
 public:
  explicit GinRow(const Strings& header) {
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (!header[i].empty()) {
        columns_.emplace(plain_name(header[i]), i);
      }
    }
  }

  const Strings* fields = nullptr;

  [[nodiscard]] bool has(std::string_view column) const { return columns_.contains(column); }

  [[nodiscard]] const std::string& needed(std::string_view column) const {
    const auto found = columns_.find(column);
    if (found == columns_.end()) {
      throw usage_error("the header has no column '{}', which Gin writes.", column);
    }
    if (found->second >= fields->size()) {
      throw usage_error(
          "the row ends before its '{}'. If Gin was stopped here, remove this patch's rows.",
          column);
    }
    return (*fields)[found->second];
  }

  /// Empty if the column is missing, or says N/A.
  [[nodiscard]] std::string text(std::string_view column) const {
    return has(column) && needed(column) != "N/A" ? needed(column) : "";
  }

  [[nodiscard]] bool truth(std::string_view column) const {
    const std::string word = lower(needed(column));
    if (!contains(std::array{"true", "1", "yes", "false", "0", "no"}, word)) {
      throw usage_error("'{}' is '{}', not true or false.", column, needed(column));
    }
    return word == "true" || word == "1" || word == "yes";
  }

  /// Spreadsheets write a whole number as 1,234 or 1234.0, and a long one as 1.2E+09.
  [[nodiscard]] std::int64_t number(std::string_view column) const {
    const std::string& written = needed(column);
    const Strings groups =
        split(replace_all(replace_all(written, "\u00a0", " "), "\u202f", " "), ",. '");
    const bool grouped =
        lower(written).find('e') == std::string::npos && !groups.empty() &&
        std::all_of(groups.begin() + 1, groups.end(), [](auto& it) { return it.size() == 3; });
    const std::string plain = grouped ? join(groups, "") : replace_all(written, ",", ".");
    char* end = nullptr;
    const double value = std::strtod(plain.c_str(), &end);
    if (plain.empty() || *end != '\0' || !(value >= 0 && value < 1e15) ||
        value != static_cast<double>(static_cast<std::int64_t>(value))) {
      throw usage_error("'{}' is '{}', not a whole number.", column, written);
    }
    return static_cast<std::int64_t>(value);
  }

  [[nodiscard]] Duration time(std::string_view column) const {
    return Duration(text(column).empty() ? 0 : number(column));
  }

 private:
  std::map<std::string, std::size_t, std::less<>> columns_;
};

class GinReader {
 public:
  explicit GinReader(ImportedRun& run) : run_(run) {}

  void add(const Strings& fields) {
    const auto names = [&fields](std::string_view column) {
      return std::any_of(fields.begin(), fields.end(),
                         [&](auto& it) { return it.size() < 16 && plain_name(it) == column; });
    };
    if (names("methodindex")) {
      row_.emplace(fields);
    } else if (row_ && !fields[0].starts_with('#')) {
      row_->fields = &fields;
      row_->has("patch") ? add_result(*row_) : add_method(*row_);
    }
  }

  void finish() {
    std::unordered_set<Hash> deletes;
    for (auto& [key, variant] : variants_) {
      if (std::ranges::all_of(variant.patch.edits,
                              [](auto& it) { return it.op->name == "delete"; })) {
        deletes.insert(hash_of(variant.file).then(variant.edits));
      }
      if (const TestResult* failure = first_failure(variant.results); failure != nullptr) {
        variant.outcome = failure->outcome;
      }
      run_.variants.push_back(std::move(variant));
    }
    run_.design = deletes.size() == variants_.size() ? "enumerate" : "sample";
    run_.design = variants_.empty() ? "profile" : run_.design;
  }

 private:
  void add_method(const GinRow& row) {
    run_.subject = row.text("project");
    const ImportedMethod method{.signature = normalise_signature(row.needed("method")),
                                .tests = parse_tests(row.text("tests")),
                                .hot_samples = row.text("count").empty()
                                                   ? std::nullopt
                                                   : std::optional(row.number("count"))};
    if (run_.methods.emplace(row.number("methodindex"), method).first->second.signature !=
        method.signature) {
      throw usage_error("two methods have the MethodIndex {}.", row.needed("methodindex"));
    }
  }

  void add_result(const GinRow& row) {
    ImportedVariant& variant = variant_of(row);
    ImportedMethod& method = run_.methods[variant.method];
    method.file = variant.file;
    const auto [test, added] = tests_.try_emplace(row.text("unittest"), run_.tests.size());
    if (added) {
      const Strings names = parse_tests(test->first);
      run_.tests.push_back(names.empty() ? "(unnamed)" : names[0]);
    }
    if (!test->first.empty() && listed_.insert(variant.method << 24 | test->second).second) {
      method.tests.push_back(run_.tests[test->second]);
    }
    if (variant.outcome != Outcome::pass) {
      return;
    }
    const auto found = std::ranges::find(variant.results, test->second, &TestResult::test);
    TestResult& result = found != variant.results.end()
                             ? *found  // a repetition
                             : variant.results.emplace_back(TestResult{test->second});
    result.wall += row.time("testexecutiontimens");
    result.cpu += row.time("testcputimens");
    if (!row.truth("testpassed") && !result.failed()) {
      result.reason = row.text("testexceptiontype");
      result.message = row.text("testexceptionmessage").substr(0, max_message);
      result.outcome = result.reason == "java.lang.OutOfMemoryError" ? Outcome::out_of_memory
                                                                     : Outcome::test_failure;
      if (row.has("testtimedout") && row.truth("testtimedout")) {
        result.outcome = Outcome::timeout;
      }
    }
  }

  ImportedVariant& variant_of(const GinRow& row) {
    if (row.needed("patch") != patch_text_ || patch_text_.empty()) {
      patch_ = parse_gin_patch(row.needed("patch"));
      patch_text_ = row.needed("patch");
    }
    const std::size_t size = patch_.patch.edits.size();
    const std::int64_t index = row.number("patchindex");
    const auto [entry, added] =
        variants_.try_emplace({index, 2 * size + static_cast<int>(patch_.patch.level)});
    ImportedVariant& variant = entry->second;
    if (!added) {
      if (variant.edits != patch_.edits || variant.file != patch_.file) {
        throw usage_error("two patches have the PatchIndex {}. Keep each of Gin's files apart.",
                          index);
      }
      return variant;
    }
    variant = {index, row.number("methodindex"), patch_.file, patch_.edits, patch_.patch};
    const std::string valid = row.has("editsvalid")
                                  ? row.needed("editsvalid")
                                  : std::string(size, row.truth("patchvalid") ? '1' : '0');
    if (valid.empty() || valid.size() > size ||
        valid.find_first_not_of("01") != std::string::npos) {
      throw usage_error("'editsvalid' is '{}', not a 0 or 1 for each edit.", valid);
    }
    for (std::size_t i = 0; i < valid.size(); ++i) {  // a spreadsheet drops leading zeros
      variant.applied[size - valid.size() + i] = valid[i] == '1';
    }
    // A Gin that quotes names does not compile an invalid patch, though some edits may be valid.
    if (patch_.quoted && row.has("patchvalid") && !row.truth("patchvalid")) {
      variant.applied.reset();
    }
    variant.identity = variant.applied.none() || (row.has("noop") && row.truth("noop"));
    if (variant.applied.any()) {  // else Gin ran the unedited program or none, which is no verdict
      variant.outcome = row.needed("testpassed") == "N/A" ? Outcome::compiled : Outcome::pass;
      variant.outcome = row.truth("patchcompiled") ? variant.outcome : Outcome::compile_error;
    }
    return variant;
  }

  ImportedRun& run_;
  std::optional<GinRow> row_;
  std::string patch_text_;
  GinPatch patch_;
  /// By index, and then by size and level.
  std::map<std::pair<std::int64_t, std::size_t>, ImportedVariant> variants_;
  std::map<std::string, int> tests_;
  std::unordered_set<std::int64_t> listed_;
};

/// The commonest one in the header.
char delimiter_of(const std::string& text, const std::string& origin) {
  for (const std::string& line : split(text.substr(0, max_bytes_above_header), "\r\n")) {
    if (plain_name(line).find("methodindex") != std::string::npos) {
      return std::ranges::max(std::string_view(",;\t|"), {},
                              [&](char c) { return std::ranges::count(line, c); });
    }
  }
  throw usage_error(
      "{} has no header with a MethodIndex, so it is no CSV file of Gin's samplers or "
      "Profiler. For a mutascape database, use 'mutascape merge'.",
      origin);
}

}  // namespace

ImportedRun parse_gin_file(std::string_view bytes, const std::string& origin) {
  const std::string text = decode_saved(bytes, origin);
  ImportedRun run{.origin = origin, .hash = hash_of(bytes).hex()};
  GinReader reader(run);
  visit_csv(text, delimiter_of(text, origin), origin, [&](CsvRow& row) {
    throw_if_interrupted();
    try {
      reader.add(row.fields);
    } catch (const UserError& error) {
      throw usage_error("{}:{}: {}", origin, row.line, error.what());
    }
  });
  reader.finish();
  if (run.methods.empty()) {
    throw usage_error("{} has a header, but no rows.", origin);
  }
  return run;
}

}  // namespace mutascape
