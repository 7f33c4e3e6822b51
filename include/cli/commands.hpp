#pragma once

#include "cli/options.hpp"
#include "util/error.hpp"

namespace mutascape {

struct CommandSpec {
  std::string name;
  /// A word for each; in brackets if it may be left out, with dots if it may be repeated.
  std::string operand;
  std::string summary;
  std::string example;
  /// Separated by spaces.
  std::string options;
  ExitCode (*run)(Arguments&);
  /// Whether a Scratch is made for it. Those that take --scratch make their own.
  bool starts_workers = true;
  /// Operands for a shell to complete, separated by spaces.
  std::string_view words;
};

const std::vector<CommandSpec>& commands();
Strings options_of(const CommandSpec& command);

/// Runs a command line, without the program's name.
ExitCode run_command_line(const Strings& words);

ExitCode run_profile(Arguments& arguments);
ExitCode run_methods(Arguments& arguments);
ExitCode run_operators(Arguments& arguments);
ExitCode run_sample(Arguments& arguments);
ExitCode run_enumerate(Arguments& arguments);
ExitCode run_run(Arguments& arguments);
ExitCode run_gaps(Arguments& arguments);
ExitCode run_repair(Arguments& arguments);
ExitCode run_improve(Arguments& arguments);
ExitCode run_reduce(Arguments& arguments);
ExitCode run_study(Arguments& arguments);
ExitCode run_submit(Arguments& arguments);
ExitCode run_merge(Arguments& arguments);
ExitCode run_show(Arguments& arguments);
ExitCode run_replay(Arguments& arguments);
ExitCode run_audit(Arguments& arguments);
ExitCode run_status(Arguments& arguments);
ExitCode run_query(Arguments& arguments);
ExitCode run_report(Arguments& arguments);
ExitCode run_compare(Arguments& arguments);
ExitCode run_export(Arguments& arguments);
ExitCode run_import(Arguments& arguments);

}  // namespace mutascape
