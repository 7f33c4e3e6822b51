#include "cli/options.hpp"

#include <regex>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "util/error.hpp"

namespace mutascape {
namespace {

namespace po = boost::program_options;

std::vector<po::option> parse_words(const Strings& words, const Strings& allowed,
                                    std::string_view command) {
  po::options_description description;
  Strings spelled;
  for (const std::string& name : allowed) {
    const std::string names = name == "jobs" || name == "help" ? name + "," + name[0] : name;
    if (option_named(name).value.empty()) {
      description.add_options()(names.c_str(), "");
    } else {
      description.add_options()(names.c_str(), po::value<std::string>(), "");
    }
    spelled.push_back("--" + name);
  }
  try {
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string given = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw usage_error("{} has no option '{}'.{} See 'mutascape {} --help'.", command, given,
                      suggestion(given, spelled), command);
  } catch (const po::error& error) {
    throw usage_error("{}. See 'mutascape {} --help'.", error.what(), command);
  }
}

}  // namespace

Arguments::Arguments(const Strings& words, const Strings& allowed, std::string_view command)
    : allowed_(allowed) {
  for (const po::option& option : parse_words(words, allowed, command)) {
    if (option.string_key.empty()) {
      append(operands_, option.value);
    } else {
      values_[option.string_key].push_back(option.value.empty() ? "" : option.value[0]);
    }
  }
}

void Arguments::read_config(const fs::path& file) {
  add_defaults({.options = parse_config(read_file(file), file.native())}, file);
}

void Arguments::add_defaults(const Section& section, const fs::path& file) {
  const auto origin = static_cast<int>(folders_.size());
  folders_.push_back(fs::absolute(file).parent_path());
  const auto takes = [&](const std::string& name) {
    return allows(name) && (!has(name) || is_from_config(name)) &&
           origins_.emplace(name, origin).first->second == origin;
  };
  for (const auto& [name, value] : section.options) {
    if (takes(name)) {
      values_[name].push_back(value);
    }
  }
  for (const std::string& name : section.turned_off) {
    takes(name);
  }
}

void Arguments::set(const std::string& name, std::string value) {
  values_[name] = {std::move(value)};
  origins_.erase(name);
}

bool Arguments::outranks(std::string_view name, std::string_view other) const {
  const auto origin = [this](std::string_view option) {
    return is_from_config(option) ? origins_.find(option)->second : -1;
  };
  return has(name) && (!has(other) || origin(name) < origin(other));
}

Strings Arguments::all(std::string_view name) const {
  return has(name) ? values_.find(name)->second : Strings();
}

std::string Arguments::text(std::string_view name, std::string_view otherwise) const {
  return has(name) ? all(name).back() : std::string(otherwise);
}

std::int64_t Arguments::integer(std::string_view name, std::int64_t otherwise, std::int64_t least,
                                std::int64_t most) const {
  const std::optional<std::int64_t> value = has(name) ? parse_integer(text(name)) : otherwise;
  if (!value || *value < least || *value > most) {
    throw usage_error("--{} takes a whole number from {} to {}, not '{}'.", name, least, most,
                      text(name));
  }
  return *value;
}

std::string Arguments::matching(std::string_view name, const char* pattern,
                                std::string_view example) const {
  std::string value = text(name);
  if (has(name) && (value.size() > 30 || !std::regex_match(value, std::regex(pattern)))) {
    throw usage_error("--{} takes a value such as {}, not '{}'.", name, example, value);
  }
  return value;
}

std::string Arguments::choice(std::string_view name, const Strings& words) const {
  std::string word = lower(text(name, words[0]));
  if (!contains(words, word)) {
    throw usage_error("--{} takes one of {}, not '{}'.{}", name, join(words, ", "), text(name),
                      suggestion(word, words));
  }
  return word;
}

fs::path Arguments::base_of(std::string_view name) const {
  return is_from_config(name) ? folders_[origins_.find(name)->second] : fs::current_path();
}

}  // namespace mutascape
