#include "engine/candidate.hpp"

namespace mutascape {

Variant variant_of(const Experiment& experiment, int target, std::string_view region) {
  const Target& edited = experiment.targets.at(target);
  return {target, splice_between(edited.file.java->text, edited.method->region, region)};
}

std::string region_of(const Variant& variant, const Experiment& experiment) {
  const Target& target = experiment.targets.at(variant.target);
  return spliced(target.file.java->text, target.method->region, variant.splice);
}

std::string text_of(const Variant& variant, const Experiment& experiment) {
  const std::string& text = experiment.targets.at(variant.target).file.java->text;
  return spliced(text, {0, static_cast<std::uint32_t>(text.size())}, variant.splice);
}

Change change_of(const Variant& variant, const Experiment& experiment) {
  if (variant.is_wide()) {
    return variant.change;
  }
  return {{experiment.targets[variant.target].file.java->path, text_of(variant, experiment)}};
}

}  // namespace mutascape
