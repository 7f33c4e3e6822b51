#pragma once

#include <optional>

#include "syntax/java_file.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// The text that stands where a method stood.
struct Member {
  std::string_view text;
  std::vector<Span> tokens;
};

/// Cuts the member out of a variant's region. Null if the change reaches other code on the method's
/// lines, or could alter how the rest of the file is split into tokens.
std::optional<Member> member_of(const JavaFile& file, const Method& method,
                                std::string_view region);

/// Hashes that tell variants of one method apart.
struct ProgramHashes {
  /// Equal for variants with the same tokens.
  Hash tokens;
  /// Equal only if each token is on the same line too, so that javac gives the same class files.
  Hash layout;
};

ProgramHashes program_of(const JavaFile& file, const Method& method, std::string_view region);

}  // namespace mutascape
