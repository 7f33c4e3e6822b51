#include "cli/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <memory>

#include "util/draft.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

/// Enough for `<!doct`, or for a first column's name.
constexpr std::size_t telling_bytes = 6;
constexpr std::string_view start_of_a_database = "SQLite format 3";

std::FILE* destination = stdout;

std::string head_of(const fs::path& file, std::size_t size) {
  std::string head(size, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  return head;
}

void print_into(const fs::path& file, const std::function<void()>& work) {
  const auto close = [](std::FILE* open) {
    destination = stdout;
    std::fclose(open);
  };
  const std::unique_ptr<std::FILE, decltype(close)> open(std::fopen(file.c_str(), "we"), close);
  if (!open) {
    throw_errno("cannot write in " + file.parent_path().string());
  }
  destination = open.get();
  work();
  if (std::fflush(destination) != 0 && errno != EPIPE) {
    throw_errno("cannot write the output");
  }
}

void write_out(std::string_view text) {
  throw_if_interrupted();
  if (std::fwrite(text.data(), 1, text.size(), destination) == text.size()) {
    return;
  }
  if (errno == EPIPE) {
    throw UserError(static_cast<ExitCode>(exit_signal_base + SIGPIPE), "");
  }
  throw_errno("cannot write the output");
}

}  // namespace

void print(std::string_view text) { write_out(printable(text)); }

void print_exactly(std::string_view text) {
  write_out(isatty(fileno(destination)) == 1 ? printable(text) : std::string(text));
}

void print_to(const fs::path& file, const Strings& endings, const std::function<void()>& work) {
  if (file == "-" || file == "/dev/stdout") {
    work();
    return;
  }
  if (fs::is_directory(file)) {
    throw usage_error("{} is a folder. Name a file.", file.string());
  }
  if (fs::exists(file) && !fs::is_regular_file(file)) {  // a pipe or a device
    print_into(file, work);
    return;
  }
  if (head_of(file, start_of_a_database.size()) == start_of_a_database) {
    throw usage_error("{} is a database, so it is not overwritten. Name another file.",
                      file.string());
  }
  Draft draft(file);
  print_into(draft.path(), work);
  if (fs::exists(file) && !fs::is_empty(file) &&
      !contains(endings, lower(file.extension().native())) &&
      head_of(file, telling_bytes) != head_of(draft.path(), telling_bytes)) {
    throw usage_error(
        "{} is a file of another kind, so it is not overwritten. Name a {} file, or remove it "
        "first.",
        file.string(), endings.at(0));
  }
  draft.publish();
}

}  // namespace mutascape
