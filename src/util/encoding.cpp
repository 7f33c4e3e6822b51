#include "util/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "util/error.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr std::string_view replacement = "\xef\xbf\xbd";

/// The length of the valid sequence at the start of the text, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) {
    return 0;
  }
  std::uint32_t point = lead & (0xffU >> (length + 1));
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) {
      return 0;
    }
    point = point << 6 | (text[i] & 0x3f);
  }
  const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  return overlong || (point >= 0xd800 && point < 0xe000) || point > 0x10ffff ? 0 : length;
}

bool is_utf8(const std::string& encoding) {
  return replace_all(lower(encoding), "-", "") == "utf8";
}

std::string convert(std::string_view bytes, const std::string& from, const std::string& to,
                    std::string_view unknown) {
  const auto name = [](const std::string& java) { return replace_all(java, "8859_", "8859-"); };
  iconv_t opened = iconv_open(name(to).c_str(), name(from).c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw usage_error("the encoding '{}' is unknown. Give its IANA name with --encoding.",
                      is_utf8(from) ? to : from);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string input(bytes);
  std::string output(4 * input.size() + 4, '\0');
  char* in = input.data();
  char* out = output.data();
  std::size_t in_left = input.size();
  std::size_t out_left = output.size();
  while (iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && in_left > 0) {
    out = std::copy(unknown.begin(), unknown.end(), out);
    out_left -= unknown.size();
    ++in;
    --in_left;
  }
  output.resize(output.size() - out_left);
  return output;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t length = sequence_length(bytes);
    text += length == 0 ? replacement : bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::size_t count_code_points(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

std::string decode(std::string_view bytes, const std::string& encoding) {
  return is_utf8(encoding) ? valid_utf8(bytes) : convert(bytes, encoding, "UTF-8", replacement);
}

std::string encode(std::string_view text, const std::string& encoding) {
  return is_utf8(encoding) ? std::string(text) : convert(text, "UTF-8", encoding, "?");
}

std::string decode_saved_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return decode(bytes, "UTF-16");
  }
  if (bytes.starts_with("\xef\xbb\xbf")) {
    return valid_utf8(bytes.substr(3));
  }
  return valid_utf8(bytes) == bytes ? std::string(bytes) : decode(bytes, "CP1252");
}

}  // namespace mutascape
