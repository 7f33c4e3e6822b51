#include "engine/shape.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "worker/compiler.hpp"

namespace mutascape {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(std::string_view text, std::span<const Span> tokens) {
  Words words;
  words.reserve(tokens.size());
  for (const Span token : tokens) {
    words.push_back(token.in(text));
  }
  return words;
}

/// The index of the bracket that closes the one at `open`, or the number of words.
std::size_t closing(const Words& words, std::size_t open) {
  const std::string_view close = words[open] == "{" ? "}" : ")";
  int depth = 0;
  for (std::size_t i = open; i < words.size(); ++i) {
    depth += words[i] == words[open] ? 1 : 0;
    if (words[i] == close && --depth == 0) {
      return i;
    }
  }
  return words.size();
}

bool is_balanced(const Words& words) {
  std::array<int, 128> counts{};
  for (const std::string_view word : words) {
    counts.at(word[0] & 0x7f) += word.size() == 1 ? 1 : 0;
  }
  return counts['{'] == counts['}'] && counts['('] == counts[')'] && counts['['] == counts[']'];
}

Words this_calls(const Words& words) {
  Words calls;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == "this" && words[i + 1] == "(") {
      const auto call = std::span(words).subspan(i, closing(words, i + 1) - i);
      calls.insert(calls.end(), call.begin(), call.end());
    }
  }
  return calls;
}

}  // namespace

Shaper::Shaper(const JavaFile& file, const Method& method) : file_(file), method_(method) {
  const std::string_view header = Span{method.span.begin, method.body.begin}.in(file.text);
  const std::string_view body = method.body.in(file.text);
  header_ = words_of(header, tokenize(header).spans);
  this_calls_ = this_calls(words_of(body, tokenize(body).spans));
}

Shape Shaper::shape_of(std::string_view region) const {
  const std::optional<Member> member = member_of(file_, method_, region);
  if (!member) {
    return {};
  }
  const Words words = words_of(member->text, member->tokens);
  const std::size_t open = header_.size();
  const bool same_header = words.size() > open && words[open] == "{" &&
                           std::equal(header_.begin(), header_.end(), words.begin());
  Shape shape{.is_body = same_header && closing(words, open) == words.size() - 1};
  if (method_.enclosing.empty()) {
    return shape;
  }
  shape.member = compact(member->text, member->tokens);
  shape.balanced = is_balanced(words);
  if (!Compiler::can_have_siblings(method_)) {
    return shape;
  }
  const bool has_lost_its_body = words.size() == open + 1 && words[open] == ";" &&
                                 std::equal(header_.begin(), header_.end(), words.begin());
  if (has_lost_its_body) {
    shape.body = ";";
  }
  if (!shape.is_body) {
    return shape;
  }
  // A sibling may call the constructor that it stands for, where the real one would call itself.
  const Words calls = method_.is_constructor() ? this_calls(words) : Words();
  if (calls.empty() || calls == this_calls_) {
    shape.body = compact(member->text, std::span(member->tokens).subspan(open));
  }
  return shape;
}

}  // namespace mutascape
