#include "exchange/patch_text.hpp"

#include "edit/apply.hpp"
#include "exchange/gin_syntax.hpp"
#include "util/error.hpp"

namespace mutascape {

PatchText::PatchText(std::string_view text) {
  if (is_gin_patch(text)) {
    const GinPatch gin = parse_gin_patch(text);
    file_ = gin.file;
    edits_ = gin.edits;
  } else if (const Strings parts = split(text, "|"); parts.size() > 1) {
    file_ = parts[0].substr(parts[0].starts_with("./") ? 2 : 0);
    edits_ = join(split_edits(text.substr(text.find('|', text.find(parts[0])))), " | ");
  }
  if (edits_.find('#') < edits_.find('"')) {
    throw usage_error(
        "Gin numbers statements in a way that cannot be reproduced, so only its line patches can "
        "be "
        "run. Write ours, as in 'A.java | statement delete 12:5-12:20'.");
  }
  line_ = first_line_in(edits_);
  if (line_ == 0) {
    throw usage_error(
        "'{}' is no patch. One looks like 'src/main/java/A.java | line copy 7 after "
        "12', as in the column variants.patch.",
        text);
  }
}

bool PatchText::lies_in(std::string_view path, int first_line, int last_line) const {
  return first_line <= line_ && line_ <= last_line &&
         (ends_with_path(file_, path) || ends_with_path(path, file_));
}

Variant PatchText::variant_in(const Experiment& experiment) const {
  std::optional<UserError> misfit;
  std::optional<Variant> variant;
  for (int i = 0; i < std::ssize(experiment.targets); ++i) {
    const JavaFile& file = *experiment.targets[i].file.java;
    const Method& method = *experiment.targets[i].method;
    if (!lies_in(file.path, method.first_line, method.last_line)) {
      continue;
    }
    if (variant && experiment.targets[variant->target].file.java->path != file.path) {
      throw usage_error("'{}' may be {} or {}. Give the path from the project's root.", file_,
                        experiment.targets[variant->target].file.java->path, file.path);
    }
    try {
      variant = variant_of(experiment, i,
                           apply_patch(file, method, parse_edits(file, method, edits_)).region);
    } catch (const UserError& error) {  // another method may share the line
      misfit = error;
    }
  }
  if (!variant) {
    throw misfit.value_or(
        usage_error("line {} of {} is in none of the chosen methods. 'mutascape "
                    "methods --format csv' lists them with their lines.",
                    line_, file_));
  }
  return *variant;
}

}  // namespace mutascape
