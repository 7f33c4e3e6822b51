#include "report/figure.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/core.h>

#include "util/csv.hpp"
#include "util/encoding.hpp"

namespace mutascape {
namespace {

constexpr double figure_width = 420;
constexpr double plot_top = 50;
constexpr double plot_right = figure_width - 22;
constexpr double letter_width = 6.2;
constexpr std::size_t max_label = 38;
constexpr std::size_t max_bar_groups = 24;
constexpr std::size_t max_ranked_bars = 10;

struct Point {
  std::string series;
  /// Of a bar, or of the row.
  std::string label;
  double x = 0;
  Cell y;
  double fit = no_number;
};

using Points = std::vector<Point>;

/// Blue, orange, purple and grey can be told apart in print and by colour-blind readers.
std::string_view colour_of(std::string_view series) {
  if (series == "statement") {
    return "#d9730d";
  }
  if (series == "expression") {
    return "#7a4fa3";
  }
  return series == "all" || series == "dearer" ? "#8a8f98" : "#2f7fc1";
}

/// Maps values to positions, between round numbers.
struct Axis {
  Axis(const Numbers& values, Unit of, bool logarithmic, double start, double end)
      : unit(of), log(logarithmic), from(start), to(end) {
    const double most = std::max(quantile(values, 1), 1e-9);
    if (log) {
      const double last = std::ceil(std::log10(most));
      const double first = std::min(std::floor(std::log10(quantile(values, 0))), last - 1);
      const double step = std::ceil((last - first) / 6);
      for (double power = first; power < last + step; power += step) {
        ticks.push_back(std::pow(10, power));
      }
      return;
    }
    const double top = quantile(values, 1) > 0 ? most : 1;
    double step = std::pow(10, std::floor(std::log10(top / 5)));
    for (const double factor : {2.0, 2.5, 2.0}) {
      step *= top / step > 5 ? factor : 1;
    }
    step = unit == Unit::count ? std::max(step, 1.0) : step;
    for (int i = 0; i <= std::ceil(top / step - 1e-9); ++i) {
      ticks.push_back(i * step);
    }
  }

  [[nodiscard]] double at(double value) const {
    const auto scaled = [this](double it) { return log ? std::log(it) : it; };
    const double inside = std::clamp(value, ticks.front(), ticks.back());
    return from + (to - from) * (scaled(inside) - scaled(ticks.front())) /
                      (scaled(ticks.back()) - scaled(ticks.front()));
  }

  [[nodiscard]] std::string label(double tick) const {
    if (unit == Unit::share || unit == Unit::rate) {
      return fmt::format("{:g}%", 100 * tick);
    }
    const bool timed = unit == Unit::time || unit == Unit::cost;
    for (const auto& [size, count, time] :
         {std::tuple{1e9, "G", " s"}, {1e6, "M", " ms"}, {1e3, "k", " µs"}}) {
      if (tick >= size && (timed || tick < 1e12)) {
        return fmt::format("{:g}{}", tick / size, timed ? time : count);
      }
    }
    return fmt::format("{:g}", tick);
  }

  Unit unit;
  bool log;
  double from;
  double to;
  Numbers ticks;
};

/// The page's style sheet recolours the classes `ink` and `grid` for a dark screen.
class Canvas {
 public:
  void text(double x, double y, std::string_view words, std::string_view anchor,
            std::string_view more = "") {
    body_ += fmt::format(
        R"(<text class="ink" fill="#222" x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)", x,
        y, anchor, more, escaped(words));
  }

  void grid(double x1, double y1, double x2, double y2) {
    body_ += fmt::format(R"(<path class="grid" stroke="#ddd" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)",
                         x1, y1, x2, y2);
  }

  void path(std::string_view steps, std::string_view attributes) {
    body_ += fmt::format(R"(<path fill="none" d="{}" {}/>)", steps, attributes);
  }

  void mark(std::string_view element, std::string_view attributes, const Point& point, Unit unit) {
    body_ += fmt::format(
        R"(<{0} {1} fill="{2}"><title>{3}</title></{0}>)", element, attributes,
        colour_of(point.series),
        escaped(trim(point.series + " " + point.label + ": " + written(point.y, unit))));
  }

  void legend(const Strings& series) {
    if (series[0].empty()) {
      return;
    }
    double x = 8;
    for (const std::string& name : series) {
      body_ += fmt::format(R"(<rect x="{}" y="28" width="10" height="10" fill="{}"/>)", x,
                           colour_of(name));
      text(x + 14, 37, name, "start");
      x += 30 + letter_width * name.size();
    }
  }

  std::string finish(std::string title, double height) {
    title[0] = static_cast<char>(std::toupper(title[0]));
    text(8, 17, title, "start", R"(font-size="13" font-weight="bold")");
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" )"
        R"(aria-label="{2}" font-family="Helvetica, Arial, sans-serif" font-size="11">{3}</svg>)",
        figure_width, height, escaped(title), body_);
  }

 private:
  std::string body_;
};

Strings distinct_of(const Points& points, std::string Point::*field) {
  Strings names;
  for (const Point& point : points) {
    if (!contains(names, point.*field)) {
      names.push_back(point.*field);
    }
  }
  return names;
}

/// Without the prefix of javac's keys, or the package of a class.
std::string shortened(const std::string& label) {
  std::string name = replace_all(label, "compiler.err.", "");
  const std::size_t dot = name.rfind('.');
  if (dot != std::string::npos && std::isupper(static_cast<unsigned char>(name[dot + 1])) != 0) {
    name.erase(0, dot + 1);
  }
  return name.size() > max_label ? valid_utf8(name.substr(0, max_label - 1)) + "…" : name;
}

/// Each of these gives the figure's height.
double draw_bars(Canvas& canvas, const Plot& plot, const Points& points, Unit unit) {
  const Strings series = distinct_of(points, &Point::series);
  Strings labels = distinct_of(points, &Point::label);
  const bool ranked = plot.table->rows_in_text != Table::every_row;
  labels.resize(std::min(labels.size(), ranked ? max_ranked_bars : max_bar_groups));
  double left = 40;
  for (const std::string& label : labels) {
    left = std::max(left, 16 + letter_width * count_code_points(shortened(label)));
  }
  Numbers values;
  for (const Point& point : points) {
    values.push_back(std::fmax(point.y.value, point.y.high));
  }
  const Axis axis(values, unit, false, left, plot_right);
  constexpr double bar = 13;
  double y = series[0].empty() ? plot_top - 16 : plot_top;
  const double top = y;
  double bottom = y + 7 * labels.size();
  for (const Point& point : points) {
    bottom += contains(labels, point.label) ? bar : 0;
  }
  for (const double tick : axis.ticks) {
    canvas.grid(axis.at(tick), top - 4, axis.at(tick), bottom);
    canvas.text(axis.at(tick), bottom + 14, axis.label(tick), "middle");
  }
  for (const std::string& label : labels) {
    const double start = y;
    for (const Point& point : points) {
      if (point.label != label) {
        continue;
      }
      canvas.mark("rect",
                  fmt::format(R"(x="{:.1f}" y="{}" width="{:.1f}" height="{}")", left, y,
                              axis.at(point.y.value) - left, bar - 1),
                  point, unit);
      if (!std::isnan(point.y.low)) {
        canvas.path(fmt::format("M{:.1f} {}v6m0 -3H{:.1f}m0 -3v6", axis.at(point.y.low), y + 3,
                                axis.at(point.y.high)),
                    R"(class="whisker" stroke="#222")");
      }
      y += bar;
    }
    canvas.text(left - 6, (start + y) / 2 + 3, shortened(label), "end");
    y += 7;
  }
  canvas.text((left + plot_right) / 2, bottom + 30,
              heading_of(plot.y) + (plot.x == "size" ? ", by patch size" : ""), "middle");
  return bottom + 38;
}

void draw_series(Canvas& canvas, const Points& points, const std::string& series, const Axis& x,
                 const Axis& y, bool curves) {
  std::string fit;
  std::string whiskers;
  for (const Point& point : points) {
    if (point.series != series) {
      continue;
    }
    if (!std::isnan(point.fit)) {
      fit +=
          fmt::format("{}{:.1f} {:.1f}", fit.empty() ? 'M' : 'L', x.at(point.x), y.at(point.fit));
    }
    if (curves && !std::isnan(point.y.low)) {
      whiskers += fmt::format("M{:.1f} {:.1f}h8m-4 0V{:.1f}m-4 0h8", x.at(point.x) - 4,
                              y.at(point.y.low), y.at(point.y.high));
    }
    if (!y.log || point.y.value > 0) {
      canvas.mark("circle",
                  fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="3" opacity="{}")", x.at(point.x),
                              y.at(point.y.value), curves ? 1 : 0.7),
                  point, y.unit);
    }
  }
  canvas.path(whiskers, fmt::format(R"(stroke="{}")", colour_of(series)));
  canvas.path(fit, fmt::format(R"(stroke="{}" stroke-dasharray="5 3")", colour_of(series)));
}

/// Joins the points, and names those that have room.
void draw_front(Canvas& canvas, const Points& points, const Axis& x, const Axis& y) {
  constexpr double line_height = 12;
  std::string steps;
  double named_at = std::numeric_limits<double>::max();
  for (const Point& point : points) {
    const double across = x.at(point.x);
    const double down = y.at(point.y.value);
    steps += fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', across, down);
    if (named_at - down >= line_height) {
      const bool is_left = across < figure_width / 2;
      canvas.text(across + (is_left ? 8 : -8), down + (is_left ? 4 : 0), shortened(point.label),
                  is_left ? "start" : "end");
      named_at = down;
    }
  }
  canvas.path(steps, fmt::format(R"(stroke="{}")", colour_of("all")));
}

double draw_points(Canvas& canvas, const Plot& plot, const Points& points, Unit unit) {
  constexpr double left = 58;
  constexpr double bottom = 250;
  const bool curves = plot.shape == Plot::Shape::curves;
  Numbers xs;
  Numbers ys;
  for (const Point& point : points) {
    xs.push_back(point.x);
    for (const double y : {point.y.value, curves ? point.y.high : 0, point.fit}) {
      if (y > 0) {
        ys.push_back(y);
      }
    }
  }
  const auto is_wide = [](const Numbers& values, double times) {
    return quantile(values, 0) > 0 && quantile(values, 1) > times * quantile(values, 0);
  };
  const Axis x(xs, plot.table->columns[plot.table->column(plot.x)].unit,
               plot.shape != Plot::Shape::front && is_wide(xs, 100), left, plot_right);
  const Axis y(ys, unit, curves && is_wide(ys, 4), bottom, plot_top);
  for (const double tick : x.ticks) {
    canvas.grid(x.at(tick), plot_top, x.at(tick), bottom);
    canvas.text(x.at(tick), bottom + 14, x.label(tick), "middle");
  }
  for (const double tick : y.ticks) {
    canvas.grid(left, y.at(tick), plot_right, y.at(tick));
    canvas.text(left - 6, y.at(tick) + 4, y.label(tick), "end");
  }
  canvas.text((left + plot_right) / 2, bottom + 30,
              plot.x == "size" ? "edits in a patch" : heading_of(plot.x), "middle");
  canvas.text(-(plot_top + bottom) / 2, 14, plot.y == "rate" ? "rate per draw" : heading_of(plot.y),
              "middle", "transform=\"rotate(-90)\"");
  if (plot.shape == Plot::Shape::front) {
    draw_front(canvas, points, x, y);
  }
  for (const std::string& series : distinct_of(points, &Point::series)) {
    draw_series(canvas, points, series, x, y, curves);
  }
  return bottom + 38;
}

Figure figure_of(const Plot& plot, std::string label, const std::vector<const TableRow*>& rows) {
  const Table& table = *plot.table;
  const bool by_subject = plot.x == "subject";
  const bool scatter = plot.shape == Plot::Shape::scatter || plot.shape == Plot::Shape::front;
  std::vector<std::size_t> columns;
  if (scatter) {
    columns.push_back(0);  // which names its rows
  }
  for (const std::string_view key : {plot.series, by_subject ? "" : plot.x, plot.y, plot.fit}) {
    if (!key.empty()) {
      columns.push_back(table.column(key));
    }
  }
  Strings header{"subject", "design"};
  for (const std::size_t column : columns) {
    append(header, field_names(table.columns[column]));
  }
  std::string csv = format_csv(header) + "\n";
  Points points;
  for (const TableRow* row : rows) {
    Strings fields{row->owner.subject, row->owner.design};
    for (const std::size_t column : columns) {
      append(fields, fields_of(row->cells[column], table.columns[column]));
    }
    csv += format_csv(fields) + "\n";
    const auto cell = [&](std::string_view key) {
      return key.empty() ? Cell() : row->cells[table.column(key)];
    };
    const Cell x = by_subject ? row->owner.subject : cell(plot.x);
    points.push_back({cell(plot.series).text, written(scatter ? row->cells[0] : x, Unit::count),
                      x.value, cell(plot.y), cell(plot.fit).value});
  }
  Canvas canvas;
  canvas.legend(distinct_of(points, &Point::series));
  const double height = (plot.shape == Plot::Shape::bars ? draw_bars : draw_points)(
      canvas, plot, points, table.columns[table.column(plot.y)].unit);
  return {std::move(label), canvas.finish(plot.title, height), csv};
}

bool is_plotted(const Plot& plot, const TableRow& row) {
  const auto cell = [&](std::string_view key) -> const Cell& {
    return row.cells[plot.table->column(key)];
  };
  for (const auto& [key, value] : plot.where) {
    if (written(cell(key), Unit::count) != value) {
      return false;
    }
  }
  return !std::isnan(cell(plot.y).value) &&
         (plot.shape == Plot::Shape::bars || !std::isnan(cell(plot.x).value));
}

}  // namespace

std::vector<Figure> draw(const Plot& plot) {
  Strings labels;
  std::map<std::string, std::vector<const TableRow*>> groups;
  for (const TableRow& row : plot.table->rows) {
    if (is_plotted(plot, row)) {
      const std::string label = (plot.pooled ? "" : row.owner.subject + ", ") + row.owner.design;
      if (!groups.contains(label)) {
        labels.insert(row.owner.subject == median_subject ? labels.begin() : labels.end(), label);
      }
      groups[label].push_back(&row);
    }
  }
  std::vector<Figure> figures;
  for (const std::string& label : labels) {
    figures.push_back(figure_of(plot, label, groups[label]));
  }
  return figures;
}

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else {
      html += static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' ? ' ' : c;
    }
  }
  return html;
}

}  // namespace mutascape
