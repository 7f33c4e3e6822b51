#pragma once

#include <string>
#include <string_view>

namespace mutascape {

/// Replaces each byte that is not valid UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view bytes);

std::size_t count_code_points(std::string_view text);

/// From a named encoding, as Java spells it, to valid UTF-8. An unknown one is a UserError.
std::string decode(std::string_view bytes, const std::string& encoding);

/// The reverse of decode.
std::string encode(std::string_view text, const std::string& encoding);

/// A file that a person saved: UTF-8 or UTF-16 by its byte-order mark, else UTF-8 or Windows-1252.
std::string decode_saved_text(std::string_view bytes);

}  // namespace mutascape
