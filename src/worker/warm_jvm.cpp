#include "worker/warm_jvm.hpp"

#include <regex>

#include <nlohmann/json.hpp>

#include "util/log.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

constexpr auto least_patience = std::chrono::seconds(60);

/// The test frameworks are loaded once for each JVM, and trusted to keep nothing of a variant.
bool is_test_framework(const fs::path& entry) {
  static const std::regex names(
      R"((junit(-dep)?(-[\d.]+)?|junit-(jupiter|platform|vintage).*|opentest4j.*|apiguardian.*)"
      R"(|hamcrest.*|mockito-(core|all|inline|junit).*|byte-buddy.*|objenesis.*|assertj-core.*)\.jar)");
  return std::regex_match(entry.filename().native(), names);
}

}  // namespace

WarmJvm::WarmJvm(Workspace& workspace, std::vector<TestOrder> tests,
                 std::vector<TestOrder> patient_tests)
    : workspace_(workspace), tests_(std::move(tests)), patient_tests_(std::move(patient_tests)) {
  for (const TestOrder& order : patient_tests_) {
    wall_limits_[order.id] = order.limit.wall;
  }
}

void WarmJvm::use_bundle(const ClassFiles* bundle) {
  bundle_ = bundle;
  bundle_sent_ = false;
}

void WarmJvm::discard_loader() { discarding_ = true; }

void WarmJvm::stop() { jvm_.reset(); }

Json WarmJvm::run(const Json& request) {
  const int before = suspensions();
  Json reply = ask(request);
  if (suspensions() != before && ++disturbed_runs_ < most_disturbed_runs) {
    const std::vector<TestResult> results = reply.at("results");
    if (!reply.at("doubt").is_null() || first_failure(results) != nullptr) {
      stop();
      return {{"doubt", "again"}, {"spent", true}, {"results", Json::array()}};
    }
  }
  disturbed_runs_ = 0;
  return reply;
}

Json WarmJvm::ask(const Json& request) {
  Duration patience = least_patience;
  for (const int test : request.at("tests")) {
    patience += wall_limits_.at(test);
  }
  const Fd turn = await_turn(workspace_.project().build.footprint);
  Json reply;
  try {
    prepare();
    reply = jvm_->ask(request, patience);
  } catch (const WorkerLost& lost) {
    log::debug(lost.what());
    reply = {{"doubt", "lost"}, {"spent", true}, {"results", Json::array()}};
  } catch (const WorkerFault& fault) {  // a variant can break our code too, by filling the heap
    log::debug(fault.what());
    reply = {{"doubt", "lost"}, {"spent", true}, {"results", Json::array()}};
  }
  if (reply.value("spent", false)) {
    stop();
  }
  return reply;
}

void WarmJvm::prepare() {
  if (!jvm_) {
    const Suite& suite = workspace_.project().build.suites.at(tests_.at(0).test->suite);
    Strings frameworks;
    Strings subject;
    for (const std::string& entry : suite.class_path) {
      (is_test_framework(entry) ? frameworks : subject).push_back(workspace_.localise(entry));
    }
    jvm_ = std::make_unique<WorkerProcess>(
        workspace_.java(suite, frameworks, {"-XX:MetaspaceSize=128m", "-XX:TieredStopAtLevel=1"},
                        "mutascape.test.warm.WarmServer"));
    jvm_->ask({{"do", "open"},
               {"class_path", subject},
               {"shift_lines", shifts_lines_},
               {"tests", tests_},
               {"patient_tests", patient_tests_}},
              WorkerProcess::forever);
    bundle_sent_ = false;
  }
  if (bundle_ != nullptr && !std::exchange(bundle_sent_, true)) {
    Json request{{"do", "bundle"}};
    add_classes(request, *bundle_);
    jvm_->ask(request, WorkerProcess::forever);
  }
  if (std::exchange(discarding_, false)) {
    jvm_->ask({{"do", "discard"}}, WorkerProcess::forever);
  }
}

void add_classes(Json& request, const ClassFiles& classes) {
  Json& files = request["classes"] = Json::object();
  for (const auto& [name, bytes] : classes.files) {
    files[name] = Json::binary({bytes.begin(), bytes.end()});
  }
  request["removed"] = classes.removed;
}

}  // namespace mutascape
