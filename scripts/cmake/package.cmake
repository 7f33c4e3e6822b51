# Installs the binary with its man page, completions and manual, and sets up CPack.
include(GNUInstallDirs)
install(TARGETS mutascape)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY data/operators DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

function(install_generated what name folder)
  set(file "${PROJECT_BINARY_DIR}/generated/${what}")
  add_custom_command(TARGET mutascape POST_BUILD COMMAND mutascape generate ${what} > "${file}" VERBATIM)
  install(FILES "${file}" DESTINATION "${folder}" RENAME ${name})
endfunction()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
install_generated(man mutascape.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash mutascape ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_generated(fish mutascape.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# zsh looks in the first folder under /usr/local, and Debian's in the second under /usr.
install_generated(zsh _mutascape ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install_generated(zsh _mutascape ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

# The licences of what is linked in, where the system keeps them as Debian does.
foreach(package libboost-program-options-dev libcsv-dev libdtl-dev libfmt-dev libseccomp-dev
                libspdlog-dev libtree-sitter-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES "${licence}" DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} OPTIONAL)
endforeach()
foreach(folder tree-sitter-java-orchard d3 observable-plot)
  install(FILES "${NPM_DIR}/${folder}/package/LICENSE" DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${folder})
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME mutascape-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The mutascape authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "how often edited Java methods compile and pass their tests")
set(CPACK_PACKAGE_DESCRIPTION "Copies, deletes, replaces and swaps lines or statements of Java methods,
logs every verdict in SQLite, and analyses the results.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless | java-sdk-headless, bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "maven, gradle, slurm-client")
include(CPack)
