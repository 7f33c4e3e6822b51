#include "store/killers.hpp"

#include "worker/test.hpp"

namespace mutascape {

Strings killers_without_source(const Database& database, std::int64_t run) {
  return database->column<std::string>(
      "SELECT DISTINCT t.name FROM t_test t JOIN t_run r ON r.id = t.run WHERE r.id = ? "
      "AND t.id IN (SELECT test FROM t_result WHERE outcome < ?) AND NOT EXISTS "
      "(SELECT 1 FROM t_test_source WHERE fingerprint = r.fingerprint AND test = t.name)",
      run, Outcome::pass);
}

void write_test_sources(const Database& database, const std::string& fingerprint,
                        const std::map<std::string, TestSource>& by_test) {
  Transaction writing(database, Transaction::Kind::writing);
  for (const auto& [test, source] : by_test) {
    database
        ->query("INSERT OR IGNORE INTO t_test_source VALUES (?, ?, ?, ?, ?)", fingerprint, test,
                source.path, source.first_line, source.text)
        .run();
  }
  writing.commit();
}

std::optional<TestSource> read_test_source(const Database& database, const std::string& fingerprint,
                                           const std::string& test) {
  Query row = database->query(
      "SELECT path, first_line, text FROM t_test_source WHERE fingerprint = ? AND test = ?",
      fingerprint, test);
  TestSource source;
  return row.next(source.path, source.first_line, source.text) ? std::optional(source)
                                                               : std::nullopt;
}

}  // namespace mutascape
