#include "util/embedded.hpp"

#include <cstdint>

// The assembler looks for the files under `src` and `data`, and among what the build has made and
// fetched. Several are joined in their order.
#define MUTASCAPE_EMBED(name, ...)                      \
  asm(".pushsection .rodata\n" #name                    \
      "_bytes:\n"                                       \
      ".irp file, " #__VA_ARGS__                        \
      "\n.incbin \"\\file\"\n.endr\n"                   \
      "1: .balign 8\n" #name "_size: .quad 1b - " #name \
      "_bytes\n"                                        \
      ".popsection");                                   \
  extern "C" const char name##_bytes[];                 \
  extern "C" const std::uint64_t name##_size;           \
  std::string_view mutascape::name() { return {name##_bytes, name##_size}; }

MUTASCAPE_EMBED(embedded_jar, "worker.jar")
MUTASCAPE_EMBED(embedded_bridge, "classes/mutascape/test/boot/Bridge.class")
MUTASCAPE_EMBED(embedded_meter, "classes/mutascape/test/boot/Meter.class")
MUTASCAPE_EMBED(gradle_script, "project/mutascape.gradle")
MUTASCAPE_EMBED(page_style, "report/page/page.css")
MUTASCAPE_EMBED(page_libraries, "d3/package/dist/d3.min.js",
                "observable-plot/package/dist/plot.umd.min.js")
MUTASCAPE_EMBED(page_script, "report/page/data.js", "report/page/address.js", "report/page/save.js",
                "report/page/table.js", "report/page/plot.js", "report/page/source.js",
                "report/page/compare.js", "report/page/page.js")
MUTASCAPE_EMBED(python_differ, "refactor/differ.py")
MUTASCAPE_EMBED(python_tests, "refactor/python_tests.py")
MUTASCAPE_EMBED(observer_source, "java/mutascape/refactor/differ/Observe.java")
MUTASCAPE_EMBED(gin_family, "operators/gin.ini")
MUTASCAPE_EMBED(mutation_family, "operators/mutation.ini")
MUTASCAPE_EMBED(neutral_family, "operators/neutral.ini")
MUTASCAPE_EMBED(repair_family, "operators/repair.ini")
MUTASCAPE_EMBED(slips_family, "operators/slips.ini")
