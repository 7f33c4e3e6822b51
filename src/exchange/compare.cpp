#include "exchange/compare.hpp"

#include <array>

#include <fmt/core.h>

#include "store/views.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_examples = 10;
constexpr std::array<std::string_view, 5> detail_names{"subject", "sample", "method", "identity",
                                                       "duplicate"};

struct Compared {
  std::int64_t id = 0;
  std::string verdict = "absent";
  std::array<std::string, detail_names.size()> details;
  std::int64_t sample = 0;

  /// The order in which a patch's rows are read.
  [[nodiscard]] auto position() const { return std::tie(details[0], sample); }
};

/// A side's rows in the order of their patches.
class PatchStream {
 public:
  explicit PatchStream(const Side& side)
      : rows_(VariantRows::by_patch(side.database, side.runs)), next_(rows_.next()) {}

  std::vector<Compared> take(const std::string& patch) {
    std::vector<Compared> taken;
    for (; next_ && next_->patch == patch; next_ = rows_.next()) {
      taken.push_back({next_->id,
                       is_failure(next_->outcome) ? "fail" : std::string(name_of(next_->outcome)),
                       {next_->subject, std::to_string(next_->sample), next_->method,
                        next_->identity ? "1" : "0", next_->duplicate ? "1" : "0"},
                       next_->sample});
    }
    return taken;
  }

  /// Null at the end.
  [[nodiscard]] const std::string* patch() const { return next_ ? &next_->patch : nullptr; }

 private:
  VariantRows rows_;
  std::optional<VariantRow> next_;
};

class Comparer {
 public:
  /// Rows with the same subject and sample are paired first, and then the rest in their order.
  void add(const std::string& patch, const std::vector<Compared>& a,
           const std::vector<Compared>& b) {
    std::vector<Compared> rest_a;
    std::vector<Compared> rest_b;
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
      if (j == b.size() || (i < a.size() && a[i].position() < b[j].position())) {
        rest_a.push_back(a[i++]);
      } else if (i == a.size() || b[j].position() < a[i].position()) {
        rest_b.push_back(b[j++]);
      } else {
        add_pair(patch, a[i++], b[j++]);
      }
    }
    rest_a.resize(std::max(rest_a.size(), rest_b.size()));
    rest_b.resize(rest_a.size());
    for (std::size_t i = 0; i < rest_a.size(); ++i) {
      add_pair(patch, rest_a[i], rest_b[i]);
    }
  }

  Comparison finish() {
    append(result_.examples, minor_examples_);
    result_.examples.resize(std::min(result_.examples.size(), max_examples));
    return result_;
  }

 private:
  void add_pair(const std::string& patch, const Compared& a, const Compared& b) {
    ++result_.verdicts[{a.verdict, b.verdict}];
    const auto note = [&](Strings& examples, std::string_view what) {
      if (examples.size() < max_examples) {
        examples.push_back(fmt::format("{}: {}", patch, what));
      }
    };
    const auto differ = [&](std::string_view name, std::string_view in_a, std::string_view in_b) {
      return fmt::format("{} is {} in A (variant {}) and {} in B (variant {})", name, in_a, a.id,
                         in_b, b.id);
    };
    const auto detail = std::mismatch(a.details.begin(), a.details.end(), b.details.begin());
    if (a.id == 0 || b.id == 0) {
      ++(b.id == 0 ? result_.only_first : result_.only_second);
      note(minor_examples_,
           fmt::format("only in {} (variant {})", b.id == 0 ? "A" : "B", a.id + b.id));
    } else if (a.verdict != b.verdict) {
      ++result_.other_verdict;
      note(result_.examples, differ("the verdict", a.verdict, b.verdict));
    } else if (detail.first != a.details.end()) {
      ++result_.other_details;
      note(minor_examples_,
           differ(detail_names[detail.first - a.details.begin()], *detail.first, *detail.second));
    } else {
      ++result_.same;
    }
  }

  Comparison result_;
  Strings minor_examples_;
};

}  // namespace

Comparison compare(const Side& first, const Side& second) {
  PatchStream a(first);
  PatchStream b(second);
  Comparer comparer;
  while (a.patch() != nullptr || b.patch() != nullptr) {
    throw_if_interrupted();
    const bool a_is_first =
        b.patch() == nullptr || (a.patch() != nullptr && *a.patch() < *b.patch());
    const std::string patch = a_is_first ? *a.patch() : *b.patch();
    comparer.add(patch, a.take(patch), b.take(patch));
  }
  return comparer.finish();
}

}  // namespace mutascape
