cmake_minimum_required(VERSION 3.22)
project(mutascape VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of optimised builds" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(MUTASCAPE_WERROR "Treat the C++ and Java compilers' warnings as errors" OFF)
option(MUTASCAPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MUTASCAPE_STATIC "Link all libraries but the C library into the binary" ON)

if(MUTASCAPE_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_library(TREE_SITTER_LIBRARY tree-sitter REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

include(scripts/cmake/grammar.cmake)
include(scripts/cmake/worker.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/main\\.cpp$")
add_library(mutascape_core STATIC ${sources})
target_include_directories(mutascape_core PUBLIC include)
target_compile_options(mutascape_core PUBLIC
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${MUTASCAPE_WERROR}>:-Werror>)
if(MUTASCAPE_SANITIZE)
  target_compile_options(mutascape_core PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(mutascape_core PUBLIC -fsanitize=address,undefined)
endif()
target_link_libraries(mutascape_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Boost::program_options spdlog::spdlog_header_only SQLite::SQLite3 java_grammar
          ${TREE_SITTER_LIBRARY} ${XXHASH_LIBRARY} ${CMAKE_DL_LIBS})
set_source_files_properties(src/util/version.cpp PROPERTIES
  COMPILE_DEFINITIONS MUTASCAPE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(src/jvm/worker_jar.cpp PROPERTIES
  COMPILE_DEFINITIONS MUTASCAPE_WORKER="${worker_dir}" OBJECT_DEPENDS "${WORKER_JAR}")
set(gradle_script "${PROJECT_SOURCE_DIR}/src/project/mutascape.gradle")
set_source_files_properties(src/project/gradle.cpp PROPERTIES
  COMPILE_DEFINITIONS MUTASCAPE_GRADLE_SCRIPT="${gradle_script}" OBJECT_DEPENDS "${gradle_script}")
set(page "${PROJECT_SOURCE_DIR}/src/report/page")
set_source_files_properties(src/report/html.cpp PROPERTIES
  COMPILE_DEFINITIONS MUTASCAPE_PAGE="${page}" OBJECT_DEPENDS "${page}.css;${page}.js")
set_source_files_properties(src/refactor/finding.cpp src/refactor/python_check.cpp PROPERTIES
  COMPILE_OPTIONS "-Wa,-I${PROJECT_SOURCE_DIR}/src" OBJECT_DEPENDS
  "${PROJECT_SOURCE_DIR}/src/refactor/differ.py;${PROJECT_SOURCE_DIR}/src/java/mutascape/differ/Observe.java")
add_dependencies(mutascape_core worker_jar)

add_executable(mutascape src/main.cpp)
target_link_libraries(mutascape PRIVATE mutascape_core)
if(MUTASCAPE_STATIC AND NOT MUTASCAPE_SANITIZE)
  target_link_options(mutascape PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
endif()
set_source_files_properties(src/util/log.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)

include(scripts/cmake/package.cmake)

find_package(GTest)
if(TARGET GTest::gmock)
  enable_testing()
  add_subdirectory(tests)
endif()
