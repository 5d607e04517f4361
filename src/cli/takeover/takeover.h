/* The naming settings that a project already keeps for other tools, in namelint's terms. */
#pragma once

#include "project/toml.h"
#include "rules/rules.h"

typedef struct {
    const char *root;
    const char *source; /* the name of the file being read */
    NlStyle styles[NL_LANGUAGE_COUNT][NL_STYLE_COUNT];
    const char *style_sources[NL_LANGUAGE_COUNT][NL_STYLE_COUNT];
    GPtrArray *ignore_names;
    GPtrArray *unstyled_paths; /* patterns of the files whose case styles were not checked */
    GPtrArray *notes;          /* what could not be carried over, and why */
    GStringChunk *strings;
} NlTakeover;

/* Reads the files in the folder `root`. One that is broken costs a note, and nothing else. */
NlTakeover *nl_takeover_new(const char *root);
void nl_takeover_free(NlTakeover *takeover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlTakeover, nl_takeover_free)

/* The rest is for the readers, of which each tool has one. */
void nl_take_clang_tidy(NlTakeover *takeover);
void nl_take_ruff(NlTakeover *takeover);
void nl_take_pylint(NlTakeover *takeover);

/* Both make `name` the source, and return NULL if that file is missing or broken. */
char *nl_takeover_read(NlTakeover *takeover, const char *name, size_t *length);
NlToml *nl_takeover_read_toml(NlTakeover *takeover, const char *name);

/* Each copies what it keeps. */
void nl_takeover_set_style(NlTakeover *takeover, NlLanguage language, int kind, NlStyle style);
void nl_takeover_add(NlTakeover *takeover, GPtrArray *list, const char *text);
void nl_takeover_note(NlTakeover *takeover, const char *setting, const char *reason);
/* Ignores the names that a regular expression matches whole, if patterns can say the same. */
void nl_takeover_ignore_regex(NlTakeover *takeover, const char *setting, const char *regex);
