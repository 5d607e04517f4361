# What `cmake --install`, the wheel and the .deb hold.

if(SKBUILD)
  # pip puts a wheel's scripts on PATH as they are, so no Python starts in front of the program.
  install(TARGETS namelint DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

include(GNUInstallDirs)
install(TARGETS namelint)
