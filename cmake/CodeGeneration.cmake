# Compiler and linker options that hold for every target, the parsers included.

if(CMAKE_BUILD_TYPE STREQUAL "Release")
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES C)
endif()

# The cache knows by this id which build wrote it.
add_link_options(LINKER:--build-id)

if(NAMELINT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
  # With GCC's shared runtimes, UBSan ignores log_path, through which the tests collect reports.
  add_link_options(${sanitizers} "$<$<C_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
elseif(LINUX)
  # Only the TOML reader is C++, and loading the shared runtime would slow every start.
  add_link_options(-static-libstdc++ -static-libgcc)
endif()
