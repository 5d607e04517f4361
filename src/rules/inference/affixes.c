/* The table of customary affixes. */
#include "rules/inference/affixes.h"

#include <string.h>

enum {
    ON_FIELDS = 1 << NL_KIND_FIELD,
    ON_GLOBALS = 1 << NL_KIND_GLOBAL,
    ON_CONSTANTS = 1 << NL_KIND_CONSTANT | 1 << NL_KIND_ENUMERATOR,
    ON_TYPES = 1 << NL_KIND_TYPE,

    IN_MEMBERS = 1 << NL_GROUP_PRIVATE_FIELDS,
    IN_STATICS = 1 << NL_GROUP_STATIC_FIELDS | 1 << NL_GROUP_GLOBALS,
    IN_CONSTANTS = 1 << NL_GROUP_CONSTANTS | 1 << NL_GROUP_CONSTANT_OBJECTS |
                   1 << NL_GROUP_LOCAL_CONSTANTS | 1 << NL_GROUP_ENUMERATORS,
};

typedef struct {
    const char *text;
    unsigned kinds;          /* each 1 << NlKind */
    unsigned certain_groups; /* each 1 << NlGroup */
} Affix;

static const Affix affixes[NL_ASPECT_COUNT][NL_PREFIX_CHOICES] = {
    [NL_ASPECT_PREFIX] =
        {
            {"", 0, 0},
            {"m_", ON_FIELDS, IN_MEMBERS},
            {"m", ON_FIELDS, IN_MEMBERS},
            {"_", ON_FIELDS, IN_MEMBERS},
            {"f", ON_FIELDS, 0},
            {"s_", ON_FIELDS | ON_GLOBALS, IN_STATICS},
            {"s", ON_FIELDS | ON_GLOBALS, 0},
            {"g_", ON_FIELDS | ON_GLOBALS, IN_STATICS},
            {"g", ON_FIELDS | ON_GLOBALS, 0},
            {"k", ON_CONSTANTS, IN_CONSTANTS},
        },
    [NL_ASPECT_SUFFIX] =
        {
            {"", 0, 0},
            {"_", ON_FIELDS, IN_MEMBERS},
            {"_t", ON_TYPES, 1 << NL_GROUP_TYPEDEFS},
            {"_s", ON_TYPES, 0},
            {"_e", ON_TYPES, 0},
        },
};

unsigned nl_affix_find(const char *name, NlKind kind, NlAspect aspect)
{
    for (unsigned number = 1; number < NL_PREFIX_CHOICES && affixes[aspect][number].text;
         number++) {
        const Affix *affix = &affixes[aspect][number];
        if (affix->kinds & 1U << kind && nl_affix_is_on(name, aspect, affix->text))
            return number;
    }
    return 0;
}

const char *nl_affix_text(NlAspect aspect, unsigned number)
{
    return affixes[aspect][number].text;
}

bool nl_affix_is_certain(NlAspect aspect, unsigned number, NlGroup group)
{
    return affixes[aspect][number].certain_groups & 1U << group;
}

bool nl_affix_is_attached(const char *prefix)
{
    return *prefix && !g_str_has_suffix(prefix, "_");
}

bool nl_affix_is_on(const char *name, NlAspect aspect, const char *affix)
{
    if (aspect == NL_ASPECT_SUFFIX)
        return g_str_has_suffix(name, affix) && strlen(name) > strlen(affix);
    if ((*affix && *name != *affix) || !g_str_has_prefix(name, affix))
        return false;
    const char *rest = name + strlen(affix);
    return *rest && (!nl_affix_is_attached(affix) ||
                     (!g_ascii_islower(*rest) && *rest != '_' && !g_ascii_isdigit(*rest)));
}
