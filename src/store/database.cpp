#include "store/database.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <array>
#include <cstring>

#include "store/metrics.hpp"
#include "store/schema.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t application_id = 0x4d555441;  // "MUTA"

/// A run is claimed by locking one byte far beyond the file's end, and SQLite's own locks. All
/// writers share the byte of run 0.
struct flock claim_of(std::int64_t run) {
  return {.l_type = F_WRLCK,
          .l_whence = SEEK_SET,
          .l_start = (std::int64_t{1} << 48) + run,
          .l_len = 1};
}

/// False if another process holds it. Where the file system has no locks, nobody does.
bool take(const Fd& file, struct flock claim) {
  return fcntl(file.get(), F_OFD_SETLK, &claim) == 0 || (errno != EAGAIN && errno != EACCES);
}

/// Whether the name still stands for the open file, which a Staging may have replaced.
bool is_at(const Fd& opened, const fs::path& file) {
  struct stat ours {};
  struct stat named {};
  return fstat(opened.get(), &ours) == 0 && stat(file.c_str(), &named) == 0 &&
         ours.st_ino == named.st_ino;
}

UserError taken(const fs::path& file) {
  return usage_error(
      "another process is writing {}, and with --scratch only one can. Wait for it, or name "
      "another file with --db.",
      file.string());
}

/// A write-ahead log needs memory that all its users share, so it is unsafe over a network.
bool is_on_local_disk(const fs::path& file) {
  constexpr std::array<std::int64_t, 8> local{0xef53,     0x58465342, 0x9123683e, 0x2fc12fc1,
                                              0xf2f52010, 0xca451a4e, 0x01021994, 0x794c7630};
  struct statfs system {};  // ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, tmpfs, overlay
  return statfs(file.c_str(), &system) == 0 && contains(local, system.f_type);
}

/// A temporary view hides the file's of that name. A migration may have made one already.
std::string views_narrowed_to(const Connection& connection, const std::vector<std::int64_t>& runs) {
  Query views = connection.query(R"sql(
      SELECT name, (SELECT substr(sql, instr(sql, 'SELECT')) FROM sqlite_temp_master WHERE name = m.name)
      FROM (SELECT name, type FROM sqlite_master UNION SELECT name, type FROM sqlite_temp_master) m
      WHERE type = 'view' AND EXISTS (SELECT 1 FROM pragma_table_info(m.name) WHERE name = 'run_id'))sql");
  std::string sql;
  std::string name;
  for (std::optional<std::string> temporary; views.next(name, temporary);) {
    const std::string quoted = '"' + replace_all(name, "\"", "\"\"") + '"';
    sql += fmt::format(
        "DROP VIEW IF EXISTS temp.{0}; CREATE TEMP VIEW {0} AS SELECT * FROM {1} WHERE {2};",
        quoted, temporary ? "(" + *temporary + ")" : "main." + quoted, among_runs("run_id", runs));
  }
  return sql +
         "DROP VIEW IF EXISTS temp.edits; CREATE TEMP VIEW edits AS SELECT * FROM main.edits WHERE "
         "variant_id IN (SELECT id FROM variants)";
}

}  // namespace

Database::Database(const fs::path& file, Access access) : file_(file), access_(access) {
  if (access != Access::create && !fs::exists(file)) {
    throw usage_error(
        "there is no database {}. Name it with --db, or make one with 'mutascape sample'.",
        file.string());
  }
  connection_.emplace(file, access == Access::create);
  claims_ = Fd(open(file.c_str(), (access == Access::read ? O_RDONLY : O_RDWR) | O_CLOEXEC));
  if (access != Access::read && !claims_) {
    throw usage_error("cannot write {}: {}. Name another file with --db.", file.string(),
                      std::strerror(errno));
  }
  struct flock writing = claim_of(0);
  writing.l_type = F_RDLCK;
  if (access != Access::read && (!take(claims_, writing) || !is_at(claims_, file))) {
    throw taken(file);
  }
  check_format(access);
  migrate();
  if (access != Access::read && is_on_local_disk(file) &&
      connection_->try_execute("PRAGMA journal_mode = WAL")) {
    connection_->execute("PRAGMA synchronous = NORMAL");
  }
}

Database::~Database() {
  if (access_ !=
      Access::read) {  // leaves one file, which can be copied or read from a read-only disk
    connection_->try_execute("PRAGMA journal_mode = DELETE");
  }
}

void Database::check_format(Access access) const {
  const auto is_empty = [this] {
    return connection_->integer("SELECT count(*) FROM sqlite_master") == 0 &&
           connection_->integer("PRAGMA application_id") == 0;
  };
  check_length();
  if (access == Access::create && is_empty()) {
    Transaction creating(*this, Transaction::Kind::writing);
    if (is_empty()) {
      connection_->execute(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {};",
                                       schema_after(0, false), application_id, format_version));
    }
    creating.commit();
  }
  if (connection_->integer("PRAGMA application_id") != application_id) {
    throw usage_error("{} is {}not a mutascape database. Name another file with --db.",
                      file_.string(), is_empty() ? "empty, and so " : "");
  }
  if (const auto version = connection_->integer("PRAGMA user_version"); version > format_version) {
    throw usage_error("{} has format {}, and this mutascape knows up to {}. Use a newer one.",
                      file_.string(), *version, format_version);
  }
}

// SQLite notices missing pages, but takes a missing part of the last one for zeros.
void Database::check_length() const {
  const Transaction reading(*this, Transaction::Kind::reading);
  connection_->execute("SELECT 1 FROM sqlite_master LIMIT 1");
  struct stat status {};
  const bool is_cut = !fs::exists(file_.native() + "-wal") && fstat(claims_.get(), &status) == 0 &&
                      status.st_size % connection_->integer("PRAGMA page_size").value_or(1) != 0;
  if (is_cut) {
    throw usage_error("{} is truncated. Restore it from a copy, or try sqlite3's .recover.",
                      file_.string());
  }
}

void Database::migrate() const {
  const auto format = [this] { return connection_->integer("PRAGMA user_version").value_or(0); };
  if (format() == format_version) {
    return;
  }
  const bool is_temporary = access_ == Access::read;
  Transaction migrating(*this,
                        is_temporary ? Transaction::Kind::reading : Transaction::Kind::writing);
  if (format() < format_version) {  // unless another process came first
    connection_->execute(schema_after(format(), is_temporary));
    measure_methods(*this);
    if (!is_temporary) {
      connection_->execute(fmt::format("PRAGMA user_version = {}", format_version));
    }
  }
  migrating.commit();
}

void Database::restrict_to(const std::vector<std::int64_t>& runs) const {
  if (!runs.empty()) {
    connection_->execute(views_narrowed_to(*connection_, runs));
  }
  connection_->forbid_changes();
}

bool Database::claim_run(std::int64_t run) const { return take(claims_, claim_of(run)); }

bool Database::is_run_claimed(std::int64_t run) const {
  struct flock claim = claim_of(run);
  return fcntl(claims_.get(), F_OFD_GETLK, &claim) == 0 && claim.l_type != F_UNLCK;
}

std::string Database::now() const {
  return connection_->column<std::string>("SELECT datetime()")[0];
}

Transaction::Transaction(const Database& database, Kind kind) : database_(database) {
  database->execute(kind == Kind::writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  if (is_open_) {
    database_->try_execute("ROLLBACK");
  }
}

void Transaction::commit() {
  database_->execute("COMMIT");
  is_open_ = false;
}

Fd claim_whole(const fs::path& file) {
  Fd opened(open(file.c_str(), O_RDWR | O_CLOEXEC));
  struct flock all = claim_of(0);
  all.l_len = 0;
  if (!opened) {
    throw_errno("cannot write " + file.string());
  }
  if (!take(opened, all) || !is_at(opened, file)) {
    throw taken(file);
  }
  return opened;
}

std::string among_runs(std::string_view column, const std::vector<std::int64_t>& runs) {
  Strings ids;
  for (const std::int64_t run : runs) {
    ids.push_back(std::to_string(run));
  }
  return runs.empty() ? "1" : fmt::format("{} IN ({})", column, join(ids, ","));
}

}  // namespace mutascape
