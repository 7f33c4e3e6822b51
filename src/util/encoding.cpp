#include "util/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include <utf8.h>

#include "util/error.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr std::size_t most_bytes_for_one = 4;

std::string iconv_name(const std::string& encoding) {
  return encoding.empty() ? "UTF-8" : replace_all(encoding, "8859_", "8859-");
}

/// A byte that cannot be converted gives the `stand_in`, or null if there is none.
std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to,
                                   std::optional<std::string_view> stand_in) {
  iconv_t opened = iconv_open(iconv_name(to).c_str(), iconv_name(from).c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw usage_error("the encoding '{}' is unknown. Give its IANA name with --encoding.",
                      from + to);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string input(bytes);
  std::string output(most_bytes_for_one * (input.size() + 1), '\0');
  char* in = input.data();
  char* out = output.data();
  std::size_t in_left = input.size();
  std::size_t out_left = output.size();
  while (iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && in_left > 0) {
    if (!stand_in) {
      return std::nullopt;
    }
    out = std::copy(stand_in->begin(), stand_in->end(), out);
    out_left -= stand_in->size();
    ++in;
    --in_left;
  }
  return output.substr(0, output.size() - out_left);
}

}  // namespace

std::string valid_utf8(std::string_view bytes) { return utf8::replace_invalid(bytes); }

std::size_t count_code_points(std::string_view text) {
  return utf8::unchecked::distance(text.begin(), text.end());
}

std::string decode(std::string_view bytes, const std::string& encoding, std::string_view origin) {
  std::optional<std::string> text = convert(bytes, encoding, "", std::nullopt);
  if (!text || !utf8::is_valid(*text)) {
    throw usage_error(
        "{0} is not valid {1}. Save it as {1}; for a project's sources, you may name their "
        "encoding with --encoding instead.",
        origin, iconv_name(encoding));
  }
  return std::move(*text);
}

std::string decode_saved(std::string_view bytes, std::string_view origin,
                         const std::string& encoding) {
  std::string text = decode(bytes, encoding, origin);
  if (text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }
  return text;
}

std::string decode_as_javac(std::string_view bytes, const std::string& encoding) {
  return valid_utf8(convert(bytes, encoding, "", "\ufffd").value());
}

std::string encode(std::string_view text, const std::string& encoding) {
  return convert(text, "", encoding, "?").value();
}

}  // namespace mutascape
