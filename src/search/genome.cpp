#include "search/genome.hpp"

#include <algorithm>

namespace mutascape {

std::optional<Proposal> Composer::compose(const Genome& genome) const {
  std::map<int, Patch, std::greater<>> patches;  // a file's later methods first
  for (const Gene& gene : genome) {
    patches.try_emplace(gene.target, Patch{gene.level}).first->second.edits.push_back(gene.edit);
  }
  Change change;
  std::map<std::string, std::uint32_t> edited_from;
  Hash tokens;
  for (const auto& [target, patch] : patches) {
    std::optional<Proposal> part = compose(target, patch);
    if (!part || patches.size() == 1) {
      return part;
    }
    const JavaFile& file = *experiment_.targets[target].file.java;
    const Splice& splice = part->candidate.variant.splice;
    std::uint32_t& limit = edited_from.try_emplace(file.path, file.text.size()).first->second;
    if (splice.span.end > std::exchange(limit, splice.span.begin)) {  // one method holds the other
      return std::nullopt;
    }
    std::optional<std::string>& text = change.try_emplace(file.path, file.text).first->second;
    text.value().replace(splice.span.begin, splice.span.end - splice.span.begin, splice.text);
    tokens = tokens.then(part->tokens.hex());
  }
  if (change.empty()) {
    return std::nullopt;
  }
  Proposal whole = compose(std::move(change), counted(genome.size(), "edit"));
  whole.tokens = tokens;
  return whole;
}

std::optional<Proposal> Composer::compose(int target, const Patch& patch) const {
  if (patch.edits.size() > Patch::max_edits) {
    return std::nullopt;
  }
  auto [candidate, tokens] = applier_.apply({.target = target, .patch = patch});
  if (candidate.origin.identity || candidate.origin.applied.count() < patch.edits.size()) {
    return std::nullopt;
  }
  return Proposal{std::move(candidate), tokens.then(std::to_string(target))};
}

Proposal Composer::compose(Change change, const std::string& label) const {
  const std::string diff = diff_of(change, originals());
  const auto outside = std::make_shared<const OutsidePatch>(
      OutsidePatch{.label = label, .file = change.begin()->first, .text = diff, .diff = diff});
  ChangeSorter::Sorted sorted = sorter_.sort(std::move(change));
  const Origin origin{.target = sorted.target,
                      .patch = {Level::external},
                      .identity = sorted.identity,
                      .outside = outside};
  return {{origin, std::move(sorted.variant), hash_of(diff)}, hash_of(diff)};
}

Genome Composer::join(Genome first, const Genome& second) const {
  const auto is_overruled = [&](const Gene& old) {
    return std::ranges::any_of(second, [&](const Gene& gene) {
      const Span place = places_of(gene)[0];
      return gene == old ||
             (gene.target == old.target && !place.is_empty() && contains(places_of(old), place));
    });
  };
  std::erase_if(first, is_overruled);
  append(first, second);
  std::ranges::stable_sort(first, {}, [this](const Gene& gene) {
    const Span place = places_of(gene)[0];
    return place.end - place.begin;
  });
  return first;
}

std::vector<Span> Composer::places_of(const Gene& gene) const {
  return mutascape::places_of(*experiment_.targets[gene.target].file.java, gene.level, gene.edit);
}

std::string Composer::text_of(const Gene& gene) const {
  const JavaFile& file = *experiment_.targets[gene.target].file.java;
  return file.path + " | " + format_edits(file, {gene.level, {gene.edit}});
}

}  // namespace mutascape
