#pragma once

#include <dlfcn.h>

#include <stdexcept>

#include "util/text.hpp"

namespace mutascape {

/// A shared library that the binary can do without. Once loaded, it stays.
class SharedLibrary {
 public:
  /// Loads the first of these that there is.
  explicit SharedLibrary(const Strings& names) {
    for (auto name = names.begin(); handle_ == nullptr && name != names.end(); ++name) {
      handle_ = dlopen(name->c_str(), RTLD_NOW | RTLD_LOCAL);
    }
  }

  explicit operator bool() const { return handle_ != nullptr; }

  template <typename Signature>
  Signature* function(const char* name) const {
    void* found = dlsym(handle_, name);
    if (found == nullptr) {
      throw std::runtime_error(std::string("a library lacks the function ") + name);
    }
    return reinterpret_cast<Signature*>(found);
  }

  /// The arguments must have exactly the types that the function takes.
  template <typename Result, typename... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    return function<Result(Arguments...)>(name)(arguments...);
  }

 private:
  void* handle_ = nullptr;
};

}  // namespace mutascape
