#pragma once

#include "search/gauge.hpp"

namespace mutascape {

/// Measures in pairs, in turns the one or the other first, until it is clear whether there is a
/// gain or there have been many pairs. `measure` gives an amount for the original or for the patch,
/// or NaN if that fails. The interval is a 99.9% one, since it is looked at several times.
Saving compare_in_pairs(const std::function<double(bool patched)>& measure);

/// Whether the interval lies above a gain that anyone would notice.
bool is_real(const Saving& gain);

/// The gain in time or memory, on the whole workload in fresh JVMs.
Saving measure_gain(const Gauge& gauge, const Project& project, const Overlay& patch);

}  // namespace mutascape
