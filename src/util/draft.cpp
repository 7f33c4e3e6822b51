#include "util/draft.hpp"

#include <unistd.h>

#include <fmt/core.h>

namespace mutascape {

Draft::Draft(const fs::path& target) : target_(fs::weakly_canonical(fs::absolute(target))) {
  if (!target_.has_filename()) {
    target_ = target_.parent_path();
  }
  path_ = target_.parent_path() / fmt::format(".mutascape-{}.partial", getpid());
}

void Draft::publish() const {
  if (!fs::is_directory(target_)) {
    if (fs::exists(target_)) {
      fs::permissions(path_, fs::status(target_).permissions());
    }
    fs::rename(path_, target_);
    return;
  }
  for (const fs::path& file : files_under(path_)) {
    fs::create_directories((target_ / file).parent_path());
    fs::rename(path_ / file, target_ / file);
  }
}

}  // namespace mutascape
