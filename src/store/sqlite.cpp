#include "store/sqlite.hpp"

#include <sqlite3.h>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr int busy_limit_ms = 60'000;

std::string_view cure_for(int code) {
  switch (code) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      return "Make room on the disk and run the command again; committed rows are kept.";
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      return "Another program holds it. Close that, or name another file with --db.";
    case SQLITE_NOTADB:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return "Check the file and its folder, or name another with --db.";
    case SQLITE_CORRUPT:
      return "Restore it from a copy, or try sqlite3's .recover.";
    case SQLITE_AUTH:
      return "Only reading is allowed here.";
    default:
      return "";
  }
}

[[noreturn]] void fail(sqlite3* connection, std::string_view file = "") {
  const int code = sqlite3_errcode(connection);
  if (code == SQLITE_INTERRUPT) {
    throw Interrupted();
  }
  const char* name = file.empty() ? sqlite3_db_filename(connection, "main") : nullptr;
  throw UserError(exit_usage,
                  std::string(trim(fmt::format("{}: {}. {}", name == nullptr ? file : name,
                                               sqlite3_errmsg(connection), cure_for(code)))));
}

int authorise_reading(void* /*state*/, int action, const char* name, const char* argument,
                      const char* /*database*/, const char* /*view*/) {
  const bool sets = action == SQLITE_PRAGMA && argument != nullptr &&
                    !lower(name).ends_with("info") && !lower(name).ends_with("list");
  return action == SQLITE_ATTACH || sets ? SQLITE_DENY : SQLITE_OK;
}

}  // namespace

Query::Query(sqlite3* connection, std::string_view sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* statement = nullptr;
  const char* rest = nullptr;
  if (sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &statement, &rest) !=
      SQLITE_OK) {
    fail(connection);
  }
  statement_.reset(statement);
  rest_.assign(rest, sql.data() + sql.size());
}

bool Query::next() {
  const int code = statement_ ? sqlite3_step(statement_.get()) : SQLITE_DONE;
  if (code != SQLITE_ROW && code != SQLITE_DONE) {
    fail(connection_);
  }
  return code == SQLITE_ROW;
}

std::int64_t Query::run() {
  while (next()) {
  }
  return sqlite3_last_insert_rowid(connection_);
}

Strings Query::columns() const {
  Strings names;
  for (int i = 0; i < sqlite3_column_count(statement_.get()); ++i) {
    names.push_back(valid_utf8(sqlite3_column_name(statement_.get(), i)));
  }
  return names;
}

Value Query::value(int column) const {
  switch (sqlite3_column_type(statement_.get(), column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return integer(column);
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement_.get(), column);
    default:
      return valid_utf8(text(column));
  }
}

bool Query::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string Query::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
}

bool Query::is_read_only() const { return sqlite3_stmt_readonly(statement_.get()) != 0; }

void Query::reset() { sqlite3_reset(statement_.get()); }

void Query::bind_null(int position) { sqlite3_bind_null(statement_.get(), position); }

void Query::bind_integer(int position, std::int64_t value) {
  sqlite3_bind_int64(statement_.get(), position, value);
}

void Query::bind_text(int position, std::string_view value) {
  const std::string text = valid_utf8(value);
  sqlite3_bind_text64(statement_.get(), position, text.c_str(), text.size(),
                      SQLITE_TRANSIENT,  // NOLINT(performance-no-int-to-ptr)
                      SQLITE_UTF8);
}

Connection::Connection(const fs::path& file, bool may_create)
    : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(fs::absolute(file).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0), nullptr);
  connection_.reset(opened);
  if (code != SQLITE_OK) {
    fail(opened, file.native());
  }
  sqlite3_busy_timeout(opened, busy_limit_ms);
}

void Connection::execute(const std::string& sql) const {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    fail(connection_.get());
  }
}

bool Connection::try_execute(const std::string& sql) const {
  sqlite3_busy_timeout(connection_.get(), 0);
  const int code = sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr);
  sqlite3_busy_timeout(connection_.get(), busy_limit_ms);
  return code == SQLITE_OK;
}

void Connection::forbid_changes() const {
  execute("PRAGMA query_only = 1");
  sqlite3_set_authorizer(connection_.get(), authorise_reading, nullptr);
  sqlite3_progress_handler(
      connection_.get(), 10'000, [](void*) { return caught_signal(); }, nullptr);
}

}  // namespace mutascape
