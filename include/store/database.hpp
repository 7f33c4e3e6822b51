#pragma once

#include "store/sqlite.hpp"

namespace mutascape {

/// A results file. Its tables are private; docs/database.md describes its views.
class Database {
 public:
  enum class Access { read, write, create };

  /// A file that is missing (unless it is to be created), foreign or too new is a UserError. One
  /// of an older format is migrated, but only reading never changes a file.
  Database(const fs::path& file, Access access);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  [[nodiscard]] const fs::path& file() const { return file_; }
  /// For this folder alone.
  const Connection* operator->() const { return &*connection_; }
  [[nodiscard]] TableWriter table(std::string_view name, TableWriter::OnConflict on_conflict =
                                                             TableWriter::OnConflict::fail) const {
    return {*connection_, name, on_conflict};
  }
  /// As dates are stored.
  [[nodiscard]] std::string now() const;

  /// For a user's SQL: the views show only these runs, or all if none is given, and nothing can be
  /// written, attached or set.
  void restrict_to(const std::vector<std::int64_t>& runs) const;

  /// Takes a run for this process, until it ends. False if another one has it.
  [[nodiscard]] bool claim_run(std::int64_t run) const;
  [[nodiscard]] bool is_run_claimed(std::int64_t run) const;

 private:
  void check_format(Access access) const;
  void check_length() const;
  void migrate() const;

  fs::path file_;
  Access access_;
  /// Closed after the connection, since closing any descriptor of a file drops SQLite's locks.
  Fd claims_;
  std::optional<Connection> connection_;
};

/// One moment of a database that others may be writing, or changes that are made all or none.
class Transaction {
 public:
  enum class Kind { reading, writing };

  Transaction(const Database& database, Kind kind);
  /// Undoes what has not been committed.
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  const Database& database_;
  bool is_open_ = true;
};

/// Keeps all other writers from a database file while the result lasts. If the file has one, that
/// is a UserError.
Fd claim_whole(const fs::path& file);

/// An SQL condition that a column is one of the runs; true if none is given.
std::string among_runs(std::string_view column, const std::vector<std::int64_t>& runs);

}  // namespace mutascape
