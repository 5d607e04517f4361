/* A name is imposed by outside code that defines or calls it, and follows one in the project. */
#include "lang/python/authors.h"

#include <string.h>

static void add_flag(const NlPyProject *project, NlId symbol, uint32_t flag)
{
    nl_index_symbol(project->index, symbol)->flags |= flag;
}

/* Flags what `scope` shares with `model`, and so on within. Without a model, flags everything. */
static void flag_shared(const NlPyProject *project, NlId scope, NlId model, uint32_t flag)
{
    const NlIndex *index = project->index;
    bool is_function = nl_index_scope(index, scope)->kind == NL_SCOPE_FUNCTION;

    NL_EACH_MEMBER (id, index, scope) {
        const NlSymbol *member = nl_index_symbol(index, id);
        if (is_function && member->kind != NL_KIND_PARAMETER)
            continue;
        NlId twin = nl_index_find_member(index, model, member->name);
        if (twin || !model)
            add_flag(project, id, flag);
        if (twin && member->body && member->kind != NL_KIND_MODULE &&
            nl_index_symbol(index, twin)->body)
            flag_shared(project, member->body, nl_index_symbol(index, twin)->body, flag);
    }
}

static void flag_override(const NlPyProject *project, NlId member, NlId base, uint32_t flag)
{
    const NlSymbol *record = nl_index_symbol(project->index, member);

    add_flag(project, member, flag);
    if (record->kind != NL_KIND_METHOD)
        return;
    NlId model = nl_index_symbol(project->index, base)->body;
    bool is_imposed = flag == NL_SYMBOL_IMPOSED;
    if (record->flags & NL_SYMBOL_CONSTRUCTOR ? model && is_imposed : model || is_imposed)
        flag_shared(project, record->body, model, flag);
}

bool nl_py_may_be_hook(const NlPyProject *project, const NlPyClass *class, NlId member)
{
    const NlSymbol *symbol = nl_index_symbol(project->index, member);

    return (class->flags & NL_PY_CLASS_UNREADABLE) && !(symbol->flags & NL_SYMBOL_PRIVATE) &&
           (symbol->kind != NL_KIND_FIELD || (symbol->flags & NL_SYMBOL_STATIC));
}

static void flag_namesakes(const NlPyProject *project, NlPyClass *class, NlId member,
                           const GPtrArray *outsiders)
{
    NlIndex *index = project->index;
    const NlSymbol *record = nl_index_symbol(index, member);
    NlId base = nl_py_inherited_member(project, class, record->name, 1);
    if (base && !nl_py_is_outside(project, base))
        flag_override(project, member, base, NL_SYMBOL_FOLLOWER);
    if (record->kind == NL_KIND_METHOD && !(record->flags & NL_SYMBOL_CONSTRUCTOR) &&
        nl_index_symbol(index, base)->kind == NL_KIND_METHOD)
        nl_index_add_link(index, NL_LINK_OVERRIDES, member, base);
    NL_EACH_CLASS (outsider, outsiders) {
        NlId theirs = nl_py_own_member(project, outsider, record->name);
        if (theirs)
            flag_override(project, member, theirs, NL_SYMBOL_IMPOSED);
    }
}

/* Those of its relatives that are outside code. Free the array. */
static GPtrArray *find_outsiders(const NlPyClass *class)
{
    GPtrArray *outsiders = g_ptr_array_new();

    NL_EACH_CLASS (descendant, class->descendants) {
        NL_EACH_CLASS (ancestor, descendant->ancestors) {
            if (ancestor->is_outside && !g_ptr_array_find(outsiders, ancestor, NULL))
                g_ptr_array_add(outsiders, ancestor);
        }
    }
    return outsiders;
}

static void flag_class(const NlPyProject *project, NlPyClass *class, const bool *is_inherited)
{
    NlIndex *index = project->index;
    g_autoptr(GPtrArray) outsiders = find_outsiders(class);
    bool is_special = class->flags & (NL_PY_CLASS_UNREADABLE | NL_PY_CLASS_ENUM);

    if (class->ancestors->len == 1 && !outsiders->len && !is_special)
        return;
    NL_EACH_MEMBER (member, index, class->scope) {
        NlSymbol *record = nl_index_symbol(index, member);
        if (!(is_inherited[record->name] || is_special) ||
            nl_py_is_mangled(nl_index_name(index, member)))
            continue;
        flag_namesakes(project, class, member, outsiders);
        if (nl_py_may_be_hook(project, class, member))
            flag_override(project, member, NL_NONE, NL_SYMBOL_IMPOSED);
        if (class->flags & NL_PY_CLASS_ENUM && record->kind != NL_KIND_METHOD &&
            (record->flags & (NL_SYMBOL_STATIC | NL_SYMBOL_PRIVATE)) == NL_SYMBOL_STATIC)
            record->kind = NL_KIND_ENUMERATOR;
    }
}

static void flag_classes(NlPyProject *project)
{
    /* By name: whether some base class has it. Most members can be passed over by this. */
    g_autofree bool *is_inherited = g_new0(bool, project->index->texts->len);
    g_autoptr(GPtrArray) own = g_ptr_array_new();

    for (unsigned i = 0; project->classes && i < project->classes->len; i++) {
        NlPyClass *class = project->classes->pdata[i];
        if (class && !class->is_outside)
            g_ptr_array_add(own, class);
        if (!class || class->descendants->len == 1)
            continue;
        NL_EACH_MEMBER (member, project->index, class->scope)
            is_inherited[nl_index_symbol(project->index, member)->name] = true;
    }
    NL_EACH_CLASS (class, own)
        flag_class(project, class, is_inherited);
}

static void flag_keys_of_class(const NlPyProject *project, NlPyClass *dispatcher, const char *glob)
{
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(glob);

    NL_EACH_CLASS (class, nl_py_relatives(dispatcher)) {
        NL_EACH_MEMBER (member, project->index, class->scope) {
            if (g_pattern_spec_match_string(pattern, nl_index_name(project->index, member)))
                add_flag(project, member, NL_SYMBOL_IMPOSED);
        }
    }
}

/* Where the receiver is not known, only a prefix such as `visit_` is taken for a dispatch. */
static void collect_dispatches(NlPyProject *project, const NlPyModule *module, GHashTable *prefixes)
{
    NL_EACH_MARK (number, module, NL_PY_MARK_DISPATCH) {
        NlMark dispatch = nl_py_mark(project, number);
        const char *glob = nl_index_text(project->index, dispatch.text);
        size_t length = strcspn(glob, "*");
        if (dispatch.scope)
            flag_keys_of_class(project, nl_py_class(project, dispatch.scope), glob);
        else if (!(module->flags & NL_PY_MODULE_OUTSIDE) && length && glob[length - 1] == '_')
            g_hash_table_add(prefixes, g_strndup(glob, length));
    }
}

static bool has_listed_prefix(GHashTable *prefixes, const char *name, GString *scratch)
{
    for (const char *end = name + (*name != 0); *end; end++) {
        if (end[-1] != '_')
            continue;
        g_string_append_len(g_string_truncate(scratch, 0), name, end - name);
        /* An everyday prefix marks a key only where the rest is spelled as others do: get_FOO. */
        if (g_hash_table_contains(prefixes, scratch->str) &&
            (g_ascii_isupper(*end) ||
             !nl_is_among(scratch->str + strspn(scratch->str, "_"), "get_ set_ is_ has_ to_ add_")))
            return true;
    }
    return false;
}

static uint16_t opening_of(const char *text)
{
    return (uint16_t)((uint8_t)text[0] << 8 | (uint8_t)text[1]);
}

static void flag_dispatch_keys(NlPyProject *project)
{
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    const NlIndex *index = project->index;

    NL_EACH_POINTER (NlPyModule, module, project->loaded)
        collect_dispatches(project, module, prefixes);
    if (!g_hash_table_size(prefixes))
        return;

    /* Few names open with the same two bytes as a prefix. */
    g_autofree bool *is_opening = g_new0(bool, UINT16_MAX + 1);
    g_autofree const char **listed = (const char **)g_hash_table_get_keys_as_array(prefixes, NULL);
    for (const char **prefix = listed; *prefix; prefix++)
        is_opening[opening_of(*prefix)] = true;
    for (NlText name = 1; name < index->texts->len; name++) {
        const char *text = nl_index_text(index, name);
        if (!is_opening[opening_of(text)] || !has_listed_prefix(prefixes, text, scratch))
            continue;
        NL_EACH_NAMESAKE (id, index, name) {
            const NlSymbol *symbol = nl_index_symbol(index, id);
            if (symbol->language == NL_LANGUAGE_PYTHON && symbol->kind <= NL_KIND_METHOD)
                add_flag(project, id, NL_SYMBOL_IMPOSED);
        }
    }
}

/* Whether the dotted name starts with something that the project imports from outside. */
static bool starts_outside(NlPyProject *project, const NlPyModule *module, const char *dotted)
{
    g_autofree char *first = g_strndup(dotted, strcspn(dotted, "."));
    NlText name = nl_index_find_text(project->index, first);

    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        if (nl_index_symbol(project->index, import.symbol)->name == name)
            return !nl_py_imports_own(project, module, import);
    }
    return false;
}

/* `getLogger = logging.getLogger`, and a definition that stands in where an import fails. */
static void flag_borrowed_names(NlPyProject *project, const NlPyModule *module)
{
    const NlIndex *index = project->index;

    NL_EACH_MARK (number, module, NL_PY_MARK_ALIAS) {
        NlMark alias = nl_py_mark(project, number);
        const char *dot = strrchr(nl_index_text(index, alias.text), '.');
        if (dot && g_str_equal(dot + 1, nl_index_name(index, alias.symbol)) &&
            starts_outside(project, module, nl_index_text(index, alias.text)))
            add_flag(project, alias.symbol, NL_SYMBOL_IMPOSED);
    }
    NL_EACH_MARK (number, module, NL_PY_MARK_IMPORT) {
        NlMark import = nl_py_mark(project, number);
        if (import.number || nl_index_symbol(index, import.symbol)->kind == NL_KIND_IMPORT)
            continue;
        bool is_outside = starts_outside(project, module, nl_index_name(index, import.symbol));
        add_flag(project, import.symbol, is_outside ? NL_SYMBOL_IMPOSED : NL_SYMBOL_FOLLOWER);
    }
}

static void flag_module(NlPyProject *project, const NlPyModule *module)
{
    flag_borrowed_names(project, module);
    for (const NlPyModule *twin = module->twin; twin; twin = twin->twin) {
        if (module->flags & NL_PY_MODULE_STUB)
            flag_shared(project, module->scope, twin->scope, NL_SYMBOL_FOLLOWER);
        else
            flag_shared(project, twin->scope, module->scope, NL_SYMBOL_FOLLOWER);
    }
}

void nl_py_flag_chosen_names(NlPyProject *project)
{
    nl_py_classify(project);
    flag_classes(project);
    for (unsigned i = 0; i < project->own_count; i++)
        flag_module(project, project->modules->pdata[i]);
    flag_dispatch_keys(project);
}
