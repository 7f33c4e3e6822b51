#pragma once

#include "jvm/jdk.hpp"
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

/// A folder that every test JVM may read, and a new name in it.
const fs::path& agents_folder();
fs::path new_file_for_agents();

/// The flags that load our agent, with orders that it reads from `file`. See docs/protocol.md.
Strings agent_flags(const fs::path& file, const Json& orders);

/// The arguments that set a class path of any length. A long one goes through a file in `folder`.
Strings class_path_arguments(const Jdk& jdk, const Strings& entries, const fs::path& folder);

/// Writes a file that `java` or `javac` reads arguments from, and gives the argument that names it.
std::string argument_file(const fs::path& path, const Strings& arguments);

}  // namespace mutascape
