#include "store/sqlite.hpp"

#include <sqlite3.h>

#include <thread>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/numbers.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

constexpr auto busy_slice = 5ms;
constexpr auto busy_notice = 3s;
constexpr auto busy_limit = 60s;

/// After a signal there is still a short wait, so that the last rows can be committed.
int wait_for_lock(void* connection, int slices) {
  const auto waited = slices * busy_slice;
  if (waited >= (caught_signal() == 0 ? busy_limit : busy_notice)) {
    return 0;
  }
  if (waited == busy_notice) {
    log::info(fmt::format("{} is locked by another program. Waiting for up to {} seconds",
                          sqlite3_db_filename(static_cast<sqlite3*>(connection), "main"),
                          busy_limit.count()));
  }
  std::this_thread::sleep_for(busy_slice);
  return 1;
}

std::string_view cure_for(int code) {
  if (code == SQLITE_IOERR_LOCK || code == SQLITE_IOERR_RDLOCK) {
    return "Its file system has no locks. Name a file on another one with --db.";
  }
  switch (code & 0xff) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      return "The disk or your quota may be full. Make room and run the command again; committed "
             "rows are kept.";
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      return "Another program holds it. Close that, or name another file with --db.";
    case SQLITE_NOTADB:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return "Check the file and its folder, or name another with --db.";
    case SQLITE_CORRUPT:
      return "It is truncated or damaged. Restore it from a copy, or try sqlite3's .recover.";
    case SQLITE_AUTH:
      return "Only reading is allowed here.";
    default:
      return "";
  }
}

[[noreturn]] void fail(sqlite3* connection, std::string_view file = "") {
  const int code = sqlite3_extended_errcode(connection);
  if (code == SQLITE_INTERRUPT || (code == SQLITE_BUSY && caught_signal() != 0)) {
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

Strings columns_of(const TableWriter::Fields& fields) {
  Strings columns;
  for (const auto& [column, value] : fields) {
    columns.push_back(fmt::format("`{}`", column));
  }
  return columns;
}

Query& with_fields(Query& query, const TableWriter::Fields& fields) {
  std::vector<Parameter> values;
  values.reserve(fields.size());
  for (const auto& [column, value] : fields) {
    values.push_back(value);
  }
  return query.bind(values);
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

Query& Query::bind(std::span<const Parameter> parameters) {
  sqlite3_stmt* statement = statement_.get();
  sqlite3_reset(statement);
  int position = 0;
  for (const auto& [value] : parameters) {
    ++position;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
      sqlite3_bind_int64(statement, position, *integer);
    } else if (const auto* real = std::get_if<double>(&value)) {
      sqlite3_bind_double(statement, position, *real);
    } else if (const auto* bytes = std::get_if<std::string_view>(&value)) {
      const std::string text = valid_utf8(*bytes);
      sqlite3_bind_text64(statement, position, text.c_str(), text.size(),
                          SQLITE_TRANSIENT,  // NOLINT(performance-no-int-to-ptr)
                          SQLITE_UTF8);
    } else {
      sqlite3_bind_null(statement, position);
    }
  }
  return *this;
}

bool Query::step() {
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

std::vector<Value> Query::values() const {
  std::vector<Value> row(sqlite3_column_count(statement_.get()));
  for (int column = 0; column < std::ssize(row); ++column) {
    row[column] = value(column);
  }
  return row;
}

void Query::read(int column, double& field) const {
  field = is_null(column) ? no_number : sqlite3_column_double(statement_.get(), column);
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
  sqlite3_busy_handler(opened, wait_for_lock, opened);
}

void Connection::execute(const std::string& sql) const {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    fail(connection_.get());
  }
}

bool Connection::try_execute(const std::string& sql) const {
  sqlite3_busy_handler(connection_.get(), nullptr, nullptr);
  const int code = sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr);
  sqlite3_busy_handler(connection_.get(), wait_for_lock, connection_.get());
  return code == SQLITE_OK;
}

void Connection::forbid_changes() const {
  execute("PRAGMA query_only = 1");
  sqlite3_set_authorizer(connection_.get(), authorise_reading, nullptr);
  sqlite3_progress_handler(
      connection_.get(), 10'000, [](void*) { return caught_signal(); }, nullptr);
}

std::int64_t TableWriter::insert(const Fields& fields) {
  constexpr std::array verbs{"INSERT", "REPLACE", "INSERT OR IGNORE"};
  if (!insert_) {
    insert_ = connection_.query(
        fmt::format("{} INTO {} ({}) VALUES ({})", verbs.at(static_cast<int>(on_conflict_)), table_,
                    join(columns_of(fields), ", "), join(Strings(fields.size(), "?"), ", ")));
  }
  return with_fields(*insert_, fields).run();
}

std::int64_t TableWriter::find_or_insert(Fields key, const Fields& rest) {
  if (!find_) {
    find_ = connection_.query(
        fmt::format("SELECT id FROM {} WHERE {} = ?", table_, join(columns_of(key), " = ? AND ")));
  }
  if (std::int64_t id = 0; with_fields(*find_, key).next(id)) {
    find_->run();
    return id;
  }
  append(key, rest);
  return insert(key);
}

}  // namespace mutascape
