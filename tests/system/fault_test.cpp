// What can go wrong with a database file.

#include <csignal>

#include "store/database.hpp"
#include "store/staging.hpp"
#include "support/fixture.hpp"
#include "util/error.hpp"

namespace mutascape::test {
namespace {

Fixture quick_project() {
  Fixture fixture;
  fixture.main_class("A", R"(class A {
      int twice(int n) {
        int sum = n;
        sum += n;
        return sum;
      } })");
  fixture.options = {"--compile-only", "-j", "1", "--level", "line"};
  return fixture;
}

void expect_message(const Reply& reply, const std::string& message) {
  EXPECT_EQ(reply.status, 2) << message;
  EXPECT_THAT(reply.err, HasSubstr(message));
}

TEST(Faults, AFullDiskLosesNoCommittedRow) {
  Fixture fixture = quick_project();
  const Strings many{"--patches", "30000"};
  fixture.must("sample", {"--patches", "30000", "--db", "calm.db"});
  fixture.must("sample", {"--patches", "100"});
  fixture.prelude = "ulimit -f 3000";  // blocks of 512 bytes
  expect_message(fixture.on_project("sample", many), "Make room");
  expect_message(fixture.on_project("sample", {"--patches", "30000", "--scratch", "local"}),
                 "Make room");
  expect_message(fixture.run({"merge", "calm.db"}), "Make room");
  fixture.prelude = "";
  EXPECT_EQ(fixture.value("PRAGMA integrity_check"), "ok");
  EXPECT_EQ(
      fixture.value("SELECT done = (SELECT count(*) FROM variants) AND done >= 100 FROM runs"),
      "1");
  fixture.must("sample", many);
  EXPECT_EQ(fixture.verdicts("mutascape.db"), fixture.verdicts("calm.db"));
}

TEST(Faults, ATruncatedForeignOrNewerFileIsNamedAndLeftAlone) {
  const Fixture fixture = quick_project();
  fixture.must("sample", {"--patches", "50", "--db", "good.db"});
  const std::string good = read_file(fixture.home() / "good.db");
  const auto changed_by = [&](const std::string& start, const std::string& sql) {
    write_file(fixture.home() / "made.db", start);
    Connection(fixture.home() / "made.db", false).execute(sql);
    return read_file(fixture.home() / "made.db");
  };
  const std::vector<std::pair<std::string, std::string>> faults{
      {good.substr(0, good.size() / 2), "truncated"},
      {good.substr(0, good.size() - 4096), "truncated"},
      {good.substr(0, good.size() - 10), "truncated"},
      {good.substr(0, 200), "truncated"},
      {"level,sample\n", "not a database"},
      {changed_by("", "CREATE TABLE notes (text)"), "not a mutascape database"},
      {changed_by("", "PRAGMA application_id = 7"), "not a mutascape database"},
      {changed_by(good, "PRAGMA user_version = 999"), "Use a newer one"}};
  for (const auto& [bytes, message] : faults) {
    write_file(fixture.home() / "mutascape.db", bytes);
    expect_message(fixture.on_project("sample"), message);
    expect_message(fixture.run({"status"}), message);
    expect_message(fixture.run({"merge", "good.db"}), message);
    expect_message(fixture.run({"merge", "mutascape.db", "--db", "good.db"}), message);
    EXPECT_TRUE(read_file(fixture.home() / "mutascape.db") == bytes) << message;
  }
}

TEST(Faults, ALockIsNamedAndWaitedFor) {
  const Fixture fixture = quick_project();
  fixture.must("sample", {"--patches", "10"});
  const Connection other(fixture.home() / "mutascape.db", false);
  other.execute("BEGIN EXCLUSIVE");
  const auto start_waiting = [&] {
    write_file(fixture.home() / "stderr", "");
    auto process = fixture.start("sample", {"--patches", "20"});
    EXPECT_TRUE(eventually([&] {
      return read_file(fixture.home() / "stderr").find("is locked by") != std::string::npos;
    }));
    return process;
  };
  const auto impatient = start_waiting();
  kill(fixture.pid(), SIGINT);
  EXPECT_EQ(impatient->wait().status, 128 + SIGINT);
  const auto patient = start_waiting();
  other.execute("COMMIT");
  EXPECT_EQ(patient->wait().status, 0);
  EXPECT_EQ(fixture.value("SELECT count(*) FROM variants"), "20");
}

TEST(Faults, ARunHasOneWriterAndOtherRunsShareItsFile) {
  const Fixture fixture = quick_project();
  fixture.must("sample", {"--patches", "10"});
  fs::copy_file(fixture.home() / "mutascape.db", fixture.home() / "copy.db");
  const Database first(fixture.home() / "mutascape.db", Database::Access::write);
  ASSERT_TRUE(first.claim_run(1));
  expect_message(fixture.on_project("sample"), "another process is working on run 1");
  expect_message(fixture.run({"merge", "copy.db"}), "another process is working on run 1");
  expect_message(fixture.on_project("sample", {"--seed", "2", "--scratch", "local"}),
                 "another process is writing");
  fixture.must("sample", {"--seed", "2", "--patches", "5"});
  EXPECT_THAT(fixture.rows("SELECT done FROM runs"), ElementsAre("10", "5"));
}

TEST(Faults, AStagedFileIsSavedAsTheRunGoesAndHasNoOtherWriter) {
  const Fixture fixture;
  const fs::path file = fixture.home() / "mutascape.db";
  const Staging staging(file, fixture.project(), std::chrono::milliseconds(20));
  const Database copy(staging.copy(), Database::Access::create);
  copy->execute(
      "INSERT INTO t_word VALUES (1, 'committed'); BEGIN; "
      "INSERT INTO t_word VALUES (2, 'open')");
  EXPECT_TRUE(eventually([&] { return !fixture.rows("SELECT * FROM t_word").empty(); }));
  EXPECT_THAT(fixture.rows("SELECT text FROM t_word"), ElementsAre("committed"));
  EXPECT_EQ(fixture.value("PRAGMA journal_mode"), "delete");
  EXPECT_THROW(Database(file, Database::Access::write), UserError);
}

}  // namespace
}  // namespace mutascape::test
