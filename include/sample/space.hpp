#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "edit/patch.hpp"

namespace mutascape {

/// A method together with its file.
struct Site {
  std::shared_ptr<const JavaFile> file;
  const Method* method = nullptr;
  /// Of those of a run's operators that have any here.
  std::map<const Operator*, Rewrites> rewrites;
};

/// The single edits of one method at one level, refused ones and identities included.
class EditSpace {
 public:
  EditSpace(const Site& site, Level level)
      : file_(*site.file), method_(*site.method), rewrites_(site.rewrites), level_(level) {}

  [[nodiscard]] int targets() const { return target_range().size(); }
  [[nodiscard]] int sources() const;
  [[nodiscard]] int insertion_points() const;

  [[nodiscard]] std::int64_t size(const Operator& op) const;
  [[nodiscard]] std::int64_t size(const Operators& operators = papers_operators()) const;

  /// Numbers an operator's edits from 0.
  [[nodiscard]] Edit edit(const Operator& op, std::int64_t number) const;

  /// `below` gives a random number under its bound. The order in which it is asked is frozen.
  [[nodiscard]] Edit draw(const Operator& op,
                          const std::function<std::int64_t(std::size_t)>& below) const;

 private:
  [[nodiscard]] IndexRange target_range() const;
  /// How many sources go with each target.
  [[nodiscard]] int choices(const Operator& op) const;
  /// The operand for the target, or for an operator's source, of that number.
  [[nodiscard]] int target(std::int64_t number) const;
  [[nodiscard]] int source(const Operator& op, std::int64_t number) const;
  /// For the file's line or statement of that number.
  [[nodiscard]] int operand(std::int64_t number) const;
  /// At a block's start (point 0), or after its statement of that number.
  [[nodiscard]] Edit insertion(const Operator& op, int block, std::int64_t point) const;

  const JavaFile& file_;
  const Method& method_;
  const std::map<const Operator*, Rewrites>& rewrites_;
  Level level_;
};

}  // namespace mutascape
