# Defines the target tree_sitter: the runtime and the Python grammar. Installed ones serve if they
# are new enough; otherwise the makers' npm packages are unpacked into the build folder.

function(unpack_npm_package name version sha256)
  set(folder ${PROJECT_BINARY_DIR}/deps/${name})
  set(archive ${folder}/${name}-${version}.tgz)
  if(EXISTS ${folder}/${sha256})
    return()
  endif()
  find_program(NPM npm REQUIRED)
  file(REMOVE_RECURSE ${folder})
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND ${NPM} pack --silent --prefer-offline ${name}@${version}
                  WORKING_DIRECTORY ${folder} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(SHA256 ${archive} found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} has SHA-256 ${found}, expected ${sha256}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
  file(TOUCH ${folder}/${sha256})
endfunction()

pkg_check_modules(TREE_SITTER QUIET IMPORTED_TARGET tree-sitter>=0.25 tree-sitter-python>=0.25)
if(TREE_SITTER_FOUND AND NOT SKBUILD) # A wheel carries its own.
  add_library(tree_sitter ALIAS PkgConfig::TREE_SITTER)
  return()
endif()

unpack_npm_package(tree-sitter 0.25.1
                   07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3)
unpack_npm_package(tree-sitter-python 0.25.0
                   63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)
set(runtime ${PROJECT_BINARY_DIR}/deps/tree-sitter/package/vendor/tree-sitter/lib)
set(grammar ${PROJECT_BINARY_DIR}/deps/tree-sitter-python/package/src)
add_library(tree_sitter STATIC ${runtime}/src/lib.c ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
target_include_directories(tree_sitter PRIVATE ${runtime}/src)
target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE)
target_compile_options(tree_sitter PRIVATE -O2)
