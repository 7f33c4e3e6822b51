include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(mutascape_tests EXCLUDE_FROM_ALL ${test_sources})
target_include_directories(mutascape_tests PRIVATE .)
target_compile_options(mutascape_tests PRIVATE -O0)
target_compile_definitions(mutascape_tests PRIVATE
  MUTASCAPE_BINARY="$<TARGET_FILE:mutascape>"
  MUTASCAPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MUTASCAPE_TEST_CACHE="${CMAKE_BINARY_DIR}/test-cache")
target_link_libraries(mutascape_tests PRIVATE mutascape_core GTest::gtest GTest::gmock)
add_dependencies(mutascape_tests mutascape)
gtest_discover_tests(mutascape_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
