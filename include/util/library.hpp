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

  /// Use MUTASCAPE_FUNCTION.
  template <typename Signature>
  Signature* function(const char* name) const {
    void* found = dlsym(handle_, name);
    if (found == nullptr) {
      throw std::runtime_error(std::string("a library lacks the function ") + name);
    }
    return reinterpret_cast<Signature*>(found);
  }

 private:
  void* handle_ = nullptr;
};

}  // namespace mutascape

/// A library's function, with the type that the library's own header gives it.
#define MUTASCAPE_FUNCTION(library, name) (library).function<decltype(name)>(#name)
