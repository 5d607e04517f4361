/* The names of the model's enumerations. */
#include "index/model.h"

const char *nl_kind_name(NlKind kind)
{
    static const char *const names[] = {
        [NL_KIND_FUNCTION] = "function",     [NL_KIND_METHOD] = "method",
        [NL_KIND_VARIABLE] = "variable",     [NL_KIND_PARAMETER] = "parameter",
        [NL_KIND_GLOBAL] = "global",         [NL_KIND_CONSTANT] = "constant",
        [NL_KIND_FIELD] = "field",           [NL_KIND_TYPE] = "type",
        [NL_KIND_ENUMERATOR] = "enumerator", [NL_KIND_MACRO] = "macro",
        [NL_KIND_NAMESPACE] = "namespace",   [NL_KIND_MODULE] = "module",
        [NL_KIND_IMPORT] = "import",         [NL_KIND_UNSTYLED] = "name",
    };
    return names[kind];
}

const char *nl_language_name(NlLanguage language)
{
    return language == NL_LANGUAGE_C ? "c" : "python";
}
