#pragma once

#include <limits>
#include <vector>

namespace mutascape {

using Numbers = std::vector<double>;

/// Stands for no value, and is what these give for no numbers.
inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

inline double ratio(double part, double whole) { return whole == 0 ? no_number : part / whole; }

double mean(const Numbers& numbers);

/// Interpolates between neighbours, as R and NumPy do by default.
double quantile(Numbers numbers, double share);

inline double median(const Numbers& numbers) { return quantile(numbers, 0.5); }

}  // namespace mutascape
