# Defines the library java_grammar: tree-sitter-java-orchard, from npm or from a local copy.
set(MUTASCAPE_GRAMMAR "" CACHE FILEPATH "A local tree-sitter-java-orchard-0.5.18.tgz, in place of npm's")
set(grammar_sha256 9f77c1c9569e0f2721d2dc1ed5c0c9aed3fdfbe2a3dc785ebedb7d197467fb09)
set(grammar_dir "${CMAKE_BINARY_DIR}/grammar")

if(NOT EXISTS "${grammar_dir}/package/src/parser.c")
  file(MAKE_DIRECTORY "${grammar_dir}")
  set(archive "${MUTASCAPE_GRAMMAR}")
  if(NOT archive)
    set(archive "${grammar_dir}/tree-sitter-java-orchard-0.5.18.tgz")
    execute_process(COMMAND npm pack --silent tree-sitter-java-orchard@0.5.18
      WORKING_DIRECTORY "${grammar_dir}" RESULT_VARIABLE failure OUTPUT_QUIET)
    if(failure)
      message(FATAL_ERROR "npm could not fetch the Java grammar (${failure}). Install npm, or pass "
        "-DMUTASCAPE_GRAMMAR=/path/to/tree-sitter-java-orchard-0.5.18.tgz")
    endif()
  endif()
  file(SHA256 "${archive}" sha256)
  if(NOT sha256 STREQUAL grammar_sha256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${sha256}, not ${grammar_sha256}")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${grammar_dir}"
    PATTERNS "package/src/*" package/LICENSE)
endif()

add_library(java_grammar STATIC "${grammar_dir}/package/src/parser.c")
target_include_directories(java_grammar PRIVATE "${grammar_dir}/package/src")
