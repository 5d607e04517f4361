/* Evaluates string expressions to globs, in which `*` stands for text that is not known. */
#include "lang/python/spelling.h"

#include <string.h>

enum {
    MAX_STEPS = 100,
    MAX_GLOBS = 100,
    MAX_JOINED = 20,
};

typedef struct {
    const NlPyUnit *unit;
    unsigned origins;
    unsigned steps;
} Speller;

static void spell(Speller *speller, const NlPyNode *node, GPtrArray *globs);

static GPtrArray *new_globs(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

static void add_glob(GPtrArray *globs, const char *glob)
{
    if (!g_ptr_array_find_with_equal_func(globs, glob, g_str_equal, NULL))
        g_ptr_array_add(globs, g_strdup(glob));
}

static void give_up(Speller *speller, unsigned origin, GPtrArray *globs)
{
    speller->origins |= origin;
    add_glob(globs, "*");
}

/* Replaces each of `heads` by itself followed by each spelling of `node`, or else by `text`. */
static void extend(Speller *speller, GPtrArray **heads, const NlPyNode *node, const char *text)
{
    g_autoptr(GPtrArray) tails = new_globs();
    g_autoptr(GPtrArray) starts = *heads;

    if (node)
        spell(speller, node, tails);
    if (starts->len > 1 && tails->len * starts->len > MAX_JOINED)
        g_ptr_array_set_size(tails, 0);
    if (!tails->len)
        add_glob(tails, text);
    *heads = new_globs();
    for (unsigned i = 0; i < starts->len * tails->len; i++) {
        const char *head = starts->pdata[i / tails->len];
        const char *tail = tails->pdata[i % tails->len];
        tail += *tail == '*' && g_str_has_suffix(head, "*");
        g_autofree char *joined = g_strconcat(head, tail, NULL);
        add_glob(*heads, joined);
    }
}

static GPtrArray *start_joining(void)
{
    GPtrArray *heads = new_globs();

    add_glob(heads, "");
    return heads;
}

static void finish_joining(GPtrArray *heads, GPtrArray *globs)
{
    for (unsigned i = 0; i < heads->len; i++)
        add_glob(globs, heads->pdata[i]);
    g_ptr_array_unref(heads);
}

static const char *skip_placeholder(const char *text)
{
    if (*text == '{' || text[1] == '(')
        text = strchrnul(text, *text == '{' ? '}' : ')') - (*text == '{');
    text += *text != '\0';
    text += strspn(text, "0123456789.-");
    return text + (*text != '\0');
}

/* What fills `{0}` or `{name}`; else NULL. */
static const NlPyNode *find_named_argument(const char *placeholder, const NlPyNode *first)
{
    const NlPyNode *call = nl_py_parent(first);
    const char *start = placeholder + 1;
    const char *end = nl_word_end(start);
    if (!nl_py_is(call, NL_PY_CALL) || *placeholder != '{' || *end != '}')
        return NULL;

    g_autofree char *name = g_strndup(start, end - start);
    return g_ascii_isdigit(*name) ? nl_py_argument(call, g_ascii_strtoull(name, NULL, 10))
                                  : nl_py_keyword(call, name);
}

/* Fills the placeholders, which start with `opening`, with `first` and the nodes after it. */
static void spell_template(Speller *speller, const char *text, char opening, const NlPyNode *first,
                           GPtrArray *globs)
{
    GPtrArray *heads = start_joining();

    for (const NlPyNode *next = first; *text; next = nl_py_next(next)) {
        const char *placeholder = strchrnul(text, opening);
        g_autofree char *plain = g_strndup(text, placeholder - text);
        extend(speller, &heads, NULL, plain);
        if (!*placeholder)
            break;
        bool is_in_turn =
            nl_py_is(next, NL_PY_FIELD) || placeholder[1] == 's' || placeholder[1] == '}';
        const NlPyNode *argument = is_in_turn ? next : find_named_argument(placeholder, first);
        speller->origins |= argument ? 0 : NL_PY_FROM_INPUT;
        extend(speller, &heads, argument, "*");
        text = skip_placeholder(placeholder);
    }
    finish_joining(heads, globs);
}

static void spell_joined(Speller *speller, const NlPyNode *first, const char *separator,
                         GPtrArray *globs)
{
    GPtrArray *heads = start_joining();

    for (const NlPyNode *part = first; part; part = nl_py_next(part)) {
        extend(speller, &heads, NULL, part == first ? "" : separator);
        extend(speller, &heads, part, "*");
    }
    finish_joining(heads, globs);
}

static void spell_binary(Speller *speller, const NlPyNode *node, GPtrArray *globs)
{
    const NlPyNode *left = nl_py_first(node);
    const NlPyNode *right = nl_py_next(left);

    if (g_str_equal(node->text, "%") && nl_py_is_literal(left)) {
        spell_template(speller, left->text, '%',
                       nl_py_is(right, NL_PY_SEQUENCE) ? nl_py_first(right) : right, globs);
    } else if (g_str_equal(node->text, "+") && !nl_py_is(left, NL_PY_SEQUENCE) &&
               !nl_py_is(right, NL_PY_SEQUENCE)) {
        spell_joined(speller, left, "", globs);
    } else {
        spell(speller, left, globs);
        spell(speller, right, globs);
    }
}

static void spell_affix(Speller *speller, const NlPyNode *test, GPtrArray *globs)
{
    if (!nl_py_calls(test, "startswith endswith"))
        return;

    bool is_prefix = nl_py_calls(test, "startswith");
    GPtrArray *heads = start_joining();
    extend(speller, &heads, NULL, is_prefix ? "" : "*");
    extend(speller, &heads, nl_py_argument(test, 0), "*");
    extend(speller, &heads, NULL, is_prefix ? "*" : "");
    finish_joining(heads, globs);
}

bool nl_py_is_listing(const NlPyNode *node)
{
    return nl_py_calls(node, "dir vars globals fields getmembers") ||
           (nl_py_is(node, NL_PY_ATTRIBUTE) &&
            nl_is_among(node->text, "__dict__ __slots__ _fields __all__"));
}

/* Names that come from a listing of the object itself are only special where they are filtered:
 *
 *     for name in dir(self):
 *         if name.startswith("check_"): */
static void spell_listing(Speller *speller, const NlPyNode *listing, GPtrArray *globs)
{
    const NlPyNode *function = nl_py_enclosing(listing, NL_PY_FUNCTION);
    const NlPyNode *around = function ? function : nl_py_enclosing(listing, NL_PY_FOR);

    give_up(speller, 0, globs);
    NL_EACH_NODE (node, around)
        spell_affix(speller, node, globs);
}

static void spell_words(const char *text, GPtrArray *globs)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ,\t\r\n", -1);

    for (char **word = words; *word; word++)
        if (**word)
            add_glob(globs, *word);
}

static void spell_call(Speller *speller, const NlPyNode *call, GPtrArray *globs)
{
    const NlPyNode *receiver = nl_py_is(call + 1, NL_PY_ATTRIBUTE) ? nl_py_first(call + 1) : NULL;
    const NlPyNode *argument = nl_py_argument(call, 0);

    if (nl_py_is_literal(receiver) && nl_py_calls(call, "format"))
        spell_template(speller, nl_py_text(receiver), '{', nl_py_child(call, NL_PY_ROLE_ARGUMENT),
                       globs);
    else if (nl_py_is_literal(receiver) && nl_py_calls(call, "split"))
        spell_words(nl_py_text(receiver), globs);
    else if (nl_py_is_literal(receiver) && nl_py_calls(call, "join") &&
             nl_py_is(argument, NL_PY_SEQUENCE))
        spell_joined(speller, nl_py_first(argument), nl_py_text(receiver), globs);
    else if (!argument && nl_py_calls(call, "dict"))
        give_up(speller, NL_PY_FROM_ELSEWHERE, globs);
    else if (nl_py_is_listing(call))
        spell_listing(speller, call, globs);
    else if (receiver && nl_py_calls(call, "items keys values get copy strip decode encode"))
        spell(speller, receiver, globs);
    else if (argument && !receiver && nl_py_calls(call, NL_PY_CONVERSIONS))
        spell(speller, argument, globs);
    else
        give_up(speller, NL_PY_FROM_INPUT, globs);
}

static void spell_letters(const char *text, GPtrArray *globs)
{
    for (; *text; text++)
        add_glob(globs, (char[]){*text, '\0'});
}

static void spell_binding(Speller *speller, const NlPyNode *binding, GPtrArray *globs)
{
    const NlPyNode *statement = binding;

    while (statement->flags & NL_PY_STORED)
        statement = nl_py_parent(statement);
    if (nl_py_assigned(binding))
        spell(speller, nl_py_assigned(binding), globs);
    else if (statement->kind == NL_PY_FOR &&
             nl_py_is_literal(nl_py_child(statement, NL_PY_ROLE_VALUE)))
        spell_letters(nl_py_child(statement, NL_PY_ROLE_VALUE)->text, globs);
    else if (statement->kind == NL_PY_FOR || statement->kind == NL_PY_ASSIGNMENT)
        spell(speller, nl_py_child(statement, NL_PY_ROLE_VALUE), globs);
    else if (nl_py_parameter_of(binding) &&
             nl_is_among(nl_py_defined_name(nl_py_enclosing(binding, NL_PY_FUNCTION)),
                         "__getattr__ __getattribute__ __setattr__ __delattr__"))
        give_up(speller, 0, globs);
    else
        give_up(speller, binding->flags & NL_PY_IN_IMPORT ? NL_PY_FROM_ELSEWHERE : NL_PY_FROM_INPUT,
                globs);
}

static void spell_symbol(Speller *speller, NlId symbol, GPtrArray *globs)
{
    if (!symbol)
        give_up(speller, NL_PY_FROM_ELSEWHERE, globs);
    NL_EACH_BINDING (binding, nl_py_unit_binding(speller->unit, symbol))
        spell_binding(speller, binding, globs);
}

static void spell_attribute(Speller *speller, const NlPyNode *attribute, GPtrArray *globs)
{
    const NlIndex *facts = speller->unit->facts;

    if (nl_py_is_listing(attribute)) {
        spell_listing(speller, attribute, globs);
        return;
    }
    give_up(speller,
            nl_is_among(attribute->text, "argv __name__") ? NL_PY_FROM_INPUT : NL_PY_FROM_ELSEWHERE,
            globs);
    NL_EACH_NAMESAKE (symbol, facts, nl_index_find_text(facts, attribute->text)) {
        if (nl_index_scope(facts, nl_index_symbol(facts, symbol)->scope)->kind == NL_SCOPE_CLASS)
            spell_symbol(speller, symbol, globs);
    }
}

/* A collection spells whatever its items spell. */
static void spell(Speller *speller, const NlPyNode *node, GPtrArray *globs)
{
    if (!node || (node->kind != NL_PY_STRING && speller->steps++ > MAX_STEPS)) {
        give_up(speller, NL_PY_FROM_ELSEWHERE, globs);
        return;
    }
    switch (node->kind) {
    case NL_PY_STRING:
        if (node->flags & NL_PY_FORMATTED)
            spell_template(speller, node->text, '{', nl_py_first(node), globs);
        else if (globs->len < MAX_GLOBS)
            add_glob(globs, node->text);
        else
            give_up(speller, NL_PY_FROM_ELSEWHERE, globs);
        break;
    case NL_PY_STRINGS:
        spell_joined(speller, nl_py_first(node), "", globs);
        break;
    case NL_PY_BINARY:
        spell_binary(speller, node, globs);
        break;
    case NL_PY_CALL:
        spell_call(speller, node, globs);
        break;
    case NL_PY_NAME:
        spell_symbol(speller, node->symbol, globs);
        break;
    case NL_PY_ATTRIBUTE:
        spell_attribute(speller, node, globs);
        break;
    case NL_PY_FIELD:
    case NL_PY_SUBSCRIPT:
    case NL_PY_COMPREHENSION:
    case NL_PY_SPLAT:
        spell(speller, nl_py_first(node), globs);
        break;
    case NL_PY_CONDITIONAL:
        spell(speller, nl_py_first(node), globs);
        spell(speller, nl_py_next(nl_py_next(nl_py_first(node))), globs);
        break;
    case NL_PY_SEQUENCE:
    case NL_PY_DICTIONARY:
    case NL_PY_PAIR:
    case NL_PY_EITHER:
        NL_EACH_CHILD (child, node)
            spell(speller, child, globs);
        break;
    case NL_PY_NONE:
        break;
    default:
        give_up(speller, 0, globs);
    }
}

static bool has_letters(const char *glob)
{
    return glob[strspn(glob, "*_.")];
}

void nl_py_spell_affix(const NlPyUnit *unit, const NlPyNode *test, GPtrArray *globs)
{
    g_autoptr(GPtrArray) found = new_globs();

    spell_affix(&(Speller){.unit = unit}, test, found);
    for (unsigned i = 0; i < found->len; i++)
        if (has_letters(found->pdata[i]))
            add_glob(globs, found->pdata[i]);
}

NlPySpellings nl_py_spell(const NlPyUnit *unit, const NlPyNode *expression)
{
    Speller speller = {.unit = unit};
    GPtrArray *globs = new_globs();
    NlPySpellings spellings = {.globs = globs};

    spell(&speller, expression, globs);
    /* Without a letter of its own, a glob tells nothing, or only that the name is private. */
    for (unsigned i = globs->len; i-- > 0;) {
        const char *glob = globs->pdata[i];
        if (has_letters(glob))
            continue;
        spellings.is_open |= strchr(glob, '*') != NULL;
        spellings.is_joined |= strstr(glob, "*_*") != NULL;
        spellings.is_mangled |= strstr(glob, "*__*") != NULL;
        if (!g_str_equal(glob, "_*"))
            g_ptr_array_remove_index(globs, i);
    }
    spellings.origins = spellings.is_open ? speller.origins : 0;
    return spellings;
}

void nl_py_spellings_clear(NlPySpellings *spellings)
{
    g_clear_pointer(&spellings->globs, g_ptr_array_unref);
}
