/* The macro definitions of all texts, from every #if branch. */
#pragma once

#include "lang/c/study/text.h"

typedef struct {
    NlCText *text;
    const NlCToken *name;
    const NlCToken *body;
    const NlCToken *end;
    const NlCToken *undefined_at; /* in the same text, or NULL */
    bool is_callable;
} NlCMacro;

typedef struct NlCMacros NlCMacros;

/* `index` must be sealed whenever the table is searched, and the texts must outlive it. */
NlCMacros *nl_c_macros_new(const NlIndex *index);
void nl_c_macros_free(NlCMacros *macros);

void nl_c_macros_add_text(NlCMacros *macros, NlCText *text);

/* Reads the directive that `hash` opens. Returns false if it is no #define. */
bool nl_c_macro_read(NlCText *text, const NlCToken *hash, NlCMacro *macro);
/* The position of the parameter that `word` names, or -1. */
int nl_c_macro_parameter(const NlCMacro *macro, const NlCToken *word);
/* The position of the parameter that takes all further arguments, or -1. */
int nl_c_macro_variadic(const NlCMacro *macro);

/* Whether a token of a macro's body becomes part of another word. */
bool nl_c_is_paste_operand(const NlCToken *token);

bool nl_c_macros_have(const NlCMacros *macros, const NlCToken *name);

/* Counts the definitions of `name` that may be in force at `site`, and sets `chosen` to the one
 * with the number `choice`, counting round. */
unsigned nl_c_macros_choose(NlCMacros *macros, const NlCText *text, const NlCToken *site,
                            const NlCToken *name, unsigned choice, const NlCMacro **chosen);
