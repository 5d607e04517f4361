/* Tables from tree-sitter's symbols and fields to ours, and the runner of queries/.
 *
 * A query's first line lists its trigger words. It is compiled when a file first holds one, which
 * takes milliseconds. Its one predicate is `#match?`. */
#include "lang/python/grammar.h"

#include "lang/python/arena.h"

#include <embedded/name_lists.h>
#include <string.h>

const TSLanguage *tree_sitter_python(void);

static const struct {
    unsigned kind;
    const char *symbols;
} KINDS[] = {
    {NL_PY_NAME, "identifier"},
    {NL_PY_ATTRIBUTE, "attribute member_type"},
    {NL_PY_KEYWORD, "keyword_argument keyword_pattern"},
    {NL_PY_STRING, "string"},
    {NL_PY_STRINGS, "concatenated_string"},
    {NL_PY_FIELD, "interpolation format_expression"},
    {NL_PY_INTEGER, "integer"},
    {NL_PY_REAL, "float"},
    {NL_PY_BOOLEAN, "true false"},
    {NL_PY_NONE, "none"},
    {NL_PY_ELLIPSIS, "ellipsis"},
    {NL_PY_CALL, "call"},
    {NL_PY_SUBSCRIPT, "subscript generic_type"},
    {NL_PY_SLICE, "slice"},
    {NL_PY_SEQUENCE, "list tuple set expression_list pattern_list tuple_pattern list_pattern"},
    {NL_PY_DICTIONARY, "dictionary"},
    {NL_PY_PAIR, "pair"},
    {NL_PY_COMPREHENSION,
     "list_comprehension set_comprehension dictionary_comprehension generator_expression"},
    {NL_PY_BINARY, "binary_operator union_type"},
    {NL_PY_COMPARISON, "comparison_operator"},
    {NL_PY_NOT, "not_operator"},
    {NL_PY_EITHER, "boolean_operator"},
    {NL_PY_CONDITIONAL, "conditional_expression"},
    {NL_PY_AWAIT, "await"},
    {NL_PY_YIELD, "yield"},
    {NL_PY_SPLAT, "list_splat list_splat_pattern splat_pattern splat_type"},
    {NL_PY_DOUBLE_SPLAT, "dictionary_splat dictionary_splat_pattern"},
    {NL_PY_WALRUS, "named_expression"},
    {NL_PY_AS, "as_pattern"},
    {NL_PY_ASSIGNMENT, "assignment"},
    {NL_PY_AUGMENTED, "augmented_assignment"},
    {NL_PY_TYPE_ALIAS, "type_alias_statement"},
    {NL_PY_BRACKETS, "type_parameter"},
    {NL_PY_BOUND, "constrained_type"},
    {NL_PY_FUNCTION, "function_definition"},
    {NL_PY_LAMBDA, "lambda"},
    {NL_PY_CLASS, "class_definition"},
    {NL_PY_DECORATED, "decorated_definition"},
    {NL_PY_DECORATOR, "decorator"},
    {NL_PY_PARAMETER, "default_parameter typed_parameter typed_default_parameter"},
    {NL_PY_STAR, "keyword_separator wildcard_import"},
    {NL_PY_SLASH, "positional_separator"},
    {NL_PY_RETURN, "return_statement"},
    {NL_PY_RAISE, "raise_statement"},
    {NL_PY_ASSERT, "assert_statement"},
    {NL_PY_PASS, "pass_statement"},
    {NL_PY_DELETE, "delete_statement"},
    {NL_PY_GLOBAL, "global_statement"},
    {NL_PY_NONLOCAL, "nonlocal_statement"},
    {NL_PY_FOR, "for_statement for_in_clause"},
    {NL_PY_EXCEPT, "except_clause"},
    {NL_PY_CLASS_PATTERN, "class_pattern"},
    {NL_PY_IMPORT, "import_statement"},
    {NL_PY_IMPORT_FROM, "import_from_statement future_import_statement"},
    {NL_PY_IMPORT_AS, "aliased_import"},
    {NL_PY_RELATIVE, "relative_import"},
    {NL_PY_SYNTAX_WRAPPER, "module expression_statement parenthesized_expression type parameters "
                           "lambda_parameters argument_list as_pattern_target format_specifier"},
    {NL_PY_SYNTAX_BLOCK, "block"},
    {NL_PY_SYNTAX_PATTERN, "case_pattern"},
    {NL_PY_SYNTAX_DOTTED, "dotted_name"},
    {NL_PY_SYNTAX_DOTS, "import_prefix"},
    {NL_PY_SYNTAX_COMMENT, "comment"},
    {NL_PY_SYNTAX_OPENING_QUOTE, "string_start"},
    {NL_PY_SYNTAX_CLOSING_QUOTE, "string_end"},
    {NL_PY_SYNTAX_IGNORED, "string_content line_continuation type_conversion"},
};

static const struct {
    NlPyRole role;
    const char *fields;
} ROLES[] = {
    {NL_PY_ROLE_NAME, "name"},
    {NL_PY_ROLE_ALIAS, "alias"},
    {NL_PY_ROLE_TARGET, "left"},
    {NL_PY_ROLE_VALUE, "right value"},
    {NL_PY_ROLE_BODY, "body"},
    {NL_PY_ROLE_ANNOTATION, "type return_type"},
    {NL_PY_ROLE_PARAMETER, "parameters"},
    {NL_PY_ROLE_TYPE_PARAMETERS, "type_parameters"},
    {NL_PY_ROLE_ARGUMENT, "arguments superclasses"},
    {NL_PY_ROLE_SOURCE, "module_name"},
};

static const char *const QUERIES[] = {nl_embedded_name_lists};

static const struct {
    const char *name;
    uint16_t flag;
} CAPTURES[] = {
    {"exports", NL_PY_EXPORTS},
    {"members", NL_PY_MEMBERS},
};

typedef struct {
    char **triggers;
    TSQuery *compiled;
    GPtrArray *patterns; /* GRegex, by the id of the query's string */
} Query;

struct NlPyGrammar {
    const TSLanguage *language;
    uint32_t symbol_count;
    uint8_t *kinds;
    uint8_t *roles;
    Query queries[G_N_ELEMENTS(QUERIES)];
};

static uint8_t kind_of_symbol(const TSLanguage *language, TSSymbol symbol)
{
    if (ts_language_symbol_type(language, symbol) != TSSymbolTypeRegular)
        return NL_PY_SYNTAX_IGNORED;
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (nl_is_among(ts_language_symbol_name(language, symbol), KINDS[i].symbols))
            return KINDS[i].kind;
    return NL_PY_OTHER;
}

static char **read_triggers(const char *source)
{
    const char *words = strchr(source, ':') + 2;
    g_autofree char *line = g_strndup(words, strcspn(words, "\n"));
    return g_strsplit(line, " ", -1);
}

NlPyGrammar *nl_py_grammar_new(void)
{
    NlPyGrammar *grammar = g_new0(NlPyGrammar, 1);
    const TSLanguage *language = tree_sitter_python();
    uint32_t field_count = ts_language_field_count(language);

    grammar->language = language;
    grammar->symbol_count = ts_language_symbol_count(language);
    grammar->kinds = g_new(uint8_t, grammar->symbol_count);
    grammar->roles = g_new0(uint8_t, field_count + 1);
    for (uint32_t symbol = 0; symbol < grammar->symbol_count; symbol++)
        grammar->kinds[symbol] = kind_of_symbol(language, symbol);
    for (uint32_t field = 1; field <= field_count; field++)
        for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++)
            if (nl_is_among(ts_language_field_name_for_id(language, field), ROLES[i].fields))
                grammar->roles[field] = ROLES[i].role;
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++)
        grammar->queries[i].triggers = read_triggers(QUERIES[i]);
    return grammar;
}

void nl_py_grammar_free(NlPyGrammar *grammar)
{
    if (!grammar)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        g_strfreev(grammar->queries[i].triggers);
        g_clear_pointer(&grammar->queries[i].compiled, ts_query_delete);
        g_clear_pointer(&grammar->queries[i].patterns, g_ptr_array_unref);
    }
    g_free(grammar->kinds);
    g_free(grammar->roles);
    g_free(grammar);
}

const TSLanguage *nl_py_grammar_language(const NlPyGrammar *grammar)
{
    return grammar->language;
}

unsigned nl_py_grammar_kind(const NlPyGrammar *grammar, TSSymbol symbol)
{
    /* ERROR is the one symbol beyond the table. */
    return symbol < grammar->symbol_count ? grammar->kinds[symbol] : NL_PY_OTHER;
}

NlPyRole nl_py_grammar_role(const NlPyGrammar *grammar, TSFieldId field)
{
    return grammar->roles[field];
}

static void compile(const TSLanguage *language, Query *query, const char *source)
{
    if (!g_once_init_enter(&query->compiled))
        return;

    uint32_t number = 0;
    TSQueryError error = TSQueryErrorNone;
    nl_py_arena_pause(true);
    TSQuery *compiled = ts_query_new(language, source, strlen(source), &number, &error);
    nl_py_arena_pause(false);
    g_assert(compiled);

    query->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (uint32_t id = 0; id < ts_query_string_count(compiled); id++)
        g_ptr_array_add(
            query->patterns,
            g_regex_new(ts_query_string_value_for_id(compiled, id, &number), G_REGEX_RAW, 0, NULL));
    g_once_init_leave(&query->compiled, compiled);
}

static bool passes_predicates(const Query *query, const TSQueryMatch *match, const char *text)
{
    enum {
        STEPS_IN_PREDICATE = 4 /* `#match?`, the capture, the pattern and an end */
    };
    uint32_t count = 0;
    const TSQueryPredicateStep *steps =
        ts_query_predicates_for_pattern(query->compiled, match->pattern_index, &count);

    for (uint32_t i = 0; i < count; i += STEPS_IN_PREDICATE) {
        for (const TSQueryCapture *capture = match->captures;
             capture < match->captures + match->capture_count; capture++) {
            uint32_t start = ts_node_start_byte(capture->node);
            if (capture->index == steps[i + 1].value_id &&
                !g_regex_match_full(query->patterns->pdata[steps[i + 2].value_id], text + start,
                                    ts_node_end_byte(capture->node) - start, 0, 0, NULL, NULL))
                return false;
        }
    }
    return true;
}

static void add_capture(GArray *captures, const Query *query, const TSQueryCapture *found)
{
    uint32_t length = 0;
    const char *name = ts_query_capture_name_for_id(query->compiled, found->index, &length);

    for (size_t i = 0; i < G_N_ELEMENTS(CAPTURES); i++) {
        NlPyCapture capture = {ts_node_start_byte(found->node), ts_node_end_byte(found->node),
                               CAPTURES[i].flag};
        if (g_str_equal(name, CAPTURES[i].name))
            g_array_append_val(captures, capture);
    }
}

/* Finds the matches that overlap the word, which spares a walk over the rest of the tree. */
static void run_query(const Query *query, TSNode root, const char *text, const char *word,
                      GArray *captures)
{
    TSQueryCursor *cursor = ts_query_cursor_new();
    TSQueryMatch match;

    ts_query_cursor_set_byte_range(cursor, word - text, word - text + 1);
    ts_query_cursor_exec(cursor, query->compiled, root);
    while (ts_query_cursor_next_match(cursor, &match))
        if (passes_predicates(query, &match, text))
            for (uint16_t i = 0; i < match.capture_count; i++)
                add_capture(captures, query, &match.captures[i]);
    ts_query_cursor_delete(cursor);
}

GArray *nl_py_grammar_capture(NlPyGrammar *grammar, TSNode root, const char *text)
{
    GArray *captures = g_array_new(false, false, sizeof(NlPyCapture));

    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        Query *query = &grammar->queries[i];
        for (char **trigger = query->triggers; *trigger; trigger++) {
            for (const char *word = text; (word = strstr(word, *trigger)); word++) {
                compile(grammar->language, query, QUERIES[i]);
                run_query(query, root, text, word, captures);
            }
        }
    }
    return captures;
}
