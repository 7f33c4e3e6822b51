#include "store/run_copier.hpp"

#include <algorithm>
#include <deque>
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
        write_(to.table(table)),
        write_if_new_(to.table(table, TableWriter::OnConflict::ignore)) {}

  void select(const Value& parameter) { read_.with(parameter); }

  bool next() {
    const bool found = read_.next();
    if (found) {
      values_ = read_.values();
    }
    return found;
  }

  Value& operator[](std::string_view column) {
    return values_.at(std::ranges::find(columns_, column) - columns_.begin());
  }

  /// Writes the row as it now is, under a new id if it has one.
  std::int64_t insert() { return write_.insert(fields_but({})); }

  /// For a table without ids.
  void insert_if_new() { write_if_new_.insert(fields_but({})); }

  /// Like insert(), unless the other database has a row that is equal in the columns of the key.
  std::int64_t find_or_insert(const Strings& key) {
    TableWriter::Fields wanted;
    for (const std::string& column : key) {
      wanted.emplace_back(column, (*this)[column]);
    }
    return write_.find_or_insert(wanted, fields_but(key));
  }

 private:
  [[nodiscard]] TableWriter::Fields fields_but(const Strings& left_out) const {
    TableWriter::Fields fields;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i] != "id" && !contains(left_out, columns_[i])) {
        fields.emplace_back(columns_[i], values_[i]);
      }
    }
    return fields;
  }

  Query read_;
  Strings columns_;
  TableWriter write_;
  TableWriter write_if_new_;
  std::vector<Value> values_;
};

/// Turns the ids of a table into those of the other database, and copies a row if it is not there.
class Ids {
 public:
  /// `key` are the columns that tell a row. `adjust` turns the ids that a row holds.
  Ids(
      const Database& from, const Database& to, std::string_view table, Strings key,
      std::function<void(Rows&)> adjust = [](Rows&) {})
      : rows_(from, to, table, "id = ?"), key_(std::move(key)), adjust_(std::move(adjust)) {}

  /// NULL and 0 mean the same in every database.
  void turn(Value& id) {
    const auto* old = std::get_if<std::int64_t>(&id);
    if (old == nullptr || *old == 0) {
      return;
    }
    const auto [known, is_new] = known_.try_emplace(*old);
    if (is_new) {
      rows_.select(id);
      rows_.next();
      adjust_(rows_);
      known->second = rows_.find_or_insert(key_);
    }
    id = known->second;
  }

 private:
  Rows rows_;
  Strings key_;
  std::function<void(Rows&)> adjust_;
  std::unordered_map<std::int64_t, std::int64_t> known_;
};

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
    copy_spaces();
    copy_limits();
    copy_audits();
    for (const Shard& shard : run_.known_shards()) {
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

  /// A run that `submit` has entered has its header, and none of these.
  void copy_spaces() {
    each("t_space", "method IN (SELECT id FROM t_method WHERE run = ?)", [&](Rows& space) {
      methods_.turn(space["method"]);
      operators_.turn(space["operator"]);
      space.insert_if_new();
    });
  }

  Copied copy_variants() {
    Copied copied;
    Rows edits(from_, to_, "t_edit", "variant = ?");
    Rows candidate(from_, to_, "t_candidate", "variant = ?");
    std::deque<Rows> details;
    for (const char* table : {"t_external", "t_bytecode", "t_solution", "t_share"}) {
      details.emplace_back(from_, to_, table, "variant = ?");
    }
    each("t_variant", "run = ?", [&](Rows& row) {
      std::int64_t id = 0;
      if (Outcome stored{};
          find_variant_.with(id_, row["level"], row["sample"], row["size"]).next(id, stored)) {
        const auto given = static_cast<Outcome>(std::get<std::int64_t>(row["outcome"]));
        copied.disputed += agree(stored, given) ? 0 : 1;
        return;
      }
      edits.select(row["id"]);
      candidate.select(row["id"]);
      row["run"] = id_;
      methods_.turn(row["method"]);
      operators_.turn(row["operator"]);
      words_.turn(row["reason"]);
      words_.turn(row["decided_by"]);
      tests_.turn(row["failed_test"]);
      copy_trial(row["trial"]);
      const std::int64_t variant = row.insert();
      for (Rows& detail : details) {
        for (detail.select(row["id"]); detail.next(); detail.insert()) {
          detail["variant"] = variant;
        }
      }
      for (; candidate.next(); candidate.insert()) {
        candidate["variant"] = variant;
        operators_.turn(candidate["operator"]);
      }
      for (; edits.next(); edits.insert()) {
        edits["variant"] = variant;
        operators_.turn(edits["operator"]);
        places_.turn(edits["target"]);
        places_.turn(edits["source"]);
      }
      ++copied.added;
    });
    return copied;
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
      raise.with(id_, test["number"], test["cpu_limit_ns"], test["wall_limit_ns"]).run();
    });
  }

  void copy_audits() {
    Query place = from_->query("SELECT level, sample, size FROM t_variant WHERE id = ?");
    std::map<std::vector<Value>, int> stored;
    for (Query row = to_->query("SELECT variant, whole_suite, audited FROM t_audit"); row.next();) {
      ++stored[row.values()];
    }
    each("t_audit", "(SELECT run FROM t_variant WHERE id = variant) = ?", [&](Rows& audit) {
      place.with(audit["variant"]).next();
      const std::vector<Value> at = place.values();
      find_variant_.with(id_, at[0], at[1], at[2]).next(std::get<std::int64_t>(audit["variant"]));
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
  Ids operators_{from_, to_, "t_operator", {"name"}};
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
  const Transaction reading(from, Transaction::Kind::reading);
  return Copier(from, run, to).copy(destination);
}

void copy_the_rest(const Database& from, const Database& to) {
  const Transaction reading(from, Transaction::Kind::reading);
  const auto each = [&](std::string_view table, const std::function<void(Rows&)>& visit) {
    Rows rows(from, to, table, "?");
    for (rows.select(1); rows.next();) {
      throw_if_interrupted();
      visit(rows);
    }
  };
  Ids requests(from, to, "t_request", {"key", "finished", "wall_ns"});
  each("t_request", [&](Rows& request) { requests.turn(request["id"]); });
  each("t_answer", [&](Rows& answer) {
    requests.turn(answer["request"]);
    answer.insert_if_new();
  });
  each("t_execution", [](Rows& execution) { execution.insert_if_new(); });
  each("t_test_source", [](Rows& source) { source.insert_if_new(); });
  each("t_listing", [](Rows& listing) { listing.insert_if_new(); });
}

}  // namespace mutascape
