#include "store/sites.hpp"

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {

std::optional<Patch> StoredSite::patch(std::string_view edits) const {
  try {
    return method == nullptr ? std::nullopt : std::optional(parse_edits(*file, *method, edits));
  } catch (const UserError&) {
    return std::nullopt;
  }
}

std::string StoredSite::diff(const Patch& patch, bool to_apply) const {
  const std::string edited = edited_file(*file, *method, apply_patch(*file, *method, patch).region);
  const std::string target = to_apply ? encoding : "UTF-8";
  return unified_diff(file->path, encode(file->text, target), encode(edited, target));
}

const StoredSite& StoredSites::of_method(std::int64_t id) {
  const auto [entry, added] = sites_.try_emplace(id);
  StoredSite& site = entry->second;
  if (!added) {
    return site;
  }
  std::int64_t source = 0;
  std::string signature;
  int first_line = 0;
  database_
      ->query(
          "SELECT source, encoding, signature, start_line FROM t_method m JOIN t_source s ON s.id "
          "= m.source WHERE m.id = ?",
          id)
      .next(source, site.encoding, signature, first_line);
  std::shared_ptr<const JavaFile>& file = files_[source];
  if (!file) {
    std::string path;
    std::string text;
    database_->query("SELECT path, text FROM t_source WHERE id = ?", source).next(path, text);
    file = std::make_shared<JavaFile>(parse_java(path, text));
  }
  site.file = file;
  site.method = file->method_at(first_line, signature);
  return site;
}

std::vector<Site> StoredSites::of_run(std::int64_t run, const Operators& operators) {
  std::vector<Site> sites;
  for (const auto method : database_->column<std::int64_t>(
           "SELECT id FROM t_method WHERE run = ? ORDER BY number", run)) {
    Site& site = sites.emplace_back(of_method(method));
    for (const Operator* op : operators) {
      if (const auto count = database_->integer("SELECT edits FROM t_space JOIN t_operator o ON "
                                                "o.id = operator WHERE method = ? AND o.name = ?",
                                                method, op->name)) {
        site.rewrites[op].count = *count;
      }
    }
  }
  return sites;
}

std::optional<std::string> StoredSites::diff_of(std::int64_t variant, bool to_apply) {
  Level level{};
  std::int64_t method = 0;
  std::string edits;
  std::optional<std::string> diff;
  std::string encoding;
  database_
      ->query(
          "SELECT v.level, v.method, v.edits, x.diff, (SELECT s.encoding FROM t_method m JOIN "
          "t_source s "
          "ON s.id = m.source WHERE m.run = v.run LIMIT 1) FROM t_variant v LEFT JOIN t_external x "
          "ON x.variant = v.id WHERE v.id = ?",
          variant)
      .next(level, method, edits, diff, encoding);
  if (level == Level::external) {
    return diff && to_apply ? encode(*diff, encoding) : diff;
  }
  const StoredSite& site = of_method(method);
  const std::optional<Patch> patch = site.patch(edits);
  return patch ? std::optional(site.diff(*patch, to_apply)) : std::nullopt;
}

}  // namespace mutascape
