/* Which names an expression may spell, as far as its own file shows: for getattr and its kin. */
#pragma once

#include "lang/python/unit.h"

/* The calls that give back what their argument spells, and all those whose arguments are read. */
#define NL_PY_CONVERSIONS "str sorted list tuple set frozenset reversed enumerate intern"
#define NL_PY_SPELLED_ARGUMENTS NL_PY_CONVERSIONS " format join"

/* Where the text that could not be worked out comes from. */
enum {
    NL_PY_FROM_ELSEWHERE = 1 << 0, /* an attribute or import: most likely a string in the project */
    NL_PY_FROM_INPUT = 1 << 1,     /* a parameter, or what a call returned: it may be anything */
};

typedef struct {
    GPtrArray *globs; /* "on_*", and names in full; never a lone "*" */
    bool is_open;     /* it may also spell something else altogether */
    bool is_joined;   /* that is two unknown parts with an underscore between them */
    bool is_mangled;  /* or a class's name and a private one: "_*__*" */
    unsigned origins;
} NlPySpellings;

NlPySpellings nl_py_spell(const NlPyUnit *unit, const NlPyNode *expression);
void nl_py_spellings_clear(NlPySpellings *spellings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NlPySpellings, nl_py_spellings_clear)

/* Adds globs for the names that pass `test`, if that is a call of `startswith` or `endswith`. */
void nl_py_spell_affix(const NlPyUnit *unit, const NlPyNode *test, GPtrArray *globs);
/* Whether the node yields the names that some object has. */
bool nl_py_is_listing(const NlPyNode *node);
