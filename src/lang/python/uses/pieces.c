/* Pins the names that may be put together, or taken apart, far from any lookup that finds them. */
#include "lang/python/spelling.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static void pin_prefix(NlPyResolver *resolver, const char *prefix, const NlPyNode *cause)
{
    if (strlen(prefix) < 3 || g_str_has_prefix(prefix, "test"))
        return;
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        NL_EACH_NAMESAKE (symbol, resolver->index,
                          g_str_has_prefix(name->spelling, prefix) ? name->text : NL_NONE) {
            if (nl_index_symbol(resolver->index, symbol)->kind == NL_KIND_METHOD)
                nl_py_pin(resolver, symbol,
                          (NlPyObjection){
                              NL_PIN_BUILT, cause,
                              NL_PY_WHY(resolver, "it may be found by its prefix '%s'", prefix),
                              NULL});
        }
    }
}

/* The `head` of f"{head}_{rest}", "%s_%s" % (head, rest) or head + "_" + rest. */
static const NlPyNode *joined_head(const NlPyNode *string)
{
    const NlPyNode *parent = nl_py_parent(string);
    const char *field_end = strchr(string->text, '}');

    if (*string->text == '{' && field_end && g_str_has_prefix(field_end, "}_{"))
        return string->flags & NL_PY_FORMATTED ? nl_py_first(nl_py_first(string))
                                               : nl_py_argument(nl_py_parent(parent), 0);
    if (parent->kind != NL_PY_BINARY)
        return NULL;
    if (g_str_has_prefix(string->text, "%s_%"))
        return nl_py_first(nl_py_next(string));
    return g_str_equal(string->text, "_") && parent + 1 != string ? parent + 1 : NULL;
}

/* Each class that sets the attribute to some text, or a list of them, gives the lookup prefixes. */
static void pin_joined(NlPyResolver *resolver, const NlPyNode *head)
{
    const NlPyNode *variable =
        nl_py_is(head, NL_PY_NAME) ? nl_py_first_binding(resolver, nl_py_symbol_id(head)) : NULL;

    /* for event in self.events: */
    if (nl_py_headed_by(variable, NL_PY_FOR))
        head = nl_py_child(nl_py_parent(variable), NL_PY_ROLE_VALUE);
    if (!nl_py_is(head, NL_PY_ATTRIBUTE) && !nl_py_is(head, NL_PY_NAME))
        return;
    NL_EACH_NAMESAKE (symbol, resolver->index, nl_index_find_text(resolver->index, head->text)) {
        if (head->kind == NL_PY_NAME ? symbol != nl_py_symbol_id(head)
                                     : nl_py_home_kind(resolver, symbol) != NL_SCOPE_CLASS)
            continue;
        NL_EACH_BINDING (binding, nl_py_first_binding(resolver, symbol)) {
            const NlPyNode *value = nl_py_assigned(binding);
            NL_EACH_NODE (text, nl_py_is(value, NL_PY_CALL) ? NULL : value) {
                g_autofree char *prefix = g_strconcat(text->text, "_", NULL);
                if (nl_py_is_literal(text))
                    pin_prefix(resolver, prefix, head);
            }
        }
    }
}

/* A prefix such as "opt_" may be handed to a helper that looks up whatever starts with it. */
static void pin_piece(NlPyResolver *resolver, const NlPyNode *string)
{
    const NlPyNode *parent = nl_py_parent(string);
    size_t length = 0;
    NlPyLookup lookup;

    pin_joined(resolver, joined_head(string));
    while (nl_is_word_byte(string->text[length]))
        length++;
    bool is_generated = resolver->runs_built_code && string->text[length] == '{' &&
                        memchr(string->text, '_', length);
    if (!length || (string->text[length - 1] != '_' && !is_generated) ||
        !strchr("%{", string->text[length]) || parent->kind == NL_PY_COMPARISON)
        return;

    /* A lookup that it is plainly part of has pinned what it can reach. */
    g_autofree char *prefix = g_strndup(string->text, length);
    if (!nl_py_is_looked_up(string, &lookup) && !nl_py_is_looked_up(parent, &lookup))
        pin_prefix(resolver, prefix, string);
}

/* Whether the name starts or ends with the words of the piece. */
static bool is_made_with(const char *name, const char *piece)
{
    size_t length = strlen(piece);
    size_t rest = strlen(name) - length;
    if (length < strlen("on_") || strlen(name) <= length)
        return false;

    return (g_str_has_prefix(name, piece) &&
            (piece[length - 1] == '_' || name[length] == '_' || g_ascii_isupper(name[length]))) ||
           (*piece == '_' && g_str_equal(name + rest, piece));
}

/* An unknown receiver may be an object whose `__getattr__` takes names apart, by a prefix or suffix
 * that its class spells. */
static void pin_taken_apart(NlPyResolver *resolver, const NlPyNode *hook)
{
    NL_EACH_NODE (node, nl_py_enclosing(hook, NL_PY_CLASS)) {
        const NlPyNode *function = nl_py_enclosing(node, NL_PY_FUNCTION);
        if (node->kind != NL_PY_STRING || (node->flags & (NL_PY_PROSE | NL_PY_MEMBERS)) ||
            (function && function != nl_py_parent(hook)))
            continue;
        const char *start = node->text + (*node->text == '^');
        g_autofree char *piece = g_strndup(start, nl_word_end(start) - start);
        NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
            if (name->is_guessed && !strchr(start, ' ') && is_made_with(name->spelling, piece))
                nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name),
                              (NlPyObjection){NL_PIN_BUILT, node, NL_PY_ANSWERED_BY_HOOK, NULL});
        }
    }
}

/* An unknown receiver may be an object whose `__getattr__` looks in a table. */
static void pin_computed(NlPyResolver *resolver, const NlPyNode *hook)
{
    if (!nl_py_reads_spelling(hook))
        return;
    pin_taken_apart(resolver, hook);
    NL_EACH_POINTER (NlPyName, name, resolver->old_names) {
        if (name->is_guessed && name->loose)
            nl_py_pin_all(
                resolver, nl_py_any_attributes(resolver, name),
                (NlPyObjection){
                    NL_PIN_STRING, name->loose,
                    "a string spells it, and a __getattr__ may answer a use of it from a table",
                    NULL});
    }
}

/* Queries and pipelines spell a path of attributes as `maker__town__gt` or "-maker__town". */
static void pin_path(NlPyResolver *resolver, const NlPyNode *node)
{
    const char *path = node->text + (*node->text == '-');
    if (*path == '_' || *nl_word_end(path) || !strstr(path, "__"))
        return;

    NlPyObjection objection = {NL_PIN_STRING, node,
                               "it may be part of a path with double underscores", NULL};
    g_auto(GStrv) parts = g_strsplit(path, "__", -1);
    for (char **part = parts; *part; part++) {
        const NlPyName *name = nl_py_wanted_name(resolver, *part, strlen(*part));
        if (name)
            nl_py_pin_named(resolver, name, NL_SCOPE_CLASS, objection);
    }
}

void nl_py_pin_pieces(NlPyResolver *resolver)
{
    bool joins_names = resolver->has_open_lookup || resolver->runs_built_code;

    NL_EACH_PROJECT_NODE (node, resolver) {
        if (joins_names && node->kind == NL_PY_STRING && !(node->flags & NL_PY_PROSE))
            pin_piece(resolver, node);
        if (node->kind == NL_PY_KEYWORD || nl_py_is_literal(node))
            pin_path(resolver, node);
        if (node->kind == NL_PY_NAME && (node->flags & NL_PY_BINDS) && node->scope != NL_PY_OWN &&
            g_str_equal(node->text, "__getattr__"))
            pin_computed(resolver, node);
    }
}
