/* What a word's neighbours say about it, where no parser does.
 *
 * `site` is a token of the text. `token` is the word among its neighbours, which are those of an
 * expansion if a macro at `site` yields it. */
#pragma once

#include "lang/c/study/text.h"

typedef enum {
    NL_C_ROLE_PLAIN,
    NL_C_ROLE_MEMBER, /* after . or ->, or in offsetof */
    NL_C_ROLE_QUALIFIED,
    NL_C_ROLE_TAG,
    NL_C_ROLE_LABEL,
    NL_C_ROLE_FIELD, /* declared in a C struct, or initialised by a constructor */
    NL_C_ROLE_INERT, /* no declaration can give it a meaning: an attribute's name */
} NlCRole;

NlCRole nl_c_role_of(const NlCText *text, const NlCToken *site, const NlCToken *token);

/* Whether the token stands where a declaration outside functions has its name. */
bool nl_c_looks_declared(const NlCToken *token, NlCContext context);
/* Whether a token of the text surely declares a field, or a variable outside functions. */
bool nl_c_declares_object(const NlCText *text, const NlCToken *token);
/* As T in `template <class T>`. */
bool nl_c_declares_type_parameter(const NlCToken *token);
/* The declaration of the type parameter that the word means in a template around it, or NULL. */
const NlCToken *nl_c_type_parameter(const NlCText *text, const NlCToken *word);
/* Whether one of `words`, as nl_c_token_in takes them, stands before the token in its statement. */
bool nl_c_statement_has(const NlCText *text, const NlCToken *token, const char *words);
/* Whether a plain word may yet be a field's name, as in `int size PACKED;` or GNU's `{size: 1}`. */
bool nl_c_may_name_field(const NlCText *text, const NlCToken *site, const NlCToken *token);
/* Whether skipped code before `site` may declare a local `name` in a way that the sketch misses. */
bool nl_c_may_be_shadowed(const NlCText *text, const NlCToken *site, const NlCToken *name);
