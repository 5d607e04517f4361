# What `cmake --install`, the wheel and the .deb hold.

if(SKBUILD)
  # pip puts a wheel's scripts on PATH as they are, so no Python starts in front of the program.
  install(TARGETS namelint DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

include(GNUInstallDirs)
install(TARGETS namelint)

# The program prints its own manual, completions and schema, which a cross build cannot run.
function(install_generated kind folder name)
  set(output ${PROJECT_BINARY_DIR}/share/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  add_custom_command(OUTPUT ${output} DEPENDS namelint VERBATIM
                     COMMAND namelint generate ${kind} ${ARGN} > ${output})
  add_custom_target(generate_${kind} ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  install_generated(man man/man1 namelint.1.gz | gzip -9n)
  install_generated(bash bash-completion/completions namelint)
  install_generated(zsh zsh/vendor-completions _namelint)
  install_generated(fish fish/vendor_completions.d namelint.fish)
  install_generated(schema namelint namelint.schema.json)
endif()
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "namelint maintainers <namelint@example.com>" CACHE STRING
    "The .deb's Maintainer field")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "namelint learns a project's naming conventions and reports the names that
break them. It renames a symbol wherever it is used, across C and Python too,
or refuses and says why.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
# Only C and C++ sources need libclang.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclang1-19, libclang-common-19-dev, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-format, python3-dev")
include(CPack)
