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
  Query row = database_->query(
      "SELECT s.id, s.path, s.encoding, m.signature, m.start_line FROM t_method m "
      "JOIN t_source s ON s.id = m.source WHERE m.id = ?",
      id);
  row.next();
  std::shared_ptr<const JavaFile>& file = files_[row.integer(0)];
  if (!file) {
    Query text = database_->query("SELECT text FROM t_source WHERE id = ?", row.integer(0));
    text.next();
    file = std::make_shared<JavaFile>(parse_java(row.text(1), text.text(0)));
  }
  site.file = file;
  site.encoding = row.text(2);
  for (const Method& method : file->methods) {
    if (method.first_line == row.integer(4) && method.signature == row.text(3)) {
      site.method = &method;
    }
  }
  return site;
}

std::optional<std::string> StoredSites::diff_of(std::int64_t variant, bool to_apply) {
  Query row = database_->query(
      "SELECT v.method, v.edits, x.variant, x.diff, (SELECT s.encoding FROM t_method m JOIN "
      "t_source "
      "s ON s.id = m.source WHERE m.run = v.run LIMIT 1) FROM t_variant v LEFT JOIN t_external x "
      "ON "
      "x.variant = v.id WHERE v.id = ?",
      variant);
  row.next();
  if (!row.is_null(2)) {
    return row.is_null(3) ? std::nullopt
                          : std::optional(encode(row.text(3), to_apply ? row.text(4) : "UTF-8"));
  }
  const StoredSite& site = of_method(row.integer(0));
  const std::optional<Patch> patch = site.patch(row.text(1));
  return patch ? std::optional(site.diff(*patch, to_apply)) : std::nullopt;
}

}  // namespace mutascape
