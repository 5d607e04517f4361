/* Takes affixes off a name, and puts them back. */
#include "rules/inference/stem.h"

#include "rules/inference/affixes.h"

#include <string.h>

void nl_stem_cut(NlStem *stem, const char *name, const char *prefix, const char *suffix)
{
    stem->name = name;
    stem->start = prefix && nl_affix_is_on(name, NL_ASPECT_PREFIX, prefix) ? strlen(prefix) : 0;
    stem->end = strlen(name);
    if (suffix && nl_affix_is_on(name + stem->start, NL_ASPECT_SUFFIX, suffix))
        stem->end -= strlen(suffix);
    size_t length = stem->end - stem->start;
    g_strlcpy(stem->text, name + stem->start, length < sizeof stem->text ? length + 1 : 1);
    nl_words_split(&stem->words, stem->text);
}

static const char *python_affix(const char *name, NlGroup group, NlAspect aspect)
{
    bool is_test = group == NL_GROUP_TEST_FUNCTIONS || group == NL_GROUP_TEST_METHODS;

    if (aspect == NL_ASPECT_PREFIX)
        return is_test && g_str_has_prefix(name, "test_") ? "test_" : NULL;
    if (group != NL_GROUP_TYPE_PARAMETERS)
        return NULL;
    /* PEP 8 marks a type variable's variance so. */
    if (g_str_has_suffix(name, "_contra"))
        return "_contra";
    return g_str_has_suffix(name, "_co") ? "_co" : NULL;
}

const char *nl_stem_customary_affix(const char *name, const NlTally *tally, NlAspect aspect)
{
    if (tally->language == NL_LANGUAGE_PYTHON)
        return python_affix(name, tally->group, aspect);

    NlKind kind = nl_group_traits(tally->group)->kind;
    const char *affix = nl_affix_text(aspect, nl_affix_find(name, kind, aspect));
    /* One character is either an outer underscore or, as in `kMaxSize`, a word like any other. */
    return strlen(affix) > 1 ? affix : NULL;
}

bool nl_stem_cut_customary(NlStem *stem, const char *name, const NlTally *tally)
{
    const char *prefix = nl_stem_customary_affix(name, tally, NL_ASPECT_PREFIX);
    const char *suffix = nl_stem_customary_affix(name, tally, NL_ASPECT_SUFFIX);

    if (prefix || suffix)
        nl_stem_cut(stem, name, prefix, suffix);
    return prefix || suffix;
}

char *nl_stem_replace(const NlStem *stem, const char *text)
{
    return g_strdup_printf("%.*s%s%s", (int)stem->start, stem->name, text, stem->name + stem->end);
}
