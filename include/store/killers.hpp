#pragma once

#include <map>

#include "store/database.hpp"

/// The tests that fail on a run's variants. Their text is kept, for a report to show.
namespace mutascape {

struct TestSource {
  /// From the project's root.
  std::string path;
  int first_line = 0;
  /// The whole lines of its method.
  std::string text;
};

Strings killers_without_source(const Database& database, std::int64_t run);

void write_test_sources(const Database& database, const std::string& fingerprint,
                        const std::map<std::string, TestSource>& by_test);

std::optional<TestSource> read_test_source(const Database& database, const std::string& fingerprint,
                                           const std::string& test);

}  // namespace mutascape
