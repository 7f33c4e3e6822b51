#include "store/staging.hpp"

#include <unistd.h>

#include <condition_variable>

#include "store/database.hpp"
#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Saving a large file takes no more than one part in so many of the time.
constexpr int work_per_save = 50;

}  // namespace

Staging::Staging(const fs::path& file, const fs::path& folder, Duration interval)
    : copy_(folder / file.filename()) {
  { const Database check_and_recover(file, Database::Access::create); }
  file_ = fs::canonical(file);
  claim_ = claim_whole(file_);
  if (fs::exists(file_.native() + "-wal")) {
    throw usage_error(
        "{} has a log that cannot be folded into it. Close other programs that have it open, or "
        "make room on its disk.",
        file.string());
  }
  fs::copy_file(file_, copy_);
  saver_ =
      std::jthread([this, interval](const std::stop_token& stop) { keep_saving(stop, interval); });
}

void Staging::save() {
  const std::lock_guard lock(saving_);
  const fs::path next = file_.native() + "-saving";
  const auto discard = [&] {
    remove_tree(next);
    remove_tree(next.native() + "-journal");
  };
  discard();
  try {
    Connection(copy_, false).query("VACUUM INTO ?", next.native()).run();
    Fd claim = claim_whole(next);
    if (fsync(claim.get()) != 0) {
      throw_errno(next);
    }
    fs::permissions(next, fs::status(file_).permissions());
    fs::rename(next, file_);
    claim_ = std::move(claim);
  } catch (const std::runtime_error& error) {
    discard();
    throw usage_error("cannot save {}, which stays as it was last saved: {}", file_.string(),
                      replace_all(error.what(), copy_.native() + ": ", ""));
  }
}

void Staging::keep_saving(const std::stop_token& stop, Duration interval) {
  std::mutex mutex;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex);
  for (Duration pause = interval;
       !stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });) {
    const Stopwatch watch;
    try {
      save();
    } catch (const std::exception& error) {
      log::warn(error.what());
    }
    pause = std::max(interval, work_per_save * watch.elapsed());
  }
}

}  // namespace mutascape
