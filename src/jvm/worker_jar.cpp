#include "jvm/jdk.hpp"
#include "util/embedded.hpp"
#include "util/hash.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

void unpack_to(const fs::path& file, std::string_view bytes) {
  if (!fs::exists(file) || read_file(file) != bytes) {
    write_file(file, bytes);
  }
}

}  // namespace

const fs::path& worker_jar() {
  static const fs::path path = [] {
    fs::path jar = cache_folder() / "jars" / ("worker-" + hash_of(embedded_jar()).hex() + ".jar");
    unpack_to(jar, embedded_jar());
    return jar;
  }();
  return path;
}

const fs::path& bridge_folder() {
  static const fs::path path = [] {
    fs::path folder = cache_folder() / "jars" /
                      ("bridge-" + hash_of(embedded_bridge()).then(embedded_meter()).hex());
    unpack_to(folder / "mutascape/test/boot/Bridge.class", embedded_bridge());
    unpack_to(folder / "mutascape/test/boot/Meter.class", embedded_meter());
    return folder;
  }();
  return path;
}

}  // namespace mutascape
