#pragma once

#include <map>

#include "project/build.hpp"
#include "util/files.hpp"

namespace mutascape {

enum class Language { java, python, c, other };

/// Texts in UTF-8, by their paths from a root.
using SourceTexts = std::map<std::string, std::string>;

/// One version of some source code.
struct Program {
  Language language = Language::other;
  SourceTexts files;
  /// The folder that the paths start from. Empty for a program that exists only in memory.
  fs::path root;
  /// It was given as one file, whose name need not be its class's.
  bool loose = false;
};

/// A file, or the sources under a folder. An empty `encoding` is UTF-8.
/// A folder with no sources is a UserError.
Program read_program(const fs::path& path, const std::string& encoding = "");

/// A path if there is one of that name, else a copy of that git revision of `project`.
fs::path locate_version(const std::string& operand, const fs::path& project);

/// Writes the files under a folder, in UTF-8.
void write_sources(const SourceTexts& files, const fs::path& folder);

/// As a Markdown fence names it.
std::string_view name_of(Language language);

}  // namespace mutascape
