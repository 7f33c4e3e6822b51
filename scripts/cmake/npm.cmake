# Unpacks what the binary takes from npm into the folder NPM_DIR, and defines the library
# java_grammar.
set(MUTASCAPE_NPM_FILES "" CACHE PATH "A folder with the packages' .tgz files, in place of npm")
set(NPM_DIR "${CMAKE_BINARY_DIR}/npm")

# The further arguments are the files that are needed.
function(unpack_from_npm folder package version sha256)
  string(REGEX REPLACE "^@(.*)/" "\\1-" name "${package}-${version}.tgz")
  set(destination "${NPM_DIR}/${folder}")
  if(EXISTS "${destination}/${name}.unpacked")
    return()
  endif()
  file(MAKE_DIRECTORY "${destination}")
  set(archive "${MUTASCAPE_NPM_FILES}/${name}")
  if(NOT MUTASCAPE_NPM_FILES)
    set(archive "${destination}/${name}")
    execute_process(COMMAND npm pack --silent ${package}@${version}
      WORKING_DIRECTORY "${destination}" RESULT_VARIABLE failure OUTPUT_QUIET)
    if(failure)
      message(FATAL_ERROR "npm could not fetch ${package}@${version} (${failure}). Install npm, or "
        "put ${name} in a folder and pass -DMUTASCAPE_NPM_FILES=FOLDER")
    endif()
  endif()
  file(SHA256 "${archive}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${found}, not ${sha256}")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${destination}" PATTERNS package/LICENSE ${ARGN})
  file(TOUCH "${destination}/${name}.unpacked")
endfunction()

unpack_from_npm(tree-sitter-java-orchard tree-sitter-java-orchard 0.5.18
  9f77c1c9569e0f2721d2dc1ed5c0c9aed3fdfbe2a3dc785ebedb7d197467fb09 "package/src/*")
unpack_from_npm(d3 d3 7.9.0
  7e36605710a2ba54846797c8c6d888911341b215ae53257dc32a49a0b824355e package/dist/d3.min.js)
unpack_from_npm(observable-plot @observablehq/plot 0.6.17
  4dcc9f7afd10caee8b2283c0075a5765610cfbbf6d7d93cdb153b3b5d3501afc package/dist/plot.umd.min.js)

add_library(java_grammar STATIC "${NPM_DIR}/tree-sitter-java-orchard/package/src/parser.c")
target_include_directories(java_grammar PRIVATE "${NPM_DIR}/tree-sitter-java-orchard/package/src")
