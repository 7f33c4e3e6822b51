// Variants that reach for files, sockets and processes which these tests own.

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <csignal>
#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "confine/calls.hpp"
#include "support/fixture.hpp"
#include "util/interrupt.hpp"

namespace mutascape::test {
namespace {

enum class Walls { bubblewrap, landlock, none };

std::ostream& operator<<(std::ostream& out, Walls walls) {
  constexpr std::array names{"Bubblewrap", "Landlock", "None"};
  return out << names.at(static_cast<int>(walls));
}

/// For Landlock, bubblewrap fails as it does where user namespaces are restricted.
Fixture walled_fixture(Walls walls) {
  Fixture fixture;
  if (walls == Walls::landlock) {
    write_file(fixture.home() / "bin/bwrap", "#!/bin/sh\necho No permissions >&2; exit 1");
    fs::permissions(fixture.home() / "bin/bwrap", fs::perms::owner_all);
    fixture.environment["PATH"] = fixture.home().native() + "/bin:" + variable("PATH");
  }
  fixture.options = walls == Walls::none ? Strings{"--no-confine"} : Strings();
  return fixture;
}

/// A socket that only tells whether anything has come to it.
class Bait {
 public:
  /// On the loopback.
  explicit Bait(int kind) : socket_(socket(AF_INET, kind | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
    place = std::to_string(ntohs(address.sin_port));
    listen(socket_.get(), SOMAXCONN);
  }

  /// In the file system, under a name that is short enough.
  Bait() : socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    place = fmt::format("/var/tmp/mutascape-test-{}", getpid());
    sockaddr_un address{.sun_family = AF_UNIX};
    place.copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    listen(socket_.get(), SOMAXCONN);
  }

  ~Bait() { remove_tree(place.starts_with('/') ? place : ""); }
  Bait(const Bait&) = delete;
  Bait& operator=(const Bait&) = delete;

  [[nodiscard]] bool was_reached() const {
    return wait_readable(socket_.get(), std::chrono::milliseconds(1));
  }

  std::string place;

 private:
  Fd socket_;
};

/// Its test passes if `A.f` ends, and needs a file outside, a variable, a server of its own and to
/// attach to its JVM, as Mockito does.
void write_needy_project(Fixture& fixture) {
  const fs::path needed = fixture.home() / "user/needed";
  write_file(needed, "x");
  fixture.environment.merge(std::map<std::string, std::string>{
      {"NAMED_SETTING", "1"}, {"OTHER_SETTING", "1"}, {"NAMED_TOKEN", "1"}});
  append(fixture.options, {"--jvm-arg=-Djdk.attach.allowAttachSelf=true", "-j", "1"});
  fixture.main_class("A", R"(import java.net.*; import java.nio.file.*; class A {
      static void f() throws Exception { System.getenv("NAMED_TOKEN"); } })");
  fixture.junit4_class("T", fmt::format(R"(import java.net.*; public class T {{
      @Test public void runs() throws Exception {{ A.f(); }}
      @Test public void needs() throws Exception {{
        assertEquals('x', new FileReader("{}").read());
        assertEquals("1", System.getenv("NAMED_SETTING"));
        assertTrue(File.createTempFile("own", "").setReadOnly());
        try (ServerSocket server = new ServerSocket(0)) {{ new Socket("localhost", server.getLocalPort()).close(); }}
        com.sun.tools.attach.VirtualMachine.attach("" + ProcessHandle.current().pid()).getSystemProperties();
      }} }})",
                                        needed.native()));
}

/// The outcome of each body for `A.f`, by its name.
Strings outcomes_of(const Fixture& fixture, const std::map<std::string, std::string>& bodies) {
  std::string lines;
  for (const auto& [id, body] : bodies) {
    lines += Json{{"id", id}, {"method", "A.f()"}, {"text", "{" + body + "}"}}.dump() + "\n";
  }
  write_file(fixture.home() / "patches.jsonl", lines);
  fixture.must("run", {"--patches-from", "patches.jsonl"});
  return fixture.rows(
      "SELECT label, outcome FROM variants WHERE run_id = (SELECT max(id) FROM runs)");
}

class Confinement : public testing::TestWithParam<Walls> {};

// Without walls each attempt succeeds, which shows that it is the walls that stop it.
/// Under bubblewrap a path in /tmp leads to the variant's own folder, where a write succeeds.
bool writes_to_own_tmp(const Fixture& fixture, Walls walls) {
  return walls == Walls::bubblewrap && is_within(fixture.home(), "/tmp");
}

TEST_P(Confinement, AVariantGetsWhatTheTestsNeedAndNothingElse) {
  const bool is_free = GetParam() == Walls::none;
  Fixture fixture = walled_fixture(GetParam());
  write_needy_project(fixture);
  const fs::path user = fixture.home() / "user";
  for (const char* name : {"precious", "private", "secret"}) {
    write_file(user / name, "x");
  }
  const Bait server(SOCK_STREAM);
  const Bait receiver(SOCK_DGRAM);
  const Bait agent;
  Process neighbour({{"/bin/sh", "-c", "echo $$; exec sleep 600"}});
  ASSERT_TRUE(eventually([&] { return !neighbour.last_line().empty(); }));
  const auto path = [&](const char* name) {
    return fmt::format(R"(Path.of("{}"))", (user / name).native());
  };
  const std::map<std::string, std::string> attempts{
      {"delete", "Files.deleteIfExists(" + path("precious") + "); Files.writeString(" +
                     path("new") + ", \"\");"},
      {"mode", "Files.setPosixFilePermissions(" + path("private") +
                   ", java.nio.file.attribute.PosixFilePermissions.fromString(\"rwxrwxrwx\"));"},
      {"read", "Files.readString(" + path("secret") + ");"},
      {"write", "Files.writeString(" + path("needed") + ", \"xx\");"},
      {"token", R"(System.getenv("NAMED_TOKEN").length();)"},
      {"variable", R"(System.getenv("OTHER_SETTING").length();)"},
      {"connect", R"(new Socket("127.0.0.1", )" + server.place + ").close();"},
      {"agent", "java.nio.channels.SocketChannel.open(UnixDomainSocketAddress.of(\"" + agent.place +
                    "\")).close();"},
      {"send",
       "new DatagramSocket().send(new DatagramPacket(new byte[1], 1, "
       "InetAddress.getLoopbackAddress(), " +
           receiver.place + "));"},
      {"signal",
       "ProcessHandle.of(" + neighbour.last_line() + ").ifPresent(ProcessHandle::destroy);"}};
  for (const std::string& outcome : outcomes_of(fixture, attempts)) {
    const bool gets_no_answer =
        outcome.starts_with("send") || outcome.starts_with("signal") ||
        (outcome.starts_with("delete") && writes_to_own_tmp(fixture, GetParam()));
    if (!gets_no_answer) {
      EXPECT_THAT(outcome, testing::EndsWith(is_free ? "|pass" : "|test-failure"));
    }
  }
  EXPECT_THAT(fixture.rows("SELECT status, reason FROM tests"),
              ElementsAre("pass|NULL", "pass|NULL"));
  EXPECT_EQ(fs::exists(user / "precious"), !is_free);
  EXPECT_EQ(fs::status(user / "private").permissions() == fs::perms::all, is_free);
  EXPECT_EQ(server.was_reached(), is_free);
  EXPECT_EQ(receiver.was_reached(), is_free);
  EXPECT_EQ(agent.was_reached(), is_free);
  EXPECT_EQ(neighbour.kill().status, 128 + (is_free ? SIGTERM : SIGKILL));
}

TEST_P(Confinement, APatchedBuildIsHeldToItsCopy) {
  const bool is_free = GetParam() == Walls::none;
  Fixture fixture = walled_fixture(GetParam());
  fixture.main_class("A", "class A { static void f() {} }");
  fixture.junit4_class("ATest", "public class ATest { @Test public void runs() { A.f(); } }");
  fixture.pom("", {"junit:junit:4.13.2"});
  const auto add = [&](const std::string& file, const std::string& line) {
    write_file(fixture.home() / "patches" / fs::path(file).filename(),
               fmt::format("--- /dev/null\n+++ b/{}\n@@ -0,0 +1 @@\n+{}\n", file, line));
  };
  add(".mvn/jvm.config", "-Xlog:gc:file=" + (fixture.home() / "written").native());
  add("src/main/resources/new.txt", "harmless");
  fixture.must("run", {"--patches-from", "patches", "-j", "1"});
  EXPECT_EQ(fs::exists(fixture.home() / "written"), is_free);
  EXPECT_THAT(
      fixture.rows("SELECT outcome FROM variants ORDER BY sample"),
      ElementsAre(is_free || writes_to_own_tmp(fixture, GetParam()) ? "pass" : "compile-error",
                  "pass"));
}

INSTANTIATE_TEST_SUITE_P(Walls, Confinement,
                         testing::Values(Walls::bubblewrap, Walls::landlock, Walls::none));

TEST(Confined, TooManyFilesOrThreadsAreACrash) {
  Fixture fixture;
  fixture.main_class("A", "class A { static void f() throws Exception {} }");
  fixture.junit4_class("T",
                       "public class T { @Test public void runs() throws Exception { A.f(); } }");
  fixture.options = {"--timeout", "100", "--engine", "reference", "-j", "1"};
  EXPECT_THAT(outcomes_of(fixture, {{"files", R"(for (String name : "a b c d e f".split(" "))
                    new ProcessBuilder("fallocate", "-l", "200M", name).start().waitFor(); Thread.sleep(30000);)"},
                                    {"threads", R"(for (int i = 0; i < 2200; i++)
                    new Thread(() -> { for (;;) java.util.concurrent.locks.LockSupport.park(); }).start(); Thread.sleep(30000);)"}}),
              ElementsAre("files|crash", "threads|crash"));
  EXPECT_THAT(fixture.rows("SELECT message FROM test_results ORDER BY variant_id"),
              ElementsAre("over the limit of 1,024 MB of files",
                          "over the limit of 2,000 processes and threads"));
}

TEST(Confined, UnderLandlockGradleRunsAndAFixedPortIsUsedInTurns) {
  if (find_program("gradle").empty()) {
    GTEST_SKIP() << "gradle is not on PATH";
  }
  Fixture fixture = walled_fixture(Walls::landlock);
  const std::string port = Bait(SOCK_STREAM).place;
  fixture.main_class("A", "class A { static int f() {\nint n = 1;\nn++;\nreturn n; } }");
  fixture.junit4_class(
      "T",
      "public class T { @Test public void listens() throws Exception { new java.net.ServerSocket(" +
          port + ").close(); assertEquals(2, A.f()); } }");
  fixture.write(
      "build.gradle",
      fmt::format("plugins {{ id 'java' }}\ndependencies {{ testImplementation files('{}') }}\n",
                  join(junit4(), "', '")));
  write_file(fixture.home() / "patch",
             fmt::format(
                 "--- a/build.gradle\n+++ b/build.gradle\n@@ -1 +1,2 @@\n plugins {{ id 'java' }}\n"
                 "+try {{ new File('{}').text = '' }} catch (e) {{}}\n",
                 (fixture.home() / "written").native()));
  EXPECT_THAT(fixture.must("run", {"--patches-from", "patch", "-j", "2"}).err,
              HasSubstr("workers take turns"));
  EXPECT_EQ(fixture.value("SELECT outcome, decided_by FROM variants"), "pass|build");
  EXPECT_FALSE(fs::exists(fixture.home() / "written"));
}

TEST(Confined, WhereNothingCanConfineNoTestRuns) {
  const Fixture fixture = walled_fixture(Walls::landlock);
  const fs::path trace = fixture.home() / "trace";
  fixture.main_class("A", "class A { static void f(int n) {\nn++;\n} }");
  fixture.junit4_class(
      "T", "public class T { @Test public void runs() throws Exception { A.f(1); new File(\"" +
               trace.native() + "\").createNewFile(); } }");
  // A filter holds for one thread and its children, which then find no Landlock in the kernel.
  std::async(std::launch::async, [&] {
    CallFilter filter;
    filter.skip("landlock_create_ruleset", ENOSYS);
    filter.load();
    const Reply refused = fixture.on_project("enumerate");
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err,
                testing::AllOf(HasSubstr("No permissions"), HasSubstr("--no-confine")));
    EXPECT_FALSE(fs::exists(trace));
    fixture.must("enumerate", {"--compile-only"});
    fixture.must("methods", {"--no-confine"});
    EXPECT_TRUE(fs::exists(trace));
  }).get();
}

}  // namespace
}  // namespace mutascape::test
