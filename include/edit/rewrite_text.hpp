#pragma once

#include "edit/rewrite.hpp"

namespace mutascape {

/// `12:5-12:20`
std::string format_span(const JavaFile& file, Span span);

/// Splits a text at a character, but not inside double quotes. The parts are trimmed, and empty
/// ones are dropped.
Strings split_unquoted(std::string_view text, char separator);

/// `expression loosen 12:9-12:13 to 12:9-12:9 " <= " 12:13-12:13`
std::string format_rewrite(const JavaFile& file, const Rewrite& rewrite);

/// Whether the words of an edit are meant for a rewrite's.
bool is_rewrite(const Strings& words);

/// The reverse of format_rewrite. Words that name no rewrite of the method are a UserError.
Rewrite parse_rewrite(const JavaFile& file, const Method& method, const Strings& words);

}  // namespace mutascape
