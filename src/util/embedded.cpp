#include "util/embedded.hpp"

#include <cstdint>

// The assembler looks for the files under `src` and `data`, and in the worker's build folder.
#define MUTASCAPE_EMBED(name, path)                            \
  asm(".pushsection .rodata\n" #name "_bytes: .incbin \"" path \
      "\"\n"                                                   \
      "1: .balign 8\n" #name "_size: .quad 1b - " #name        \
      "_bytes\n"                                               \
      ".popsection");                                          \
  extern "C" const char name##_bytes[];                        \
  extern "C" const std::uint64_t name##_size;                  \
  std::string_view mutascape::name() { return {name##_bytes, name##_size}; }

MUTASCAPE_EMBED(embedded_jar, "worker.jar")
MUTASCAPE_EMBED(embedded_bridge, "classes/mutascape/test/boot/Bridge.class")
MUTASCAPE_EMBED(embedded_meter, "classes/mutascape/test/boot/Meter.class")
MUTASCAPE_EMBED(gradle_script, "project/mutascape.gradle")
MUTASCAPE_EMBED(page_style, "report/page.css")
MUTASCAPE_EMBED(page_script, "report/page.js")
MUTASCAPE_EMBED(python_differ, "refactor/differ.py")
MUTASCAPE_EMBED(observer_source, "java/mutascape/refactor/differ/Observe.java")
MUTASCAPE_EMBED(gin_family, "operators/gin.ini")
MUTASCAPE_EMBED(mutation_family, "operators/mutation.ini")
MUTASCAPE_EMBED(neutral_family, "operators/neutral.ini")
MUTASCAPE_EMBED(repair_family, "operators/repair.ini")
MUTASCAPE_EMBED(slips_family, "operators/slips.ini")
