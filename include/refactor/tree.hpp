#pragma once

#include "refactor/program.hpp"

/// The files around a source file, and writing changed ones as their originals were saved.
namespace mutascape {

/// The nearest folder above a file that has a build file and the file under its `src`, or nothing.
fs::path project_above(const fs::path& file);

/// Some Java files, with those of their source root that they name or are named by. `other` is
/// left out, as is any file that is not named for its class.
Program read_with_neighbours(const std::vector<fs::path>& files, const fs::path& other,
                             const std::string& encoding);

/// An empty text stands for a file that goes.
void overlay(SourceTexts& files, const SourceTexts& changed);

/// Makes `files` the program's sources, unless one that differs has changed since it was read.
/// Gives how many differ.
std::size_t write_in_place(const Program& original, const SourceTexts& files,
                           const std::string& encoding);

/// The same, on a copy of all that belongs to the program.
void write_tree(const Program& original, const SourceTexts& files, const std::string& encoding,
                const fs::path& folder);

}  // namespace mutascape
