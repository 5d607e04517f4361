/* What the configuration and the command line say together. */
#pragma once

#include "cli/arguments.h"
#include "project/locator.h"
#include "rules/rules.h"

typedef struct {
    const char *pattern;
    NlRuleSet rules;
} NlFileIgnore;

/* It borrows strings from the locator. Patterns start at the project's root. */
typedef struct {
    NlRuleSettings rules;
    NlRuleSet named; /* the rules that --select names */
    /* These three are NULL-terminated. */
    GPtrArray *exclude;
    GPtrArray *ignore_names;
    GPtrArray *public_api; /* NULL if it is unset */
    GArray *file_ignores;  /* NlFileIgnore */
    unsigned jobs;
    GStringChunk *strings;
} NlSettings;

/* The message of an error in the configuration starts with its file and line. */
NlSettings *nl_settings_new(const NlLocator *locator, const NlArguments *arguments, GError **error);
void nl_settings_free(NlSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlSettings, nl_settings_free)

/* Each takes a path from the project's root. */
bool nl_settings_excludes(const NlSettings *settings, const char *path);
bool nl_settings_publishes(const NlSettings *settings, const char *path);
NlRuleSet nl_settings_rules_for(const NlSettings *settings, const char *path);

/* The words that a [style] table may hold, each NULL-terminated and in its enumeration's order. */
typedef struct {
    const char *languages[NL_LANGUAGE_COUNT + 1];
    const char *kinds[NL_STYLE_COUNT + 1];
    const char *cases[NL_CASE_COUNT]; /* from NL_CASE_SNAKE on */
} NlStyleWords;

NlStyleWords nl_style_words(void);

/* The keys of the configuration's top table. */
typedef enum {
    NL_KEY_SELECT,
    NL_KEY_EXTEND_SELECT,
    NL_KEY_IGNORE,
    NL_KEY_EXCLUDE,
    NL_KEY_IGNORE_NAMES,
    NL_KEY_PUBLIC_API,
    NL_KEY_PER_FILE_IGNORES,
    NL_KEY_STYLE,
    NL_KEY_ACRONYMS,
    NL_KEY_COUNT,
} NlKey;

extern const char *const nl_key_names[NL_KEY_COUNT + 1]; /* NULL-terminated */
