#include "exchange/proposer.hpp"

#include "edit/diff_reader.hpp"
#include "exchange/patch_text.hpp"
#include "study/methods_file.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

constexpr std::size_t most_keys_named = 20;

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

/// Fills in the text and the diff. The text stays as it was given only if it is our patch text.
Change change_by(const Submitted& patch, OutsidePatch& outside, const Experiment& experiment,
                 const Originals& originals) {
  if (patch.text.size() > Submitted::max_bytes) {
    throw usage_error("it is larger than {} MB", Submitted::max_bytes >> 20);
  }
  outside.text = valid_utf8(patch.text);  // which is stored if it does not decode
  const std::string& sources = experiment.project.build.modules.at(0).encoding;
  outside.text = decode(patch.text, patch.has_projects_bytes ? sources : "", outside.label);
  if (!patch.problem.empty()) {
    throw usage_error("{}", patch.problem);
  }
  const bool is_patch_text =
      patch.method.empty() && !outside.text.empty() && !has_diff(outside.text);
  Change change;
  if (is_patch_text) {
    change = change_of(PatchText(outside.text).variant_in(experiment), experiment);
  } else if (patch.method.empty()) {
    change = apply_diff(outside.text, originals);
  } else {
    change = with_method_text(patch, experiment);
  }
  std::erase_if(change, [&](auto& file) { return file.second == originals.read(file.first); });
  outside.diff = diff_of(change, originals);
  if (!is_patch_text) {
    outside.text = *outside.diff;
  }
  return change;
}

}  // namespace

void Proposer::propose(const Submitted& patch, std::int64_t sample, Intake& intake) {
  for (const std::string& key : patch.unknown_keys) {
    if (unknown_keys_.size() < most_keys_named && unknown_keys_.insert(key).second) {
      log::warn(fmt::format(
          "{} has the key '{}', which is not kept. Use 'id' or 'operator' to tell patches apart",
          patch.label, key));
    }
  }
  auto [candidate, problem] = apply(patch);
  candidate.origin.sample = sample;
  candidate.origin.duplicate = !seen_.insert(candidate.program).second;
  if (problem.empty()) {
    intake.add(std::move(candidate));
  } else {
    intake.settle(std::move(candidate.origin),
                  {.outcome = Outcome::does_not_apply, .reason = problem});
  }
}

std::vector<std::int64_t> Proposer::samples_of_shard(const std::vector<Submitted>& patches,
                                                     const Design& design) const {
  std::vector<std::int64_t> samples;
  for (std::int64_t sample = 1; sample <= std::ssize(patches); ++sample) {
    if (shard_of(patches[sample - 1], design.shards) == design.shard) {
      samples.push_back(sample);
    }
  }
  return samples;
}

std::vector<std::int64_t> Proposer::rows_of_each_shard(const std::vector<Submitted>& patches,
                                                       int shards) const {
  std::vector<std::int64_t> rows(shards);
  for (const Submitted& patch : patches) {
    ++rows[shard_of(patch, shards) - 1];
  }
  return rows;
}

int Proposer::shard_of(const Submitted& patch, int shards) const {
  return shards == 1 ? 1 : 1 + static_cast<int>(apply(patch).first.program.low % shards);
}

std::pair<Candidate, std::string> Proposer::apply(const Submitted& patch) const {
  throw_if_interrupted();
  const Stopwatch watch;
  const auto outside = std::make_shared<OutsidePatch>(
      OutsidePatch{.label = valid_utf8(patch.label), .id = patch.id, .op = patch.op});
  Candidate candidate{.origin = {.patch = {Level::external}, .outside = outside},
                      .may_recur = true};
  std::string problem;
  try {
    Change change = change_by(patch, *outside, experiment_, sorter_.originals());
    outside->file = change.empty() ? "" : change.begin()->first;
    ChangeSorter::Sorted sorted = sorter_.sort(std::move(change));
    candidate.origin.target = sorted.target;
    candidate.origin.identity = sorted.identity;
    candidate.variant = std::move(sorted.variant);
    candidate.program = hash_of(outside->diff.value());
  } catch (const UserError& error) {
    problem = error.what();
    outside->diff.reset();
    candidate.program = hash_of(outside->label).then(outside->text);
  }
  candidate.origin.apply_time = watch.elapsed();
  return {std::move(candidate), problem};
}

}  // namespace mutascape
