#include "cli/patch_source.hpp"

#include <random>

#include "exchange/proposer.hpp"
#include "util/cache.hpp"

namespace mutascape {
namespace {

std::string digest_of(const std::vector<Submitted>& patches) {
  Hash hash;
  for (const Submitted& patch : patches) {
    hash = hash.then(patch.label).then(patch.text).then(patch.method).then(patch.file + patch.op);
  }
  return hash.hex();
}

}  // namespace

PatchSource::PatchSource(const Arguments& arguments, Settings& settings)
    : named_(arguments.text("patches-from")) {
  if (named_.empty()) {
    throw usage_error("run needs --patches-from, with a folder, a file, - or run:ID.");
  }
  if (is_stream()) {
    if (settings.design.shards > 1 || arguments.has("scratch")) {
      throw usage_error("--patches-from - takes neither --shard nor --scratch.");
    }
    // No stream is known to repeat another, so each is a run of its own.
    settings.design.origin =
        fmt::format("stream {:x}{:x}", std::random_device()(), std::random_device()());
    settings.design.patches = 0;
    return;
  }
  if (read_earlier_run(arguments, settings)) {
    earlier_.value().fill_in(settings, arguments.operands().empty());
  } else {
    const fs::path path = arguments.base_of("patches-from") / named_;
    patches_ = read_submitted(path);
    named_ = fs::absolute(path);
  }
  if (!is_drawn()) {
    settings.design.patches = std::ssize(patches_);
    settings.design.origin = digest_of(patches_);
  }
}

bool PatchSource::read_earlier_run(const Arguments& arguments, const Settings& settings) {
  const std::size_t colon = named_.rfind(':');
  const fs::path base = arguments.base_of("patches-from");
  if (colon == std::string::npos || fs::exists(base / named_)) {
    return false;
  }
  const std::string before = named_.substr(0, colon);
  const fs::path file = before == "run" ? settings.database : base / before;
  if (before != "run" && !fs::is_regular_file(file)) {
    return false;
  }
  const auto id = parse_integer(named_.substr(colon + 1));
  if (!id) {
    throw usage_error("'{}' names no run. 'mutascape status' lists their numbers.", named_);
  }
  const Database database(file, Database::Access::read);
  if (!earlier_.emplace(database, *id).was_drawn()) {
    patches_ = stored_submissions(database, *id);
  }
  named_ = fmt::format("{}:{}", fs::absolute(file).native(), *id);
  return true;
}

Study PatchSource::prepare(const Settings& settings) const {
  Study study = earlier_ ? earlier_->prepare(settings) : prepare_study(settings);
  require_a_passing_baseline(study.experiment,
                             earlier_ ? earlier_->tests() : std::vector<Baseline>());
  return study;
}

std::vector<std::int64_t> PatchSource::rows_of_each_shard(const Study& study,
                                                          const Design& design) const {
  if (is_drawn()) {
    return plan_of(study, design).rows_of_each_shard();
  }
  return Proposer(study.experiment).rows_of_each_shard(patches_, design.shards);
}

std::string PatchSource::freeze(std::vector<fs::path>& entries) const {
  if (earlier_) {
    return named_;
  }
  const std::string digest = digest_of(patches_);
  const fs::path entry = cache_folder() / "submitted" / digest;
  // A file's name is in its patches' labels, and a folder's is not.
  const fs::path copy =
      entry / "patches" / (fs::is_directory(named_) ? "" : fs::path(named_).filename());
  const Fd lock = lock_cache_entry(entry);
  const auto is_true_copy = [&] {
    return !files_under(entry / "patches").empty() && digest_of(read_submitted(copy)) == digest;
  };
  if (!is_true_copy()) {
    remove_tree(entry);
    fs::create_directories(entry / "patches");
    if (fs::is_directory(named_) || fs::is_regular_file(named_)) {
      fs::copy(named_, copy, fs::copy_options::recursive);
    }
    if (!is_true_copy()) {
      throw usage_error(
          "{} has changed, or cannot be read twice. Save the patches in a file, and submit again.",
          named_);
    }
  }
  use_cache_entry(entry);
  entries.push_back(entry);
  return copy;
}

}  // namespace mutascape
