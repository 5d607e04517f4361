cmake_minimum_required(VERSION 3.25)
project(namelint VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Naming linter and rename engine for C, C++ and Python")

option(NAMELINT_TESTS "Build the unit tests" OFF)
option(NAMELINT_WERROR "Treat compiler warnings as errors" $ENV{NAMELINT_WERROR})
option(NAMELINT_STATIC "Link the libraries into the program, where their archives exist" OFF)
option(NAMELINT_SANITIZE "Build with the address, leak and undefined-behaviour sanitizers" OFF)
option(NAMELINT_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(NAMELINT_COVERAGE "Count the lines of src/rename that run, for gcov" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/CodeGeneration.cmake)
include(cmake/Libraries.cmake)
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
target_link_libraries(core PUBLIC libraries tree_sitter)

if(NAMELINT_COVERAGE)
  list(FILTER sources INCLUDE REGEX "/src/rename/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "--coverage;-O0")
  target_link_options(core PUBLIC --coverage)
endif()

add_executable(namelint src/cli/main.c)
target_link_libraries(namelint PRIVATE core)
include(cmake/Install.cmake)

if(NAMELINT_TESTS)
  pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
  file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS tests/unit/*.c)
  add_executable(unit_tests ${unit_sources})
  target_include_directories(unit_tests PRIVATE tests/unit)
  target_compile_definitions(unit_tests PRIVATE NL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(unit_tests PRIVATE core PkgConfig::CRITERION)
endif()

# It is always declared, so that clang-tidy has its compile command.
add_executable(fuzz EXCLUDE_FROM_ALL tests/fuzz/fuzz.c)
target_link_libraries(fuzz PRIVATE core -fsanitize=fuzzer)
if(NAMELINT_FUZZ)
  target_compile_options(core PUBLIC -fsanitize=fuzzer-no-link)
  # The grammar declares its scanner's constructor without a prototype.
  if(NOT TREE_SITTER_FOUND)
    target_compile_options(tree_sitter PRIVATE -fno-sanitize=function)
  endif()
endif()
