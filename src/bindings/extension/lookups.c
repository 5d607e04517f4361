/* Resolves what C takes from the project's Python modules. For `check`, the front end does not. */
#include "bindings/extension/render.h"
#include "bindings/extension/ties.h"

#include <string.h>

static bool is_called(const NlIndex *index, NlId module, const char *dotted)
{
    g_auto(GStrv) parts = g_strsplit(dotted, ".", -1);

    for (guint i = g_strv_length(parts); i > 0; i--) {
        if (!g_str_equal(nl_index_name(index, module), parts[i - 1]))
            return false;
        module = nl_index_scope(index, nl_index_symbol(index, module)->scope)->owner;
    }
    /* What is above must be a plain folder, not a package. */
    return !nl_index_symbol(index, module)->place.file;
}

/* The one checked Python file that an import means, or NL_NONE. */
static NlId find_module(const NlIndex *index, const NlThing *import)
{
    const char *dotted = nl_thing_name(import);
    NlId found = NL_NONE;

    NL_EACH_NAMESAKE (id, index, nl_index_find_text(index, nl_last_part(dotted))) {
        const NlSymbol *module = nl_index_symbol(index, id);
        const char *path = nl_index_path(index, module->place.file);
        if (module->kind != NL_KIND_MODULE || g_str_has_suffix(path, ".pyi") ||
            !is_called(index, id, dotted))
            continue;
        if (found || !nl_is_python_file(index, module->place.file) ||
            !(nl_index_file(index, module->place.file)->flags & NL_FILE_CHECKED))
            return NL_NONE;
        found = id;
    }
    return found;
}

static NlId find_in_module(const NlIndex *index, NlId module, const NlThing *attribute)
{
    NlText name = nl_index_find_text(index, nl_thing_name(attribute));
    return module && name ? nl_index_find_member(index, nl_index_symbol(index, module)->body, name)
                          : NL_NONE;
}

static bool makes_names(NlJoin *join, NlId module)
{
    static const char *const signs[] = {"import *", "def __getattr__", "globals()",
                                        "vars()",   "sys.modules",     "exec("};
    NlId file = nl_index_symbol(join->index, module)->place.file;
    size_t count = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (strstr(nl_join_text(join, file)->text, signs[i]))
            return true;
    }
    return nl_index_marks_in(join->index, NL_MARK_ERROR, file, &count) ||
           nl_index_marks_in(join->index, NL_MARK_FAILURE, file, &count);
}

/* Some code may give the module the attribute, or the string may be meant for another object. */
static bool is_excused(NlJoin *join, const NlSurface *surface, const NlThing *lookup)
{
    NL_EACH_THING (other, surface->trace->pool->all) {
        if (other->kind == NL_THING_ATTRIBUTE && other != lookup &&
            (other->name == lookup->name ||
             (other->flags & NL_THING_WRITTEN &&
              g_str_equal(nl_thing_name(other), nl_thing_name(lookup)))))
            return true;
    }
    for (NlId file = 1; file < join->index->files->len; file++) {
        if (nl_is_python_file(join->index, file) &&
            nl_join_assigns(join, file, nl_thing_name(lookup)))
            return true;
    }
    return false;
}

static void check_lookup(NlJoin *join, const NlSurface *surface, const NlThing *lookup)
{
    const char *name = nl_thing_name(lookup);
    NlPlace place = nl_string_place(lookup->name, 0, strlen(name));
    NlId module = find_module(join->index, lookup->parent);
    g_autoptr(GPtrArray) choices = g_ptr_array_new();

    if (!module || !place.file || lookup->flags & (NL_THING_PROBED | NL_THING_WRITTEN) ||
        g_str_has_prefix(name, "__") || find_in_module(join->index, module, lookup) ||
        makes_names(join, module) || is_excused(join, surface, lookup))
        return;
    NL_EACH_MEMBER (id, join->index, nl_index_symbol(join->index, module)->body)
        g_ptr_array_add(choices, (char *)nl_index_name(join->index, id));
    nl_join_report_broken(join, place, name, choices);
}

static bool is_module_lookup(const NlThing *thing)
{
    return thing->kind == NL_THING_ATTRIBUTE && thing->parent->kind == NL_THING_IMPORT;
}

/* A global or a field that only ever holds one attribute. */
static void bind_holder(NlJoin *join, const NlThing *holder)
{
    const NlThings *held = nl_thing_cell(holder, "");
    const NlThing *lookup = held->len == 1 ? g_ptr_array_index(held, 0) : NULL;
    if (!lookup || !is_module_lookup(lookup))
        return;

    NlId python = find_in_module(join->index, find_module(join->index, lookup->parent), lookup);
    if (python)
        nl_index_add_link(join->added, NL_LINK_BOUND, holder->symbol, python);
}

/* To the C front end, an argument that a macro only turns into a string is no name at all. */
static void claim_token(NlJoin *join, const NlTerm *string)
{
    for (unsigned i = 0; i < string->child_count; i++) {
        if (string->children[i]->kind == NL_TERM_TOKEN &&
            nl_join_python_symbol_at(join, string->children[i]->place))
            nl_join_claim(join, string->children[i]->place);
    }
}

void nl_tie_lookups(NlJoin *join, NlSurface *surface)
{
    NL_EACH_THING (thing, surface->trace->pool->all) {
        if (thing->kind == NL_THING_STRING)
            claim_token(join, thing->term);
        else if (thing->kind == NL_THING_SYMBOL)
            bind_holder(join, thing);
        else if (is_module_lookup(thing) && !join->wanted)
            check_lookup(join, surface, thing);
    }
}
