#include "support/fixture.hpp"

#include <fstream>

#include <fmt/core.h>

#include "project/build_tool.hpp"
#include "project/fingerprint.hpp"
#include "project/maven.hpp"
#include "store/sqlite.hpp"
#include "util/interrupt.hpp"
#include "util/scratch.hpp"

namespace mutascape::test {
namespace {

constexpr std::string_view usual_imports =
    "import java.io.*; import java.util.*; import java.util.concurrent.*; ";

}  // namespace

std::string jar(const std::string& coordinates) {
  const Fd one_maven_at_a_time = lock_file(cache_folder() / "fetch.lock");
  return fetch_jar({{}, find_jdk({}), {}, {}, {}}, coordinates);
}

Strings junit4(const std::string& version) {
  return {jar("junit:junit:" + version), jar("org.hamcrest:hamcrest-core:1.3")};
}

Strings junit5(const std::string& minor) {
  Strings jars{jar("org.opentest4j:opentest4j:1.3.0"),
               jar("org.apiguardian:apiguardian-api:1.1.2")};
  for (const char* part : {"api", "engine", "params"}) {
    jars.push_back(jar(fmt::format("org.junit.jupiter:junit-jupiter-{}:5.{}", part, minor)));
  }
  for (const char* part : {"commons", "engine"}) {
    jars.push_back(jar(fmt::format("org.junit.platform:junit-platform-{}:1.{}", part, minor)));
  }
  return jars;
}

Exit run_node(const std::string& script, const Strings& arguments) {
  const fs::path scripts = MUTASCAPE_SOURCE_DIR "/tests/node";
  const fs::path packages = cache_folder() / "node";
  {
    const Fd one_npm_at_a_time = lock_file(cache_folder() / "npm.lock");
    write_file(packages / "package.json", read_file(scripts / "package.json"));
    const Exit installed = run({{find_program("npm"), "install", "--ignore-scripts", "--no-audit",
                                 "--no-fund", "--prefer-offline"},
                                packages});
    EXPECT_EQ(installed.status, 0) << installed.output;
  }
  Strings words{find_program("node"), scripts / script};
  append(words, arguments);
  return run({words, Scratch::new_folder(), {{"NODE_PATH", packages / "node_modules"}}});
}

std::string plots_in(const fs::path& report) {
  const Exit exit = run_node("plots.js", {find_program("chromium"), report});
  EXPECT_EQ(exit.status, 0) << exit.output;
  return exit.output;
}

std::string blocks_in_manual(const std::string& page, const std::string& language) {
  const std::string manual = read_file(MUTASCAPE_SOURCE_DIR "/docs/" + page);
  std::string text;
  for (auto at = manual.find("```" + language); at != std::string::npos;
       at = manual.find("```" + language, at)) {
    at = manual.find('\n', at);
    text += manual.substr(at, manual.find("```", at) - at);
  }
  return text;
}

Exit Fixture::run_manual(const std::string& page) const {
  fs::copy(MUTASCAPE_SOURCE_DIR "/data/example", home_ / "example", fs::copy_options::recursive);
  return mutascape::run(
      {{find_program("bash"), "-ec", blocks_in_manual(page, "sh")},
       home_,
       {{"PATH", fs::path(MUTASCAPE_BINARY).parent_path().string() + ":" + variable("PATH")},
        {"MUTASCAPE_CACHE", home_ / "cache"}}});
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries) {
    sleep_interruptibly(std::chrono::milliseconds(20));
  }
  return condition();
}

Fixture::Fixture(const std::string& folder_name)
    : home_(Scratch::new_folder() / folder_name), project_(home_ / folder_name) {
  fs::create_directories(project_);
}

void Fixture::write(const fs::path& file, const std::string& text) const {
  write_file(project_ / file, text);
}

void Fixture::main_class(const std::string& name, const std::string& text) const {
  write("src/main/java/" + name + ".java", std::string(usual_imports) + text);
}

void Fixture::junit4_class(const std::string& name, const std::string& text) const {
  write("src/test/java/" + name + ".java",
        fmt::format("{}import org.junit.*; import org.junit.runner.*; import org.junit.runners.*; "
                    "import static org.junit.Assert.*; {}",
                    usual_imports, text));
}

void Fixture::junit5_class(const std::string& name, const std::string& text) const {
  write("src/test/java/" + name + ".java",
        fmt::format(
            "{}import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*; "
            "import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*; {}",
            usual_imports, text));
}

void Fixture::pom(const std::string& name, const Strings& dependencies, const std::string& surefire,
                  const std::string& more) const {
  std::string listed;
  for (const std::string& dependency : dependencies) {
    const Strings parts = split(dependency, ":");
    listed += fmt::format(
        "<dependency><groupId>{}</groupId><artifactId>{}</artifactId>"
        "<version>{}</version></dependency>",
        parts[0], parts[1], parts[2]);
  }
  write(fs::path(name) / "pom.xml",
        fmt::format(R"(<project><modelVersion>4.0.0</modelVersion>
    <groupId>demo</groupId><artifactId>{}</artifactId><version>1</version>{}
    <properties><argLine/><maven.compiler.release>11</maven.compiler.release></properties>
    <dependencies>{}</dependencies>
    <build><plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>
        <configuration>{}</configuration></plugin>
    </plugins></build></project>)",
                    name.empty() ? "demo" : name, more, listed, surefire));
}

Command Fixture::command_for(const Strings& arguments) const {
  Command command{
      {"/bin/sh", "-c", prelude + "\necho $$ >pid; exec \"$@\" 2>stderr", "sh", MUTASCAPE_BINARY},
      home_,
      environment};
  command.environment["MUTASCAPE_CACHE"] = home_ / "cache";
  append(command.arguments, arguments);
  return command;
}

Strings Fixture::project_arguments(const std::string& command, const Strings& arguments) const {
  Strings all{command, project_};
  for (const std::string& library :
       build_kind_of(project_) == BuildKind::folders ? libraries : Strings()) {
    append(all, {"--classpath", library});
  }
  append(all, options);
  append(all, arguments);
  return all;
}

Reply Fixture::run(const Strings& arguments) const {
  const Exit exit = mutascape::run(command_for(arguments));
  return {exit.status, exit.output, read_file(home_ / "stderr")};
}

Reply Fixture::on_project(const std::string& command, const Strings& arguments) const {
  return run(project_arguments(command, arguments));
}

Reply Fixture::must(const std::string& command, const Strings& arguments) const {
  Reply reply = on_project(command, arguments);
  if (reply.status != 0) {
    throw std::runtime_error(
        fmt::format("{} ended with status {}:\n{}", command, reply.status, reply.err));
  }
  return reply;
}

std::unique_ptr<Process> Fixture::start(const std::string& command,
                                        const Strings& arguments) const {
  fs::remove(home_ / "pid");
  auto process = std::make_unique<Process>(command_for(project_arguments(command, arguments)));
  EXPECT_TRUE(
      eventually([this] { return fs::exists(home_ / "pid") && fs::file_size(home_ / "pid") > 0; }));
  return process;
}

pid_t Fixture::pid() const { return std::stoi(read_file(home_ / "pid")); }

std::vector<pid_t> Fixture::processes() const {
  const std::string mark = "MUTASCAPE_CACHE=" + (home_ / "cache").string();
  std::vector<pid_t> found;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const auto number = parse_integer(entry.path().filename().native());
    std::ifstream variables(entry.path() / "environ");
    for (std::string variable; number && std::getline(variables, variable, '\0');) {
      if (variable == mark) {
        found.push_back(static_cast<pid_t>(*number));
      }
    }
  }
  return found;
}

Strings Fixture::rows(const std::string& sql, const std::string& database) const {
  const Connection connection(home_ / database, false);
  Strings all;
  for (Query row = connection.query(sql); row.next();) {
    Strings columns = row.columns();
    for (int i = 0; i < std::ssize(columns); ++i) {
      columns[i] = row.values()[i] == Value() ? "NULL" : row.text(i);
    }
    all.push_back(join(columns, "|"));
  }
  return all;
}

Strings Fixture::verdicts(const std::string& database, const std::string& condition) const {
  return rows(
      "SELECT level, sample, size, method, patch, compiled, passed, identity, duplicate FROM "
      "variants WHERE " +
          condition + " ORDER BY 1, 2, 3",
      database);
}

void Fixture::expect_engines_agree(const std::string& command, Strings arguments) const {
  const Hash before = fingerprint_entry(project_);
  fs::remove(home_ / "mutascape.db");
  fs::remove(home_ / "reference.db");
  append(arguments, {"-j", "1"});
  must(command, arguments);
  append(arguments, {"--engine", "reference", "--db", "reference.db"});
  must(command, arguments);
  EXPECT_EQ(verdicts("mutascape.db"), verdicts("reference.db"));
  EXPECT_EQ(fingerprint_entry(project_), before);
}

std::string Fixture::expect_marks(const Strings& arguments) const {
  Strings all{"--level", "line", "-j", "1"};
  append(all, arguments);
  const Reply reply = must("enumerate", all);
  Strings expected;
  for (const fs::path& file : files_under(project_, ".java")) {
    std::ifstream source(project_ / file);
    int number = 1;
    for (std::string line; std::getline(source, line); ++number) {
      if (const std::size_t mark = line.find("// "); mark != std::string::npos) {
        expected.push_back(fmt::format("{}|{}|{}", file.string(), number, line.substr(mark + 3)));
      }
    }
  }
  EXPECT_THAT(expected, Not(IsEmpty()));
  EXPECT_THAT(rows("SELECT file, start_line, outcome FROM variants JOIN edits ON variant_id = id "
                   "WHERE run_id = (SELECT max(id) FROM runs)"),
              IsSupersetOf(expected))
      << reply.err;
  return reply.err;
}

void Fixture::expect_build_agrees(int count) const {
  const Reply reply = run({"audit", "--build", "--count", std::to_string(count), "-j", "1"});
  EXPECT_EQ(reply.status, 0) << reply.out << reply.err;
  EXPECT_THAT(reply.out, HasSubstr(fmt::format("{} agree, 0 differ", count)));
}

Outcomes Fixture::deletes(const std::string& methods, const Strings& arguments) const {
  Strings all{"--level", "statement", "--include", methods};
  append(all, arguments);
  expect_engines_agree("enumerate", all);
  const std::string sql =
      "SELECT file, start_line, start_col, outcome FROM variants JOIN edits ON variant_id = id "
      "ORDER BY sample";
  EXPECT_EQ(rows(sql), rows(sql, "reference.db"));
  Outcomes outcomes;
  for (const std::string& row : rows(sql)) {
    const Strings columns = split(row, "|");
    std::ifstream source(project_ / columns[0]);
    std::string line;
    for (int number = std::stoi(columns[1]); number > 0; --number) {
      std::getline(source, line);
    }
    outcomes.emplace(trim(line.substr(std::stoi(columns[2]) - 1)), columns[3]);
  }
  return outcomes;
}

}  // namespace mutascape::test
