#include "report/json.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "report/report.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr double largest_exact_integer = 0x1p53;

OrderedJson json_of(const Owner& owner) {
  return {{"subject", owner.subject}, {"design", owner.design}};
}

OrderedJson json_of(const Table& table) {
  OrderedJson rows = OrderedJson::array();
  for (const TableRow& row : table.rows) {
    OrderedJson& json = rows.emplace_back(json_of(row.owner));
    if (row.median_of > 0) {
      json["median_of"] = row.median_of;
    }
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const Cell& cell = row.cells[i];
      const std::string key(table.columns[i].key);
      if (table.columns[i].is_text()) {
        json[key] = cell.text.empty() ? OrderedJson() : OrderedJson(cell.text);
        continue;
      }
      json[key] = json_number(cell.value);
      if (table.columns[i].has_interval()) {
        json[key + "_low"] = json_number(cell.low);
        json[key + "_high"] = json_number(cell.high);
      }
    }
  }
  return rows;
}

OrderedJson json_of(const HeatLine& line) {
  OrderedJson survivors = OrderedJson::array();
  for (const Survivor& it : line.survivors) {
    survivors.push_back({{"variant", it.variant},
                         {"edits", it.edits},
                         {"because", it.standing},
                         {"diff", it.diff}});
  }
  const int levels = line.tried.back() > 0 ? 3 : 2;  // expressions only if it has any
  return {{"text", line.text},
          {"tried", std::vector(line.tried.begin(), line.tried.begin() + levels)},
          {"passed", std::vector(line.passed.begin(), line.passed.begin() + levels)},
          {"survivors", survivors}};
}

}  // namespace

OrderedJson json_number(double value) {
  if (!std::isfinite(value)) {
    return nullptr;
  }
  if (value == std::round(value) && std::abs(value) < largest_exact_integer) {
    return std::llround(value);
  }
  return value;
}

void to_json(OrderedJson& json, const SourceLink& link) {
  json = {{"file", link.file}, {"method", link.method}, {"line", link.line}};
}

void to_json(OrderedJson& json, const Note& note) {
  json = note.owner ? json_of(*note.owner) : OrderedJson::object();
  json["text"] = note.text;
}

void to_json(OrderedJson& json, const HeatMap& map) {
  json = json_of(map.owner);
  json.update({{"method", map.method}, {"file", map.file}, {"first_line", map.first_line}});
  for (const HeatLine& line : map.lines) {
    json["lines"].push_back(json_of(line));
  }
}

void to_json(OrderedJson& json, const Killer& killer) {
  json = json_of(killer.owner);
  json.update({{"test", killer.test}, {"variants", killer.variants}, {"source", nullptr}});
  if (const std::optional<TestSource>& source = killer.source) {
    json["source"] = {
        {"file", source->path}, {"first_line", source->first_line}, {"text", source->text}};
  }
  for (const Kill& kill : killer.kills) {
    json["kills"]
        .emplace_back(kill.where)
        .update({{"variant", kill.variant}, {"edits", kill.edits}, {"diff", kill.diff}});
  }
}

std::string dumped(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string as_json(const Report& report) {
  OrderedJson json{{"tool_version", version()}, {"findings", report.findings}};
  OrderedJson captions;
  Strings notes;
  const auto add_notes = [&notes](const std::vector<Note>& more) {
    std::ranges::transform(more, std::back_inserter(notes), &Note::in_full);
  };
  for (const Chapter& chapter : report.chapters) {
    for (const Table& table : chapter.tables) {
      const std::string id(table.id);
      json[id] = json_of(table);
      captions[id] = trim(std::string(table.title).append(". ").append(table.caption));
      add_notes(table.notes);
    }
    add_notes(chapter.notes);
  }
  json["captions"] = captions;
  json["notes"] = notes;
  json["killing_tests"] = report.killers;
  json["heat_maps"] = report.heat_maps;
  return dumped(json) + "\n";
}

}  // namespace mutascape
