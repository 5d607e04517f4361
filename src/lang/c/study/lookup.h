/* Finds the symbols that a word may mean, from the tokens around it.
 *
 * Where it can't tell, it gives every candidate. They are then renamed together, which does no
 * harm, or not at all. */
#pragma once

#include "lang/c/study/roles.h"
#include "lang/c/study/study.h"

typedef struct {
    const NlCText *text;
    const NlCToken *site;  /* in the text: where the word takes effect */
    const NlCToken *token; /* the word among its neighbours, which may be those of an expansion */
    NlText name;
    NlCRole role;
} NlCMention;

typedef enum {
    NL_C_SURE,    /* the candidates follow from declarations */
    NL_C_UNSURE,  /* a member of who knows what: it may as well be no candidate */
    NL_C_FOREIGN, /* a member of an outside class */
} NlCCertainty;

/* These add to `found`, an array of NlId. The first leaves out macros. */
NlCCertainty nl_c_look_up(const NlCStudy *study, const NlCMention *mention, GArray *found);
/* Adds the macros that have all of `flags`. */
void nl_c_look_up_macros(const NlCStudy *study, const NlCMention *mention, uint32_t flags,
                         GArray *found);
/* Adds only the locals that skipped code declares. Returns whether they hide all else. */
bool nl_c_look_up_unparsed(const NlCStudy *study, const NlCMention *mention, GArray *found);

/* Adds what the word would mean if the declaration of `symbol`, which it does mean, were left out.
 */
void nl_c_look_up_hidden(const NlCStudy *study, const NlCMention *mention, NlId symbol,
                         GArray *found);

/* For members.c: what a name means in a class with its bases, in a namespace, and to the parser.
 */
void nl_c_look_up_member(const NlCStudy *study, NlId scope, NlText name, GArray *found);
void nl_c_look_up_in(const NlCStudy *study, const NlCMention *mention, NlId scope, GArray *found);
bool nl_c_look_up_parsed(const NlCStudy *study, const NlCMention *mention, GArray *found);
/* From members.c: adds what a member or a qualified name means, if what stands before it tells. */
NlCCertainty nl_c_look_up_by_owner(const NlCStudy *study, const NlCMention *mention, GArray *found);
/* Likewise: adds the scopes of the parsed classes and namespaces that a name stands for. */
NlCCertainty nl_c_look_up_owners(const NlCStudy *study, NlId file, NlText name, GArray *scopes);
/* Likewise: adds the scopes of the classes that a variable holds or points to. */
NlCCertainty nl_c_look_up_types(const NlCStudy *study, const NlCMention *variable, GArray *scopes);
