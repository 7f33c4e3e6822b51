#pragma once

#include "cli/options.hpp"
#include "util/error.hpp"

namespace mutascape {

/// Runs a command line, without the program's name.
ExitCode run_command_line(const Strings& words);

ExitCode run_profile(Arguments& arguments);
ExitCode run_methods(Arguments& arguments);
ExitCode run_sample(Arguments& arguments);
ExitCode run_enumerate(Arguments& arguments);
ExitCode run_show(Arguments& arguments);
ExitCode run_replay(Arguments& arguments);
ExitCode run_audit(Arguments& arguments);
ExitCode run_status(Arguments& arguments);
ExitCode run_query(Arguments& arguments);
ExitCode run_compare(Arguments& arguments);

}  // namespace mutascape
