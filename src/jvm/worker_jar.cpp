#include <cstdint>

#include "jvm/jdk.hpp"
#include "util/hash.hpp"
#include "util/scratch.hpp"

asm(".pushsection .rodata\n"
    "mutascape_jar: .incbin \"" MUTASCAPE_WORKER_JAR
    "\"\n"
    "1: .balign 8\n"
    "mutascape_jar_size: .quad 1b - mutascape_jar\n"
    ".popsection");
extern "C" const char mutascape_jar[];
extern "C" const std::uint64_t mutascape_jar_size;

namespace mutascape {

const fs::path& worker_jar() {
  static const fs::path path = [] {
    const std::string_view bytes(mutascape_jar, mutascape_jar_size);
    fs::path jar = cache_folder() / "jars" / ("worker-" + hash_of(bytes).hex() + ".jar");
    if (!fs::exists(jar) || read_file(jar) != bytes) {
      write_file(jar, bytes);
    }
    return jar;
  }();
  return path;
}

}  // namespace mutascape
