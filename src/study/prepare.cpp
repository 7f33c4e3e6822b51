#include "study/prepare.hpp"

#include <algorithm>

#include "study/identity.hpp"
#include "study/reach.hpp"
#include "study/spaces.hpp"
#include "study/targets.hpp"
#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_warnings = 20;
constexpr std::uintmax_t max_methods_file_bytes = 256 << 20;

void warn_of_each(const Strings& warnings, std::string_view where_the_rest_are) {
  for (std::size_t i = 0; i < std::min(warnings.size(), max_warnings); ++i) {
    log::warn(warnings[i]);
  }
  if (warnings.size() > max_warnings) {
    log::warn(fmt::format("and {} more{}", warnings.size() - max_warnings, where_the_rest_are));
  }
}

std::optional<std::vector<ListedMethod>> read_methods_file(const std::string& choice) {
  if (contains(method_choices, choice)) {
    return std::nullopt;
  }
  if (!fs::exists(choice) || fs::is_directory(choice)) {
    throw usage_error("--methods takes covered, hot, all or a file, and there is no file '{}'.{}",
                      choice, suggestion(fs::path(choice).filename().native(), method_choices));
  }
  if (fs::is_regular_file(choice) && fs::file_size(choice) > max_methods_file_bytes) {
    throw usage_error("{} is larger than {} MB, so it is hardly a methods file.", choice,
                      max_methods_file_bytes >> 20);
  }
  return parse_methods_file(read_file(choice), choice);
}

std::vector<ListedMethod> parse_pins(const Strings& pins) {
  std::vector<ListedMethod> listed;
  for (const std::string& pin : pins) {
    const std::size_t end = std::min(pin.find(')'), pin.size() - 1) + 1;
    ListedMethod method{static_cast<int>(listed.size()) + 1,
                        normalise_signature(pin.substr(0, end))};
    for (const std::string& word : split(pin.substr(end), " \t")) {
      if (word.find('#') == std::string::npos && !method.tests.empty()) {
        method.tests.back() += " " + word;  // a name with a space in it
      } else {
        method.tests.push_back(word);
      }
    }
    listed.push_back(std::move(method));
  }
  return listed;
}

void tell_of_tests(const std::vector<Baseline>& tests) {
  Strings left_out;
  for (const Baseline& test : tests) {
    if (!test.is_usable()) {
      left_out.push_back(fmt::format(
          "{} is left out as {}: {} {}", test.test.name, name_of(test.standing), test.reason,
          test.message.substr(0, std::min<std::size_t>(120, test.message.find('\n')))));
    }
  }
  warn_of_each(left_out, "; the view 'tests' has them all");
  log::info("Baseline: " + summarise_tests(tests));
}

void add_hot_samples(std::vector<Target>& targets, const Project& project, const Profile& profile) {
  const Coverage coverage(profile);
  const std::map<std::string, int> samples = sample_hot_methods(project, profile);
  for (Target& target : targets) {
    target.hot_samples = coverage.samples(target.file, *target.method, samples);
  }
}

}  // namespace

Profile usable_profile(const Project& project, const Settings& settings) {
  Profile profile = profile_project(project, settings.must_fix, settings.jobs);
  for (Baseline& test : profile.tests) {
    const bool is_named =
        test.must_be_fixed() ||
        (!settings.must_fix.empty() && NameFilter{settings.must_fix}.accepts(test.test.name));
    if (test.is_usable() && !is_named &&
        Duration(test.wall_ns) > settings.rules.timeout.value_or(Duration::max())) {
      test.standing = Standing::too_slow;
      test.reason = "over --timeout";
    }
  }
  return profile;
}

Study prepare_study(const Settings& settings, Ranking hot_methods) {
  const auto listed =
      settings.pins.empty() ? read_methods_file(settings.methods) : parse_pins(settings.pins);
  const bool by_coverage = settings.methods == "covered" || settings.methods == "hot";
  ProjectOptions options = settings.project;
  options.needs_tests = by_coverage || !settings.rules.compile_only;
  options.test_filter = settings.test_filter;
  Study study{{.project = open_project(options, settings.database), .rules = settings.rules}};
  const Project& project = study.experiment.project;
  study.subject = settings.subject.empty() ? project.build.name : settings.subject;

  Sources sources = read_sources(project);
  study.parts_left_out = sources.left_out.size();
  for (std::string& part : sources.left_out) {
    part += ", so it is left out";
  }
  warn_of_each(sources.left_out, "");
  std::vector<Target> targets = all_targets(sources);
  if (listed) {  // a mistake shows before the tests are run
    listed_targets(targets, *listed, settings.methods, {}, {});
  } else {
    narrow_targets(targets, settings.method_filter);
  }

  Profile profile;
  if (options.needs_tests) {
    profile = usable_profile(project, settings);
    tell_of_tests(profile.tests);
  }
  if (listed) {
    targets = listed_targets(std::move(targets), *listed, settings.methods, profile.tests,
                             settings.test_filter);
    narrow_targets(targets, settings.method_filter);
  }
  if (options.needs_tests) {
    give_tests(targets, profile);
    if (hot_methods == Ranking::always || settings.methods == "hot") {
      add_hot_samples(targets, project, profile);
    }
  }
  std::erase_if(targets, [&](const Target& target) {
    const auto passes = [&](int test) { return profile.tests[test].standing == Standing::pass; };
    const bool covered =
        std::ranges::any_of(target.tests, passes) || (!settings.must_fix.empty() && target.may_fix);
    return (by_coverage && !covered) || (settings.methods == "hot" && target.hot_samples == 0);
  });
  if (targets.empty()) {
    throw UserError(
        by_coverage ? exit_declined : exit_usage,
        fmt::format("no method is left by --methods {} and the filters. 'mutascape methods "
                    "--methods all' lists the methods with their tests.",
                    settings.methods));
  }
  study.experiment.tests = std::move(profile.tests);
  study.experiment.targets = std::move(targets);
  if (!settings.rules.compile_only) {
    tell_of_tool_tests(study.experiment);
  }
  return study;
}

void require_a_passing_baseline(const Experiment& experiment,
                                const std::vector<Baseline>& excused) {
  Strings failing;
  for (const Baseline& test : experiment.tests) {
    const auto is_excuse = [&](const Baseline& other) {
      return other.test.name == test.test.name && !other.is_usable();
    };
    if (test.must_be_fixed()) {
      return;
    }
    if (test.standing == Standing::failing && std::ranges::none_of(excused, is_excuse)) {
      failing.push_back(test.test.name);
    }
  }
  if (!failing.empty()) {
    throw declined(
        "the unedited program fails {}, such as {}. If they were left out, a patch that fixes "
        "nothing would pass. Name those that a patch has to fix with --must-fix, or those that do "
        "not matter with --exclude-tests.",
        counted(failing.size(), "test"), failing[0]);
  }
}

Plan plan_of(const Study& study, const Design& design) {
  Plan plan(design, sites_of(study.experiment, design.operators));
  if (std::ranges::all_of(design.levels, [&](Level level) { return plan.draws(level) == 0; })) {
    throw usage_error(
        "the operators match nothing in the {} chosen. 'mutascape operators PROJECT' shows what "
        "each matches.",
        counted(plan.sites().size(), "method"));
  }
  return plan;
}

RunHeader header_of(const Study& study, const Settings& settings, std::string command,
                    std::int64_t planned) {
  const Experiment& experiment = study.experiment;
  Settings resolved = settings;
  resolved.project = experiment.project.options;
  StoredRun run{.subject = study.subject,
                .command = std::move(command),
                .engine = std::string(name_of(settings.engine)),
                .fingerprint = experiment.project.fingerprint.hex,
                .jdk = experiment.project.jdk.version,
                .options = options_text(resolved)};
  for (const Baseline& test : experiment.tests) {
    run.tests.push_back({.test = test.test, .standing = test.standing});
  }
  for (const Target& target : experiment.targets) {
    run.methods.push_back({target.file.java->path, target.method->signature, 0, target.tests});
  }
  const bool is_seeded = contains(Strings{"sample", "repair", "improve"}, run.command) ||
                         settings.design.origin == "sample";
  return {.key = run_key(run),
          .subject = run.subject,
          .command = run.command,
          .engine = run.engine,
          .tested = !experiment.rules.compile_only,
          .seed = is_seeded ? std::optional(settings.design.seed) : std::nullopt,
          .options = run.options,
          .fingerprint = run.fingerprint,
          .jdk = run.jdk,
          .planned = planned,
          .parts_left_out = study.parts_left_out,
          .listing = experiment.project.fingerprint.listing};
}

std::string summarise_tests(const std::vector<Baseline>& tests) {
  std::int64_t all = 0;
  std::int64_t skipped = 0;
  std::int64_t left_out = 0;
  std::int64_t to_fix = 0;
  for (const Baseline& test : tests) {
    for (const auto& [name, result] : test.cases) {
      ++all;
      skipped += result == "skipped" ? 1 : 0;
      left_out += result != "skipped" && !test.is_usable() ? 1 : 0;
      to_fix += result != "skipped" && test.must_be_fixed() ? 1 : 0;
    }
  }
  return fmt::format("{}, {} passing, {} skipped, {} left out{}", counted(all, "test"),
                     grouped(all - skipped - left_out - to_fix), grouped(skipped),
                     grouped(left_out), to_fix == 0 ? "" : ", " + grouped(to_fix) + " to fix");
}

}  // namespace mutascape
