#include "study/identity.hpp"

#include <unistd.h>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "store/database.hpp"

namespace mutascape {
namespace {

// A run is found, and goes on, only if today's key is the one that was stored.
TEST(Identity, TheKeysOfStoredRunsAreFrozen) {
  for (const char* dump : {"format1.sql", "format2.sql"}) {
    const fs::path file =
        fs::path(testing::TempDir()) / fmt::format("mutascape-{}-{}.db", getpid(), dump);
    Connection(file, true).execute(read_file(fs::path(MUTASCAPE_SOURCE_DIR "/tests/data") / dump));
    const Database database(file, Database::Access::read);
    for (const std::int64_t run : {1, 2}) {
      Query stored = database->query("SELECT key FROM t_run WHERE id = ?", run);
      ASSERT_TRUE(stored.next());
      EXPECT_EQ(run_key(read_run(database, run)), stored.text(0)) << dump << " " << run;
    }
    fs::remove(file);
  }
}

}  // namespace
}  // namespace mutascape
