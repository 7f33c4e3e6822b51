#pragma once

#include <cstdint>
#include <memory>

#include "edit/patch.hpp"

namespace mutascape {

/// A method together with its file.
struct Site {
  std::shared_ptr<const JavaFile> file;
  const Method* method = nullptr;
};

/// The single edits of one method at one level, refused ones and identities included.
class EditSpace {
 public:
  EditSpace(const Site& site, Level level)
      : file_(*site.file), method_(*site.method), level_(level) {}

  [[nodiscard]] int targets() const { return target_range().size(); }
  [[nodiscard]] int sources() const;
  [[nodiscard]] int insertion_points() const;

  [[nodiscard]] std::int64_t size(Operator op) const;
  [[nodiscard]] std::int64_t size() const;

  /// Numbers an operator's edits from 0.
  [[nodiscard]] Edit edit(Operator op, std::int64_t number) const;

  /// The operand for the target, or the source, of that number.
  [[nodiscard]] int target(std::int64_t number) const;
  [[nodiscard]] int source(std::int64_t number) const;

  /// A statement copy to a block's start (point 0), or after its statement of that number.
  [[nodiscard]] Edit copy_into(int block, std::int64_t point, int source) const;

 private:
  [[nodiscard]] IndexRange target_range() const;

  const JavaFile& file_;
  const Method& method_;
  Level level_;
};

}  // namespace mutascape
