/* Recognises the names that someone else chose, from the lists under data/ and from their shape. */
#include "lang/c/hooks.h"

#include "lang/c/facts.h"
#include "words/identifier.h"
#include "words/list.h"

#include <dlfcn.h>
#include <embedded/c_entry_points.h>
#include <embedded/c_platform_macros.h>
#include <embedded/cpp_free_hooks.h>
#include <embedded/cpp_member_hooks.h>
#include <string.h>

NlCLibrary *nl_c_library_open(void)
{
    /* A lookup in the mathematics library goes on into the C library. */
    return dlopen("libm.so.6", RTLD_LAZY);
}

void nl_c_library_close(NlCLibrary *library)
{
    if (library)
        dlclose(library);
}

bool nl_c_library_has(NlCLibrary *library, const char *name)
{
    return library && dlsym(library, name);
}

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        if (g_str_has_prefix(name, *prefixes))
            return true;
    }
    return false;
}

bool nl_c_is_imposed_macro(const char *name)
{
    static const char *const prefixes[] = {"__STDC_",  "__USE_",  "__has_",    "_CRT_", "_GLIBCXX_",
                                           "_LIBCPP_", "_WIN32_", "_SILENCE_", "YY",    NULL};

    return (name[0] == '_' && g_str_has_suffix(name, "_SOURCE")) ||
           starts_with_any(name, prefixes) || nl_name_is_c_keyword(name) ||
           nl_name_is_cpp_keyword(name) ||
           NL_LIST_FIND(nl_embedded_c_platform_macros, name, strlen(name));
}

static bool is_entry_point(const char *name)
{
    static const char *const prefixes[] = {
        "PyInit_",    "PyInitU_", "Java_",   "JNI_On",         "luaopen_", "R_init_",
        "LLVMFuzzer", "__wrap_",  "__real_", "__asan_",        "__lsan_",  "__tsan_",
        "__ubsan_",   "__cxa_",   "__cyg_",  "napi_register_", "Init_",    NULL};

    return starts_with_any(name, prefixes) ||
           NL_LIST_FIND(nl_embedded_c_entry_points, name, strlen(name));
}

/* An entry may name a companion, without which the class is not what the library takes it for:
 * `size` is a hook only beside `begin`. The companion "<>" stands for being a template. */
static bool is_member_hook(const NlIndex *index, const NlSymbol *member, const char *name)
{
    const char *companion = NL_LIST_FIND(nl_embedded_cpp_member_hooks, name, strlen(name));
    if (!companion)
        return false;

    g_autofree char *needed = g_strstrip(g_strndup(companion, strcspn(companion, "\n")));
    if (strcmp(needed, "<>") == 0)
        return nl_index_symbol(index, nl_index_scope(index, member->scope)->owner)->flags &
               NL_C_TEMPLATE;
    NlText needed_name = nl_index_find_text(index, needed);
    return !*needed || (needed_name && nl_index_find_member(index, member->scope, needed_name));
}

static bool is_imposed_member(const NlIndex *index, const NlSymbol *member, const char *name)
{
    const NlSymbol *owner = nl_index_symbol(index, nl_index_scope(index, member->scope)->owner);

    if (!(member->flags & NL_C_CPP) || (member->flags & NL_SYMBOL_TYPE_PARAMETER) ||
        member->kind == NL_KIND_FIELD)
        return false;
    /* The project can add members to an outside class only by specialising a template. */
    if (owner->flags & NL_SYMBOL_OUTSIDE)
        return !(member->flags & NL_SYMBOL_PRIVATE);
    return is_member_hook(index, member, name);
}

static bool is_imposed(const NlIndex *index, const NlSymbol *symbol, NlCLibrary *library)
{
    const char *name = nl_index_text(index, symbol->name);

    if (symbol->kind == NL_KIND_MACRO)
        return !g_ascii_isupper(name[0]) && nl_c_library_has(library, name);
    if (nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_CLASS)
        return is_imposed_member(index, symbol, name);
    if ((symbol->flags & NL_SYMBOL_LINKED) && (symbol->kind == NL_KIND_FUNCTION) &&
        is_entry_point(name))
        return true;
    if (symbol->flags & NL_C_PLAIN_LINK_NAME)
        return nl_c_library_has(library, name);
    return symbol->kind == NL_KIND_FUNCTION && (symbol->flags & NL_C_CPP) &&
           NL_LIST_FIND(nl_embedded_cpp_free_hooks, name, strlen(name));
}

void nl_c_flag_hooks(NlIndex *index)
{
    g_autoptr(NlCLibrary) library = nl_c_library_open();

    for (NlId id = 1; id < index->symbols->len; id++) {
        NlSymbol *symbol = nl_index_symbol(index, id);
        bool is_open_to_others = symbol->language == NL_LANGUAGE_C && symbol->name &&
                                 !(symbol->flags & NL_SYMBOL_OUTSIDE) &&
                                 (!(symbol->flags & NL_C_LOCAL) || symbol->kind == NL_KIND_METHOD);
        if (is_open_to_others && is_imposed(index, symbol, library))
            symbol->flags |= NL_SYMBOL_IMPOSED;
    }
}
