#pragma once

#include <cstdint>
#include <string_view>

/// Puts a file's bytes into the binary, and defines `std::string_view name()`. For global scope.
#define MUTASCAPE_EMBED(name, path)                            \
  asm(".pushsection .rodata\n" #name "_bytes: .incbin \"" path \
      "\"\n"                                                   \
      "1: .balign 8\n" #name "_size: .quad 1b - " #name        \
      "_bytes\n"                                               \
      ".popsection");                                          \
  extern "C" const char name##_bytes[];                        \
  extern "C" const std::uint64_t name##_size;                  \
  static std::string_view name() { return {name##_bytes, name##_size}; }
