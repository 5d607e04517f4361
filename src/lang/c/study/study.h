/* The last stage of a load for a rename: accounts for all that the parser did not show.
 *
 * It works on the merged and linked facts together with the text of every file. The index stays
 * sealed meanwhile, so new facts are set aside until the end. */
#pragma once

#include "lang/c/study/expand.h"
#include "lang/frontend.h"

typedef struct {
    NlIndex *index;
    const NlSources *sources;
    const NlWanted *wanted;
    GPtrArray *texts; /* NlCText, headers first */
    NlCMacros *macros;
    GHashTable *wide_symbols;   /* for a name, a GArray of its symbols that no function confines */
    GHashTable *future_symbols; /* likewise, those of the project that may get it */
    GHashTable *skipped_types;  /* a set of tokens: names that skipped code may give to types */
    GHashTable *secluded_types; /* for such a token, its scope; see secluded.c */
    GHashTable *skipped_bases;  /* for such a token, a GArray of its parsed bases' scopes */
    GHashTable *sightings;      /* for a symbol, a GArray of the headers that may declare it */
    GHashTable *yields;         /* see yields.c */
    NlIndex *added; /* holds only uses, links, pins and marks, with the ids of `index` */
} NlCStudy;

/* `files` lists the NlId of each file to read, and `readings` gives their NlCReading. */
void nl_c_study(NlIndex *index, const NlQuery *query, const GArray *files, GHashTable *readings);

/* NULL for a file that is not studied, or not the project's. */
const NlCText *nl_c_text_of(const NlCStudy *study, NlId file);
NlText nl_c_token_name(const NlCStudy *study, const NlCToken *token);
/* The token's name in the index if it is a wanted word, else NL_NONE. */
NlText nl_c_wanted_name(const NlCStudy *study, const NlCToken *token);
/* The C symbols with this name that no function confines, macros included. */
const GArray *nl_c_wide_symbols(const NlCStudy *study, NlText name);
/* Those of the project's that may be renamed to it. */
const GArray *nl_c_future_symbols(const NlCStudy *study, NlText new_name);
/* Whether a unit may read both the file and a declaration of the symbol. */
bool nl_c_is_visible(const NlCStudy *study, NlId symbol, NlId file);
/* Whether the file includes a header that was not found, or is a source whose unit does. */
bool nl_c_is_near_missing_header(const NlIndex *index, NlId file);
/* Whether it is a header that was parsed alone, because nothing is seen to include it. */
bool nl_c_is_spare_header(const NlIndex *index, NlId file);

/* Notes that text in the file, which the parser did not show, may declare the symbol. */
void nl_c_add_sighting(const NlCStudy *study, NlId symbol, NlId file);

/* Makes the two keep one spelling. */
void nl_c_tie(const NlCStudy *study, NlId one, NlId other);
void nl_c_pin(const NlCStudy *study, NlId symbol, NlPinReason reason, NlPlace place,
              const char *why);
/* Rules out `new_name` for the symbol. */
void nl_c_pin_taken(const NlCStudy *study, NlId symbol, NlText new_name, NlPlace place,
                    const char *why);

/* The steps, in their order. */
void nl_c_note_hosts(NlCStudy *study, NlCText *text);
void nl_c_find_secluded_types(NlCStudy *study);
void nl_c_declare_unparsed(NlCStudy *study, NlCText *text);
void nl_c_note_skipped_bases(NlCStudy *study, NlCText *text);
void nl_c_pin_for_handovers(NlCStudy *study);
void nl_c_guess_expansions(NlCStudy *study);
void nl_c_guess_tokens(NlCStudy *study, NlCText *text);
void nl_c_bind_macro_parameters(NlCStudy *study);
void nl_c_tie_alternatives(NlCStudy *study);
void nl_c_tie_twins(NlCStudy *study);
void nl_c_pin_macro_operands(NlCStudy *study, NlCText *text);
void nl_c_pin_split_words(NlCStudy *study, NlCText *text);
void nl_c_reserve_skipped_link_names(NlCStudy *study, NlCText *text);
void nl_c_pin_stand_ins(NlCStudy *study);
void nl_c_follow_strings(NlCStudy *study);
void nl_c_pin_for_outside_code(NlCStudy *study);
void nl_c_pin_for_unread_headers(NlCStudy *study);
void nl_c_follow_other_files(NlCStudy *study);
void nl_c_pin_for_scripts(NlCStudy *study);
void nl_c_pin_undefined(NlCStudy *study);
