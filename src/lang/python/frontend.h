/* The Python front end: see lang/frontend.h for what it owes.
 *
 * Problems are marks (NL_MARK_WARNING, NL_MARK_FAILURE); nothing is printed.
 *
 * NL_MARK_FOREIGN_USE is added in a rename, and by `check` if there are C files, for `value.name`,
 * `getattr(value, "name")`, `value["name"]` and `ctype.in_dll(value, "name")`, where the value is
 * what a ctypes or cffi callable returned, directly or through variables, imports, attributes and
 * functions' results. It holds:
 *
 * - `start` and `end`: the bytes of the name, without quotes; `text`: the name.
 * - `detail`: the callable's dotted name, such as "ctypes.CDLL" or "cffi.FFI.dlopen". For
 *   `ctypes.cdll.msvcrt.puts` it is "ctypes.cdll.msvcrt".
 * - `number`: an NlText of the string literals in that call's arguments, and in what the names
 * there were assigned, joined by newlines. They tell which library it loads.
 * - `scope`, only in a rename: where the access stands.
 *
 * In a rename, such a token gets no use from this front end: whoever reads the mark adds one. */
#pragma once

#include "index/shadow.h"
#include "lang/frontend.h"

typedef struct NlPythonFrontend NlPythonFrontend;

/* It serves all loads of one run. `workspace` must outlive it. */
NlPythonFrontend *nl_python_frontend_new(const NlWorkspace *workspace);
void nl_python_frontend_free(NlPythonFrontend *frontend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlPythonFrontend, nl_python_frontend_free)

/* Adds the facts of the index's Python files and of `shadows`. The index is not sealed. */
void nl_python_frontend_load(NlPythonFrontend *frontend, const NlQuery *query,
                             const NlShadow *shadows, size_t shadow_count, NlIndex *index);
