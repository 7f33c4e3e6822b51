include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(test_support PUBLIC
  MUTASCAPE_BINARY="${PROJECT_BINARY_DIR}/mutascape"
  MUTASCAPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MUTASCAPE_TEST_CACHE="${PROJECT_BINARY_DIR}/test-cache")
target_link_libraries(test_support PUBLIC mutascape_core GTest::gtest GTest::gmock)

foreach(kind unit system)
  file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.cpp)
  add_executable(${kind}_tests EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${kind}_tests PRIVATE test_support)
  gtest_discover_tests(${kind}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
endforeach()
add_custom_target(mutascape_tests DEPENDS mutascape unit_tests system_tests)

add_test(NAME Java COMMAND "${MAVEN}" --batch-mode --quiet -f "${PROJECT_SOURCE_DIR}/src/java/pom.xml"
         "-Dworker.output=${CMAKE_CURRENT_BINARY_DIR}/java" ${worker_strictness} test)
