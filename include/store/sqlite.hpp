#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "util/files.hpp"
#include "util/text.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace mutascape {

using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

/// A prepared statement. Its failures are UserErrors that name the file.
class Query {
 public:
  Query(sqlite3* connection, std::string_view sql);

  /// Starts it again with these parameters.
  template <typename... Parameters>
  Query& with(const Parameters&... parameters) {
    reset();
    [[maybe_unused]] int position = 0;
    (bind(++position, parameters), ...);
    return *this;
  }

  /// The same, for parameters whose number and types are known only when it runs.
  Query& with_values(const std::vector<Value>& values);

  /// False after the last row.
  bool next();

  /// Runs it to the end, and gives the id of the row that was last inserted.
  std::int64_t run();

  [[nodiscard]] Strings columns() const;
  [[nodiscard]] Value value(int column) const;
  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] int small(int column) const { return static_cast<int>(integer(column)); }
  [[nodiscard]] std::string text(int column) const;

  [[nodiscard]] bool is_read_only() const;
  /// The SQL after its first statement.
  [[nodiscard]] const std::string& rest() const { return rest_; }

 private:
  void reset();
  void bind_null(int position);
  void bind_integer(int position, std::int64_t value);
  void bind_text(int position, std::string_view value);

  template <typename T>
  void bind(int position, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      bind_integer(position, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      bind_text(position, value);
    } else if (value) {
      bind(position, *value);
    } else {
      bind_null(position);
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
    Query found = query(sql, parameters...);
    return found.next() && !found.is_null(0) ? std::optional(found.integer(0)) : std::nullopt;
  }

  /// From now on, nothing can be written, attached or set.
  void forbid_changes() const;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace mutascape
