#pragma once

#include "cli/commands.hpp"
#include "refactor/judge.hpp"

/// What the actions of `refactor` share.
namespace mutascape {

/// For the lists of commands. It has the options of all its actions, which are what is run.
CommandSpec refactor_command();

/// Takes the action's name from the front of the words.
const CommandSpec& take_refactor_action(Strings& words);

/// For `refactor` with no action, or with only --help.
ExitCode list_refactor_actions(const Strings& words);

ExitCode run_check(Arguments& arguments);
ExitCode run_judge(Arguments& arguments);
ExitCode run_evaluate(Arguments& arguments);
ExitCode run_mirror(Arguments& arguments);
ExitCode run_suggest(Arguments& arguments);

/// Where git revisions are looked up.
fs::path read_project_folder(const Arguments& arguments);

/// The file, folder or revision that an operand names.
Program read_operand(const Arguments& arguments, std::size_t index);

/// `root` is the folder of the program before, whose config file counts. It may be empty.
CheckOptions read_check_options(Arguments& arguments, const fs::path& root);

ModelOptions read_model_options(const Arguments& arguments);
Panel read_panel(const Arguments& arguments);

/// A number in a range, from the text of an option.
double read_real(std::string_view option, const std::string& text, double least, double most);

bool wants_json(const Arguments& arguments);

/// Writes a file that the user has named, by the rules of print_to().
void write_named_file(const fs::path& file, const std::string& ending, std::string_view text);

}  // namespace mutascape
