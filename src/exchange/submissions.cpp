#include "exchange/submissions.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "edit/diff_reader.hpp"
#include "exchange/patch_text.hpp"
#include "study/methods_file.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr std::uintmax_t max_file_bytes = 1 << 30;
constexpr int max_json_depth = 64;
constexpr const char* no_patch = "it is no unified diff, patch text or JSON object";

Json parse_json(std::string_view text) {
  struct TooDeep {};
  const auto guard = [](int depth, Json::parse_event_t, Json&) {
    return depth <= max_json_depth ? true : throw TooDeep();
  };
  try {
    return Json::parse(text, guard, false);
  } catch (const TooDeep&) {
    return Json::value_t::discarded;
  }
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
    patch.id = id.dump();
    patch.label = id.is_string() ? id.get<std::string>() : patch.id;
  }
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

/// A diff has its files' bytes, which `propose` decodes.
std::string text_of_file(const fs::path& file) {
  std::string bytes = read_file(file);
  const bool marked = bytes.starts_with("\xef\xbb\xbf") || bytes.starts_with("\xff\xfe") ||
                      bytes.starts_with("\xfe\xff");
  return marked ? decode_saved_text(bytes) : bytes;
}

bool is_remark(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

void add_patches_of(const fs::path& file, const std::string& name,
                    std::vector<Submitted>& patches) {
  if (fs::is_regular_file(file) && fs::file_size(file) > max_file_bytes) {
    throw usage_error("{} is larger than {} MB. Split it.", file.string(), max_file_bytes >> 20);
  }
  const std::string text = text_of_file(file);
  const std::string_view bare = trim(text);
  const auto label = [&](std::size_t number) { return fmt::format("{}:{}", name, number); };
  if (has_diff(text)) {
    patches.push_back({.label = name, .text = text});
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

const Target& target_named(const Submitted& patch, const Experiment& experiment) {
  const std::string wanted = replace_all(normalise_signature(patch.method), "$", ".");
  const Target* found = nullptr;
  Strings signatures;
  for (const Target& target : experiment.targets) {
    signatures.push_back(target.method->signature);
    if (replace_all(signatures.back(), "$", ".") == wanted &&
        target.file.java->path.ends_with(patch.file) && std::exchange(found, &target) != nullptr) {
      throw usage_error("several files have the method '{}'; name one with 'file'", patch.method);
    }
  }
  if (found == nullptr) {
    throw usage_error("no chosen method is '{}'.{}", patch.method, suggestion(wanted, signatures));
  }
  return *found;
}

/// The text is a whole declaration, or a body in its braces.
Change with_method_text(const Submitted& patch, const Experiment& experiment) {
  const Target& target = target_named(patch, experiment);
  const std::string_view text = trim(patch.text);
  const Span old = text.starts_with('{') ? target.method->body : target.method->span;
  const bool ends_in_comment =
      tokenize(std::string(text) + " x").spans.size() == tokenize(text).spans.size();
  std::string file = target.file.java->text;
  file.replace(old.begin, old.end - old.begin, std::string(text) + (ends_in_comment ? "\n" : ""));
  return {{target.file.java->path, std::move(file)}};
}

Change with_edits(const std::string& text, const Experiment& experiment) {
  const Variant variant = PatchText(text).variant_in(experiment);
  const Target& target = experiment.targets[variant.target];
  return {{target.file.java->path, edited_file(*target.file.java, *target.method, variant.region)}};
}

std::string decoded(const std::string& bytes, const Project& project) {
  if (valid_utf8(bytes) == bytes) {
    return bytes;
  }
  const std::string& encoding = project.build.modules.at(0).encoding;
  return decode(bytes, lower(encoding).starts_with("utf") ? "ISO-8859-1" : encoding);
}

/// `row.patch` is the given text. It stays so only if it is our patch text.
Change change_by(const Submitted& patch, ExternalRow& row, const Experiment& experiment,
                 const Originals& originals) {
  if (!patch.problem.empty() || patch.text.size() > Submitted::max_bytes) {
    throw patch.problem.empty() ? usage_error("it is larger than {} MB", Submitted::max_bytes >> 20)
                                : usage_error("{}", patch.problem);
  }
  const bool is_diff = patch.method.empty() && (has_diff(row.patch) || row.patch.empty());
  Change change = !patch.method.empty() ? with_method_text(patch, experiment)
                  : is_diff             ? apply_diff(row.patch, originals)
                                        : with_edits(row.patch, experiment);
  std::erase_if(change, [&](auto& file) { return file.second == originals.read(file.first); });
  row.diff = diff_of(change, originals);
  row.patch = is_diff || !patch.method.empty() ? row.diff : row.patch;
  return change;
}

}  // namespace

std::vector<Submitted> read_submitted(const fs::path& path) {
  if (!fs::exists(path)) {
    throw usage_error("--patches-from takes a folder, a file, - or run:ID, and there is no '{}'.",
                      path.string());
  }
  std::vector<Submitted> patches;
  if (!fs::is_directory(path)) {
    add_patches_of(path, path.filename(), patches);
  }
  for (const fs::path& file :
       fs::is_directory(path) ? files_under(path) : std::vector<fs::path>()) {
    throw_if_interrupted();
    if (std::ranges::none_of(file, [](auto& part) { return part.native().starts_with('.'); })) {
      add_patches_of(path / file, file, patches);
    }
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
  line = trim(line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0));
  if (line.starts_with('{')) {
    return from_object(parse_json(line), label);
  }
  return {.label = label,
          .text = std::string(line),
          .problem = line.find('|') == std::string_view::npos ? no_patch : ""};
}

std::vector<Submitted> stored_submissions(const Database& database, std::int64_t run) {
  std::vector<Submitted> patches;
  for (Query row = database->query(
           "SELECT label, patch, CASE WHEN outcome = 'does-not-apply' THEN reason END FROM "
           "variants WHERE run_id = ? ORDER BY sample",
           run);
       row.next();) {
    patches.push_back({.label = row.text(0),
                       .text = row.text(1),
                       .problem = has_diff(row.text(1)) ? "" : row.text(2)});
  }
  return patches;
}

Proposal propose(const Submitted& patch, std::int64_t sample, const Experiment& experiment,
                 const ChangeSorter& sorter) {
  throw_if_interrupted();
  const Stopwatch watch;
  Proposal proposal{{.sample = sample, .label = valid_utf8(patch.label), .id = patch.id}};
  ExternalRow& row = proposal.row;
  row.patch =
      patch.text.size() > Submitted::max_bytes ? "" : decoded(patch.text, experiment.project);
  try {
    Change change = change_by(patch, row, experiment, sorter.originals());
    row.file = change.empty() ? "" : change.begin()->first;
    ChangeSorter::Sorted sorted = sorter.sort(std::move(change));
    row.target = sorted.target;
    row.identity = sorted.identity;
    if (!sorted.variant.is_wide()) {
      proposal.variant = std::move(sorted.variant);
    }
  } catch (const UserError& error) {
    proposal.verdict = {.outcome = Outcome::does_not_apply, .reason = valid_utf8(error.what())};
    row.applies = false;
  }
  row.apply_time = watch.elapsed();
  return proposal;
}

}  // namespace mutascape
