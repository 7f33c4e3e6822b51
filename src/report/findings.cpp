// The report's main figures, in sentences.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/chapters.hpp"
#include "report/wording.hpp"

namespace mutascape {
namespace {

/// With fewer variants, an operator's place at either end is mostly chance.
constexpr double least_to_rank = 30;

/// A table's row, read by its columns' keys.
struct Figures {
  const Table* table = nullptr;
  const TableRow* row = nullptr;

  [[nodiscard]] double value(std::string_view key) const {
    return row->cells[table->column(key)].value;
  }
  [[nodiscard]] bool has(std::string_view key) const { return !std::isnan(value(key)); }

  /// Without its interval.
  [[nodiscard]] std::string operator[](std::string_view key) const {
    const Column& column = table->columns[table->column(key)];
    return written(has(key) ? Cell(value(key)) : row->cells[table->column(key)], column.unit);
  }
};

class Findings {
 public:
  Findings(Report& report, Owner owner) : report_(report), owner_(std::move(owner)) {}

  void add_all() {
    tell_of_searches();
    tell_of_rates();
    tell_of_operators();
    tell_of_sizes();
    tell_of_other_patches();
    tell_of_survivors();
    tell_of_costs();
  }

 private:
  using Conditions = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  [[nodiscard]] std::vector<Figures> rows_of(std::string_view id, Conditions where = {}) const {
    const Table* table = report_.table(id);
    std::vector<Figures> rows;
    for (std::size_t i = 0; table != nullptr && i < table->rows.size(); ++i) {
      const Figures it{table, &table->rows[i]};
      const auto holds = [&it](const auto& one) { return it[one.first] == one.second; };
      if (it.row->owner == owner_ && std::ranges::all_of(where, holds)) {
        rows.push_back(it);
      }
    }
    return rows;
  }

  template <typename... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    report_.findings.push_back({owner_, fmt::format(format, std::forward<Args>(args)...)});
  }

  void tell_of_searches() {
    if (const auto history = rows_of("search_history"); !history.empty()) {
      const Figures& last = history.back();
      say("In {} seconds, the best candidate came to {} of the search's goal. {}", last["seconds"],
          last["best_so_far"],
          rows_of("search_edits").empty() ? "No patch was confirmed." : "A patch was confirmed.");
    }
  }

  /// For the smallest size that there is.
  void tell_of_rates() {
    std::string level;
    for (const Figures& it : rows_of("rates", {{"operator", "all"}})) {
      if (std::exchange(level, it["level"]) == it["level"]) {
        continue;
      }
      const std::string patches = it["size"] == "1"
                                      ? fmt::format("single {} edits", level)
                                      : fmt::format("patches of {} {} edits", it["size"], level);
      const std::string whose =
          it.row->median_of > 0
              ? fmt::format("At the median of {} subjects, of distinct", it.row->median_of)
              : fmt::format("Of {} distinct", it["variants"]);
      if (it.has("nvr")) {
        say("{} {}, {} compile and {} pass the tests (SMR). Of those that compile, {} pass (NVR).",
            whose, patches, it["compile_rate"], it["smr"], it["nvr"]);
      } else {
        say("{} {}, {} compile.", whose, patches, it["compile_rate"]);
      }
    }
  }

  void tell_of_operators() {
    std::vector<Figures> rows = rows_of("rates", {{"size", "1"}});
    std::erase_if(rows, [](const Figures& it) {
      return it["operator"] == "all" || !it.has("smr") || it.value("variants") < least_to_rank;
    });
    if (rows.size() > 1) {
      const auto [least, most] =
          std::ranges::minmax(rows, {}, [](const Figures& it) { return it.value("smr"); });
      say("Among the operators, {} {} passes most often ({}), and {} {} least ({}).", most["level"],
          most["operator"], most["smr"], least["level"], least["operator"], least["smr"]);
    }
  }

  void tell_of_sizes() {
    Strings factors;
    for (const Figures& it : rows_of("decay", {{"measure", "SMR"}})) {
      factors.push_back(fmt::format("by {} for {} edits", it["factor"], it["level"]));
    }
    if (!factors.empty()) {
      say("Each further edit in a patch multiplies the SMR per draw {}.", join(factors, ", and "));
    }
  }

  void tell_of_other_patches() {
    for (const Figures& it : rows_of("external_rates")) {
      say("Of {} distinct patches that were made elsewhere and apply, {} compile{}.",
          it["variants"], it["compiled"], it.has("passed") ? " and " + it["passed"] + " pass" : "");
    }
    for (const Level level : edit_levels) {
      if (const auto steps = rows_of("walk_steps", {{"level", name_of(level)}}); !steps.empty()) {
        say("After {} steps, a neutral walk of {} edits has kept {} on average.",
            steps.back()["step"], name_of(level), steps.back()["mean_distance"]);
      }
    }
  }

  void tell_of_survivors() {
    if (owner_.subject == median_subject) {  // whose counts do not add up
      return;
    }
    std::map<std::string, double> passed;
    double all = 0;
    for (const Figures& it : rows_of("nvr_split")) {
      passed[it["because"]] += it.value("passed");
      all += it.value("passed");
    }
    if (all > 0) {
      say("Of the single edits that pass, {} leave the bytecode as it was, {} lie where no test "
          "goes, and {} were run by a test that noticed nothing.",
          written(passed["same bytecode"] / all, Unit::share),
          written(passed["never reached"] / all, Unit::share),
          written(passed["exercised"] / all, Unit::share));
    }
    for (const Figures& it : rows_of("deletable")) {
      say("Of the {} statement deletes that the tests run, they miss {}. Deleting was tried on {} "
          "of all {} statements.",
          it["covered_deletes"], it["deletable"], it["tried"], it["statements"]);
    }
  }

  void tell_of_costs() {
    for (const Figures& it : rows_of("costs", {{"level", "all"}})) {
      if (it.has("per_passing_ns") && it.has("waste")) {
        say("Each distinct passing variant cost {}. Variants that do not pass took {} of the time.",
            it["per_passing_ns"], it["waste"]);
      }
    }
  }

  Report& report_;
  Owner owner_;
};

}  // namespace

void add_findings(Report& report) {
  for (const Owner& owner : report.owners()) {
    Findings(report, owner).add_all();
  }
  if (report.table("rates") == nullptr) {
    return;
  }
  report.terms = {
      {"SMR",
       "Software mutational robustness: the share of all variants that compile and pass the "
       "tests."},
      {"NVR", "Neutral variant rate: the share that pass the tests, of the variants that compile."},
      {"Distinct",
       "Each different patch counts once, as in the paper. An identity, which leaves the program's "
       "tokens as they were, does not count."},
      {"Per draw",
       "A patch counts as often as it was drawn, so the rate is the chance for one random patch "
       "that is no identity."}};
}

}  // namespace mutascape
