#include "exchange/submissions.hpp"

#include <algorithm>
#include <sstream>

#include <nlohmann/json.hpp>

#include "edit/diff.hpp"
#include "edit/diff_reader.hpp"
#include "store/views.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/json.hpp"

namespace mutascape {
namespace {

constexpr std::uintmax_t max_file_bytes = 1 << 30;
constexpr int max_json_depth = 64;
constexpr const char* no_patch = "it is no unified diff, patch text or JSON object";

/// A number comes out as a binary value that holds its text, since it may fit none of our types.
Json parse_json(std::string_view text) {
  struct TooDeep {};
  std::istringstream in{std::string(text)};
  const auto on_event = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > max_json_depth) {
      throw TooDeep();
    }
    if (event == Json::parse_event_t::value && value.is_number()) {
      // The parser has read one character past it.
      const std::string_view read = text.substr(
          0, in.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - std::streamoff(1));
      const std::string_view digits = read.substr(read.find_last_not_of("0123456789+-.eE") + 1);
      value = Json::binary({digits.begin(), digits.end()});
    }
    return true;
  };
  try {
    return Json::parse(in, on_event, false);
  } catch (const TooDeep&) {
    return Json::value_t::discarded;
  }
}

/// Of what parse_json gives.
std::string as_sent(const Json& value) {
  if (value.is_binary()) {
    return {value.get_binary().begin(), value.get_binary().end()};
  }
  if (!value.is_structured()) {
    return value.dump();
  }
  Strings parts;
  for (const auto& [name, part] : value.items()) {
    parts.push_back((value.is_object() ? Json(name).dump() + ":" : "") + as_sent(part));
  }
  return value.is_object() ? "{" + join(parts, ",") + "}" : "[" + join(parts, ",") + "]";
}

std::string as_name(const Json& value) {
  return value.is_string() ? value.get<std::string>() : as_sent(value);
}

Strings unknown_keys_of(const std::map<std::string, Json>& fields) {
  const Strings known{"id",   "label",    "operator", "diff", "patch", "method",
                      "text", "new_text", "source",   "code", "body",  "file"};
  Strings unknown;
  const bool is_our_export = fields.contains("run_id") && fields.contains("decided_by");
  for (const auto& [name, value] : fields) {
    if (!is_our_export && !contains(known, name)) {
      unknown.push_back(name);
    }
  }
  return unknown;
}

Submitted from_object(const Json& object, const std::string& label) {
  Submitted patch{label};
  if (!object.is_object()) {
    patch.problem = "it is no valid JSON object on one line";
    return patch;
  }
  std::map<std::string, Json> fields;
  for (const auto& [name, value] : object.items()) {
    fields[lower(trim(name))] = value;
  }
  const auto first_text = [&](const Strings& names) {
    const auto name = std::ranges::find_if(names, [&](auto& it) { return fields[it].is_string(); });
    return name == names.end() ? std::nullopt : std::optional<std::string>(fields[*name]);
  };
  if (const Json& id = fields[fields["id"].is_null() ? "label" : "id"]; !id.is_null()) {
    patch.id = as_sent(id);
    patch.label = as_name(id);
  }
  patch.op = fields["operator"].is_null() ? "" : as_name(fields["operator"]);
  patch.unknown_keys = unknown_keys_of(fields);
  if (const auto diff = first_text({"diff", "patch"})) {
    patch.text = *diff;
  } else if (const auto text = first_text({"text", "new_text", "source", "code", "body"});
             text && !trim(first_text({"method"}).value_or("")).empty()) {
    patch.text = *text;
    patch.method = fields["method"];
    patch.file = first_text({"file"}).value_or("");
  } else {
    patch.problem = "it has neither 'diff', nor 'patch', nor 'method' with 'text'";
  }
  return patch;
}

bool is_remark(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

void add_patches_of(const fs::path& file, const std::string& name,
                    std::vector<Submitted>& patches) {
  if (fs::is_regular_file(file) && fs::file_size(file) > max_file_bytes) {
    throw usage_error("{} is larger than {} MB. Split it.", file.string(), max_file_bytes >> 20);
  }
  std::string text = read_file(file);
  if (text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }
  const std::string_view bare = trim(text);
  const auto label = [&](std::size_t number) { return fmt::format("{}:{}", name, number); };
  if (has_diff(text)) {
    patches.push_back({.label = name, .text = text, .has_projects_bytes = true});
  } else if (valid_utf8(text) != text) {
    patches.push_back({.label = name, .problem = "it is not valid UTF-8. Save it as that"});
  } else if (const Json whole = parse_json(bare); whole.is_object()) {
    patches.push_back(from_object(whole, name));
  } else if (whole.is_array()) {
    for (std::size_t i = 0; i < whole.size(); ++i) {
      patches.push_back(from_object(whole[i], label(i + 1)));
    }
  } else if (bare.find_first_of("|{") == std::string_view::npos) {
    patches.push_back({.label = name, .problem = bare.empty() ? "it is empty" : no_patch});
  } else {
    const std::vector<std::string_view> lines = lines_of(text);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (const std::string_view line = trim(lines[i]); !is_remark(line)) {
        patches.push_back(parse_submitted(line, line == bare ? name : label(i + 1)));
      }
    }
  }
}

}  // namespace

std::vector<Submitted> read_submitted(const fs::path& path) {
  if (!fs::exists(path)) {
    throw usage_error("--patches-from takes a folder, a file, - or run:ID, and there is no '{}'.",
                      path.string());
  }
  std::vector<Submitted> patches;
  if (fs::is_directory(path)) {
    for (const fs::path& file : files_under(path)) {
      throw_if_interrupted();
      if (std::ranges::none_of(file, [](auto& part) { return part.native().starts_with('.'); })) {
        add_patches_of(path / file, file, patches);
      }
    }
  } else {
    add_patches_of(path, path.filename(), patches);
  }
  if (std::ranges::all_of(patches, [](auto& patch) { return !patch.problem.empty(); })) {
    throw usage_error(
        "{} holds no patch{}. Give unified diffs, lines of patch text, or JSON lines such as "
        R"({{"id": 1, "diff": "..."}}.)",
        path.string(), patches.empty() ? "" : " (" + patches[0].problem + ")");
  }
  return patches;
}

Submitted parse_submitted(std::string_view line, const std::string& label) {
  if (line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  line = trim(line);
  if (line.starts_with('{')) {
    return from_object(parse_json(line), label);
  }
  return {.label = label,
          .text = std::string(line),
          .problem = line.find('|') == std::string_view::npos ? no_patch : ""};
}

std::vector<Submitted> stored_submissions(const Database& database, std::int64_t run) {
  std::vector<Submitted> patches;
  for (VariantRows rows = VariantRows::of_run(database, run); const auto row = rows.next();) {
    const bool is_unreadable = row->outcome == Outcome::does_not_apply && !has_diff(row->patch);
    patches.push_back({.label = row->label,
                       .text = row->patch,
                       .problem = is_unreadable ? row->reason : "",
                       .op = sole_operator(database, row->id)});
  }
  return patches;
}

}  // namespace mutascape
