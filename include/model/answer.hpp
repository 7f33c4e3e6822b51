#pragma once

#include <map>

#include "util/text.hpp"

/// Reads what a model has written, which often is not what it was asked for.
namespace mutascape {

enum class Said { yes, no, unparsed, truncated, error };

std::string_view name_of(Said said);

struct Answer {
  Said said = Said::unparsed;
  /// The verdict was not on the first line.
  bool off_format = false;
  /// What follows the verdict, or all of the text if there is none.
  std::string rest;
};

/// Cuts through the last `</think>`. An unclosed `<think>` holds no answer.
std::string without_reasoning(std::string_view content);

Answer read_answer(std::string_view text, bool truncated);

enum class Blame { none, compile_error, behaviour_change };

/// What an explanation of a NO finds wrong.
Blame read_blame(std::string_view explanation);

/// What its fenced blocks hold or, if it has none, all of it.
std::string code_in(std::string_view text);

/// A Java file for each top-level type, by its path; of two with one name, the last. None if the
/// code is anything but whole types.
std::map<std::string, std::string> split_types(std::string_view code);

}  // namespace mutascape
