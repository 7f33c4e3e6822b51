#include "util/version.hpp"

namespace mutascape {

std::string_view version() { return MUTASCAPE_VERSION; }

}  // namespace mutascape
