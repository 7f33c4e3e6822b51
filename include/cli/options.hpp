#pragma once

#include <map>
#include <optional>

#include "cli/config.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

struct Option {
  std::string_view name;
  /// What stands for its value in the help. Empty for a flag.
  std::string_view value;
  std::string_view help;
  bool repeatable = false;
  /// Values for a shell to complete, separated by spaces.
  std::string_view words;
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
  /// The same for one section of a file. What an earlier call has set, or turned off, stays.
  void add_defaults(const Section& section, const fs::path& file);
  /// As if these had been given on the command line.
  void set(const std::string& name, std::string value);
  void set_operands(Strings operands) { operands_ = std::move(operands); }

  [[nodiscard]] const Strings& operands() const { return operands_; }
  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] bool allows(std::string_view name) const { return contains(allowed_, name); }
  [[nodiscard]] bool is_from_config(std::string_view name) const { return origins_.contains(name); }
  /// Whether the option is given, and the other one is not or only in a file that counts less.
  [[nodiscard]] bool outranks(std::string_view name, std::string_view other) const;
  [[nodiscard]] Strings all(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = "") const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise,
                                     std::int64_t least, std::int64_t most) const;
  /// Empty if it is not given. A value that does not fit the regular expression is a UserError.
  [[nodiscard]] std::string matching(std::string_view name, const char* pattern,
                                     std::string_view example) const;
  /// One of the words, in any letter case; by default the first.
  [[nodiscard]] std::string choice(std::string_view name, const Strings& words) const;
  /// What the option's relative paths start from: the config file's folder, or the current one.
  [[nodiscard]] fs::path base_of(std::string_view name) const;

 private:
  Strings allowed_;
  Strings operands_;
  std::map<std::string, Strings, std::less<>> values_;
  /// For each option that a file sets, an index into `folders_`.
  std::map<std::string, int, std::less<>> origins_;
  std::vector<fs::path> folders_;
};

}  // namespace mutascape
