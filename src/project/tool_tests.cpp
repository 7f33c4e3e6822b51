#include "project/tool_tests.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "jvm/flags.hpp"
#include "project/folders.hpp"
#include "project/gradle.hpp"
#include "project/hearing.hpp"
#include "project/journal.hpp"
#include "project/maven.hpp"
#include "project/tool_enclosure.hpp"
#include "util/scratch.hpp"
#include "util/stage.hpp"

namespace mutascape {
namespace {

Json orders_for_agent(const ProjectOptions& options, const ToolOrders& orders,
                      const Journal& journal) {
  Json limits = Json::object();
  const auto add_limit = [&](const std::string& name, Limit limit) {
    limits[name] = {limit.cpu.count(), limit.wall.count()};
  };
  for (const auto& [name, limit] : orders.limits) {
    add_limit(name, limit);
  }
  add_limit("*", orders.other_limit);
  add_limit("", orders.gap_limit);
  return {{"journal", journal.file()},
          {"include", options.test_filter.include},
          {"exclude", options.test_filter.exclude},
          {"list_only", options.only_lists_tests},
          {"left_out", orders.left_out},
          {"spared", orders.spared},
          {"only", orders.only ? Json(*orders.only) : Json()},
          {"limits", limits},
          {"stop_at_failure", orders.stops_at_failure},
          {"probed", orders.probed.empty() ? Json() : Json(orders.probed)}};
}

Command test_command(const BuildRequest& request, const Build& build, const WatchedJvms& jvms) {
  switch (build.recipe.kind) {
    case BuildKind::maven:
      return maven_test_command(request, build.recipe, jvms);
    case BuildKind::gradle:
      return gradle_test_command(request, build.recipe, jvms);
    case BuildKind::folders:
      break;
  }
  return console_command(request, build, jvms);
}

/// Gives the copy's paths as they are in the build.
void move_paths(const fs::path& copy, const Build& build, Suite& suite) {
  const auto move = [&](std::string& text) { text = replace_all(text, copy.native(), build.top); };
  move(suite.working_folder);
  move(suite.complaint);
  std::ranges::for_each(suite.class_path, move);
  std::ranges::for_each(suite.jvm_arguments, move);
  for (auto& [name, value] : suite.environment) {
    move(value);
  }
}

}  // namespace

bool ToolRun::has_failure() const {
  return std::ranges::any_of(suites, [](const Suite& suite) {
    return !suite.complaint.empty() ||
           std::ranges::any_of(suite.tests, [](auto& test) { return !test.failure.empty(); });
  });
}

ToolRun run_tool_tests(const BuildRequest& request, const Build& build, const ToolOrders& orders) {
  Journal journal;
  const fs::path folder = journal.file().parent_path();
  const fs::path temporary = folder / "tmp";
  WatchedJvms jvms{
      agent_flags(folder / "orders", orders_for_agent(request.options, orders, journal)),
      request.options.jvm_flags(), journal.file(), orders.keeps_the_build ? folder / "kept" : ""};
  jvms.first_flags.push_back("-Djava.io.tmpdir=" + temporary.string());
  Command command = test_command(request, build, jvms);
  command.folder = request.top;
  command.echo = orders.verbose;
  command.environment["JAVA_HOME"] = request.jdk.home;
  command.environment["TMPDIR"] = temporary;
  fs::create_directory(temporary);
  const fs::path notes = orders.takes_notes ? folder / "notes" : "";
  if (request.options.confined) {
    command = confine_tool(command, request, build, folder, notes);
  }

  Hearing hearing(command.environment, {folder.native() + "/", lasting_folder().native() + "/",
                                        worker_jar(), bridge_folder()});
  bool is_broken = false;
  bool tests_failed = false;
  const auto catch_up = [&] {
    for (const Json& event : journal.read()) {
      hearing.take(event);
      is_broken = is_broken || event.at("event") == "broken";
      tests_failed = tests_failed || (event["event"] == "suite" && event.at("failure").is_string());
      if (orders.read_event) {
        orders.read_event(event);
      }
    }
  };
  const Fd turn = await_turn(build.footprint);
  const Stopwatch watch;
  std::optional<Stage> stage;
  if (!orders.stage.empty()) {
    stage.emplace(orders.stage);
  }
  Process process(command);
  ToolRun run{process.wait([&] {
    catch_up();
    if (stage) {
      stage->show(hearing.progress().empty() ? process.last_line() : hearing.progress());
    }
  })};
  catch_up();
  run.footprint = read_footprint(notes);
  remove_tree(folder);
  run.wall = watch.elapsed();
  run.suites = hearing.finish();
  run.longest_gap_ns = hearing.longest_gap_ns();
  // Maven's status leaves the tests out, Gradle's takes them in, and the console builds nothing.
  const BuildKind kind = build.recipe.kind;
  const bool was_ended_in_tests = excess_of(run.exit) && run.has_failure();
  run.built = run.exit.status == 0 || was_ended_in_tests || kind == BuildKind::folders ||
              (kind == BuildKind::gradle && tests_failed && !is_broken);
  for (Suite& suite : run.suites) {
    move_paths(request.top, build, suite);
  }
  return run;
}

Throwaway::Throwaway(const fs::path& tree, const Build& like)
    : top(fs::canonical(Scratch::new_folder()) / fs::path(like.top).filename()),
      root(top.native() + like.root.substr(like.top.size())) {
  fs::copy(tree, top, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
}

}  // namespace mutascape
