#include "jvm/jdk.hpp"
#include "util/embed.hpp"
#include "util/hash.hpp"
#include "util/scratch.hpp"

MUTASCAPE_EMBED(embedded_jar, MUTASCAPE_WORKER_JAR)

namespace mutascape {

const fs::path& worker_jar() {
  static const fs::path path = [] {
    const std::string_view bytes = embedded_jar();
    fs::path jar = cache_folder() / "jars" / ("worker-" + hash_of(bytes).hex() + ".jar");
    if (!fs::exists(jar) || read_file(jar) != bytes) {
      write_file(jar, bytes);
    }
    return jar;
  }();
  return path;
}

}  // namespace mutascape
