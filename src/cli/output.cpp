#include "cli/output.hpp"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include "util/error.hpp"
#include "util/outputs.hpp"

namespace mutascape {

void send_output_to(const fs::path& file) {
  if (file == "-") {
    return;
  }
  std::string head(15, '\0');
  if (fs::is_regular_file(file) &&
      read(Fd(open(file.c_str(), O_RDONLY | O_CLOEXEC)).get(), head.data(), head.size()) > 0 &&
      head == "SQLite format 3") {
    throw usage_error("{} is a database, so it is not overwritten. Name another file.",
                      file.string());
  }
  const Fd output(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!output || dup2(output.get(), STDOUT_FILENO) < 0) {
    throw_errno("cannot write " + file.string());
  }
}

void finish_output() {
  if (std::fflush(stdout) != 0 && errno != EPIPE) {
    throw_errno("cannot write the output");
  }
  remember_output("/dev/stdout");
}

}  // namespace mutascape
