#include "cli/config.hpp"

#include <algorithm>

#include "cli/options.hpp"
#include "operators/file.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

std::string proper_name(std::string_view written) {
  std::string name = replace_all(replace_all(lower(trim(written)), "_", "-"), " ", "-");
  return name.erase(0, name.find_first_not_of('-'));
}

/// Without quotes, a trailing comment or a closing semicolon.
std::string plain_value(std::string_view written) {
  std::string_view value = trim(written);
  if (value.starts_with('"') || value.starts_with('\'')) {
    if (const std::size_t close = value.find(value[0], 1); close != std::string_view::npos) {
      return std::string(value.substr(1, close - 1));
    }
  }
  for (const std::string_view comment : {" #", "\t#", " ;", "\t;"}) {
    value = trim(value.substr(0, value.find(comment)));
  }
  return std::string(value.substr(0, value.size() - (value.ends_with(';') ? 1 : 0)));
}

}  // namespace

std::vector<Section> parse_sections(std::string_view bytes, std::string_view origin) {
  Strings known;
  for (const Option& option : all_options()) {
    known.emplace_back(option.name);
  }
  const std::string text =
      replace_all(replace_all(decode_saved(bytes, origin), "\r\n", "\n"), "\r", "\n");
  std::vector<Section> sections(1);
  int number = 1;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1, ++number) {
    end = std::min(text.find('\n', begin), text.size());
    const std::string_view line = trim(std::string_view(text).substr(begin, end - begin));
    if (line.empty() || line[0] == '#' || line[0] == ';') {
      continue;
    }
    if (line[0] == '[') {
      sections.push_back({std::string(trim(line.substr(1, line.find(']') - 1))), number});
      continue;
    }
    if (is_operator_title(sections.back().title)) {
      continue;
    }
    const std::size_t separator = std::min(line.find_first_of("=:"), line.size());
    const std::string name = proper_name(plain_value(line.substr(0, separator)));
    const std::string value =
        separator < line.size() ? plain_value(line.substr(separator + 1)) : "";
    if (!contains(known, name)) {
      throw usage_error(
          "{}:{}: '{}' is no option.{} A line is 'name = value', or a comment after '#'.", origin,
          number, trim(line.substr(0, separator)), suggestion(name, known));
    }
    const bool is_flag = option_named(name).value.empty();
    if (is_flag ? contains(Strings{"", "true", "yes", "on", "1"}, lower(value)) : !value.empty()) {
      sections.back().options.emplace_back(name, value);
    } else if (is_flag && contains(Strings{"false", "no", "off", "0"}, lower(value))) {
      sections.back().turned_off.push_back(name);
    } else {
      throw usage_error("{}:{}: '{}' needs {}.", origin, number, name,
                        is_flag ? "true or false" : "a value after '='");
    }
  }
  if (std::erase_if(sections, [](const Section& it) { return is_operator_title(it.title); }) > 0) {
    sections[0].options.emplace_back("operator-file", fs::absolute(origin));
  }
  return sections;
}

Assignments parse_config(std::string_view bytes, std::string_view origin) {
  Assignments options;
  for (const Section& section : parse_sections(bytes, origin)) {
    append(options, section.options);
  }
  return options;
}

std::string format_config(const Assignments& options) {
  std::string text;
  for (const auto& [name, value] : options) {
    const char* quote = plain_value(value) == value            ? ""
                        : value.find('"') == std::string::npos ? "\""
                                                               : "'";
    if (plain_value(quote + value + quote) != value ||
        value.find_first_of("\r\n") != std::string::npos) {
      throw usage_error("a config file cannot hold this value of --{}: {}", name, value);
    }
    text += fmt::format("{0} = {1}{2}{1}\n", name, quote, value.empty() ? "yes" : value);
  }
  return text;
}

}  // namespace mutascape
