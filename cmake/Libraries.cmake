# Defines the target `libraries`: the system's libraries that the program links. Also finds the
# headers of toml++, which needs no more, and of libclang, which is loaded at run time.

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
                  glib-2.0>=2.74 sqlite3 libxxhash jansson yaml-0.1)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
file(GLOB llvm_folders /usr/lib/llvm-19 /usr/lib/llvm-[2-9][0-9])
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)

add_library(libraries INTERFACE)
target_include_directories(libraries SYSTEM INTERFACE ${TOML_INCLUDE_DIR} ${LIBRARIES_INCLUDE_DIRS})
if(NAMELINT_STATIC)
  set(names ${LIBRARIES_STATIC_LIBRARIES})
  list(REMOVE_ITEM names m dl pthread) # These are parts of the C library, which stays shared.
  foreach(name ${names})
    find_library(ARCHIVE_${name} NAMES lib${name}.a ${name} HINTS ${LIBRARIES_STATIC_LIBRARY_DIRS})
    if(ARCHIVE_${name})
      target_link_libraries(libraries INTERFACE ${ARCHIVE_${name}})
    endif()
  endforeach()
else()
  target_link_libraries(libraries INTERFACE PkgConfig::LIBRARIES)
endif()
target_link_libraries(libraries INTERFACE ${CMAKE_DL_LIBS} m -pthread)
