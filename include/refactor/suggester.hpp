#pragma once

#include "refactor/judge.hpp"
#include "refactor/suggest.hpp"

namespace mutascape {

/// Asks models about a program as it is by now, and mirrors each reply on it.
class Suggester {
 public:
  Suggester(Checker& checker, ModelClient& client, Panel panel, bool trusting,
            const Program& original)
      : checker_(checker),
        client_(client),
        panel_(std::move(panel)),
        trusting_(trusting),
        original_(original),
        current_(original),
        total_{original.files} {}

  void improve(const std::string& path, const Wish& wish);

  /// All that has been applied.
  [[nodiscard]] const Mirrored& total() const { return total_; }
  /// The replies by their kind, and their refactorings by their fate.
  [[nodiscard]] const std::map<std::string, int>& counts() const { return counts_; }
  /// Why the latest request that failed did. Empty if none has.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  /// Both give whether the program has changed.
  bool ask(const std::string& path, const Prompt& prompt);
  bool mirror(const MirrorOrder& order);
  /// Counts it, and gives its code.
  std::string take(const ModelReply& reply);

  Checker& checker_;
  ModelClient& client_;
  Panel panel_;
  bool trusting_;
  const Program& original_;
  Program current_;
  Mirrored total_;
  std::map<std::string, int> counts_{{"failed", 0}};
  std::string failure_;
};

}  // namespace mutascape
