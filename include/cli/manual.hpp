#pragma once

#include <string>

namespace mutascape {

/// These are all made from the tables of commands and options.
std::string man_page();
std::string bash_completions();
std::string zsh_completions();
std::string fish_completions();

}  // namespace mutascape
