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
#include <gnu/lib-names.h>
#include <string.h>

typedef struct {
    NlIndex *index;
    void *library;          /* this machine's C library, or NULL */
    const NlWanted *wanted; /* set while new names are judged */
} Judge;

static bool is_in_library(const Judge *judge, const char *name)
{
    return judge->library && dlsym(judge->library, name);
}

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        if (*name == **prefixes && g_str_has_prefix(name, *prefixes))
            return true;
    }
    return false;
}

/* System headers test it, or it stands in for a keyword or a standard macro. */
static bool is_platform_macro(const char *name)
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

static bool has_member(const Judge *judge, NlId scope, const char *name)
{
    NL_EACH_MEMBER (id, judge->index, scope) {
        const char *present = nl_index_name(judge->index, id);
        const GPtrArray *future =
            judge->wanted ? nl_wanted_new_names(judge->wanted, present) : NULL;
        if (strcmp(present, name) == 0 ||
            (future &&
             g_ptr_array_find_with_equal_func((GPtrArray *)future, name, g_str_equal, NULL)))
            return true;
    }
    return false;
}

/* An entry may name a companion, without which the class is not what the library takes it for:
 * `size` is a hook only beside `begin`. The companion "<>" stands for being a template. */
static bool is_imposed_member(const Judge *judge, const NlSymbol *member, const char *name)
{
    const NlIndex *index = judge->index;
    const NlSymbol *owner = nl_index_symbol(index, nl_index_scope(index, member->scope)->owner);

    if (!(member->flags & NL_C_CPP) || (member->flags & NL_SYMBOL_TYPE_PARAMETER) ||
        member->kind == NL_KIND_FIELD)
        return false;
    /* The project can add members to an outside class only by specialising a template. */
    if (owner->flags & NL_SYMBOL_OUTSIDE)
        return !(member->flags & NL_SYMBOL_PRIVATE);
    /* Qt connects a slot such as on_button_clicked by its name. */
    if (g_str_has_prefix(name, "on_") && strchr(name + 3, '_') &&
        has_member(judge, member->scope, "qt_metacall"))
        return true;
    const char *companion = NL_LIST_FIND(nl_embedded_cpp_member_hooks, name, strlen(name));
    if (!companion)
        return false;

    g_autofree char *needed = g_strstrip(g_strndup(companion, strcspn(companion, "\n")));
    if (strcmp(needed, "<>") == 0)
        return owner->flags & NL_C_TEMPLATE;
    return !*needed || has_member(judge, member->scope, needed);
}

static bool is_imposed(const Judge *judge, const NlSymbol *symbol, const char *name)
{
    if (symbol->kind == NL_KIND_MACRO)
        return is_platform_macro(name) || (!g_ascii_isupper(name[0]) && is_in_library(judge, name));
    if (nl_index_scope(judge->index, symbol->scope)->kind == NL_SCOPE_CLASS)
        return is_imposed_member(judge, symbol, name);
    if ((symbol->flags & NL_SYMBOL_LINKED) && (symbol->kind == NL_KIND_FUNCTION) &&
        is_entry_point(name))
        return true;
    if (symbol->flags & NL_C_PLAIN_LINK_NAME)
        return !judge->wanted && is_in_library(judge, name);
    return symbol->kind == NL_KIND_FUNCTION && (symbol->flags & NL_C_CPP) &&
           NL_LIST_FIND(nl_embedded_cpp_free_hooks, name, strlen(name));
}

/* Why the symbol can't take the name, or NULL. */
static const char *objection_to(const Judge *judge, const NlSymbol *symbol, const char *name)
{
    if (is_imposed(judge, symbol, name))
        return "the language or a library gives the new name a meaning";
    /* A definition of `read` would take the place of the C library's for the whole program. */
    if ((symbol->flags & NL_SYMBOL_LINKED) && symbol->kind != NL_KIND_TYPE &&
        nl_index_scope(judge->index, symbol->scope)->kind == NL_SCOPE_GLOBAL &&
        is_in_library(judge, name))
        return "the C library defines the new name, and the two would meet at link time";
    return NULL;
}

static void rule_out_hooks(const Judge *judge, NlId id)
{
    NlIndex *index = judge->index;
    const NlSymbol *symbol = nl_index_symbol(index, id);
    const GPtrArray *new_names = nl_wanted_new_names(judge->wanted, nl_index_name(index, id));

    for (guint i = 0; new_names && i < new_names->len; i++) {
        const char *name = g_ptr_array_index(new_names, i);
        const char *why = objection_to(judge, symbol, name);

        if (why)
            nl_index_add_pin(index,
                             (NlPin){id, NL_PIN_TAKEN, symbol->place, nl_index_intern(index, name),
                                     nl_index_intern(index, why)});
    }
}

void nl_c_flag_hooks(NlIndex *index, const NlWanted *wanted)
{
    /* A lookup in the mathematics library goes on into the C library. */
    void *library = dlopen(LIBM_SO, RTLD_LAZY);

    for (NlId id = 1; id < index->symbols->len; id++) {
        NlSymbol *symbol = nl_index_symbol(index, id);
        if (symbol->language != NL_LANGUAGE_C || !symbol->name ||
            (symbol->flags & NL_SYMBOL_OUTSIDE) ||
            ((symbol->flags & NL_C_LOCAL) && symbol->kind != NL_KIND_METHOD))
            continue;
        if (is_imposed(&(Judge){index, library, NULL}, symbol, nl_index_name(index, id)))
            symbol->flags |= NL_SYMBOL_IMPOSED;
        else if (wanted)
            rule_out_hooks(&(Judge){index, library, wanted}, id);
    }
    if (library)
        dlclose(library);
}
