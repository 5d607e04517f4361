/* Follows mangled names that are spelled out, and pins those that are not. */
#include "lang/python/uses/mangling.h"

#include "lang/python/uses/lookups.h"

#include <string.h>

/* The name of a class as it goes into mangled names. */
static const char *stem(const char *class_name)
{
    return class_name + strspn(class_name, "_");
}

bool nl_py_is_spelled_mangled(const char *spelling)
{
    return spelling[0] == '_' && spelling[1] != '_' && strstr(spelling, "__");
}

void nl_py_use_mangled(NlPyResolver *resolver, const char *spelling, const NlPyNode *site,
                       uint32_t offset)
{
    const char *private = strstr(spelling + 1, "__");
    g_autofree char *owner = g_strndup(spelling + 1, private - spelling - 1);
    const NlPyName *name = nl_py_name(resolver, private);
    const NlIndex *index = resolver->index;

    NL_EACH_NAMESAKE (symbol, index, name->text) {
        NlId class = nl_index_scope(index, nl_index_symbol(index, symbol)->scope)->owner;
        const char *class_name = nl_index_name(index, class);
        if (!g_str_equal(stem(class_name), owner))
            continue;
        const NlPyName *whole = nl_py_name(resolver, class_name);
        NlPyObjection objection = {NL_PIN_STRING, site, "it is part of a mangled name", NULL};
        if (*class_name == '_')
            nl_py_pin(resolver, class, objection);
        else if (whole->is_wanted)
            nl_py_add_use(resolver, site, offset + 1, whole, class, 0);
        NL_EACH_POINTER (NlPyName, partner, whole->partners) {
            objection.new_name = partner->spelling;
            if (*partner->spelling == '_')
                nl_py_pin(resolver, class, objection);
        }
        if (name->is_wanted)
            nl_py_add_use(resolver, site, offset + (private - spelling), name, symbol, 0);
        NL_EACH_POINTER (NlPyName, partner, name->partners) {
            objection.new_name = partner->spelling;
            if (!nl_py_is_mangled(partner->spelling))
                nl_py_pin(resolver, symbol, objection);
        }
    }
}

static void pin_global(NlPyResolver *resolver, const NlPyNode *node, const NlPyNode *class)
{
    g_autofree char *whole = g_strconcat("_", stem(nl_py_defined_name(class)), node->text, NULL);
    NlId global = nl_py_find_global(resolver->project, nl_py_module_of(node),
                                    nl_index_intern(resolver->index, whole));
    NlPyObjection objection = {NL_PIN_BUILT, node, "a class reads a global by a mangled name",
                               NULL};

    nl_py_pin(resolver, global, objection);
    if (global)
        nl_py_pin(resolver, nl_py_symbol_id(class + 1), objection);
}

/* Two related classes of one name have one set of private names. */
static void pin_relative(NlPyResolver *resolver, const NlPyNode *node, NlId class,
                         NlPyClass *relative)
{
    NlId other = nl_index_scope(resolver->index, relative->scope)->owner;
    NlId member =
        nl_py_own_member(resolver->project, relative, nl_py_name(resolver, node->text)->text);
    NlPyObjection objection = {NL_PIN_BUILT, node,
                               "related classes of one name share their private names", NULL};
    const char *other_stem = stem(nl_index_name(resolver->index, other));
    const NlPyName *name = nl_py_name_of(resolver, class);
    if (!member || other == class)
        return;

    if (g_str_equal(stem(name->spelling), other_stem)) {
        nl_py_pin(resolver, class, objection);
        nl_py_pin(resolver, other, objection);
        nl_py_pin(resolver, member, objection);
    }
    NL_EACH_POINTER (NlPyName, partner, name->partners) {
        objection.new_name = partner->spelling;
        if (g_str_equal(stem(partner->spelling), other_stem))
            nl_py_pin(resolver, class, objection);
    }
}

/* As a key or a keyword, `_Box__size` may be a parameter or a field: neither part can follow. */
static void pin_spelled(NlPyResolver *resolver, const NlPyNode *node)
{
    const char *private = strstr(node->text + 1, "__");
    g_autofree char *class = g_strndup(node->text, private - node->text);
    const char *const parts[] = {class, class + 1, private};
    NlPyLookup lookup;

    for (size_t i = 0; i < G_N_ELEMENTS(parts) && !nl_py_is_looked_up(node, &lookup); i++) {
        NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, parts[i])) {
            if (parts[i] == private ||
                nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_TYPE)
                nl_py_pin(
                    resolver, symbol,
                    (NlPyObjection){NL_PIN_STRING, node, "it is part of a mangled name", NULL});
        }
    }
}

/* `name.startswith("_Box__on_")` finds all private names with that start. */
static void pin_started(NlPyResolver *resolver, const NlPyNode *string)
{
    const char *start = strstr(string->text + 1, "__");
    if (!g_str_has_suffix(start, "_") || !start[strlen("__")])
        return;

    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (g_str_has_prefix(name->spelling, start))
            nl_py_pin_named(resolver, name, NL_SCOPE_CLASS,
                            (NlPyObjection){NL_PIN_BUILT, string,
                                            "a string spells the start of its mangled name", NULL});
    }
}

/* "_%s__size" and f"_{name}__size" mangle a name for whichever class they are given. */
static void pin_formatted(NlPyResolver *resolver, const NlPyNode *string)
{
    for (const char *name = string->text; (name = strstr(name, "__")); name++) {
        bool is_filled =
            name > string->text + 1 && (name[-1] == '}' || g_str_has_prefix(name - 2, "%s"));
        const NlPyName *wanted =
            is_filled ? nl_py_wanted_name(resolver, name, nl_word_end(name) - name) : NULL;
        if (wanted)
            nl_py_pin_named(resolver, wanted, NL_SCOPE_CLASS,
                            (NlPyObjection){NL_PIN_BUILT, string, "a format may mangle it", NULL});
    }
}

void nl_py_pin_mangled(NlPyResolver *resolver)
{
    NL_EACH_PROJECT_NODE (node, resolver) {
        if ((node->kind == NL_PY_STRING || node->kind == NL_PY_KEYWORD) &&
            nl_py_is_spelled_mangled(node->text)) {
            pin_spelled(resolver, node);
            pin_started(resolver, node);
        }
        if (node->kind == NL_PY_STRING && !(node->flags & NL_PY_PROSE))
            pin_formatted(resolver, node);
        if ((node->kind != NL_PY_NAME && node->kind != NL_PY_ATTRIBUTE) ||
            !nl_py_is_mangled(node->text) || !nl_py_enclosing(node, NL_PY_CLASS))
            continue;
        const NlPyNode *class = nl_py_enclosing(node, NL_PY_CLASS);
        if (node->kind == NL_PY_NAME && !node->symbol)
            pin_global(resolver, node, class);
        NL_EACH_CLASS (relative, nl_py_relatives(nl_py_class_at(resolver, class)))
            pin_relative(resolver, node, nl_py_symbol_id(class + 1), relative);
    }
}
