#pragma once

#include "report/document.hpp"

/// How keys and numbers are written for people.
namespace mutascape {

/// `compile_ns` is "compile", and `smr` is "SMR".
std::string heading_of(std::string_view key);

/// `compiler.err.not.stmt` is "not a statement".
std::string javac_error_in_words(std::string_view key);

/// "7.3% (6.7 to 7.9)". Empty if there is no value.
std::string written(const Cell& cell, Unit unit);

/// Its subject, or "median of 3".
std::string subject_of(const TableRow& row);

}  // namespace mutascape
