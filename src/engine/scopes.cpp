#include "engine/scopes.hpp"

#include <utility>

namespace mutascape {
namespace {

constexpr std::size_t max_names_at_once = 2000;

}  // namespace

void Scopes::note(const Method& method, const Strings& names) {
  for (const std::string& name : names) {
    if (errors_[&method].emplace(name, "").second) {
      if (unasked_.empty() || unasked_.back().method != &method) {
        unasked_.push_back({&method});
      }
      unasked_.back().texts.push_back(name);
    }
  }
}

void Scopes::ask(Compiler& compiler, const SourceFile& file) {
  const std::vector<Family> names = std::exchange(unasked_, {});
  std::vector<Family> uses;
  std::size_t count = 0;
  for (auto family = names.begin(); family != names.end() && count < max_names_at_once; ++family) {
    uses.push_back({family->method});
    for (auto name = family->texts.begin();
         name != family->texts.end() && count++ < max_names_at_once; ++name) {
      uses.back().texts.push_back("{" + *name + ".hashCode();}");
    }
  }
  const auto answers = uses.empty() ? std::nullopt : compiler.screen_batch(file, uses);
  for (std::size_t i = 0; answers && i < uses.size(); ++i) {
    for (std::size_t j = 0; j < uses[i].texts.size(); ++j) {
      const std::optional<CompiledSibling>& use = answers->siblings[i][j];
      if (use && (use->error == "compiler.err.cant.resolve" ||
                  use->error == "compiler.err.cant.resolve.location")) {
        errors_[names[i].method][names[i].texts[j]] = use->error;
      }
    }
  }
}

std::string Scopes::error_of(const Method& method, const Strings& names) const {
  for (const std::string& name : names) {
    if (const std::string& error = errors_.at(&method).at(name); !error.empty()) {
      return error;
    }
  }
  return "";
}

}  // namespace mutascape
