#pragma once

#include <map>
#include <optional>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

struct Option {
  std::string_view name;
  /// What stands for its value in the help. Empty for a flag.
  std::string_view value;
  std::string_view help;
  bool repeatable = false;
};

/// Every option of every command.
const std::vector<Option>& all_options();
const Option& option_named(std::string_view name);

/// A command's options and operands, as the user gave them.
class Arguments {
 public:
  /// Options outside `allowed`, and abbreviated ones, are UserErrors.
  Arguments(const Strings& words, const Strings& allowed, std::string_view command);

  /// Adds the `name = value` lines of a file, for the allowed options that were not given.
  void read_config(const fs::path& file);

  [[nodiscard]] const Strings& operands() const { return operands_; }
  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] bool allows(std::string_view name) const { return contains(allowed_, name); }
  [[nodiscard]] bool is_from_config(std::string_view name) const {
    return contains(from_config_, name);
  }
  [[nodiscard]] Strings all(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = "") const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise,
                                     std::int64_t least, std::int64_t most) const;
  /// One of the words, in any letter case; by default the first.
  [[nodiscard]] std::string choice(std::string_view name, const Strings& words) const;
  /// What the option's relative paths start from: the config file's folder, or the current one.
  [[nodiscard]] fs::path base_of(std::string_view name) const;

 private:
  Strings allowed_;
  Strings operands_;
  std::map<std::string, Strings, std::less<>> values_;
  Strings from_config_;
  fs::path config_folder_;
};

}  // namespace mutascape
