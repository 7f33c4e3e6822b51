// Debian has no static fmt, and using it from its headers would slow down every file's compiling.
// This file alone does so, and provides the function that the others call.

#include <fmt/format.h>

namespace mutascape {
namespace {

[[gnu::used]] std::string (*const format_function)(fmt::string_view,
                                                   fmt::format_args) = fmt::vformat;

}  // namespace
}  // namespace mutascape
