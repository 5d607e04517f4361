/* Text that names the project's symbols but is none of its Python code: templates, configuration,
 * pickles and scripts, in files of their own or in strings. */
#pragma once

#include "lang/python/uses/resolver.h"

typedef enum {
    NL_PY_ASSET_PICKLE,
    NL_PY_ASSET_NOTEBOOK,
    NL_PY_ASSET_COMMANDS, /* a script, a makefile or a CI job, which may run Python */
    NL_PY_ASSET_TEMPLATE,
    NL_PY_ASSET_SETTINGS,  /* what the program may read */
    NL_PY_ASSET_TOOLING,   /* what other programs read */
    NL_PY_ASSET_PACKAGING, /* likewise, and it may list modules */
} NlPyAssetKind;

typedef struct {
    NlPyAssetKind kind;
    NlId file;
    NlSource *source; /* NULL for a pickle */
} NlPyAsset;

/* What a template may be written in, besides the tags of Jinja and Django. */
enum {
    NL_PY_MAY_BE_MAKO = 1 << 0,
    NL_PY_IS_MUSTACHE = 1 << 1, /* its text, or what the project imports, may tell so too */
};

/* embedded.c. Each is given text that starts at `start`, and pins what its code may use. */
void nl_py_pin_template(NlPyResolver *resolver, const char *text, NlPlace start, unsigned dialects);
/* Does nothing unless the text imports one of the project's modules. */
void nl_py_pin_script(NlPyResolver *resolver, const char *text, NlPlace start);
/* A copy in which `\n` and its kin are blanks, as they would run into the next word. Free it. */
char *nl_py_blank_escapes(const char *text);

/* selectors.c: fills the resolver's `test_functions` and `test_files`. */
void nl_py_note_test_globs(NlPyResolver *resolver);

/* pickles.c */
bool nl_py_is_pickle_file(const char *path);
void nl_py_pin_pickle_file(NlPyResolver *resolver, NlId file);
