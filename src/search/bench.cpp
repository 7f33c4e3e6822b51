#include "search/bench.hpp"

#include <algorithm>

#include "study/audit.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/stage.hpp"

namespace mutascape {
namespace {

/// A round waits for its slowest batch, so each lane gets several.
constexpr std::size_t parts_per_lane = 3;
constexpr std::size_t smallest_part = 32;

/// Ends a search between two rounds.
class BudgetSpent : public std::exception {};
/// Ends it within one, and all the workers with it.
class OutOfTime : public std::exception {};

std::int64_t key_of(const Proposal& proposal) {
  return static_cast<std::int64_t>(proposal.tokens.low);
}

Appraisal score_of(const Judged& row) {
  const Verdict& verdict = row.verdict;
  return {.variant = row.id,
          .outcome = verdict.outcome,
          .reason = verdict.reason,
          .bytecode = verdict.bytecode,
          .mending = verdict.mending,
          .cost = verdict.cost,
          .patience = row.origin.search.value().patience};
}

/// Whether it was set aside, and might not be with this patience.
bool deserves_more(const Appraisal& score, int patience) {
  return score.outcome == Outcome::compiled && score.patience != 0 &&
         (patience == 0 || patience > score.patience);
}

}  // namespace

SearchBench::SearchBench(const Experiment& experiment, RunWriter& writer, int lanes,
                         EngineMaker make_engine, Merit merit)
    : experiment_(experiment),
      writer_(writer),
      lanes_(lanes),
      make_engine_(std::move(make_engine)),
      merit_(std::move(merit)),
      composer_(experiment),
      memory_(read_search_memory(writer.database(), writer.id())) {}

void SearchBench::run(const Budget& budget, const std::function<void()>& search,
                      const std::function<void()>& conclude) {
  const auto without_limit = [&] {
    {
      const std::lock_guard lock(mutex_);
      budget_ = {};
    }
    throw_if_interrupted();
    conclude();
  };
  budget_ = budget;
  try {
    schedule([&] {
      try {
        search();
      } catch (const BudgetSpent&) {
        log::debug("the budget is spent");
      }
      without_limit();
    });
  } catch (const OutOfTime&) {
    resume_after_failure();
    schedule(without_limit);
  }
}

void SearchBench::schedule(const std::function<void()>& work) {
  tools_.reset();
  tools_ = std::make_unique<Tools>(experiment_, lanes_);
  awaited_ = 0;
  Stage stage("Searching");
  const auto produce = [&](Intake& intake) {
    intake_ = &intake;
    work();
  };
  const auto record_and_show = [&](std::deque<Judged>& rows) {
    record(rows);
    stage.show(summary());
    const std::lock_guard lock(mutex_);
    if (awaited_ > 0 && is_out_of_time()) {
      throw OutOfTime();
    }
  };
  try {
    // The scheduler records at once only for a source that listens.
    judge_all({produce, [](const Judged&) {}}, experiment_.targets,
              {.lanes = lanes_,
               .make_engine = [&](int lane) { return make_engine_(tools_->workshop, lane); },
               .batches = Schedule::Batches::by_file,
               .record = record_and_show});
  } catch (...) {
    writer_.close(tools_->workshop.limits);
    throw;
  }
  writer_.close(tools_->workshop.limits);
}

void SearchBench::record(std::deque<Judged>& rows) {
  if (rows.empty()) {
    return;
  }
  for (Judged& row : rows) {
    row.origin.search.value().elapsed = elapsed();
  }
  writer_.add(rows);
  const std::lock_guard lock(mutex_);
  for (const Judged& row : rows) {
    const Appraisal& score = memory_.scores[row.origin.search.value().key] = score_of(row);
    best_ = std::max(best_, merit_.worth_of(score));
  }
  awaited_ -= rows.size();
}

std::string SearchBench::summary() const {
  const std::lock_guard lock(mutex_);
  return counted(memory_.scores.size(), "candidate") + merit_.describe(best_);
}

void SearchBench::stop_if_spent() const {
  const std::lock_guard lock(mutex_);
  if (has_replayed_ && is_out_of_time()) {
    throw BudgetSpent();
  }
}

bool SearchBench::is_out_of_time() const { return budget_.time && elapsed() >= *budget_.time; }

std::vector<std::optional<Appraisal>> SearchBench::judge(const std::vector<Offspring>& round,
                                                         int patience) {
  std::vector<std::optional<Proposal>> proposals;
  std::vector<std::int64_t> keys;
  bool is_cut = false;
  for (const auto& [genome, op] : round) {
    throw_if_interrupted();
    std::optional<Proposal> proposal = composer_.compose(genome);
    if (proposal && !asked_.contains({key_of(*proposal), patience})) {
      is_cut = steps_ == budget_.steps;
      if (is_cut) {
        break;
      }
      asked_.emplace(key_of(*proposal), patience);
      specimens_.try_emplace(key_of(*proposal), Specimen{genome, {}, ++steps_});
      keys.push_back(key_of(*proposal));
    }
    if (proposal) {
      proposal->candidate.variant.patience = patience;
      proposal->candidate.origin.search = {.op = op};
    }
    proposals.push_back(std::move(proposal));
  }
  std::vector<std::optional<Appraisal>> scores = judge(std::move(proposals));
  for (const std::int64_t key : keys) {
    if (!memory_.scores.at(key).passes()) {
      specimens_.erase(key);
    }
  }
  if (is_cut) {
    throw BudgetSpent();
  }
  return scores;
}

std::vector<std::optional<Appraisal>> SearchBench::judge(
    std::vector<std::optional<Proposal>> round) {
  std::vector<Candidate> fresh;
  std::set<std::int64_t> keys;
  for (std::optional<Proposal>& proposal : round) {
    if (!proposal || !keys.insert(key_of(*proposal)).second) {
      continue;
    }
    Candidate& candidate = proposal->candidate;
    const int patience = candidate.variant.patience;
    const auto known = memory_.scores.find(key_of(*proposal));
    if (known == memory_.scores.end() || deserves_more(known->second, patience)) {
      Origin& origin = candidate.origin;
      origin.duplicate = known != memory_.scores.end();
      origin.search = {key_of(*proposal), origin.search.value_or(SearchNote()).op, patience};
      fresh.push_back(std::move(candidate));
    }
  }
  submit(std::move(fresh));
  std::vector<std::optional<Appraisal>> scores;
  const std::lock_guard lock(mutex_);
  for (const std::optional<Proposal>& proposal : round) {
    scores.push_back(proposal ? std::optional(memory_.scores.at(key_of(*proposal))) : std::nullopt);
    best_ = std::max(best_, merit_.worth_of(scores.back().value_or(Appraisal())));
  }
  return scores;
}

void SearchBench::submit(std::vector<Candidate> candidates) {
  if (candidates.empty()) {
    return;
  }
  has_replayed_ = true;
  stop_if_spent();
  {
    const std::lock_guard lock(mutex_);
    awaited_ = candidates.size();
  }
  for (Candidate& candidate : candidates) {
    candidate.origin.sample = ++memory_.last_sample;
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& it) { return it.variant.target; });
  const std::size_t part =
      std::max(smallest_part, 1 + candidates.size() / (parts_per_lane * lanes_));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    intake_->add(std::move(candidates[i]));
    if ((i + 1) % part == 0) {
      intake_->flush();
    }
  }
  intake_->await(0);
}

std::vector<Specimen> SearchBench::passing() const {
  std::vector<Specimen> all;
  for (const auto& [key, specimen] : specimens_) {
    const auto known = memory_.scores.find(key);
    if (known != memory_.scores.end() && known->second.passes()) {
      all.emplace_back(specimen).score = known->second;
    }
  }
  std::ranges::sort(all, {}, &Specimen::step);
  return all;
}

std::optional<Overlay> SearchBench::classes_of(const Genome& genome) {
  const Variant variant = composer_.compose(genome).value().candidate.variant;
  const std::optional<Recompiled> compiled =
      tools_->recompiler.recompile(change_of(variant, experiment_));
  if (!compiled || !compiled->error.empty()) {
    return std::nullopt;
  }
  return compiled->classes;
}

std::vector<std::int64_t> SearchBench::confirm(const std::vector<std::int64_t>& variants) {
  const Database& database = writer_.database();
  std::vector<StoredVariant> unconfirmed;
  for (const std::int64_t id : variants) {
    if (!is_confirmed(database, id)) {
      unconfirmed.push_back(read_variant(database, id));
    }
  }
  Stage stage("Confirming with the build");
  audit_variants(
      database, tools_->workshop, lanes_, unconfirmed, AuditKind::build, [&](const Judged& row) {
        stage.show(counted(variants.size(), "patch"));
        if (row.verdict.agreement == "differ") {
          log::warn(fmt::format("variant {} was stored as a pass, but the build gives {}",
                                row.origin.recheck.value().variant, name_of(row.verdict.outcome)));
          writer_.correct({row});
        }
      });
  std::vector<std::int64_t> confirmed = variants;
  std::erase_if(confirmed, [&](std::int64_t id) { return !is_confirmed(database, id); });
  return confirmed;
}

}  // namespace mutascape
