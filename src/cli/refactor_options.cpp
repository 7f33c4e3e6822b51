#include <charconv>
#include <limits>
#include <set>

#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

std::int64_t read_seed(const Arguments& arguments) {
  return arguments.integer("seed", 123, 0, std::numeric_limits<std::int64_t>::max() / 2);
}

/// Relative if each version has its own, and else absolute.
Strings folders_in_versions(const Arguments& arguments, std::string_view option,
                            const fs::path& root) {
  Strings folders;
  for (const fs::path given : arguments.all(option)) {
    const fs::path elsewhere = arguments.base_of(option) / given;
    if (!root.empty() && given.is_relative() && fs::is_directory(root / given)) {
      folders.push_back(given.lexically_normal());
    } else if (!fs::is_directory(elsewhere)) {
      throw usage_error("--{} names '{}', which is no folder.", option, given.string());
    } else {
      const fs::path real = fs::canonical(elsewhere);
      folders.push_back(!root.empty() && is_within(real, root) ? real.lexically_relative(root)
                                                               : real);
    }
  }
  return folders;
}

/// An option's values, with its paths made absolute: in `root` if that has them.
Strings values_for_versions(const Arguments& arguments, const std::string& name,
                            const fs::path& root) {
  if (name == "source" || name == "tests") {  // see folders_in_versions
    return {};
  }
  if (name != "classpath" && name != "java-home") {
    return arguments.all(name);
  }
  Strings paths =
      name == "classpath" ? split(join(arguments.all(name), ":"), ":;") : arguments.all(name);
  for (std::string& path : paths) {
    const fs::path inside = root / path;
    const bool is_inside =
        !root.empty() && fs::exists(inside.filename() == "*" ? inside.parent_path() : inside);
    path = is_inside ? inside : arguments.base_of(name) / path;
  }
  return paths;
}

Model read_model(const std::string& given, const Arguments& arguments) {
  const std::size_t at = given.find("@http");
  Model model{given.substr(0, at),
              at == std::string::npos ? arguments.text("base-url") : given.substr(at + 1)};
  std::string& url = model.base_url;
  for (const std::string_view end : {"/", "/chat/completions"}) {
    if (url.ends_with(end)) {
      url.resize(url.size() - end.size());
    }
  }
  if (!url.empty() && !url.starts_with("http://") && !url.starts_with("https://")) {
    throw usage_error("a server's address is a URL such as http://127.0.0.1:8080/v1, not '{}'.",
                      url);
  }
  if (url.find('@') != std::string::npos) {
    throw usage_error(
        "a server's URL is logged, so it may hold no password. Set MUTASCAPE_API_KEY.");
  }
  if (model.name.empty() || model.name == "execution" || model.name[0] == '(') {
    throw usage_error("'{}' cannot be a model's name. Give the one that the server knows it by.",
                      model.name);
  }
  return model;
}

}  // namespace

fs::path read_project_folder(const Arguments& arguments) {
  return arguments.base_of("project") / arguments.text("project", ".");
}

Program read_operand(const Arguments& arguments, std::size_t index) {
  return read_program(
      locate_version(arguments.operands().at(index), read_project_folder(arguments)),
      arguments.text("encoding"));
}

CheckOptions read_check_options(Arguments& arguments, const fs::path& root) {
  // A project's own config says how it is built and which tests to leave alone, but names no
  // server.
  const Strings names = split(
      "source tests classpath java-home release encoding jvm-arg heap include-tests exclude-tests",
      " ");
  if (const fs::path config = root / "mutascape.conf";
      !root.empty() && !arguments.has("config") && fs::exists(config)) {
    Assignments options = parse_config(read_file(config), config.native());
    std::erase_if(options, [&](const auto& option) { return !contains(names, option.first); });
    arguments.add_defaults({.options = options}, config);
  }
  Strings words;
  for (const std::string& name : names) {
    for (const std::string& value : values_for_versions(arguments, name, root)) {
      append(words, {"--" + name, value});
    }
  }
  words.push_back(Scratch::new_folder());
  Arguments usual(words, names, "refactor");
  const Settings settings = read_settings(usual);
  CheckOptions options{settings.project, settings.test_filter,
                       arguments.integer("calls", CheckOptions().calls, 1, 100'000'000),
                       read_seed(arguments)};
  options.project.confined = !arguments.has("no-confine");
  options.project.source_folders = folders_in_versions(arguments, "source", root);
  options.project.test_folders = folders_in_versions(arguments, "tests", root);
  return options;
}

double read_real(std::string_view option, const std::string& text, double least, double most) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) {
    return value;
  }
  throw usage_error("--{} takes a number from {} to {}, not '{}'.", option, least, most, text);
}

ModelOptions read_model_options(const Arguments& arguments) {
  const ModelOptions usual;
  const auto real = [&](std::string_view name, double otherwise, double least, double most) {
    return arguments.has(name) ? read_real(name, arguments.text(name), least, most) : otherwise;
  };
  const std::string extra = arguments.text("extra-body", usual.extra_body);
  if (!Json::parse(extra, nullptr, false).is_object()) {
    throw usage_error(
        R"(--extra-body takes a JSON object such as '{{"cache_prompt": false}}', not '{}'.)",
        extra);
  }
  const std::int64_t context = arguments.integer("context", 0, 0, 100'000'000);
  const std::chrono::duration<double> patience(
      real("request-timeout", in_seconds(usual.patience), 0.001, 86'400));
  return {
      real("temperature", usual.temperature, 0, 2),
      real("top-p", usual.top_p, 0, 1),
      arguments.integer("max-tokens",
                        context > 1 ? std::min(usual.max_tokens, context / 2) : usual.max_tokens, 1,
                        10'000'000),
      context,
      read_seed(arguments),
      extra,
      std::chrono::duration_cast<Duration>(patience),
      static_cast<int>(arguments.integer("retries", usual.retries, 0, 100)),
      static_cast<int>(arguments.integer("requests", usual.at_once, 1, 256))};
}

Panel read_panel(const Arguments& arguments) {
  Panel panel{.attempts = static_cast<int>(arguments.integer("attempts", 1, 1, 1000))};
  std::set<std::string> names;
  const auto distinct = [&](const std::string& given) {
    Model model = read_model(given, arguments);
    if (!names.insert(model.name).second) {
      throw usage_error("the model '{}' is named twice. For more answers from it, use --attempts.",
                        model.name);
    }
    return model;
  };
  for (const std::string& given : arguments.all("model")) {
    panel.voters.push_back(distinct(given));
  }
  if (arguments.has("strong-model")) {
    panel.strong = distinct(arguments.text("strong-model"));
  }
  if (panel.voters.empty() && (panel.strong || arguments.has("base-url"))) {
    throw usage_error("--model is needed too: the name by which the server knows the model.");
  }
  return panel;
}

bool wants_json(const Arguments& arguments) {
  return arguments.choice("format", {"text", "table", "json"}) == "json";
}

void write_named_file(const fs::path& file, const std::string& ending, std::string_view text) {
  fs::create_directories(fs::absolute(file).parent_path());
  print_to(file, {ending}, [&] { print_exactly(text); });
  log::info("Wrote " + file.string());
}

}  // namespace mutascape
