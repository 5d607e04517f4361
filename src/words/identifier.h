/* What the languages accept as a name. */
#pragma once

#include <stdbool.h>

/* Whether the UTF-8 text has the form of an identifier in C, C++ and Python alike. */
bool nl_name_is_identifier(const char *name);

/* Keywords of any standard up to C23 and C++23, and those of GCC and Clang. */
bool nl_name_is_c_keyword(const char *name);
bool nl_name_is_cpp_keyword(const char *name);
/* Soft keywords, such as `match`, are legal names. */
bool nl_name_is_python_keyword(const char *name);
/* Whether Python's `builtins` module has the name. */
bool nl_name_is_python_builtin(const char *name);
