#include "engine/experiment.hpp"

#include <algorithm>

namespace mutascape {

std::vector<int> Experiment::usable_tests() const {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(tests); ++id) {
    if (tests[id].is_usable()) {
      ids.push_back(id);
    }
  }
  std::ranges::stable_sort(ids, {}, [this](int id) { return !tests[id].must_be_fixed(); });
  return ids;
}

}  // namespace mutascape
