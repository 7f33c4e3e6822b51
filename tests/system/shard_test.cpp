// Shards, merge, submit, study files and frozen configs.

#include <unistd.h>

#include <csignal>

#include <fmt/core.h>

#include "store/refactor_log.hpp"
#include "support/fixture.hpp"
#include "util/error.hpp"
#include "util/scratch.hpp"

namespace mutascape::test {
namespace {

using testing::AllOf;

/// In a folder that confined tests can see.
fs::path gate_of(const Fixture& fixture) { return fixture.home() / "cache/jars/gate"; }

/// While its gate exists, the tests wait.
Fixture gated_project(const std::string& folder = "subject") {
  Fixture fixture(folder);
  fixture.main_class("A", R"(class A {
      static int clamp(int n) {
        int result = n;
        if (n > 9) {
          result = 9;
        }
        return result;
      }
      static int twice(int n) {
        int sum = n;
        sum += n;
        return sum;
      } })");
  fixture.junit4_class("ATest", fmt::format(R"(public class ATest {{
      @Before public void pass() throws Exception {{ while (new File("{}").exists()) Thread.sleep(50); }}
      @Test public void clamp() {{ assertEquals(9, A.clamp(12)); }}
      @Test public void twice() {{ assertEquals(4, A.twice(2)); }} }})",
                                            gate_of(fixture).native()));
  return fixture;
}

/// All that the views say of a database's one run, less what depends on ids and timing.
Strings contents_of(const Fixture& fixture, const std::string& database) {
  Strings all = fixture.verdicts(database);
  for (const char* sql :
       {"SELECT subject, command, state, done, planned, engine, seed, options, fingerprint FROM "
        "runs",
        "SELECT level, sample, size, position, operator, applied, placement, start_line, "
        "start_col, "
        "kind, src_start_line, src_kind FROM edits JOIN variants ON id = variant_id ORDER BY "
        "1,2,3,4",
        "SELECT level, sample, size, test, r.outcome, r.reason, failed_test FROM test_results r "
        "JOIN variants ON id = variant_id WHERE NOT r.passed ORDER BY 1,2,3,4",
        "SELECT * FROM methods ORDER BY method", "SELECT * FROM method_tests ORDER BY method, test",
        "SELECT name, status FROM tests ORDER BY 1", "SELECT * FROM sources",
        "SELECT * FROM rates"}) {
    append(all, fixture.rows(sql, database));
  }
  return all;
}

TEST(Merge, ShardsBecomeTheUnshardedRun) {
  Fixture fixture = gated_project();
  fixture.options = {"--edits", "1-2", "--patches", "60", "-j", "1", "--all-tests"};
  fixture.must("sample", {"--db", "one.db"});
  fs::create_directory(fixture.home() / "all.db.shards");
  const auto run_shard = [&](int number, const Strings& more = {}) {
    Strings arguments{"--shard", fmt::format("{}/3", number), "--db",
                      fmt::format("all.db.shards/{}.db", number)};
    append(arguments, more);
    fixture.must("sample", arguments);
  };
  run_shard(3);
  run_shard(1, {"--patches", "20"});
  EXPECT_THAT(fixture.run({"status", "--db", "all.db"}).out,
              AllOf(HasSubstr(" 240 "), HasSubstr("finished: 3; interrupted: 1; missing: 2")));
  const Reply partial = fixture.run({"merge", "--db", "all.db"});
  EXPECT_EQ(partial.status, 1);
  EXPECT_THAT(partial.err, HasSubstr("finished: 3; interrupted: 1; missing: 2"));

  run_shard(1);
  run_shard(2, {"--scratch", "local"});
  EXPECT_THAT(fixture.run({"status", "--db", "all.db"}).out, HasSubstr("unmerged"));
  EXPECT_EQ(fixture.run({"audit", "--count", "1", "--db", "all.db.shards/2.db"}).status, 0);
  for (int repeats = 0; repeats < 2; ++repeats) {
    EXPECT_EQ(fixture.run({"merge", "all.db.shards", "all.db", "--db", "all.db"}).status, 0);
    EXPECT_EQ(contents_of(fixture, "all.db"), contents_of(fixture, "one.db"));
    EXPECT_THAT(fixture.rows("SELECT count(*) FROM audits", "all.db"), ElementsAre("1"));
    EXPECT_THAT(fixture.rows("SELECT sum(s.done), sum(s.wall_ns) = r.wall_ns FROM shards s, runs r",
                             "all.db"),
                ElementsAre("240|1"));
  }
  EXPECT_THAT(fixture.must("sample", {"--db", "all.db"}).err, HasSubstr("Resuming run 1"));
  // merge has to know every table.
  EXPECT_THAT(
      fixture.rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1", "all.db"),
      ElementsAre("t_answer", "t_audit", "t_bytecode", "t_candidate", "t_case", "t_edit",
                  "t_execution", "t_external", "t_listing", "t_method", "t_method_test", "t_metric",
                  "t_operator", "t_place", "t_request", "t_result", "t_run", "t_shard", "t_share",
                  "t_solution", "t_source", "t_space", "t_test", "t_test_source", "t_variant",
                  "t_word"));
}

TEST(Merge, RefusesShardsOfAnotherExperimentButJoinsSubjects) {
  Fixture fixture = gated_project();
  fixture.options = {"--compile-only", "--patches", "15", "-j", "1"};
  fixture.must("sample", {"--shard", "1/2", "--db", "1.db"});
  const auto expect_refusal = [&](Strings arguments, const std::string& difference) {
    fs::remove(fixture.home() / "2.db");
    append(arguments, {"--shard", "2/2", "--db", "2.db"});
    fixture.must("sample", arguments);
    const Reply reply = fixture.run({"merge", "1.db", "2.db"});
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr("they differ in " + difference));
    EXPECT_FALSE(fs::exists(fixture.home() / "mutascape.db"));
  };
  expect_refusal({"--seed", "7"}, "seed (123 and 7)");
  expect_refusal({"--include", "*twice*"}, "the methods");
  fixture.write("src/main/resources/data.txt", "new");
  expect_refusal({}, "the project's fingerprint");
  EXPECT_THAT(fixture.run({"merge", "2.db", "none.db"}).err, HasSubstr("there is no none.db"));
  EXPECT_THAT(fixture.run({"merge", "2.db", "--db", "2.db"}).err,
              HasSubstr("holds a shard itself"));

  fixture.must("sample", {"--shard", "1/2", "--db", "2.db"});
  fixture.main_class("B", "class B { void none() { } }");
  fixture.must("sample", {"--subject", "other", "--db", "other.db"});
  EXPECT_EQ(fixture.run({"merge", "other.db", "2.db"}).status, 0);
  EXPECT_THAT(fixture.rows("SELECT subject, count(*) FROM variants GROUP BY run_id"),
              ElementsAre("other|30", "subject|30"));
  EXPECT_EQ(fixture.verdicts("mutascape.db", "subject = 'other'"), fixture.verdicts("other.db"));
}

TEST(Merge, CarriesAModelsRepliesWithTheAnswersThatPointToThem) {
  const Fixture fixture;
  for (const std::string name : {"a", "b"}) {
    const RefactorLog log(fixture.home() / (name + ".db"));
    Exchange exchange{.key = name, .body = "{}", .reply = "reply " + name};
    log.add(exchange);
    log.add("set", {{.item = name, .request = exchange.id}});
    log.add_result(name, "result " + name);
  }
  for (int repeats = 0; repeats < 2; ++repeats) {
    EXPECT_EQ(fixture.run({"merge", "a.db", "b.db"}).status, 0);
    EXPECT_THAT(
        fixture.rows(
            "SELECT item, reply FROM model_requests LEFT JOIN refactor_answers ON id = request_id"),
        ElementsAre("a|reply a", "b|reply b"));
  }
  EXPECT_EQ(RefactorLog(fixture.home() / "mutascape.db").find_result("b"), "result b");
}

TEST(Study, RunsEachSubjectUnderEachSettingAndGoesOnAfterABrokenOne) {
  const Fixture fixture = gated_project();
  write_file(fixture.home() / "broken/src/B.java", "class B {");
  fixture.write("mutascape.conf", "patches = 99\nseed = 5\nlevel = line\n");
  const std::string study =
      "\xef\xbb\xbf"
      "compile-only = yes\r\ndb = ../paper.db\r\npatches = 7\r\n"
      "[Subject broken]\r\nproject = ../broken\r\n"
      "[subject my lib]\r\nproject = ../subject\r\nlevel = statement\r\n"
      "[sample]\r\n[sample wide]\r\nper-method = 2\r\n[enumerate]\r\nlevel = line\r\n";
  write_file(fixture.home() / "plans/paper.conf", study);
  fixture.write("src/test/java/ATest.java", "");
  const Reply reply = fixture.run({"study", "plans/paper.conf", "-j", "1"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err, HasSubstr("the study lacks broken: sample, broken: sample wide"));
  EXPECT_THAT(fixture.rows("SELECT r.subject, command, seed, level, count(*) FROM runs r JOIN "
                           "variants USING (run_id) GROUP BY run_id, level",
                           "paper.db"),
              ElementsAre("my lib|sample|5|statement|7", "my lib|sample|5|statement|4",
                          "my lib|enumerate|NULL|line|12"));

  for (const auto& [text, cure] : std::map<std::string, std::string>{
           {"seed = 1", "has no subject"},
           {"[subjet a]", "Did you mean 'subject'?"},
           {"\n[subject nowhere]", "bad.conf:2: there is no project folder"},
           {"[subject subject]\n[subject subject]", "is there twice"},
           {"[subject subject]\ndb = a.db", "'db' belongs before the first section"},
           {"[subject subject]\n[sample x]\nedits = 0", "subject: sample x: --edits takes"}}) {
    write_file(fixture.home() / "bad.conf", text);
    const Reply refusal = fixture.run({"study", "bad.conf"});
    EXPECT_EQ(refusal.status, 2) << text;
    EXPECT_THAT(refusal.err, HasSubstr(cure));
  }
}

TEST(Status, PrintsAConfigThatRepeatsARunWithItsMethodsAndTests) {
  Fixture fixture = gated_project();
  write_file(fixture.home() / "chosen.csv",
             "method,tests\nA.clamp(int),ATest#twice\nA.twice(int),\n");
  fixture.must("sample",
               {"--methods", "chosen.csv", "--per-method", "10", "--seed", "-4", "-j", "1",
                "--timeout", "8.2", "--jvm-arg", "-Da=b #c;", "--subject", "it's \"a\""});
  const std::string config = fixture.run({"status", "--format", "config"}).out;
  EXPECT_THAT(config,
              HasSubstr("pin = A.clamp(int) ATest#twice\npin = A.twice(int) ATest#twice\n"));
  write_file(fixture.home() / "frozen.conf", config);
  fs::remove(fixture.home() / "chosen.csv");
  const Strings repeat{"sample", "subject", "--config", "frozen.conf", "-j", "1"};
  EXPECT_THAT(fixture.run(repeat).err, HasSubstr("Resuming run 1"));

  fixture.main_class("B", "class B { static void added() { } }");
  fixture.junit4_class("BTest",
                       "public class BTest { @Test public void added() { B.added(); "
                       "assertEquals(4, A.clamp(A.twice(2))); } }");
  fixture.must("sample", {"--config", "frozen.conf", "--db", "repeat.db", "-j", "1"});
  EXPECT_EQ(fixture.run({"compare", "mutascape.db:1", "repeat.db"}).status, 0);
}

TEST(Shards, KeepToTheCoresAndMemoryOfTheirJob) {
  Fixture fixture = gated_project();
  fixture.options = {"--compile-only", "--patches", "1"};
  fixture.environment = {{"SLURM_CPUS_PER_TASK", "1"}};
  EXPECT_THAT(fixture.must("sample").err, HasSubstr("on 1 worker\n"));
  fixture.environment = {{"SLURM_CPUS_ON_NODE", "4"}, {"SLURM_MEM_PER_CPU", "500"}};
  EXPECT_THAT(fixture.must("sample", {"-j", "4"}).err, HasSubstr("on 2 workers\n"));
}

TEST(Submit, ADryRunPrintsAScriptThatOutlivesChangesToTheProject) {
  Fixture fixture = gated_project("it's $my work é");
  fixture.options = {"--patches", "15", "-j", "1", "--exclude", "*$(touch pwned)*"};
  fixture.must("sample", {"--db", "one.db"});
  Strings submit{"submit",   "--dry-run",     "--shards", "1",      "--time",         "5",
                 "--sbatch", "--comment a b", "--",       "sample", fixture.project()};
  for (const std::string& library : fixture.libraries) {
    append(submit, {"--classpath", library});
  }
  append(submit, fixture.options);
  const std::string script = fixture.run(submit).out;
  EXPECT_THAT(script,
              HasSubstr("#SBATCH --time=5\n#SBATCH \"--comment=a b\"\n#SBATCH --array=1\n"));
  EXPECT_FALSE(fs::exists(fixture.home() / "mutascape.db"));

  remove_tree(fixture.project());
  const Command job{{"/bin/sh", "-c", script},
                    fixture.home(),
                    {{"SLURM_ARRAY_TASK_ID", "1"}, {"TMPDIR", fixture.home() / "local"}}};
  const Exit exit = run(job);
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(fixture.run({"status"}).out, HasSubstr("unmerged"));
  EXPECT_EQ(fixture.run({"merge"}).status, 0);
  EXPECT_EQ(fixture.verdicts("mutascape.db"), fixture.verdicts("one.db"));
  EXPECT_FALSE(fs::exists(fixture.home() / "pwned"));

  remove_tree(fixture.home() / "cache/projects");
  EXPECT_THAT(run(job).output, HasSubstr("must be in the same place on every node"));
}

TEST(Submit, OtherPeoplesPatchesAndEarlierRunsAreShardedToo) {
  Fixture fixture = gated_project();
  fixture.options = {"-j", "1"};
  for (const int line : {3, 5, 10, 11}) {
    write_file(fixture.home() / fmt::format("patches/{}.txt", line),
               fmt::format("src/main/java/A.java | line delete {}", line));
  }
  fixture.must("run", {"--patches-from", "patches", "--db", "one.db"});
  fixture.must("enumerate", {"--level", "statement", "--db", "drawn.db"});
  for (const auto& [source, expected] :
       {std::pair("patches", "one.db"), {"drawn.db:1", "drawn.db"}}) {
    const std::string database = fmt::format("of-{}", expected);
    const Reply script = fixture.run({"submit", "--dry-run", "--shards", "2", "run",
                                      fixture.project(), "--db", database, "--patches-from", source,
                                      "--classpath", join(fixture.libraries, ":")});
    ASSERT_EQ(script.status, 0) << script.err;
    remove_tree(fixture.home() / "patches");
    // Slurm cannot be asked, so what the jobs need stays in a cache that has no room.
    fixture.environment = {{"MUTASCAPE_CACHE_MB", "0"}, {"PATH", find_jdk({}).home / "bin"}};
    fixture.must("methods", {"--compile-only"});
    fixture.environment.clear();
    for (const char* task : {"1", "2"}) {
      const Exit exit =
          run({{"/bin/sh", "-c", script.out},
               fixture.home(),
               {{"SLURM_ARRAY_TASK_ID", task}, {"TMPDIR", fixture.home() / "local"}}});
      ASSERT_EQ(exit.status, 0) << exit.output;
    }
    EXPECT_EQ(fixture.run({"merge", "--db", database}).status, 0);
    EXPECT_EQ(fixture.verdicts(database), fixture.verdicts(expected));
  }
  EXPECT_THAT(fixture.run({"submit", "run", "subject", "--patches-from", "-", "--dry-run"}).err,
              HasSubstr("jobs cannot read a stream"));
}

/// Debian's Slurm, with no network but its own loopback.
class LoopbackSlurm {
 public:
  LoopbackSlurm() {
    if (!eventually([this] { return fs::exists(folder_ / "ready"); })) {
      throw std::runtime_error("Slurm does not start: " + daemons_.kill().output);
    }
  }

  [[nodiscard]] std::string entrance() const { return folder_ / "on-cluster"; }

  std::string tell(Strings command) const {  // NOLINT(modernize-use-nodiscard)
    command.insert(command.begin(), entrance());
    const Exit exit = run({command});
    EXPECT_EQ(exit.status, 0) << exit.output;
    return exit.output;
  }

  [[nodiscard]] bool drains() const {
    return eventually([this] {
      usleep(300'000);
      return tell({"squeue", "--noheader"}).empty();
    });
  }

 private:
  fs::path folder_ = Scratch::new_folder();
  Process daemons_{{{MUTASCAPE_SOURCE_DIR "/scripts/loopback-slurm", folder_}}};
};

TEST(Submit, FourShardsOnSlurmSurviveARequeueAndAKill) {
  if (find_program("sbatch").empty() || geteuid() != 0) {
    GTEST_SKIP() << "it needs root, and the packages slurmctld, slurmd, slurm-client and munge";
  }
  Fixture fixture = gated_project("100%j work");
  fixture.pom("", {"junit:junit:4.13.2"});
  fixture.options = {"--edits", "1-2", "--patches", "100", "--timeout", "300"};
  fixture.must("sample", {"--db", "one.db", "-j", "1"});

  const LoopbackSlurm slurm;
  fixture.prelude = fmt::format(R"(set -- '{}' "$@")", slurm.entrance());
  const fs::path local = fixture.home() / "local";
  fixture.environment = {{"TMPDIR", local}};
  const auto submit = [&](Strings arguments) {
    arguments.insert(arguments.begin(), {"submit", "sample", fixture.project()});
    append(arguments, fixture.options);
    const Reply reply = fixture.run(arguments);
    return reply.out + reply.err;
  };
  const auto file_of = [&](const fs::path& folder, const std::string& ending) {
    return folder / files_under(folder, ending).at(0);
  };
  const auto has_rows = [&](const std::string& name) {
    try {
      return fixture.rows("SELECT done > 0 FROM runs", file_of(local, name)).at(0) == "1";
    } catch (const std::exception&) {
      return false;
    }
  };
  const fs::path shards = fixture.home() / "mutascape.db.shards";
  EXPECT_THAT(submit({"--partition", "none"}), HasSubstr("invalid partition"));

  write_file(gate_of(fixture), "");
  const std::string submitted = submit({"--shards", "4", "--partition", "other", "--time", "9",
                                        "--cpus-per-task", "2", "--mem", "2G"});
  ASSERT_THAT(submitted, HasSubstr("shards 1-4 of 4"));
  const std::string array = split(submitted, " :").at(2);
  EXPECT_EQ(slurm.tell({"squeue", "--noheader", "--jobs", array + "_1", "--format", "%P %l %m"}),
            "other 9:00 2G\n");
  ASSERT_TRUE(eventually([&] { return has_rows("2-of-4.db") && has_rows("3-of-4.db"); }));
  EXPECT_THAT(submit({}), HasSubstr("in the queue already"));
  EXPECT_THAT(submit({"--shards", "5"}), HasSubstr("was begun in 4 shards"));

  slurm.tell({"scontrol", "requeuehold", array + "_2"});
  slurm.tell({"scancel", "--signal=KILL", "--full", array + "_3"});
  ASSERT_TRUE(eventually([&] {
    return fixture.run({"status"}).out.find("queued: 2; running: 1,4") != std::string::npos;
  }));
  EXPECT_THAT(fixture.rows("SELECT state, done > 0 FROM runs", file_of(shards, "2-of-4.db")),
              ElementsAre("interrupted|1"));
  fs::remove(gate_of(fixture));
  sleep(6);  // Slurm refuses a requeued job until its old credential has expired
  slurm.tell({"scontrol", "update", "JobId=" + array + "_2", "StartTime=now"});
  slurm.tell({"scontrol", "release", array + "_2"});
  ASSERT_TRUE(slurm.drains());
  EXPECT_THAT(
      read_file(file_of(shards, "2.log")),
      AllOf(HasSubstr("Resuming run 1"), HasSubstr("on 1 worker"), Not(HasSubstr("Building"))));
  EXPECT_THAT(read_file(shards / "merge.log"), HasSubstr("finished: 1-2,4; "));

  EXPECT_THAT(submit({}), HasSubstr("shard 3 of 4"));
  ASSERT_TRUE(slurm.drains());
  EXPECT_EQ(fixture.verdicts("mutascape.db").size(), 400);
  EXPECT_EQ(fixture.verdicts("mutascape.db"), fixture.verdicts("one.db"));
  EXPECT_THAT(submit({}), HasSubstr("Nothing is missing"));
}

}  // namespace
}  // namespace mutascape::test
