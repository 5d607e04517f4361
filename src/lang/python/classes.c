/* Builds each class from its NL_PY_MARK_BASE marks when it is first asked for. */
#include "lang/python/classes.h"

#include <string.h>

/* A base that has more is taken for a computed one, which bounds the work for any hierarchy. */
#define MAX_ANCESTORS 256

/* Bases that give a class no attributes worth knowing, or whose source does not show them. */
static const struct {
    const char *names;
    unsigned flags;
} SPECIAL_BASES[] = {
    {"object Generic ABC with_metaclass", 0},
    {"Protocol Interface", NL_PY_CLASS_PROTOCOL},
    {"TypedDict", NL_PY_CLASS_TYPED_DICT},
    {"NamedTuple", NL_PY_CLASS_TUPLE},
};

static void free_class(void *data)
{
    NlPyClass *class = data;

    if (!class)
        return;
    g_ptr_array_unref(class->ancestors);
    g_ptr_array_unref(class->descendants);
    g_clear_pointer(&class->relatives, g_ptr_array_unref);
    g_clear_pointer(&class->related, g_hash_table_unref);
    g_clear_pointer(&class->members, g_hash_table_unref);
    g_free(class);
}

static void inherit(NlPyProject *project, NlPyClass *class, NlId base_scope, NlPyBaseKind kind)
{
    const NlIndex *index = project->index;
    const NlPyClass *base = nl_py_class(project, base_scope);
    if (!base || g_ptr_array_find(base->ancestors, class, NULL))
        return;
    if (base->ancestors->len >= MAX_ANCESTORS) {
        class->flags |= base->flags | NL_PY_CLASS_OPEN;
        return;
    }

    /* As in Python's own order, a shared ancestor comes after all that derive from it. */
    NL_EACH_CLASS (ancestor, base->ancestors) {
        g_ptr_array_remove(class->ancestors, ancestor);
        g_ptr_array_add(class->ancestors, ancestor);
    }
    if (!(class->flags & NL_PY_CLASS_UNREADABLE))
        class->unreadable_base = base->unreadable_base;
    if (kind != NL_PY_BASE_INTERFACE)
        class->flags |= base->flags & ~NL_PY_CLASS_PROTOCOL;
    /* What derives from a zope interface is one too. */
    if (kind == NL_PY_BASE_NAMED && (base->flags & NL_PY_CLASS_PROTOCOL) &&
        *nl_index_name(index, nl_index_scope(index, class->scope)->owner) == 'I')
        class->flags |= NL_PY_CLASS_PROTOCOL;
    if (!class->is_outside)
        nl_index_add_link(project->index, NL_LINK_INHERITS,
                          nl_index_scope(index, class->scope)->owner,
                          nl_index_scope(index, base_scope)->owner);
}

static bool inherit_special(NlPyClass *class, const char *dotted)
{
    const char *dot = strrchr(dotted, '.');

    for (size_t i = 0; i < G_N_ELEMENTS(SPECIAL_BASES); i++) {
        if (nl_is_among(dot ? dot + 1 : dotted, SPECIAL_BASES[i].names)) {
            class->flags |= SPECIAL_BASES[i].flags;
            return true;
        }
    }
    return false;
}

static void inherit_definition(NlPyProject *project, NlPyClass *class, NlMark base, NlId definition)
{
    bool is_outside = nl_py_is_outside(project, definition);
    g_autoptr(GArray) bodies = nl_ids_new();

    if (is_outside && inherit_special(class, nl_index_text(project->index, base.text)))
        return;
    if (nl_index_symbol(project->index, definition)->kind == NL_KIND_TYPE &&
        base.number != NL_PY_BASE_MADE)
        nl_py_find_bodies(project, definition, bodies);
    NL_EACH_ID (body, bodies)
        inherit(project, class, body, base.number);
    if (bodies->len || (base.number == NL_PY_BASE_INTERFACE && definition))
        return;

    const NlPyModule *module = nl_py_module_of_scope(project, class->scope);
    if (!is_outside) {
        class->flags |= NL_PY_CLASS_OPEN;
    } else if (!(module->flags & NL_PY_MODULE_STANDARD)) {
        class->flags |= NL_PY_CLASS_UNREADABLE | NL_PY_CLASS_FRAMEWORK;
        class->unreadable_base = base;
    }
}

static void inherit_base(NlPyProject *project, NlPyClass *class, NlMark base)
{
    const char *dotted = nl_index_text(project->index, base.text);
    g_autoptr(GArray) definitions = nl_ids_new();

    if (base.number == NL_PY_BASE_RECORD) {
        inherit(project, class, class->scope + 1, NL_PY_BASE_NAMED);
        return;
    }
    if (g_str_equal(dotted, "object"))
        return;
    if (*dotted)
        nl_py_resolve(project, nl_index_scope(project->index, class->scope)->parent, dotted,
                      definitions);
    else
        class->flags |= NL_PY_CLASS_OPEN;
    NL_EACH_ID (definition, definitions)
        inherit_definition(project, class, base, definition);
}

static unsigned flags_of_outside_class(const NlPyProject *project, NlId scope)
{
    const NlPyModule *module = nl_py_module_of_scope(project, scope);
    const char *name = nl_index_name(project->index, nl_index_scope(project->index, scope)->owner);

    if (!(module->flags & NL_PY_MODULE_STANDARD))
        return NL_PY_CLASS_FRAMEWORK;
    if (g_str_equal(name, "type"))
        return NL_PY_CLASS_META;
    return g_str_equal(name, "Enum") ? NL_PY_CLASS_ENUM : 0;
}

NlPyClass *nl_py_class(NlPyProject *project, NlId scope)
{
    const NlPyModule *module = nl_py_module_of_scope(project, scope);
    if (!module || nl_index_scope(project->index, scope)->kind != NL_SCOPE_CLASS)
        return NULL;
    if (!project->classes)
        project->classes = g_ptr_array_new_with_free_func(free_class);
    if (scope >= project->classes->len)
        g_ptr_array_set_size(project->classes, (int)project->index->scopes->len);
    NlPyClass *class = project->classes->pdata[scope];
    if (class)
        return class;

    class = g_new(NlPyClass, 1);
    *class = (NlPyClass){.scope = scope,
                         .is_outside = module->flags & NL_PY_MODULE_OUTSIDE,
                         .ancestors = g_ptr_array_new(),
                         .descendants = g_ptr_array_new()};
    if (class->is_outside)
        class->flags = flags_of_outside_class(project, scope);
    g_ptr_array_add(class->ancestors, class);
    project->classes->pdata[scope] = class;
    NL_EACH_MARK (number, module, NL_PY_MARK_BASE) {
        if (nl_py_mark(project, number).scope == scope)
            inherit_base(project, class, nl_py_mark(project, number));
    }
    NL_EACH_CLASS (ancestor, class->ancestors)
        g_ptr_array_add(ancestor->descendants, class);
    return class;
}

void nl_py_classify(NlPyProject *project)
{
    for (; project->classified_count < project->loaded->len; project->classified_count++) {
        const NlPyModule *module = project->loaded->pdata[project->classified_count];
        if (!(module->flags & NL_PY_MODULE_OUTSIDE))
            for (NlId scope = module->first_scope; scope < module->end_scope; scope++)
                nl_py_class(project, scope);
    }
}

const GPtrArray *nl_py_relatives(NlPyClass *class)
{
    if (class->descendants->len <= 1)
        return class->ancestors;
    if (!class->relatives) {
        class->relatives = g_ptr_array_new();
        class->related = g_hash_table_new(NULL, NULL);
    }
    for (; class->related_count < class->descendants->len; class->related_count++) {
        const NlPyClass *descendant = class->descendants->pdata[class->related_count];
        NL_EACH_CLASS (ancestor, descendant->ancestors) {
            if (g_hash_table_add(class->related, ancestor))
                g_ptr_array_add(class->relatives, ancestor);
        }
    }
    return class->relatives;
}

NlId nl_py_own_member(const NlPyProject *project, NlPyClass *class, NlText name)
{
    if (!class->members) {
        class->members = g_hash_table_new(NULL, NULL);
        NL_EACH_MEMBER (member, project->index, class->scope)
            g_hash_table_insert(class->members,
                                GUINT_TO_POINTER(nl_index_symbol(project->index, member)->name),
                                GUINT_TO_POINTER(member));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(class->members, GUINT_TO_POINTER(name)));
}

NlId nl_py_inherited_member(const NlPyProject *project, const NlPyClass *class, NlText name,
                            unsigned skip)
{
    for (unsigned i = skip; i < class->ancestors->len; i++) {
        NlId member = nl_py_own_member(project, class->ancestors->pdata[i], name);
        if (member)
            return member;
    }
    return NL_NONE;
}
