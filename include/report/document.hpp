#pragma once

#include <deque>
#include <initializer_list>
#include <memory>

#include "report/statistics.hpp"
#include "store/dataset.hpp"
#include "store/killers.hpp"

/// What a report says, apart from how it is written out.
namespace mutascape {

/// A `rate` is a share, and an `estimate` a number, that may have an interval. A `time` is in
/// nanoseconds, and a `cost` is one that may have an interval. People get a `key`, such as a
/// column's, and an `error` of javac's in words. A `test` is a test's name. The plain report leaves
/// out a `diff`.
enum class Unit {
  text,
  key,
  error,
  test,
  diff,
  count,
  id,
  number,
  estimate,
  share,
  rate,
  time,
  cost,
  p
};

struct Column {
  /// Its name in JSON and CSV.
  std::string_view key;
  Unit unit = Unit::text;

  [[nodiscard]] bool is_text() const { return unit <= Unit::diff; }
  [[nodiscard]] bool has_interval() const {
    return unit == Unit::rate || unit == Unit::estimate || unit == Unit::cost;
  }
};

/// What a cell leads to in the page.
struct SourceLink {
  std::string file;
  std::string method;
  /// 0 for the whole method.
  int line = 0;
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

  /// The same, with a link to a method's source.
  [[nodiscard]] Cell leading_to(const StudiedMethod& method, int line = 0) const;

  std::string text;
  std::shared_ptr<const SourceLink> link;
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

/// A sentence about one owner's figures or, with none, about all.
struct Note {
  std::optional<Owner> owner;
  std::string text;

  /// With its owner's name.
  [[nodiscard]] std::string in_full() const;
};

inline constexpr std::string_view median_subject = "(median)";
inline constexpr std::string_view all_subjects = "(all)";

struct TableRow {
  Owner owner;
  std::vector<Cell> cells;
  /// For a row of medians: how many subjects have such a row.
  int median_of = 0;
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
  std::vector<Note> notes;
  /// Set if all its rows are of one level, and no column says so.
  std::string_view level;

  void add(const Owner& owner, std::initializer_list<Cell> cells);
  [[nodiscard]] std::size_t column(std::string_view key) const;

  /// The rows that have one design and the same first cells, wherever several subjects do.
  [[nodiscard]] std::vector<std::vector<const TableRow*>> across_subjects(std::size_t keys) const;

  /// Adds a row for each of those groups. A figure that only one subject has gets no median.
  void add_medians(std::size_t keys);
};

/// A picture of some of one owner's rows of a table. If it is `pooled`, several subjects are shown
/// by their own rows, and not by their medians.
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
  std::vector<Note> notes;
  std::deque<Table> tables;
  std::vector<Plot> plots;

  Table& table(std::string_view name, std::string_view heading, std::string_view caption,
               std::initializer_list<Column> columns, std::size_t rows_in_text = Table::every_row);
  void plot(const Plot& plot);
  void note(const Owner& owner, std::string text);
  void note(std::string text);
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

struct Kill {
  std::int64_t variant = 0;
  SourceLink where;
  std::string edits;
  std::string diff;
};

/// A test that fails on some variants.
struct Killer {
  Owner owner;
  std::string test;
  std::optional<TestSource> source;
  std::size_t variants = 0;
  /// Perhaps not all.
  std::vector<Kill> kills;
};

/// A word that the report uses, and what it means.
struct Term {
  std::string_view name;
  std::string_view meaning;
};

struct Report {
  std::vector<Note> findings;
  std::vector<Term> terms;
  std::deque<Chapter> chapters;
  /// At which each owner has variants, as in `line and statement`.
  std::vector<std::pair<Owner, std::string>> levels;
  std::vector<HeatMap> heat_maps;
  std::vector<Killer> killers;

  Chapter& chapter(std::string_view id, std::string_view title);
  /// Null if there is none.
  [[nodiscard]] const Table* table(std::string_view id) const;
  /// In the order in which the tables name them.
  [[nodiscard]] std::vector<Owner> owners() const;
};

}  // namespace mutascape
