#pragma once

#include <deque>
#include <initializer_list>

#include "report/statistics.hpp"
#include "store/dataset.hpp"

/// What a report says, apart from how it is written out.
namespace mutascape {

/// A `rate` is a share, and an `estimate` a number, that may have an interval. A `time` is in
/// nanoseconds, and a `cost` is one that may have an interval. A `diff` is text that the plain
/// report leaves out.
enum class Unit { text, count, id, number, estimate, share, rate, time, cost, p, diff };

struct Column {
  /// Its name in JSON and CSV.
  std::string_view key;
  Unit unit = Unit::text;

  [[nodiscard]] bool is_text() const { return unit == Unit::text || unit == Unit::diff; }
  [[nodiscard]] bool has_interval() const {
    return unit == Unit::rate || unit == Unit::estimate || unit == Unit::cost;
  }
};

// NOLINTBEGIN(google-explicit-constructor): a row is written as a list of its values
struct Cell : Estimate {
  Cell() = default;
  Cell(Estimate estimate) : Estimate(estimate) {}
  Cell(std::string_view words);
  Cell(const std::string& words) : Cell(std::string_view(words)) {}
  Cell(const char* words) : Cell(std::string_view(words)) {}
  template <typename Number>
  requires std::is_arithmetic_v<Number> Cell(Number number)
      : Estimate{static_cast<double>(number)} {}

  std::string text;
};
// NOLINTEND(google-explicit-constructor)

/// Whose figures a row has.
struct Owner {
  std::string subject;
  std::string design;

  Owner(std::string_view of_subject, std::string_view of_design);
  Owner(const Dataset& dataset) : Owner(dataset.subject, dataset.design) {}
  bool operator==(const Owner&) const = default;
};

inline constexpr std::string_view median_subject = "(median)";
inline constexpr std::string_view all_subjects = "(all)";

struct TableRow {
  Owner owner;
  std::vector<Cell> cells;
};

struct Table {
  static constexpr std::size_t every_row = -1;

  /// Its name in JSON.
  std::string_view id;
  std::string_view title;
  /// What the figures mean.
  std::string_view caption;
  std::vector<Column> columns;
  /// How many of each owner's rows the plain report has. With 0, HTML folds the table away too.
  std::size_t rows_in_text = every_row;
  std::vector<TableRow> rows;

  void add(const Owner& owner, std::initializer_list<Cell> cells);
  [[nodiscard]] std::size_t column(std::string_view key) const;

  /// The rows that have one design and the same first cells, wherever several subjects do.
  [[nodiscard]] std::vector<std::vector<const TableRow*>> across_subjects(std::size_t keys) const;

  /// Adds a row for each of those groups.
  void add_medians(std::size_t keys);
};

/// A picture of some of a table's rows: one for each owner or, if `pooled`, for each design.
struct Plot {
  /// The points of a `front` are joined in their order.
  enum class Shape { bars, curves, scatter, front };

  Shape shape = Shape::bars;
  std::string title;
  const Table* table = nullptr;
  /// Keys of columns. Bars are labelled by `x`, which may be `subject` too.
  std::string_view x;
  std::string_view y;
  /// May be empty, as may `fit`, which is drawn as a dashed line.
  std::string_view series;
  /// Only rows whose columns read so.
  std::vector<std::pair<std::string_view, std::string_view>> where;
  std::string_view fit;
  bool pooled = false;
};

struct Chapter {
  std::string_view id;
  std::string_view title;
  /// What a reader has to know about these particular data.
  Strings notes;
  std::deque<Table> tables;
  std::vector<Plot> plots;

  Table& table(std::string_view name, std::string_view heading, std::string_view caption,
               std::initializer_list<Column> columns, std::size_t rows_in_text = Table::every_row);
  void plot(const Plot& plot);
  void note(const Owner& owner, std::string_view text);
};

struct Survivor {
  std::int64_t variant = 0;
  std::string edits;
  /// `same bytecode`, `never reached` or `exercised`; empty if unknown.
  std::string_view standing;
  std::string diff;
};

struct HeatLine {
  std::string text;
  /// Distinct single edits whose target starts on it, in the order of `edit_levels`.
  std::array<int, edit_levels.size()> tried{};
  std::array<int, edit_levels.size()> passed{};
  /// Perhaps not all.
  std::vector<Survivor> survivors;
};

struct HeatMap {
  Owner owner;
  std::string method;
  std::string file;
  int first_line = 0;
  std::vector<HeatLine> lines;
};

struct Report {
  std::deque<Chapter> chapters;
  std::vector<HeatMap> heat_maps;

  Chapter& chapter(std::string_view id, std::string_view title);
};

/// `compile_ns` is "compile", and `smr` is "SMR".
std::string heading_of(std::string_view key);

/// For people: "7.3% (6.7 to 7.9)". Empty if there is no value.
std::string written(const Cell& cell, Unit unit);

/// A column as a program gets it: one field, or with an interval three.
Strings field_names(const Column& column);
/// With all their digits; empty if there is no value.
Strings fields_of(const Cell& cell, const Column& column);

/// A table as people read it, with the headings first. Subject and design are there if they vary.
struct Grid {
  std::vector<Column> columns;
  std::vector<Strings> rows;
  std::size_t left_out = 0;
};

Grid grid_of(const Table& table, const Report& report, std::size_t rows_for_each_owner);

}  // namespace mutascape
