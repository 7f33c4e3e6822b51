#include "store/run_copier.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "worker/test.hpp"

namespace mutascape {
namespace {

/// Reads rows of a table, and writes them to the same table of another database. It goes by the
/// columns' names, so it need not know them.
class Rows {
 public:
  /// `condition` has one parameter.
  Rows(const Database& from, const Database& to, std::string_view table, std::string_view condition)
      : read_(from->query(fmt::format("SELECT * FROM {} WHERE {}", table, condition))),
        columns_(read_.columns()),
        write_(to->query(fmt::format(R"(INSERT INTO {} ("{}") VALUES ({}))", table,
                                     join(columns_, R"(",")"),
                                     join(Strings(columns_.size(), "?"), ",")))) {}

  void select(const Value& parameter) { read_.with_values({parameter}); }

  bool next() {
    const bool found = read_.next();
    values_.clear();
    for (int i = 0; found && i < std::ssize(columns_); ++i) {
      values_.push_back(read_.value(i));
    }
    return found;
  }

  Value& operator[](std::string_view column) {
    return values_.at(std::ranges::find(columns_, column) - columns_.begin());
  }

  /// Writes the row as it now is, under a new id if it has one.
  std::int64_t insert() {
    if (columns_[0] == "id") {
      values_[0] = {};
    }
    return write_.with_values(values_).run();
  }

 private:
  Query read_;
  Strings columns_;
  Query write_;
  std::vector<Value> values_;
};

/// Turns the ids of a table into those of the other database, and copies a row if it is not there.
class Ids {
 public:
  /// `key` are the columns that tell a row. `adjust` turns the ids that a row holds.
  Ids(
      const Database& from, const Database& to, std::string_view table, Strings key,
      std::function<void(Rows&)> adjust = [](Rows&) {})
      : rows_(from, to, table, "id = ?"),
        key_(std::move(key)),
        find_(to->query(
            fmt::format("SELECT id FROM {} WHERE {} = ?", table, join(key_, " = ? AND ")))),
        adjust_(std::move(adjust)) {}

  void turn(Value& id) {
    if (const auto* old = std::get_if<std::int64_t>(&id); old != nullptr && *old != 0) {
      std::int64_t& known = known_[*old];
      id = known = known == 0 ? find_or_copy(id) : known;
    }
  }

 private:
  std::int64_t find_or_copy(const Value& id) {
    rows_.select(id);
    rows_.next();
    adjust_(rows_);
    std::vector<Value> key;
    for (const std::string& column : key_) {
      key.push_back(rows_[column]);
    }
    return find_.with_values(key).next() ? find_.integer(0) : rows_.insert();
  }

  Rows rows_;
  Strings key_;
  Query find_;
  std::function<void(Rows&)> adjust_;
  std::unordered_map<std::int64_t, std::int64_t> known_;
};

/// One outcome for all that give the same `compiled` and `passed`.
Outcome verdict_of(Outcome outcome) {
  return outcome > Outcome::test_failure && outcome <= Outcome::crash ? Outcome::test_failure
                                                                      : outcome;
}

class Copier {
 public:
  Copier(const Database& from, const RunSummary& run, const Database& to)
      : from_(from), run_(run), to_(to) {}

  Copied copy(const Destination& destination) {
    id_ = to_->integer("SELECT id FROM t_run WHERE key = ?", destination.key).value_or(0);
    if (id_ == 0) {
      copy_header(destination);
    }
    if (!to_.claim_run(id_)) {
      throw usage_error("another process is working on run {} of {}. Wait for it to end.", id_,
                        to_.file().string());
    }
    const Copied copied = copy_variants();
    copy_limits();
    copy_audits();
    for (const Shard& shard : run_.is_shard() ? std::vector{run_.progress} : run_.shards) {
      record_shard(to_, id_, shard);
    }
    if (!run_.is_shard() &&
        to_->integer("SELECT 1 FROM t_shard WHERE run = ? AND shards = 1", id_)) {
      record_shard(to_, id_, run_.progress);
    }
    to_->query(
           "UPDATE t_run SET done = done + ?2, planned = max(planned, ?3), wall_ns = max(wall_ns, "
           "?4), options = CASE WHEN ?3 > planned THEN ?5 ELSE options END, updated = max(updated, "
           "?6), state = CASE WHEN done + ?2 < max(planned, ?3) THEN 'interrupted' ELSE 'finished' "
           "END WHERE id = ?1",
           id_, copied.added, destination.planned, run_.progress.wall_ns, destination.options,
           run_.updated)
        .run();
    return copied;
  }

 private:
  /// Calls `visit` for each row of the table that meets a condition on the run's id.
  void each(std::string_view table, std::string_view condition,
            const std::function<void(Rows&)>& visit) {
    Rows rows(from_, to_, table, condition);
    for (rows.select(run_.id); rows.next();) {
      throw_if_interrupted();
      visit(rows);
    }
  }

  void copy_header(const Destination& destination) {
    each("t_run", "id = ?", [&](Rows& run) {
      run["key"] = destination.key;
      run["options"] = destination.options;
      run["planned"] = destination.planned;
      run["done"] = run["wall_ns"] = 0;
      id_ = run.insert();
    });
    each("t_test", "run = ? ORDER BY number", [&](Rows& test) { tests_.turn(test["id"]); });
    each("t_method", "run = ? ORDER BY number", [&](Rows& row) { methods_.turn(row["id"]); });
    each("t_case", "test IN (SELECT id FROM t_test WHERE run = ?)", [&](Rows& row) {
      tests_.turn(row["test"]);
      row.insert();
    });
    each("t_method_test", "method IN (SELECT id FROM t_method WHERE run = ?)", [&](Rows& row) {
      methods_.turn(row["method"]);
      tests_.turn(row["test"]);
      row.insert();
    });
  }

  Copied copy_variants() {
    Copied copied;
    Rows edits(from_, to_, "t_edit", "variant = ?");
    Rows external(from_, to_, "t_external", "variant = ?");
    each("t_variant", "run = ?", [&](Rows& row) {
      if (find_variant(row["level"], row["sample"], row["size"])) {
        const auto stored = static_cast<Outcome>(find_variant_.integer(1));
        const auto given = static_cast<Outcome>(std::get<std::int64_t>(row["outcome"]));
        copied.disputed += verdict_of(stored) == verdict_of(given) ? 0 : 1;
        return;
      }
      edits.select(row["id"]);
      external.select(row["id"]);
      row["run"] = id_;
      methods_.turn(row["method"]);
      words_.turn(row["reason"]);
      words_.turn(row["decided_by"]);
      tests_.turn(row["failed_test"]);
      copy_trial(row["trial"]);
      const std::int64_t variant = row.insert();
      for (; external.next(); external.insert()) {
        external["variant"] = variant;
      }
      for (; edits.next(); edits.insert()) {
        edits["variant"] = variant;
        places_.turn(edits["target"]);
        places_.turn(edits["source"]);
      }
      ++copied.added;
    });
    return copied;
  }

  bool find_variant(const Value& level, const Value& sample, const Value& size) {
    return find_variant_.with_values({id_, level, sample, size}).next();
  }

  void copy_trial(Value& trial) {
    if (std::holds_alternative<std::monostate>(trial)) {
      return;
    }
    std::int64_t& known = trials_[std::get<std::int64_t>(trial)];
    if (known == 0) {
      known = to_->integer("SELECT max(trial) FROM t_result").value_or(0) + 1;
      bool any = false;
      for (results_.select(trial); results_.next(); any = true) {
        results_["trial"] = known;
        tests_.turn(results_["test"]);
        words_.turn(results_["reason"]);
        results_.insert();
      }
      known = any ? known : 0;
    }
    trial = known == 0 ? Value() : known;
  }

  /// A shard raises the limits of the tests that its variants have run into.
  void copy_limits() {
    Query raise = to_->query(
        "UPDATE t_test SET cpu_limit_ns = max(cpu_limit_ns, ?3), wall_limit_ns = "
        "max(wall_limit_ns, ?4) WHERE run = ?1 AND number = ?2 AND wall_limit_ns + "
        "coalesce(cpu_limit_ns, 0) != ?4 + coalesce(?3, 0)");
    each("t_test", "run = ?", [&](Rows& test) {
      raise.with_values({id_, test["number"], test["cpu_limit_ns"], test["wall_limit_ns"]}).run();
    });
  }

  void copy_audits() {
    Query place = from_->query("SELECT level, sample, size FROM t_variant WHERE id = ?");
    std::map<std::vector<Value>, int> stored;
    for (Query row = to_->query("SELECT variant, whole_suite, audited FROM t_audit"); row.next();) {
      ++stored[{row.value(0), row.value(1), row.value(2)}];
    }
    each("t_audit", "(SELECT run FROM t_variant WHERE id = variant) = ?", [&](Rows& audit) {
      place.with_values({audit["variant"]}).next();
      find_variant(place.value(0), place.value(1), place.value(2));
      audit["variant"] = find_variant_.integer(0);
      if (--stored[{audit["variant"], audit["whole_suite"], audit["audited"]}] < 0) {
        audit.insert();
      }
    });
  }

  const Database& from_;
  const RunSummary& run_;
  const Database& to_;
  /// The destination's.
  std::int64_t id_ = 0;
  Ids words_{from_, to_, "t_word", {"text"}};
  Ids sources_{from_, to_, "t_source", {"hash"}};
  Ids places_{from_,
              to_,
              "t_place",
              {"source", "level", "start_line", "start_col", "end_line", "end_col"},
              [this](Rows& place) { sources_.turn(place["source"]); }};
  Ids tests_{from_, to_, "t_test", {"run", "number"}, [this](Rows& test) { test["run"] = id_; }};
  Ids methods_{from_, to_, "t_method", {"run", "number"}, [this](Rows& method) {
                 method["run"] = id_;
                 sources_.turn(method["source"]);
               }};
  Rows results_{from_, to_, "t_result", "trial = ?"};
  std::unordered_map<std::int64_t, std::int64_t> trials_;
  Query find_variant_ = to_->query(
      "SELECT id, outcome FROM t_variant WHERE run = ? AND level = ? AND sample = ? AND size = ?");
};

}  // namespace

Copied copy_run(const Database& from, const RunSummary& run, const Database& to,
                const Destination& destination) {
  return Copier(from, run, to).copy(destination);
}

}  // namespace mutascape
