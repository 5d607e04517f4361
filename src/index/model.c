/* The names of the model's enumerations, and the extensions of its file types. */
#include "index/model.h"

#include <string.h>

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

NlFileType nl_file_type_by_extension(const char *path)
{
    static const struct {
        const char *extension;
        NlFileType type;
    } extensions[] = {
        {".py", NL_FILE_PYTHON},  {".c", NL_FILE_C},        {".h", NL_FILE_HEADER},
        {".cpp", NL_FILE_CPP},    {".cc", NL_FILE_CPP},     {".cxx", NL_FILE_CPP},
        {".c++", NL_FILE_CPP},    {".C", NL_FILE_CPP},      {".hpp", NL_FILE_HEADER},
        {".hh", NL_FILE_HEADER},  {".hxx", NL_FILE_HEADER}, {".h++", NL_FILE_HEADER},
        {".H", NL_FILE_HEADER},   {".inc", NL_FILE_HEADER}, {".inl", NL_FILE_HEADER},
        {".ipp", NL_FILE_HEADER}, {".tcc", NL_FILE_HEADER}, {".tpp", NL_FILE_HEADER},
        {".pyi", NL_FILE_PYTHON}, {".pyw", NL_FILE_PYTHON}, {".wsgi", NL_FILE_PYTHON},
        {".pyx", NL_FILE_CYTHON}, {".pxd", NL_FILE_CYTHON}, {".pxi", NL_FILE_CYTHON},
    };
    const char *dot = strrchr(path, '.');

    for (size_t i = 0; dot && i < sizeof extensions / sizeof *extensions; i++) {
        if (strcmp(dot, extensions[i].extension) == 0)
            return extensions[i].type;
    }
    return NL_FILE_OTHER;
}
