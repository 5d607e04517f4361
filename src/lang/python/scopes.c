/* Three passes: nodes get scopes, bindings make symbols, and the other names are looked up. */
#include "lang/python/scopes.h"

#include "index/wanted.h"

#include <string.h>

typedef struct {
    NlPyUnit *unit;
    NlIndex *facts;
    GHashTable *redirections; /* scope and name to their `global` or `nonlocal` statement */
    GArray *last_bindings;    /* by symbol */
} Binder;

static gpointer name_key(NlId scope, NlText name)
{
    return GSIZE_TO_POINTER((uint64_t)(scope * 0x9E3779B1U ^ name) | (uint64_t)scope << 32);
}

static NlId find_symbol(const NlPyUnit *unit, NlId scope, NlText name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(unit->symbols_by_name, name_key(scope, name)));
}

static NlId open_scope(const Binder *binder, const NlPyNode *node, NlScopeKind kind, NlId parent)
{
    g_array_append_val(binder->unit->openers, node->index);
    return nl_index_add_scope(binder->facts,
                              (NlScope){.parent = parent,
                                        .start = {NL_PY_OWN, node->start},
                                        .end = node->end,
                                        .kind = kind,
                                        .flags = kind == NL_SCOPE_CLASS ? NL_SCOPE_UNSEEN : 0});
}

bool nl_py_makes_record(const NlPyNode *call)
{
    return nl_py_calls(call, "namedtuple NamedTuple make_dataclass") && nl_py_argument(call, 1);
}

static void open_scopes_of(const Binder *binder, NlPyNode *node)
{
    NlId outer = node->scope;

    if (node->kind == NL_PY_TYPE_ALIAS ||
        ((node->kind == NL_PY_FUNCTION || node->kind == NL_PY_CLASS) &&
         nl_py_is(nl_py_next(node + 1), NL_PY_BRACKETS)))
        outer = node->inner = open_scope(binder, node, NL_SCOPE_BLOCK, outer);
    if (node->kind == NL_PY_FUNCTION || node->kind == NL_PY_LAMBDA ||
        (node->kind == NL_PY_STRING && (node->flags & NL_PY_PROSE) && node->size > 1))
        node->inner = open_scope(binder, node, NL_SCOPE_FUNCTION,
                                 node->kind == NL_PY_STRING ? NL_PY_OWN : outer);
    else if (node->kind == NL_PY_CLASS || nl_py_makes_record(node))
        node->inner = open_scope(binder, node, NL_SCOPE_CLASS, outer);
    else if (node->kind == NL_PY_COMPREHENSION)
        node->inner = open_scope(binder, node, NL_SCOPE_BLOCK, outer);
}

/* The scope of a definition's type parameters if it has any, or else the one around it. */
static NlId header_scope(const Binder *binder, const NlPyNode *definition)
{
    return nl_index_scope(binder->facts, definition->inner)->parent;
}

static NlId scope_in_definition(const Binder *binder, const NlPyNode *definition, NlPyRole role)
{
    if (role == NL_PY_ROLE_BODY || role == NL_PY_ROLE_PARAMETER)
        return definition->inner;
    return role == NL_PY_ROLE_NAME ? definition->scope : header_scope(binder, definition);
}

static NlId scope_of(const Binder *binder, const NlPyNode *node)
{
    const NlPyNode *parent = nl_py_parent(node);
    const NlPyNode *above = nl_py_parent(parent);

    switch (parent->kind) {
    case NL_PY_FUNCTION:
    case NL_PY_LAMBDA:
    case NL_PY_CLASS:
        return scope_in_definition(binder, parent, node->role);
    case NL_PY_PARAMETER:
        if (node->role == NL_PY_ROLE_ANNOTATION && parent->role == NL_PY_ROLE_PARAMETER)
            return header_scope(binder, above);
        return node->role == NL_PY_ROLE_VALUE ? above->scope : parent->scope;
    case NL_PY_FOR:
        /* A comprehension's first iterable is evaluated outside it. */
        if (above->kind == NL_PY_COMPREHENSION && node->role == NL_PY_ROLE_VALUE &&
            nl_py_next(above + 1) == parent)
            return above->scope;
        return parent->scope;
    case NL_PY_TYPE_ALIAS:
        return node == parent + 1 && node->kind == NL_PY_NAME ? parent->scope : parent->inner;
    case NL_PY_SUBSCRIPT:
        return node == parent + 1 && nl_py_headed_by(parent, NL_PY_TYPE_ALIAS) ? above->scope
                                                                               : parent->scope;
    case NL_PY_STRING:
    case NL_PY_COMPREHENSION:
        return parent->inner ? parent->inner : parent->scope;
    default:
        return parent->scope;
    }
}

static bool declares_type_parameter(const NlPyNode *name)
{
    const NlPyNode *node = name;

    while (nl_py_headed_by(node, NL_PY_BOUND) || nl_py_headed_by(node, NL_PY_SPLAT))
        node--;
    const NlPyNode *brackets = nl_py_parent(node);
    return nl_py_is(brackets, NL_PY_BRACKETS) &&
           (brackets->role == NL_PY_ROLE_TYPE_PARAMETERS ||
            nl_py_headed_by(nl_py_parent(brackets), NL_PY_TYPE_ALIAS));
}

static bool is_imported_name(const NlPyNode *name)
{
    const NlPyNode *whole = name;

    while (nl_py_headed_by(whole, NL_PY_ATTRIBUTE))
        whole--;
    if (nl_py_parent(whole)->kind == NL_PY_IMPORT_AS)
        return whole->role == NL_PY_ROLE_ALIAS;
    return whole->role == NL_PY_ROLE_NAME;
}

static bool is_binding(const NlPyNode *name)
{
    const NlPyNode *parent = nl_py_parent(name);

    if (name->flags & NL_PY_IN_IMPORT)
        return is_imported_name(name);
    if (name->flags & NL_PY_IN_PATTERN)
        return parent->kind != NL_PY_ATTRIBUTE && !nl_py_headed_by(name, NL_PY_CLASS_PATTERN);
    if ((name->flags & NL_PY_STORED) || nl_py_parameter_of(name))
        return true;
    if (parent->kind == NL_PY_FUNCTION || parent->kind == NL_PY_CLASS)
        return name->role == NL_PY_ROLE_NAME;
    return nl_py_headed_by(name, NL_PY_TYPE_ALIAS) ||
           nl_py_headed_by(nl_py_headed_by(name, NL_PY_SUBSCRIPT), NL_PY_TYPE_ALIAS) ||
           declares_type_parameter(name);
}

static NlId declare(const Binder *binder, NlId scope, NlText name, const NlPyNode *node,
                    uint32_t offset)
{
    NlId symbol = find_symbol(binder->unit, scope, name);
    if (symbol)
        return symbol;

    g_array_append_val(binder->unit->bindings, node->index);
    g_array_append_val(binder->last_bindings, node->index);
    symbol = nl_index_add_symbol(binder->facts, (NlSymbol){.name = name,
                                                           .scope = scope,
                                                           .place = {NL_PY_OWN, offset},
                                                           .language = NL_LANGUAGE_PYTHON});
    g_hash_table_insert(binder->unit->symbols_by_name, name_key(scope, name),
                        GUINT_TO_POINTER(symbol));
    return symbol;
}

static void bind(const Binder *binder, NlPyNode *node, NlId scope)
{
    NlText name = nl_index_intern(binder->facts, node->text);
    if (!name)
        return;

    node->symbol = declare(binder, scope, name, node, nl_py_name_offset(node));
    node->flags |= NL_PY_BINDS;
    uint32_t *last = &g_array_index(binder->last_bindings, uint32_t, node->symbol);
    if (*last != node->index)
        nl_py_node(binder->unit->tree, *last)->next_binding = node->index;
    *last = node->index;
}

static const NlPyNode *redirection_of(const Binder *binder, NlId scope, NlText name)
{
    return g_hash_table_size(binder->redirections)
               ? g_hash_table_lookup(binder->redirections, name_key(scope, name))
               : NULL;
}

/* The scope that a name is bound in, unless it is declared `global` or `nonlocal` there. */
static NlId binding_scope(const Binder *binder, const NlPyNode *name)
{
    NlId scope = name->scope;

    if (nl_py_headed_by(name, NL_PY_WALRUS))
        while (nl_py_unit_opener(binder->unit, scope)->kind == NL_PY_COMPREHENSION)
            scope = nl_index_scope(binder->facts, scope)->parent;
    return scope;
}

static bool is_within(const NlPyNode *node, const NlPyNode *outer)
{
    return node >= outer && node < outer + outer->size;
}

/* In a class body or a doctest, a name is still the outer one until it is first bound:
 *
 *     class Pager:
 *         limit = limit */
static bool is_bound_before(const Binder *binder, NlId symbol, const NlPyNode *use)
{
    const NlPyNode *binding = nl_py_unit_binding(binder->unit, symbol);
    const NlPyNode *statement = binding;

    if (binding->kind != NL_PY_NAME)
        return false;
    while (statement->flags & NL_PY_STORED)
        statement = nl_py_parent(statement);
    if (binding->role == NL_PY_ROLE_NAME && !(binding->flags & NL_PY_IN_IMPORT))
        statement = nl_py_parent(binding);
    if (statement->kind == NL_PY_FOR)
        return use > binding && !is_within(use, nl_py_next(statement + 1));
    return use > binding && !is_within(use, statement);
}

/* Whether the use is a type that is evaluated after its class's body has run. */
static bool is_deferred(const Binder *binder, NlId symbol, const NlPyNode *use)
{
    const NlPyNode *binding = nl_py_unit_binding(binder->unit, symbol);

    return (use->flags & NL_PY_IN_TYPE) &&
           (nl_py_headed_by(binding, NL_PY_CLASS) || nl_py_enclosing(use, NL_PY_TYPE_ALIAS)) &&
           binding->kind == NL_PY_NAME &&
           ((use->flags & NL_PY_IN_STRING) || nl_py_enclosing(use, NL_PY_TYPE_ALIAS) ||
            !find_symbol(binder->unit, NL_PY_OWN, nl_index_symbol(binder->facts, symbol)->name));
}

static NlId look_up(const Binder *binder, NlId start, NlText name, const NlPyNode *use)
{
    bool runs_at_once = true; /* no function lies between the use and the scope */

    for (NlId id = start; id; id = nl_index_scope(binder->facts, id)->parent) {
        const NlPyNode *opener = nl_py_unit_opener(binder->unit, id);
        const NlPyNode *redirection = redirection_of(binder, id, name);
        if (opener->kind == NL_PY_CLASS && opener->inner == id && !runs_at_once)
            continue;
        if (nl_py_is(redirection, NL_PY_GLOBAL))
            return find_symbol(binder->unit, NL_PY_OWN, name);

        NlId symbol = find_symbol(binder->unit, id, name);
        bool is_ordered = (opener->kind == NL_PY_CLASS && opener->inner == id) ||
                          (opener->kind == NL_PY_STRING && runs_at_once);
        if (symbol && (!is_ordered || is_bound_before(binder, symbol, use) ||
                       is_deferred(binder, symbol, use)))
            return symbol;
        /* Until a class has bound a name of its own, it is a global, whatever lies between. */
        if (symbol && nl_py_unit_binding(binder->unit, symbol)->kind == NL_PY_NAME &&
            !(use->flags & NL_PY_IN_TYPE))
            return find_symbol(binder->unit, NL_PY_OWN, name);
        /* Type parameters and their annotations still see the class around them. */
        runs_at_once &= nl_index_scope(binder->facts, id)->kind == NL_SCOPE_BLOCK &&
                        opener->kind != NL_PY_COMPREHENSION;
    }
    return NL_NONE;
}

static void bind_name(const Binder *binder, NlPyNode *name, GPtrArray *redirected)
{
    NlId scope = binding_scope(binder, name);
    const NlPyNode *parent = nl_py_parent(name);

    if (parent->kind == NL_PY_GLOBAL || parent->kind == NL_PY_NONLOCAL) {
        gpointer key = name_key(scope, nl_index_intern(binder->facts, name->text));
        if (scope != NL_PY_OWN)
            g_hash_table_insert(binder->redirections, key, (gpointer)parent);
    } else if (is_binding(name)) {
        if (g_hash_table_size(binder->redirections) &&
            redirection_of(binder, scope, nl_index_find_text(binder->facts, name->text)))
            g_ptr_array_add(redirected, name);
        else
            bind(binder, name, scope);
    }
}

static void bind_redirected(const Binder *binder, NlPyNode *name)
{
    NlText text = nl_index_intern(binder->facts, name->text);
    NlId symbol = look_up(binder, binding_scope(binder, name), text, name);

    bind(binder, name, symbol ? nl_index_symbol(binder->facts, symbol)->scope : NL_PY_OWN);
}

const NlPyNode *nl_py_class_of(const NlPyNode *definition)
{
    for (const NlPyNode *node = nl_py_parent(definition); node; node = nl_py_parent(node))
        if (node->kind == NL_PY_CLASS || node->kind == NL_PY_FUNCTION || node->kind == NL_PY_STRING)
            return node->kind == NL_PY_CLASS ? node : NULL;
    return NULL;
}

bool nl_py_is_receiver(const NlPyNode *parameter)
{
    const NlPyNode *function = nl_py_parent(parameter);
    if (!nl_py_is(function, NL_PY_FUNCTION) ||
        nl_py_child(function, NL_PY_ROLE_PARAMETER) != parameter)
        return false;

    const NlPyNode *class = nl_py_class_of(function);
    const NlPyNode *name = parameter->kind == NL_PY_PARAMETER ? parameter + 1 : parameter;
    if (!class || name->kind != NL_PY_NAME || nl_py_is_decorated_with(function, "staticmethod"))
        return false;
    /* The methods of a zope interface, such as IReactor, are written without a receiver. */
    const char *class_name = nl_py_defined_name(class);
    class_name += strspn(class_name, "_");
    return nl_is_among(name->text, "self cls") ||
           !(class_name[0] == 'I' && g_ascii_isupper(class_name[1]));
}

const NlPyNode *nl_py_receiver_class(const NlPyUnit *unit, const NlPyNode *node)
{
    if (!nl_py_is(node, NL_PY_NAME) || !node->symbol)
        return NULL;
    const NlPyNode *parameter = nl_py_parameter_of(nl_py_unit_binding(unit, node->symbol));
    return nl_py_is_receiver(parameter) ? nl_py_class_of(nl_py_parent(parameter)) : NULL;
}

/* Each word of a string names an attribute, as in `__slots__` or `namedtuple("P", "x y")`. */
static void declare_words(const Binder *binder, const NlPyNode *string, NlId scope)
{
    for (const char *word = string->text; *word;) {
        size_t length = 0;
        while (nl_is_word_byte(word[length]))
            length++;
        if (length)
            declare(binder, scope, nl_index_intern_bytes(binder->facts, word, length), string,
                    string->start + (word - string->text));
        word += MAX(length, 1);
    }
}

/* Whether a string under `list` is a name, and not the type or help text that goes with one. */
static bool is_listed_name(const NlPyNode *string, const NlPyNode *list)
{
    const NlPyNode *parent = nl_py_parent(string);

    if (string == list || (parent == list && list->kind != NL_PY_CALL))
        return true;
    return nl_py_parent(parent) == list && (parent + 1 == string || list->kind == NL_PY_BINARY);
}

/* Afterwards, a string that is flagged NL_PY_MEMBERS has the class's scope as `inner`. */
static void declare_listed(const Binder *binder, const NlPyNode *list, NlId scope)
{
    NL_EACH_NODE (each, list) {
        NlPyNode *node = nl_py_node(binder->unit->tree, each->index);
        node->flags &= ~NL_PY_MEMBERS;
        if (!nl_py_is_literal(node) || !is_listed_name(node, list) ||
            nl_index_scope(binder->facts, scope)->kind != NL_SCOPE_CLASS)
            continue;
        node->flags |= NL_PY_MEMBERS;
        node->inner = scope;
        declare_words(binder, node, scope);
    }
}

/* The class whose attribute the list is: the one around it, or the `C` of `C._fields_ = [...]`. */
static NlId listing_scope(const Binder *binder, const NlPyNode *list)
{
    const NlPyNode *target = nl_py_first(nl_py_parent(list));
    if (!nl_py_is(target, NL_PY_ATTRIBUTE))
        return list->scope;

    const NlPyNode *name =
        target[1].kind == NL_PY_NAME ? nl_py_unit_binding(binder->unit, target[1].symbol) : NULL;
    const NlPyNode *class = nl_py_headed_by(name, NL_PY_CLASS);
    return class ? class->inner : NL_NONE;
}

static void bind_attributes(const Binder *binder)
{
    const NlPyNode *root = nl_py_node(binder->unit->tree, 0);

    NL_EACH_NODE (node, root) {
        if (node->kind != NL_PY_ATTRIBUTE || !(node->flags & NL_PY_STORED))
            continue;
        const NlPyNode *class = nl_py_receiver_class(binder->unit, nl_py_first(node));
        if (class)
            bind(binder, nl_py_node(binder->unit->tree, node->index), class->inner);
    }
    NL_EACH_NODE (node, root) {
        if (node->kind == NL_PY_CALL && node->inner)
            declare_listed(binder, nl_py_argument(node, 1), node->inner);
        else if ((node->flags & NL_PY_MEMBERS) && nl_py_is(nl_py_parent(node), NL_PY_ASSIGNMENT))
            declare_listed(binder, node, listing_scope(binder, node));
    }
}

void nl_py_bind_names(NlPyUnit *unit)
{
    g_autoptr(GHashTable) redirections = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) last_bindings = g_array_set_size(g_array_new(false, true, sizeof(NlId)), 1);
    g_autoptr(GPtrArray) redirected = g_ptr_array_new();
    Binder binder = {unit, unit->facts, redirections, last_bindings};
    NlPyNode *root = nl_py_node(unit->tree, 0);
    const NlPyNode *end = root + root->size;

    root->scope = root->inner = open_scope(&binder, root, NL_SCOPE_MODULE, NL_NONE);
    for (NlPyNode *node = root + 1; node < end; node++) {
        node->scope = scope_of(&binder, node);
        if (node->kind == NL_PY_NAME)
            bind_name(&binder, node, redirected);
        else
            open_scopes_of(&binder, node);
    }
    for (unsigned i = 0; i < redirected->len; i++)
        bind_redirected(&binder, redirected->pdata[i]);
    for (NlPyNode *node = root + 1; node < end; node++) {
        if (node->kind != NL_PY_NAME || (node->flags & (NL_PY_BINDS | NL_PY_IN_IMPORT)))
            continue;
        NlText name = nl_index_find_text(unit->facts, node->text);
        node->symbol = name ? look_up(&binder, node->scope, name, node) : NL_NONE;
    }
    bind_attributes(&binder);
}

void nl_py_declare_function_attributes(NlPyUnit *unit)
{
    g_autoptr(GArray) last_bindings = g_array_new(false, true, sizeof(NlId));
    Binder binder = {unit, unit->facts, NULL, last_bindings};

    NL_EACH_NODE (node, nl_py_node(unit->tree, 0)) {
        if (node->kind != NL_PY_ATTRIBUTE || !nl_py_assigned(node) || node[1].kind != NL_PY_NAME ||
            !nl_py_headed_by(nl_py_unit_binding(unit, node[1].symbol), NL_PY_FUNCTION) ||
            nl_py_is_dunder(node->text))
            continue;
        declare(&binder, open_scope(&binder, node, NL_SCOPE_CLASS, node->scope),
                nl_index_intern(unit->facts, node->text), node, nl_py_name_offset(node));
    }
}
