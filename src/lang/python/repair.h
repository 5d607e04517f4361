/* Works around valid Python that tree-sitter-python 0.25 rejects or misreads. */
#pragma once

#include <stdint.h>

/* A copy of the text, of the same length, that means the same to us and that tree-sitter reads
 * well. Names must still be taken from the original. Free it. */
char *nl_py_repair(const char *text, uint32_t length);
