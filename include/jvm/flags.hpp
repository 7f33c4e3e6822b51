#pragma once

#include "util/files.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace mutascape {

/// What every JVM takes from the environment, from JAVA_TOOL_OPTIONS and its like.
Strings ambient_flags();

/// Whether these flags, or the environment's, say anything of the heap's size.
bool sizes_the_heap(const Strings& flags);

/// Our own flags, less those on the collector or the heap where `given` or the environment has
/// any: a JVM refuses to start with two collectors, or with sizes that contradict each other.
Strings yielding_to(const Strings& given, Strings ours);

/// The flags that load our agent, with orders that it reads from `file`. See docs/protocol.md.
Strings agent_flags(const fs::path& file, const Json& orders);

}  // namespace mutascape
