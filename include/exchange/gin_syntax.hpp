#pragma once

#include "edit/patch.hpp"

/// Gin's spelling of patches, methods and tests, to and from ours.
namespace mutascape {

struct GinPatch {
  /// From the project's root, as far as the path tells.
  std::string file;
  /// Gin numbers statements by JavaParser's nodes, which we cannot find: such an operand is 0
  /// here, and `#12` in the text.
  Patch patch;
  /// As format_edits gives them.
  std::string edits;
  /// Its file names are in quotes, as Gin has written them since 2021.
  bool quoted = false;
};

bool is_gin_patch(std::string_view text);

/// Text that is no patch of the paper's eight edits, in one file and at one level, is a UserError.
GinPatch parse_gin_patch(std::string_view text);

/// From our full text. A statement keeps its position, which Gin cannot read.
std::string format_gin_patch(std::string_view text);

/// With a dot before each nested class.
std::string gin_method(std::string_view signature, std::string_view file);

/// `pkg.Class.name [module]`, in the module of a main source file.
std::string gin_test(std::string_view name, std::string_view file);

/// Whether a path is the other, or ends with it.
bool ends_with_path(std::string_view path, std::string_view end);

}  // namespace mutascape
