#include "report/plasticity_model.hpp"

#include <algorithm>
#include <cmath>

namespace mutascape {
namespace {

constexpr int folds = 5;
constexpr double steps = 100;

/// The tightest thresholds, in steps, that pick a method. Signs are turned so that a model picks
/// what is at or above all three.
using Corner = std::array<int, 3>;

double sign_of(bool plastic, std::size_t axis) { return plastic == (axis < 2) ? 1 : -1; }

Corner corner_of(const StudiedMethod& method, bool plastic) {
  const std::array values{method.def_use_mean, method.def_use_median, method.cyclomatic};
  Corner corner;
  for (std::size_t axis = 0; axis < corner.size(); ++axis) {
    const double value = std::isnan(values[axis]) ? 0 : values[axis] / method.length;
    corner[axis] = static_cast<int>(std::floor(sign_of(plastic, axis) * value * steps + 1e-9));
  }
  return corner;
}

/// A method of the top or the bottom quartile.
struct Extreme {
  const Plasticity* one = nullptr;
  Corner corner;
  bool correct = false;
};

/// Only one at which a correct method stands can be the best. The tightest come first.
std::array<std::vector<int>, 3> thresholds_to_try(const std::vector<Extreme>& methods) {
  std::array<std::vector<int>, 3> axes;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (const Extreme& method : methods) {
      if (method.correct && !contains(axes[axis], method.corner[axis])) {
        axes[axis].push_back(method.corner[axis]);
      }
    }
    std::sort(axes[axis].begin(), axes[axis].end(), std::greater());
  }
  return axes;
}

/// Of equal scores the one with most correct methods wins, and then the tightest.
ThresholdModel search_thresholds(const std::vector<Extreme>& methods, bool plastic) {
  const auto axes = thresholds_to_try(methods);
  const auto first_to_pick = [&axes](const Extreme& method, std::size_t axis) -> std::size_t {
    return std::lower_bound(axes[axis].begin(), axes[axis].end(), method.corner[axis],
                            std::greater()) -
           axes[axis].begin();
  };
  // The methods that the first threshold has picked so far, by where the other two would.
  std::vector<std::vector<Score>> cells(axes[1].size() + 1, std::vector<Score>(axes[2].size() + 1));
  Score best;
  Corner corner{1 << 20};  // picks nothing
  for (std::size_t a = 0; a < axes[0].size(); ++a) {
    for (const Extreme& method : methods) {
      if (first_to_pick(method, 0) == a) {
        Score& cell = cells[first_to_pick(method, 1)][first_to_pick(method, 2)];
        ++(method.correct ? cell.correct : cell.incorrect);
      }
    }
    std::vector<Score> columns(axes[2].size());
    for (std::size_t b = 0; b < axes[1].size(); ++b) {
      Score score;
      for (std::size_t c = 0; c < axes[2].size(); ++c) {
        score.correct += columns[c].correct += cells[b][c].correct;
        score.incorrect += columns[c].incorrect += cells[b][c].incorrect;
        if (std::pair(score.value(), score.correct) > std::pair(best.value(), best.correct)) {
          best = score;
          corner = {axes[0][a], axes[1][b], axes[2][c]};
        }
      }
    }
  }
  ThresholdModel model{plastic};
  for (std::size_t axis = 0; axis < corner.size(); ++axis) {
    model.thresholds[axis] = sign_of(plastic, axis) * corner[axis] / steps + 0;  // never -0
  }
  return model;
}

}  // namespace

double metric_of(const StudiedMethod& method, std::size_t metric) {
  const std::array raw{method.length, method.cyclomatic,   method.ncss,
                       method.npath,  method.def_use_mean, method.def_use_median};
  return metric < raw.size() ? raw[metric] : raw[metric - raw.size() + 1] / method.length;
}

Correlation correlate(const Plasticities& methods, std::size_t metric) {
  Numbers values;
  Numbers rates;
  for (const Plasticity& one : methods) {
    values.push_back(metric_of(*one.method, metric));
    rates.push_back(one.rate);
  }
  return pearson(values, rates);
}

bool ThresholdModel::picks(const StudiedMethod& method) const {
  const Corner corner = corner_of(method, plastic);
  for (std::size_t axis = 0; axis < corner.size(); ++axis) {
    if (corner[axis] < std::lround(sign_of(plastic, axis) * thresholds[axis] * steps)) {
      return false;
    }
  }
  return true;
}

std::optional<ModelFit> fit_model(const Plasticities& methods, bool plastic) {
  Numbers rates;
  std::multimap<double, const Plasticity*>
      by_rate;  // so that each fold gets its share of both ends
  for (const Plasticity& one : methods) {
    rates.push_back(one.rate);
    by_rate.emplace(one.rate, &one);
  }
  const double bottom = quantile(rates, 0.25);
  const double top = quantile(rates, 0.75);
  if (!(bottom < top)) {
    return std::nullopt;
  }
  std::vector<Extreme> extremes;
  for (const auto& [rate, one] : by_rate) {
    if (rate <= bottom || rate >= top) {
      extremes.push_back({one, corner_of(*one->method, plastic), (rate >= top) == plastic});
    }
  }
  ModelFit fit{search_thresholds(extremes, plastic)};
  std::array<ThresholdModel, folds> without_fold;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    std::vector<Extreme> others;
    for (std::size_t i = 0; i < extremes.size(); ++i) {
      if (i % folds != fold) {
        others.push_back(extremes[i]);
      }
    }
    without_fold[fold] = search_thresholds(others, plastic);
  }
  for (std::size_t i = 0; i < extremes.size(); ++i) {
    const auto& [one, corner, correct] = extremes[i];
    const bool picked = fit.model.picks(*one->method);
    const bool picked_unseen = without_fold[i % folds].picks(*one->method);
    (correct ? fit.fitted.correct : fit.fitted.incorrect) += picked;
    (correct ? fit.validated.correct : fit.validated.incorrect) += picked_unseen;
    if (!correct && (picked || picked_unseen)) {
      fit.defiant.push_back(*one);
    }
  }
  return fit;
}

}  // namespace mutascape
