#include "util/numbers.hpp"

#include <algorithm>
#include <numeric>

namespace mutascape {

double mean(const Numbers& numbers) {
  return ratio(std::accumulate(numbers.begin(), numbers.end(), 0.0), numbers.size());
}

double quantile(Numbers numbers, double share) {
  if (numbers.empty()) {
    return no_number;
  }
  std::sort(numbers.begin(), numbers.end());
  const double position = share * (numbers.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const double step = numbers[std::min(below + 1, numbers.size() - 1)] - numbers[below];
  return numbers[below] + (position - below) * step;
}

}  // namespace mutascape
