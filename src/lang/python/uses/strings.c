/* Marks comments and strings that spell a wanted name, and works out which of the strings mean it.
 */
#include "lang/python/uses/strings.h"

#include "lang/comments.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/lookups.h"
#include "lang/python/uses/passes.h"

#include <string.h>

static void mark_range(const NlPyResolver *resolver, const NlPyModule *module, NlMarkKind kind,
                       NlComment range)
{
    if (!module->shadow && range.start < range.end)
        nl_index_add_mark(
            resolver->index,
            (NlMark){.kind = kind, .start = {module->file, range.start}, .end = range.end});
}

/* A doctest in a C string is in pieces there, so each word gets a mark of its own. */
static void mark_words_in_c(const NlPyResolver *resolver, const NlPyModule *module, NlComment range)
{
    if (!module->shadow || nl_index_file(resolver->index, module->file)->type == NL_FILE_CYTHON)
        return;

    const char *text = module->shadow->text->str;
    const char *word = NULL;
    for (uint32_t offset = range.start;
         (word = nl_wanted_find(resolver->project->wanted, text, range.end, &offset)); offset++) {
        NlPlace place = nl_py_place(module, offset);
        if (place.file)
            nl_index_add_mark(resolver->index, (NlMark){.kind = NL_MARK_PROSE,
                                                        .start = place,
                                                        .end = place.offset + strlen(word)});
    }
}

/* The code within a string is no part of its text. */
static void mark_text(const NlPyResolver *resolver, const NlPyNode *string)
{
    NlMarkKind kind = string->flags & NL_PY_PROSE ? NL_MARK_PROSE : NL_MARK_LITERAL;
    uint32_t start = string->start;

    NL_EACH_CHILD (code, string) {
        if (!(code->flags & NL_PY_IN_DOCTEST) || !(string->flags & NL_PY_PROSE))
            break;
        mark_range(resolver, nl_py_module_of(string), kind, (NlComment){start, code->start});
        start = code->end;
    }
    mark_range(resolver, nl_py_module_of(string), kind, (NlComment){start, string->end});
}

static void use_export(NlPyResolver *resolver, const NlPyNode *string, const NlPyName *name)
{
    g_auto(NlPyMeaning) meaning = nl_py_meaning_new();

    if (!nl_py_find_in_module(resolver->project, nl_py_module_of(string), name->text,
                              meaning.symbols))
        nl_py_pin_named(resolver, name, NL_SCOPE_MODULE,
                        (NlPyObjection){NL_PIN_STRING, string,
                                        "a module lists it in __all__ and gets it at run time",
                                        NULL});
    NL_EACH_ID (symbol, meaning.symbols)
        nl_index_symbol(resolver->index, symbol)->flags |= NL_SYMBOL_EXPORTED;
    nl_py_add_uses(resolver, string, string->start, name, &meaning, 0);
}

/* `attrgetter("a.b")` takes a whole chain. */
static void use_looked_up(NlPyResolver *resolver, const NlPyNode *string, NlPyLookup lookup)
{
    NlPyValues receivers = nl_py_lookup_receivers(resolver, string, lookup);
    g_auto(GStrv) parts = g_strsplit(string->text, ".", -1);
    uint32_t offset = string->start;

    for (char **part = parts; *part; part++) {
        nl_py_use_attribute(resolver, &receivers, *part, string, offset,
                            lookup.probes ? NL_USE_PROBES : 0);
        offset += strlen(*part) + 1;
    }
}

void nl_py_pin_definitions(NlPyResolver *resolver, const NlPyName *name, NlPyObjection objection)
{
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        if (nl_index_symbol(resolver->index, symbol)->body)
            nl_py_pin(resolver, symbol, objection);
    }
}

static void use_string(NlPyResolver *resolver, const NlPyNode *string)
{
    size_t length = strlen(string->text);
    NlPyName *whole = nl_py_wanted_name(resolver, string->text, length);
    NlPyLookup lookup;
    uint32_t offset = 0;
    const char *word = nl_wanted_find(resolver->project->wanted, string->text, length, &offset);

    if (word)
        mark_text(resolver, string);
    if (word && (string->flags & NL_PY_IN_DOCTEST) && nl_py_is_literal(string))
        mark_words_in_c(resolver, nl_py_module_of(string), (NlComment){string->start, string->end});
    if (word && (string->flags & NL_PY_PROSE) && strchr(string->text, '\\'))
        nl_py_pin_escaped_examples(resolver, string);
    if ((string->flags & NL_PY_PROSE) || g_hash_table_contains(resolver->explained, string))
        return;
    if ((word || (strstr(string->text, "__") && !nl_py_is_dunder(string->text))) &&
        nl_py_is_literal(string) && nl_py_is_looked_up(string, &lookup)) {
        use_looked_up(resolver, string, lookup);
        return;
    }
    if (whole && (string->flags & NL_PY_EXPORTS)) {
        use_export(resolver, string, whole);
        return;
    }
    if (whole && !(string->flags & NL_PY_MEMBERS) && !nl_py_first(string))
        nl_py_use_whole_string(resolver, string, whole);
    nl_py_use_words(resolver, string);
}

static void resolve_module(NlPyResolver *resolver, const NlPyModule *module)
{
    const NlPyTree *tree = module->unit->tree;
    unsigned next_output = 0;

    for (unsigned i = 0; i < tree->comments->len; i++) {
        NlComment comment = g_array_index(tree->comments, NlComment, i);
        mark_range(resolver, module, NL_MARK_PROSE, comment);
        mark_words_in_c(resolver, module, comment);
    }
    NL_EACH_NODE (node, nl_py_node(tree, 0)) {
        if (node->kind != NL_PY_STRING)
            continue;
        use_string(resolver, node);
        for (; (node->flags & NL_PY_PROSE) && next_output < tree->outputs->len; next_output++) {
            NlComment output = g_array_index(tree->outputs, NlComment, next_output);
            if (output.end > node->end)
                break;
            mark_range(resolver, module, NL_MARK_LITERAL, output);
            nl_py_pin_output(resolver, node, output);
        }
    }
}

void nl_py_resolve_strings(NlPyResolver *resolver)
{
    NL_EACH_POINTER (NlPyModule, module, resolver->modules)
        resolve_module(resolver, module);
    nl_py_pin_recased_classes(resolver);
}
