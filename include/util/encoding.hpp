#pragma once

#include <string>
#include <string_view>

namespace mutascape {

/// Replaces what is not valid UTF-8 with U+FFFD. For messages and labels, which must never fail.
std::string valid_utf8(std::string_view bytes);

std::size_t count_code_points(std::string_view text);

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// From the declared encoding, as Java spells it, or from UTF-8 if that is empty. Bytes that do not
/// decode are a UserError that names `origin`, and so is an unknown encoding.
std::string decode(std::string_view bytes, const std::string& encoding, std::string_view origin);

/// The same without a byte-order mark, for a file that a person or a tool has saved.
std::string decode_saved(std::string_view bytes, std::string_view origin,
                         const std::string& encoding = "");

/// For a source that the build has compiled: javac takes what does not decode for U+FFFD.
std::string decode_as_javac(std::string_view bytes, const std::string& encoding);

std::string encode(std::string_view text, const std::string& encoding);

}  // namespace mutascape
