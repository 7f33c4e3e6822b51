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
  const Connection* operator->() const { return &*connection_; }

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

/// Keeps all other writers from a database file while the result lasts. If the file has one, that
/// is a UserError.
Fd claim_whole(const fs::path& file);

/// An SQL condition that a column is one of the runs; true if none is given.
std::string among_runs(std::string_view column, const std::vector<std::int64_t>& runs);

/// The SQL that makes an empty database of the current format.
std::string schema();

/// The tables that format 2 added, and all the views.
std::string added_in_format_2(bool temporary);

}  // namespace mutascape
