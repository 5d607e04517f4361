cmake_minimum_required(VERSION 3.25)
project(namelint VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Naming linter and rename engine for C, C++ and Python")

option(NAMELINT_TESTS "Build the unit tests" OFF)
option(NAMELINT_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
                  glib-2.0>=2.74 sqlite3 libxxhash jansson yaml-0.1)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
# Only the headers: the library itself is loaded when a C file must be parsed.
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS /usr/lib/llvm-19/include REQUIRED)
include(cmake/TreeSitter.cmake)
include(cmake/Embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.c$")
file(GLOB texts CONFIGURE_DEPENDS data/*.txt queries/*.scm)
embed_texts(embedded_headers ${texts})

add_library(core STATIC ${sources} ${embedded_headers})
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated ${CLANG_INCLUDE_DIR})
target_compile_definitions(core PUBLIC _GNU_SOURCE NL_VERSION="${PROJECT_VERSION}")
target_compile_options(core PUBLIC -Wall -Wextra -Wshadow $<$<BOOL:${NAMELINT_WERROR}>:-Werror>)
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES tree_sitter ${CMAKE_DL_LIBS} m)

add_executable(namelint src/cli/main.c)
target_link_libraries(namelint PRIVATE core)
install(TARGETS namelint)

if(NAMELINT_TESTS)
  pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
  file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS tests/unit/*.c)
  add_executable(unit_tests ${unit_sources})
  target_include_directories(unit_tests PRIVATE tests/unit)
  target_compile_definitions(unit_tests PRIVATE NL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(unit_tests PRIVATE core PkgConfig::CRITERION)
endif()
