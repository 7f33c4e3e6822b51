# Defines the target worker_jar, which builds src/java into the file WORKER_JAR.
find_program(MAVEN mvn REQUIRED)
set(worker_dir "${CMAKE_BINARY_DIR}/worker")
set(WORKER_JAR "${worker_dir}/worker.jar")
file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS src/java/*.java src/java/*.xml)
if(MUTASCAPE_WERROR)
  set(worker_strictness -Dworker.strictness=-Werror)
endif()

add_custom_command(OUTPUT "${WORKER_JAR}"
  COMMAND "${MAVEN}" --batch-mode --quiet -f "${PROJECT_SOURCE_DIR}/src/java/pom.xml"
          "-Dworker.output=${worker_dir}" -Dmaven.test.skip ${worker_strictness} package
  DEPENDS ${worker_sources}
  COMMENT "Building the Java worker"
  VERBATIM)
add_custom_target(worker_jar DEPENDS "${WORKER_JAR}")
