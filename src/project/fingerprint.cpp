#include "project/fingerprint.hpp"

#include <array>
#include <fstream>

#include <fmt/core.h>

#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr std::size_t listed_digits = 12;

/// Takes a file into `all`, and gives the hash of its bytes alone.
Hash add_file(Hash& all, const fs::path& folder, const fs::path& file) {
  std::ifstream in(folder / file, std::ios::binary);
  if (!in) {
    throw_errno("cannot read " + (folder / file).string());
  }
  all = all.then(file.native());
  Hash own;
  std::array<char, 1 << 16> buffer;
  do {
    throw_if_interrupted();
    in.read(buffer.data(), buffer.size());
    const std::string_view bytes(buffer.data(), in.gcount());
    all = all.then(bytes);
    own = own.then(bytes);
  } while (in);
  return own;
}

std::string line_for(Hash hash, const std::string& name) {
  return hash.hex().substr(0, listed_digits) + " " + replace_all(name, "\n", " ") + "\n";
}

std::map<std::string, std::string> hashes_in(const std::string& listing) {
  std::map<std::string, std::string> hashes;
  for (const std::string& line : split(listing, "\n")) {
    hashes[std::string(trim(line.substr(listed_digits)))] = line.substr(0, listed_digits);
  }
  return hashes;
}

}  // namespace

Fingerprint fingerprint_of(const Contents& contents, const ProjectOptions& options,
                           const Bystanders* bystanders) {
  Hash all;
  std::string listing;
  for (const fs::path& file : contents.files()) {
    if (bystanders == nullptr || !bystanders->has(file)) {
      listing += line_for(add_file(all, contents.folder(), file), file);
    }
  }
  for (const fs::path entry : options.class_path) {
    if (entry.is_absolute()) {
      const Hash own = fingerprint_entry(entry);
      all = all.then(own.hex());
      listing += line_for(own, entry.filename());
    }
  }
  return {all.hex(), listing};
}

Fingerprint fingerprint_of(const fs::path& top, const ProjectOptions& options, bool count) {
  const Contents contents(top, "none");
  const Mentions mentions(contents, options);
  const Bystanders bystanders(contents, options, mentions);
  return fingerprint_of(contents, options, count ? nullptr : &bystanders);
}

Hash fingerprint_entry(const fs::path& path) {
  Hash all;
  if (!fs::is_directory(path)) {
    add_file(all, path.parent_path(), path.filename());
  }
  for (const fs::path& file : files_under(path)) {
    add_file(all, path, file);
  }
  return all;
}

Strings changes_between(const std::string& before, const std::string& after) {
  std::map<std::string, std::string> old = hashes_in(before);
  Strings changes;
  for (const auto& [file, hash] : hashes_in(after)) {
    const auto earlier = old.extract(file);
    if (earlier.empty() || earlier.mapped() != hash) {
      changes.push_back(file + (earlier.empty() ? " was added" : " was changed"));
    }
  }
  for (const auto& [file, hash] : old) {
    changes.push_back(file + " was removed");
  }
  return changes;
}

}  // namespace mutascape
