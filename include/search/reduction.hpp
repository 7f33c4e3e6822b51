#pragma once

#include "search/bench.hpp"

namespace mutascape {

/// Indices of parts, in order.
using Subset = std::vector<int>;

Subset all_parts(int parts);
Genome genes_among(const Genome& genome, const Subset& subset);

/// Tells for each subset whether it will do.
using SubsetTest = std::function<std::vector<bool>(const std::vector<Subset>&)>;

/// The fewest of so many parts that will do, and at least one. All of them together must. Up to ten
/// parts, no smaller subset will. Beyond that, no single part can be left out.
Subset fewest_of(int parts, const SubsetTest& will_do);

/// The same by the subsets' scores. One that has none will not do.
using SubsetJudge =
    std::function<std::vector<std::optional<Appraisal>>(const std::vector<Subset>&)>;
Subset fewest_of(int parts, const SubsetJudge& judge,
                 const std::function<bool(const Appraisal&)>& will_do);

/// The fewest of a specimen's edits whose score will do.
Specimen reduced(SearchBench& bench, const Specimen& specimen,
                 const std::function<bool(const Appraisal&)>& will_do, int patience = 0);

/// For each edit, its text and its share of the worth that is lost by leaving one out.
std::vector<std::pair<std::string, double>> shares_of(SearchBench& bench, const Specimen& specimen,
                                                      int patience = 0);

}  // namespace mutascape
