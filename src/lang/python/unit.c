/* Extracts one file's facts, and the marks from which the project is linked. */
#include "lang/python/unit.h"

#include "lang/comments.h"
#include "lang/python/aliases.h"
#include "lang/python/describe.h"
#include "lang/python/doctest.h"
#include "lang/python/scopes.h"
#include "lang/python/skim/skim.h"
#include "lang/python/spelling.h"
#include "words/lexicon.h"

#include <string.h>

static void add_mark(const NlPyUnit *unit, const NlPyNode *node, const char *text, NlMark mark)
{
    mark.start = (NlPlace){NL_PY_OWN, node->start};
    mark.end = node->end;
    mark.text = nl_index_intern(unit->facts, text);
    nl_index_add_mark(unit->facts, mark);
}

char *nl_py_import_source(const NlPyNode *statement)
{
    const NlPyNode *source = nl_py_child(statement, NL_PY_ROLE_SOURCE);
    if (!nl_py_is(source, NL_PY_RELATIVE))
        return source ? nl_py_dotted(source) : g_strdup("__future__");

    g_autofree char *dotted = nl_py_dotted(nl_py_first(source));
    GString *path = g_string_new(NULL);
    for (const char *dot = source->text; (dot = strchr(dot, '.')); dot++)
        g_string_append_c(path, '.');
    return g_string_free(g_string_append(path, dotted ? dotted : ""), false);
}

static void mark_import(const NlPyUnit *unit, const NlPyNode *statement)
{
    bool is_from = statement->kind == NL_PY_IMPORT_FROM;
    g_autofree char *source = is_from ? nl_py_import_source(statement) : NULL;

    NL_EACH_CHILD (item, statement) {
        if (item->kind == NL_PY_STAR)
            add_mark(unit, item, source, (NlMark){.kind = NL_PY_MARK_STAR, .scope = item->scope});
        if (item->role != NL_PY_ROLE_NAME)
            continue;

        const NlPyNode *alias = nl_py_child(item, NL_PY_ROLE_ALIAS);
        const NlPyNode *bound = alias ? alias : nl_py_leftmost(item);
        g_autofree char *imported = nl_py_dotted(alias ? nl_py_first(item) : bound);
        if (imported && bound->symbol)
            add_mark(unit, bound, is_from ? source : imported,
                     (NlMark){.kind = NL_PY_MARK_IMPORT,
                              .symbol = bound->symbol,
                              .detail = is_from ? nl_index_intern(unit->facts, imported) : NL_NONE,
                              .number = !g_str_equal(bound->text,
                                                     nl_py_last_name(alias ? item + 1 : bound))});
    }
}

static void mark_base(const NlPyUnit *unit, const NlPyNode *class, const NlPyNode *base,
                      NlPyBaseKind kind)
{
    const NlPyNode *named = base;

    if (base->kind == NL_PY_CALL || base->kind == NL_PY_SUBSCRIPT)
        named = base + 1;
    g_autofree char *dotted = nl_py_dotted(named);
    add_mark(unit, base, dotted,
             (NlMark){.kind = NL_PY_MARK_BASE,
                      .scope = class->inner,
                      .number = nl_py_makes_record(base)   ? NL_PY_BASE_RECORD
                                : base->kind == NL_PY_CALL ? NL_PY_BASE_MADE
                                                           : kind});
}

static void mark_arguments_as_bases(const NlPyUnit *unit, const NlPyNode *class,
                                    const NlPyNode *call)
{
    NL_EACH_CHILD (argument, call) {
        if (argument->role == NL_PY_ROLE_ARGUMENT && *nl_py_last_name(argument) &&
            argument->kind != NL_PY_CALL)
            mark_base(unit, class, argument, NL_PY_BASE_INTERFACE);
    }
}

static void mark_bases(const NlPyUnit *unit, const NlPyNode *class)
{
    NL_EACH_CHILD (base, class) {
        if (base->role != NL_PY_ROLE_ARGUMENT || base->kind == NL_PY_KEYWORD)
            continue;
        mark_base(unit, class, base, NL_PY_BASE_NAMED);
        if (base->kind == NL_PY_CALL)
            mark_arguments_as_bases(unit, class, base);
    }
    NL_EACH_DECORATOR (decorator, class) {
        if (nl_py_calls(decorator, "implementer implementer_only"))
            mark_arguments_as_bases(unit, class, decorator);
    }
}

/* An alias may be a base class, or keep a library's name. Locals matter only for the latter. */
static void mark_alias(const NlPyUnit *unit, const NlPyNode *name)
{
    const NlPyNode *value = nl_py_assigned(name);
    if (nl_py_is(value, NL_PY_SUBSCRIPT) && g_ascii_isupper(*nl_py_last_name(value)))
        value++;
    if (!nl_py_is(value, NL_PY_NAME) && !nl_py_is(value, NL_PY_ATTRIBUTE))
        return;
    if (nl_index_scope(unit->facts, name->scope)->kind == NL_SCOPE_FUNCTION &&
        !g_str_equal(name->text, value->text))
        return;

    g_autofree char *dotted = nl_py_dotted(value);
    if (dotted)
        add_mark(unit, value, dotted,
                 (NlMark){.kind = NL_PY_MARK_ALIAS, .symbol = name->symbol, .scope = name->scope});
}

static void mark_dispatch(const NlPyUnit *unit, const NlPyNode *receiver, const NlPyNode *name)
{
    const NlPyNode *class = nl_py_receiver_class(unit, receiver);
    if (!name || nl_py_is_literal(name))
        return;

    bool has_class_name = false;
    NL_EACH_NODE (node, nl_py_enclosing(name, NL_PY_FUNCTION))
        has_class_name |= node->kind == NL_PY_ATTRIBUTE && g_str_equal(node->text, "__name__");

    g_auto(NlPySpellings) spellings = nl_py_spell(unit, name);
    for (unsigned i = 0; i < spellings.globs->len; i++)
        if (strchr(spellings.globs->pdata[i], '*') && !g_str_equal(spellings.globs->pdata[i], "_*"))
            add_mark(unit, name, spellings.globs->pdata[i],
                     (NlMark){.kind = NL_PY_MARK_DISPATCH,
                              .scope = class ? class->inner : 0,
                              .number = has_class_name});
}

static bool is_counter(const NlPyUnit *unit, const NlPyNode *number)
{
    if (nl_py_is(number, NL_PY_BINARY) && nl_py_is(nl_py_next(number + 1), NL_PY_INTEGER))
        number++;
    if (!nl_py_is(number, NL_PY_NAME) && !nl_py_is(number, NL_PY_ATTRIBUTE))
        return nl_py_calls(number, "len next");
    if (nl_name_is_counter(number->text))
        return true;

    NL_EACH_NAMESAKE (symbol, unit->facts, nl_index_find_text(unit->facts, number->text)) {
        if (number->kind == NL_PY_NAME && symbol != number->symbol)
            continue;
        const NlPyNode *binding = nl_py_unit_binding(unit, symbol);
        const NlPyNode *pair = nl_py_headed_by(binding, NL_PY_SEQUENCE);
        const NlPyNode *loop = nl_py_headed_by(pair ? pair : binding, NL_PY_FOR);
        if (nl_py_calls(nl_py_child(loop, NL_PY_ROLE_VALUE), pair ? "enumerate" : "range count") ||
            nl_index_symbol(unit->facts, symbol)->value == NL_VALUE_INTEGER)
            return true;
    }
    return false;
}

static bool is_number_as_text(const NlPyNode *text)
{
    if (text->kind == NL_PY_BINARY)
        return g_str_equal(text->text, "%") && nl_is_among(text[1].text, "%d %i %s");
    return nl_py_calls(text, "str") && text[1].kind == NL_PY_NAME;
}

/* The name in `setattr(target, name, value)` or `value.setDebugName(name)`; else NULL. */
static const NlPyNode *given_name(const NlPyNode *call)
{
    const char *callee = nl_py_last_name(call);
    const NlPyNode *argument = nl_py_next(call + 1);

    if (call[1].kind == NL_PY_NAME)
        return g_str_equal(callee, "setattr") ? nl_py_argument(call, 1) : NULL;
    if (!g_str_has_prefix(callee + strspn(callee, "_"), "set") || nl_py_next(argument) ||
        !(g_str_has_suffix(callee, "name") || g_str_has_suffix(callee, "Name")))
        return NULL;
    return nl_py_is(argument, NL_PY_KEYWORD) ? nl_py_first(argument) : argument;
}

/* `str(i)`, `f"{i}"` or `"%d" % i` */
static void mark_counter(const NlPyUnit *unit, const NlSource *source, const NlPyNode *text)
{
    NlPyNode whole = *text;
    const NlPyNode *number =
        text->kind == NL_PY_CALL ? nl_py_argument(text, 0) : nl_py_next(nl_py_first(text));

    if (text->kind != NL_PY_STRING && !is_number_as_text(text))
        return;
    if (text->kind == NL_PY_STRING) {
        if (!nl_py_is(nl_py_first(text), NL_PY_FIELD) || text[1].start != text->start ||
            text[1].end != text->end)
            return;
        number = nl_py_first(nl_py_first(text));
        whole.start -= strlen("f'");
        whole.end += strlen("'");
        if (source->text[whole.start] != 'f' || nl_is_word_byte(source->text[whole.start - 1]))
            return;
    }
    const NlPyNode *argument =
        nl_py_parent(text)->kind == NL_PY_KEYWORD ? nl_py_parent(text) : text;
    if (is_counter(unit, number))
        add_mark(unit, &whole, nl_py_last_name(nl_py_parent(argument)),
                 (NlMark){.kind = NL_MARK_COUNTER_NAME, .scope = text->scope});
}

static void mark_call(const NlPyUnit *unit, const NlSource *source, const NlPyNode *call)
{
    if (given_name(call))
        mark_counter(unit, source, given_name(call));
    else if (nl_py_calls(call, "getattr hasattr"))
        mark_dispatch(unit, nl_py_argument(call, 0), nl_py_argument(call, 1));
    else if (nl_py_calls(call, "globals") && nl_py_headed_by(call, NL_PY_SUBSCRIPT) &&
             nl_py_is(nl_py_next(call), NL_PY_STRING))
        mark_dispatch(unit, NULL, nl_py_next(call));
}

static void mark_export(const NlPyUnit *unit, const NlPyNode *node)
{
    if (nl_py_is_literal(node) || node->kind == NL_PY_NAME)
        add_mark(unit, node, node->kind == NL_PY_STRING ? node->text : NULL,
                 (NlMark){.kind = NL_PY_MARK_EXPORT, .scope = NL_PY_OWN});
}

static void mark_nodes(const NlPyUnit *unit, const NlSource *source)
{
    NL_EACH_NODE (node, nl_py_node(unit->tree, 0)) {
        if (node->flags & NL_PY_EXPORTS)
            mark_export(unit, node);
        if (node->kind == NL_PY_IMPORT || node->kind == NL_PY_IMPORT_FROM)
            mark_import(unit, node);
        else if (node->kind == NL_PY_CLASS)
            mark_bases(unit, node);
        else if (node->kind == NL_PY_CALL)
            mark_call(unit, source, node);
        else if (node->kind == NL_PY_NAME && (node->flags & NL_PY_BINDS))
            mark_alias(unit, node);
    }
}

static void mark_syntax_error(const NlPyUnit *unit, const char *path, const NlSource *source)
{
    NlPosition position = {0};
    NlMark mark = {.kind = NL_MARK_WARNING, .start = {NL_PY_OWN, unit->tree->error_offset}};

    nl_source_locate(source, mark.start.offset, &position);
    mark.end = mark.start.offset;
    mark.text = nl_index_intern_printf(unit->facts, "%s:%u: syntax error; some names may be missed",
                                       path, position.line);
    nl_index_add_mark(unit->facts, mark);
    mark.kind = NL_MARK_ERROR;
    mark.text = nl_index_intern(unit->facts, "syntax error");
    nl_index_add_mark(unit->facts, mark);
}

static int compare_kinds(const void *one, const void *other)
{
    return (int)((const NlMark *)one)->kind - (int)((const NlMark *)other)->kind;
}

static void extract(NlPyUnit *unit, const char *path, const NlSource *source)
{
    const GArray *comments = unit->tree->comments;

    nl_py_describe_symbols(unit);
    mark_nodes(unit, source);
    if (unit->tree->has_error)
        mark_syntax_error(unit, path, source);
    if (nl_comments_may_suppress(source))
        nl_comments_add_suppressions(unit->facts, NL_PY_OWN, source,
                                     (const NlComment *)comments->data, comments->len);
    if (strstr(source->text, "ctypes") || strstr(source->text, "cffi"))
        add_mark(unit, nl_py_node(unit->tree, 0), NULL, (NlMark){.kind = NL_MARK_FOREIGN_FILE});
    g_array_sort(unit->facts->marks, compare_kinds);
}

NlPyUnit *nl_py_unit_new(NlPyGrammar *grammar, const char *path, const NlSource *source,
                         const NlWanted *wanted, GError **error)
{
    NlPyTree *tree = wanted ? NULL : nl_py_skim(grammar, source);
    if (!tree)
        tree = wanted && nl_py_is_text_file(path)
                   ? nl_py_parse_prose(grammar, source, wanted, error)
                   : nl_py_parse(grammar, source, wanted, error);
    if (!tree)
        return NULL;

    NlPyUnit *unit = g_new(NlPyUnit, 1);
    *unit = (NlPyUnit){
        .tree = tree,
        .facts = nl_index_new(),
        .openers = g_array_set_size(g_array_new(false, true, sizeof(uint32_t)), 1),
        .bindings = g_array_set_size(g_array_new(false, true, sizeof(uint32_t)), 1),
        .symbols_by_name = g_hash_table_new(NULL, NULL),
    };
    nl_index_add_file(unit->facts, path, NL_FILE_OTHER,
                      nl_comments_say_generated(source) ? NL_FILE_GENERATED : 0);
    nl_py_bind_names(unit);
    if (wanted)
        nl_py_declare_function_attributes(unit);
    extract(unit, path, source);
    if (wanted)
        nl_py_trace_aliases(unit);
    return unit;
}

void nl_py_unit_free(NlPyUnit *unit)
{
    if (!unit)
        return;
    nl_py_tree_free(unit->tree);
    nl_index_free(unit->facts);
    g_array_unref(unit->openers);
    g_array_unref(unit->bindings);
    g_hash_table_unref(unit->symbols_by_name);
    g_free(unit);
}
