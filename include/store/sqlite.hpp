#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>

#include "util/clock.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace mutascape {

using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

/// What can be bound: a number, an enum, a duration, a text or a Value, any of them optional. It
/// refers to a text and does not copy it.
struct Parameter {
  Parameter() = default;

  template <typename T>
  Parameter(const T& given) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<std::int64_t>(given);
    } else if constexpr (std::is_same_v<T, Duration>) {
      value = given.count();
    } else if constexpr (std::is_same_v<T, Value>) {
      std::visit([this](const auto& held) { *this = held; }, given);
    } else if constexpr (std::is_constructible_v<decltype(value), const T&>) {
      value = given;
    } else if (given) {
      *this = *given;
    }
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view> value;
};

/// NULL for an empty text.
inline Parameter or_null(std::string_view text) { return text.empty() ? Parameter() : text; }

/// A prepared statement. Its failures are UserErrors that name the file.
class Query {
 public:
  Query(sqlite3* connection, std::string_view sql);

  /// Starts it again with these parameters.
  Query& bind(std::span<const Parameter> parameters);

  template <typename... Parameters>
  Query& with(const Parameters&... parameters) {
    return bind(std::initializer_list<Parameter>{parameters...});
  }

  /// Reads the next row's first columns into the fields. False after the last row. NULL gives 0, an
  /// empty text or optional, or NaN.
  template <typename... Fields>
  bool next(Fields&... fields) {
    if (!step()) {
      return false;
    }
    [[maybe_unused]] int column = 0;
    (read(column++, fields), ...);
    return true;
  }

  /// Runs it to the end, and gives the id of the row that was last inserted.
  std::int64_t run();

  [[nodiscard]] Strings columns() const;
  /// The whole of the current row.
  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] std::string text(int column) const;

  [[nodiscard]] bool is_read_only() const;
  /// The SQL after its first statement.
  [[nodiscard]] const std::string& rest() const { return rest_; }

 private:
  bool step();
  [[nodiscard]] Value value(int column) const;
  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;

  void read(int column, std::string& field) const { field = text(column); }
  void read(int column, double& field) const;

  template <typename T>
  void read(int column, T& field) const {
    field = static_cast<T>(integer(column));
  }

  template <typename T>
  void read(int column, std::optional<T>& field) const {
    field.reset();
    if (!is_null(column)) {
      read(column, field.emplace());
    }
  }

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  std::string rest_;
};

class Connection {
 public:
  /// Creates the file if `may_create`.
  Connection(const fs::path& file, bool may_create);

  void execute(const std::string& sql) const;
  /// False, and no more, if it fails.
  bool try_execute(const std::string& sql) const;  // NOLINT(modernize-use-nodiscard)

  template <typename... Parameters>
  [[nodiscard]] Query query(std::string_view sql, const Parameters&... parameters) const {
    Query prepared(connection_.get(), sql);
    prepared.with(parameters...);
    return prepared;
  }

  /// The first column of the first row.
  template <typename... Parameters>
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view sql,
                                                    const Parameters&... parameters) const {
    std::optional<std::int64_t> found;
    query(sql, parameters...).next(found);
    return found;
  }

  /// The first column of every row.
  template <typename T, typename... Parameters>
  [[nodiscard]] std::vector<T> column(std::string_view sql, const Parameters&... parameters) const {
    std::vector<T> all;
    Query rows = query(sql, parameters...);
    for (T value{}; rows.next(value);) {
      all.push_back(value);
    }
    return all;
  }

  /// From now on, nothing can be written, attached or set.
  void forbid_changes() const;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// Writes a table's rows by the names of their columns. Every row must name the same ones.
class TableWriter {
 public:
  using Fields = std::vector<std::pair<std::string_view, Parameter>>;

  enum class OnConflict { fail, replace, ignore };

  TableWriter(const Connection& connection, std::string_view table, OnConflict on_conflict)
      : connection_(connection), table_(table), on_conflict_(on_conflict) {}

  /// Both give the row's id.
  std::int64_t insert(const Fields& fields);
  std::int64_t find_or_insert(Fields key, const Fields& rest = {});

 private:
  const Connection& connection_;
  std::string_view table_;
  OnConflict on_conflict_;
  std::optional<Query> insert_;
  std::optional<Query> find_;
};

}  // namespace mutascape
