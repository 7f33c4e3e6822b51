#pragma once

#include <optional>

#include "edit/member.hpp"

namespace mutascape {

/// What the tokens alone tell of a variant.
struct Shape {
  /// The text to parse in place of the method. Null if only the whole file can tell anything.
  std::optional<std::string> member;
  /// Brackets that do not pair up cannot be mended by the rest of the file.
  bool balanced = true;
  /// The variant differs from the method in its body alone.
  bool is_body = false;
  /// That body, if it would compile as a sibling exactly when it would in the method's place. It
  /// is on one line, but for text blocks.
  std::optional<std::string> body;
};

/// Finds the shapes of one method's variants.
class Shaper {
 public:
  Shaper(const JavaFile& file, const Method& method);

  [[nodiscard]] Shape shape_of(std::string_view region) const;

 private:
  using Words = std::vector<std::string_view>;

  const JavaFile& file_;
  const Method& method_;
  Words header_;
  Words this_calls_;
};

}  // namespace mutascape
