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
option(CMAKE_UNITY_BUILD "Compile each folder as one file, which is quickest for a whole build" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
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
file(GLOB llvm_headers /usr/lib/llvm-*/include)
find_path(CLANG_HEADERS clang-c/Index.h PATHS ${llvm_headers} REQUIRED)
find_path(UTFCPP_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_library(TREE_SITTER_LIBRARY tree-sitter REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

include(scripts/cmake/grammar.cmake)
include(scripts/cmake/worker.cmake)

add_library(mutascape_settings INTERFACE)
target_include_directories(mutascape_settings INTERFACE include)
target_compile_options(mutascape_settings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${MUTASCAPE_WERROR}>:-Werror>)
if(MUTASCAPE_SANITIZE)
  target_compile_options(mutascape_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(mutascape_settings INTERFACE -fsanitize=address,undefined)
  # The binary is started once more for each test JVM, and linked so it starts three times sooner.
  target_link_options(mutascape_settings INTERFACE -no-pie
    "$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan;-static-libstdc++>")
endif()
target_link_libraries(mutascape_settings INTERFACE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Objects and no archive, since nothing refers to a file that only adds an operator. The optimised
# folders come first, since the linker takes the first copy of an inline function.
add_library(mutascape_core INTERFACE)
foreach(folder util syntax edit sample jvm worker engine store study exchange report
               confine project profile cluster model refactor cli)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(mutascape_${folder} OBJECT ${sources})
  target_link_libraries(mutascape_${folder} PUBLIC mutascape_settings)
  target_link_libraries(mutascape_core INTERFACE mutascape_${folder} $<TARGET_OBJECTS:mutascape_${folder}>)
endforeach()
# These mostly wait for other programs, and optimising them would only slow the build. The next
# two do little for each variant.
foreach(folder confine project profile cluster model refactor cli)
  target_compile_options(mutascape_${folder} PRIVATE -O0)
endforeach()
foreach(folder exchange report)
  target_compile_options(mutascape_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

target_link_libraries(mutascape_util PRIVATE spdlog::spdlog_header_only ${CSV_LIBRARY} ${XXHASH_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(mutascape_util SYSTEM PRIVATE ${UTFCPP_HEADERS})
target_compile_definitions(mutascape_util PRIVATE MUTASCAPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mutascape_syntax PRIVATE java_grammar ${TREE_SITTER_LIBRARY})
target_link_libraries(mutascape_confine PRIVATE ${SECCOMP_LIBRARY})
target_link_libraries(mutascape_store PRIVATE SQLite::SQLite3)
target_include_directories(mutascape_refactor SYSTEM PRIVATE ${CLANG_HEADERS})
target_link_libraries(mutascape_cli PRIVATE Boost::program_options)

set_source_files_properties(src/util/log.cpp src/util/fmt_functions.cpp PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)
set_source_files_properties(src/util/log.cpp PROPERTIES COMPILE_OPTIONS -O0)
file(GLOB embedded src/*/*.gradle src/*/*.css src/*/*.js src/*/*.py)
set_source_files_properties(src/util/embedded.cpp PROPERTIES
  COMPILE_OPTIONS "-Wa,-I${PROJECT_SOURCE_DIR}/src,-I${worker_dir}" OBJECT_DEPENDS "${WORKER_JAR};${embedded}")
add_dependencies(mutascape_util worker_jar)

add_executable(mutascape src/main.cpp)
target_link_libraries(mutascape PRIVATE mutascape_core)
if(MUTASCAPE_STATIC AND NOT MUTASCAPE_SANITIZE)
  target_link_options(mutascape PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
endif()

include(scripts/cmake/package.cmake)

find_package(GTest)
if(TARGET GTest::gmock)
  enable_testing()
  add_subdirectory(tests)
endif()
