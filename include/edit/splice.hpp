#pragma once

#include "syntax/java_file.hpp"

namespace mutascape {

/// New text for a span of an unedited file. An empty span is an insertion.
struct Splice {
  Span span;
  std::string text;
};

/// The shortest splice that gives a span of a text its new content.
Splice splice_between(std::string_view text, Span span, std::string_view content);

/// The content of a span of a text, after a splice that lies in it.
std::string spliced(std::string_view text, Span span, const Splice& splice);

}  // namespace mutascape
