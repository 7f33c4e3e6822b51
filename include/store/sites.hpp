#pragma once

#include <map>

#include "sample/space.hpp"
#include "store/database.hpp"

namespace mutascape {

/// A stored method in its stored file.
struct StoredSite : Site {
  std::string encoding;

  /// Null if the source is unknown, or the edits name no places in it. Only Gin's can be so.
  [[nodiscard]] std::optional<Patch> patch(std::string_view edits) const;

  /// For `patch -p1`: in the file's own encoding if `to_apply`, else in UTF-8.
  [[nodiscard]] std::string diff(const Patch& patch, bool to_apply) const;
};

/// Parses each of a database's sources once, when it is first needed.
class StoredSites {
 public:
  explicit StoredSites(const Database& database) : database_(database) {}

  /// By the method's row. Its `method` is null if it was imported without its source.
  const StoredSite& of_method(std::int64_t id);

  /// Their rewrites by the run's operators can be counted, but not made.
  std::vector<Site> of_run(std::int64_t run, const Operators& operators);

  /// Like StoredSite::diff. Null for a patch that does not apply, and for some of Gin's.
  std::optional<std::string> diff_of(std::int64_t variant, bool to_apply);

 private:
  const Database& database_;
  std::map<std::int64_t, std::shared_ptr<const JavaFile>> files_;
  std::map<std::int64_t, StoredSite> sites_;
};

}  // namespace mutascape
