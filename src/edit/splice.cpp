#include "edit/splice.hpp"

#include <algorithm>

namespace mutascape {

Splice splice_between(std::string_view text, Span span, std::string_view content) {
  std::string_view old = span.in(text);
  const auto head = std::ranges::mismatch(old, content).in1 - old.begin();
  old.remove_prefix(head);
  content.remove_prefix(head);
  const auto tail =
      std::mismatch(old.rbegin(), old.rend(), content.rbegin(), content.rend()).first -
      old.rbegin();
  content.remove_suffix(tail);
  span.begin += head;
  span.end -= tail;
  return {span, std::string(content)};
}

std::string spliced(std::string_view text, Span span, const Splice& splice) {
  return std::string(Span{span.begin, splice.span.begin}.in(text))
      .append(splice.text)
      .append(Span{splice.span.end, span.end}.in(text));
}

}  // namespace mutascape
