/* Names that the language, its library or the platform chooses. */
#pragma once

#include "index/index.h"

/* A macro that system headers test, or that stands in for a keyword or a standard macro. */
bool nl_c_is_imposed_macro(const char *name);

/* Flags the hooks among the linked facts as NL_SYMBOL_IMPOSED. */
void nl_c_flag_hooks(NlIndex *index);

/* The C library of this machine, to ask which names it exports. May be NULL. */
typedef void NlCLibrary;
NlCLibrary *nl_c_library_open(void);
void nl_c_library_close(NlCLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlCLibrary, nl_c_library_close)
bool nl_c_library_has(NlCLibrary *library, const char *name);
