#include "exchange/import.hpp"

#include "exchange/gin_reader.hpp"
#include "exchange/gin_syntax.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

constexpr std::uintmax_t max_gin_file_bytes = std::uintmax_t{2} << 30;

std::string all_dots(const std::string& signature) { return replace_all(signature, "$", "."); }

/// A file's classes nearly always bear its name.
bool fits(const ImportedRun& profile, const ImportedRun& sampler) {
  std::size_t named = 0;
  for (const auto& [index, method] : sampler.methods) {
    const auto found = profile.methods.find(index);
    if (found == profile.methods.end()) {
      return false;
    }
    const std::string name = all_dots("." + fs::path(method.file).stem().native() + ".");
    named += all_dots("." + found->second.signature).find(name) != std::string::npos;
  }
  return 2 * named > sampler.methods.size();
}

void name_methods(ImportedRun& sampler, const ImportedRun& profile) {
  sampler.subject = profile.subject;
  for (const auto& [index, listed] : profile.methods) {
    ImportedMethod& method = sampler.methods[index];
    method.signature = listed.signature;
    method.hot_samples = listed.hot_samples;
    method.tests = listed.tests.empty() ? method.tests : listed.tests;
  }
}

/// The Java files under a project's folder.
class SourceFinder {
 public:
  explicit SourceFinder(const ImportRequest& request) : request_(request) {
    if (!fs::is_directory(request.project)) {
      throw usage_error("there is no project folder '{}'.", request.project);
    }
    for (const fs::path& path : files_under(request.project, ".java")) {
      by_name_.emplace(path.filename(), path);
    }
  }

  void locate(ImportedRun& run) {
    std::map<std::int64_t, int> edited_lines;
    for (const ImportedVariant& variant : run.variants) {
      int& line = edited_lines[variant.method];
      line = std::max(line, variant.patch.edits[0].target);
    }
    Strings missing;
    for (auto& [index, method] : run.methods) {
      method.site = site_of(method, edited_lines[index]);
      if (method.site.method == nullptr) {
        missing.push_back(method.signature.empty() ? method.file : method.signature);
        continue;
      }
      method.file = method.site.file->path;
      method.signature = method.site.method->signature;
    }
    if (!missing.empty()) {
      log::warn(
          fmt::format("{}: {} lacks {} of {}, such as {}, at the lines that Gin edited. Such "
                      "methods get no source. Is it the version that Gin ran on? Is the "
                      "Profiler's file given too?",
                      run.origin, request_.project, missing.size(),
                      counted(run.methods.size(), "method"), missing[0]));
    }
  }

 private:
  /// By its signature, or else by a line that was edited; 0 is none.
  Site site_of(const ImportedMethod& method, int line) {
    for (const std::string& path : paths_of(method)) {
      std::shared_ptr<const JavaFile>& file = parsed_[path];
      if (!file) {
        file = std::make_shared<JavaFile>(parse_java(
            path,
            decode_as_javac(read_file(fs::path(request_.project) / path), request_.encoding)));
      }
      for (const Method& candidate : file->methods) {
        const bool holds = candidate.first_line <= line && line <= candidate.last_line;
        if (method.signature.empty()
                ? holds
                : all_dots(candidate.signature) == all_dots(method.signature) &&
                      (holds || line == 0)) {
          return {file, &candidate};
        }
      }
    }
    return {};
  }

  /// With no file given, those that bear the name of any class in the signature.
  [[nodiscard]] Strings paths_of(const ImportedMethod& method) const {
    Strings names{fs::path(method.file).stem()};
    if (method.file.empty()) {
      names = split(method.signature.substr(0, method.signature.find('(')), ".");
    }
    Strings paths;
    for (const std::string& name : names) {
      for (auto [it, end] = by_name_.equal_range(name + ".java"); it != end; ++it) {
        if (method.file.empty() || ends_with_path(method.file, it->second) ||
            ends_with_path(it->second, method.file)) {
          paths.push_back(it->second);
        }
      }
    }
    return paths;
  }

  const ImportRequest& request_;
  std::multimap<std::string, std::string> by_name_;
  std::map<std::string, std::shared_ptr<const JavaFile>> parsed_;
};

ImportedRun read_gin_file(const std::string& file) {
  if (fs::is_regular_file(file) && fs::file_size(file) > max_gin_file_bytes) {
    throw usage_error(
        "{} is larger than {} GB. Split it between two patches, and repeat the header.", file,
        max_gin_file_bytes >> 30);
  }
  return parse_gin_file(read_file(file), file);
}

/// `gson` of `results/gson.Profiler.csv`.
std::string start_of_name(const std::string& file) {
  const std::string name = fs::path(file).filename();
  return name.substr(0, name.find('.', 1));
}

/// Names the runs' methods from the profiles. One that fits no run is a run of its own.
void add_profiles(std::vector<ImportedRun>& runs, std::vector<ImportedRun> profiles) {
  std::vector<bool> used(profiles.size());
  for (ImportedRun& run : runs) {
    std::size_t i = 0;
    while (i < profiles.size() && !fits(profiles[i], run)) {
      ++i;
    }
    if (i < profiles.size()) {
      name_methods(run, profiles[i]);
      used[i] = true;
    } else {
      log::warn(run.origin +
                " names methods only by number. Import the Profiler's file of its "
                "project with it, to have their signatures.");
    }
  }
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (!used[i]) {
      runs.push_back(std::move(profiles[i]));
    }
  }
}

}  // namespace

std::vector<ImportedRun> read_gin_files(const ImportRequest& request) {
  std::optional<SourceFinder> finder;
  if (!request.project.empty()) {
    finder.emplace(request);
  }
  std::vector<ImportedRun> runs;
  std::vector<ImportedRun> profiles;
  for (const std::string& file : request.files) {
    ImportedRun run = read_gin_file(file);
    (run.variants.empty() ? profiles : runs).push_back(std::move(run));
  }
  add_profiles(runs, std::move(profiles));
  for (ImportedRun& run : runs) {
    run.encoding = request.encoding;
    run.subject = request.subject.empty() ? run.subject : request.subject;
    run.subject = run.subject.empty() ? start_of_name(run.origin) : run.subject;
    if (finder) {
      finder->locate(run);
    }
    for (auto& [index, method] : run.methods) {
      if (method.signature.empty()) {
        method.signature = fmt::format("{}#{}", fs::path(method.file).stem().native(), index);
      }
    }
  }
  return runs;
}

}  // namespace mutascape
