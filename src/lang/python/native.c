/* data/python_native.txt has a line of names for each module, and one for each `module.Class`. */
#include "lang/python/native.h"

#include "words/list.h"

#include <embedded/python_native.h>
#include <string.h>

static const char *names_of(const char *owner)
{
    return NL_LIST_FIND(nl_embedded_python_native, owner, strlen(owner));
}

bool nl_py_is_native(const char *module)
{
    return names_of(module) != NULL;
}

static void declare_class(NlIndex *index, const char *module, NlId symbol)
{
    g_autofree char *qualified = g_strjoin(".", module, nl_index_name(index, symbol), NULL);
    if (!names_of(qualified))
        return;

    NlSymbol *class = nl_index_symbol(index, symbol);
    class->kind = NL_KIND_TYPE;
    class->body = nl_index_add_scope(
        index, (NlScope){.parent = class->scope, .owner = symbol, .kind = NL_SCOPE_CLASS});
    nl_py_declare_native(index, qualified, class->body);
}

void nl_py_declare_native(NlIndex *index, const char *module, NlId scope)
{
    bool is_module = nl_index_scope(index, scope)->kind == NL_SCOPE_MODULE;

    for (const char *name = names_of(module); *name != '\n'; name += *name == ' ') {
        size_t length = strcspn(name, " \n");
        NlSymbol symbol = {.name = nl_index_intern_bytes(index, name, length),
                           .scope = scope,
                           .kind = is_module ? NL_KIND_FUNCTION : NL_KIND_METHOD,
                           .language = NL_LANGUAGE_PYTHON};
        NlId id = nl_index_add_symbol(index, symbol);
        if (is_module)
            declare_class(index, module, id);
        name += length;
    }
}
