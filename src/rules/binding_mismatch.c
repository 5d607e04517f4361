/* Flags a C name whose words differ from those of the Python name that it is bound to. */
#include "rules/rule.h"
#include "words/derive.h"

#include <string.h>

enum {
    SHORTEST_FORM = 3,
    TELLING_BINDINGS = 5,
};

/* Without a last word that only says "private". */
static void python_words(NlWords *words, const NlIndex *index, NlId symbol)
{
    nl_words_split(words, nl_index_name(index, symbol));
    if (words->count > 1 && nl_word_in(words->at[words->count - 1], "internal private"))
        words->count--;
}

static char *fold(const NlWords *words)
{
    GString *letters = g_string_new(NULL);

    for (unsigned i = 0; i < words->count; i++)
        nl_case_append_word(letters, words->at[i], NL_SHAPE_LOWER);
    return g_string_free(letters, FALSE);
}

/* Whether `brief` is `whole` with some letters left out, though not its first. */
static bool contracts(NlWord brief, NlWord whole)
{
    unsigned matched = 0;

    for (unsigned i = 0; i < whole.length && matched < brief.length && (matched || !i); i++)
        matched += g_ascii_tolower(whole.text[i]) == g_ascii_tolower(brief.text[matched]);
    return matched == brief.length;
}

/* Either side may cut a word short, as in `len` and `cksm`. */
static bool has_form_of(const NlWords *words, NlWord other)
{
    for (unsigned i = 0; i < words->count; i++) {
        NlWord word = words->at[i];
        if (MIN(word.length, other.length) >= SHORTEST_FORM &&
            (contracts(word, other) || contracts(other, word)))
            return true;
    }
    return false;
}

/* `trbsize` is `trace_bsize` with letters left out, and `fbd` is `first_bit_different`. */
static bool ends_in_contraction(const NlWords *words, const NlWords *python)
{
    g_autofree char *whole = fold(python);
    NlWord last = words->at[words->count - 1];
    bool has_initials = last.length == python->count && python->count >= SHORTEST_FORM;

    for (unsigned i = 0; has_initials && i < python->count; i++)
        has_initials = g_ascii_tolower(last.text[i]) == g_ascii_tolower(*python->at[i].text);
    return has_initials || (words->count == 1 && last.length * 2U > strlen(whole) &&
                            contracts(last, (NlWord){.text = whole, .length = strlen(whole)}));
}

/* Each word must be there, in any order, run together or cut short. */
static bool says(const NlWords *c_words, const char *path, const NlWords *python)
{
    g_autofree char *letters = fold(c_words);
    g_autofree char *file = g_path_get_basename(path);

    if (ends_in_contraction(c_words, python))
        return true;
    for (unsigned i = 0; i < python->count; i++) {
        g_autoptr(GString) word = g_string_new(NULL);
        nl_case_append_word(word, python->at[i], NL_SHAPE_LOWER);
        bool is_module_prefix = i == 0 && python->count > 1 && strstr(file, word->str);
        if (!is_module_prefix && !strstr(letters, word->str) &&
            !has_form_of(c_words, python->at[i]))
            return false;
    }
    return true;
}

/* How many words a bound name has before those of its Python name, if `words` starts with the same.
 */
static unsigned shared_prefix_length(const NlIndex *index, NlLink link, const NlWords *words)
{
    NlWords prefix;
    NlWords python;

    nl_words_split(&prefix, nl_index_name(index, link.from));
    python_words(&python, index, link.to);
    int length = nl_words_find(&prefix, &python);
    prefix.count = (unsigned)MAX(length, 0);
    return nl_words_find(words, &prefix) == 0 ? prefix.count : 0;
}

/* The prefix is the longest that a well-named binding in the same file has too. */
static unsigned prefix_length(const NlIndex *index, NlId symbol, const NlWords *words)
{
    size_t count = 0;
    const NlLink *links = nl_index_links(index, NL_LINK_BOUND, &count);
    NlId file = nl_index_symbol(index, symbol)->place.file;
    unsigned length = nl_word_in(words->at[0], "py m g s");

    for (size_t i = 0; i < count; i++) {
        if (nl_index_symbol(index, links[i].from)->place.file == file)
            length = MAX(length, shared_prefix_length(index, links[i], words));
    }
    return MIN(length, words->count - 1);
}

static char *propose(const NlIndex *index, NlId symbol, const NlWords *words, const NlWords *python)
{
    unsigned start = prefix_length(index, symbol, words);
    /* The `set` of `set_mode`, which is bound to `mode`, is no prefix beside Python's `set_size`.
     */
    start -= start && nl_word_equal(words->at[start - 1], python->at[0]);
    bool has_suffix = start + 1 < words->count &&
                      nl_word_in(words->at[words->count - 1], "impl meth method py wrap wrapper");

    return nl_name_replace_words(words, start, words->count - start - has_suffix, python->at,
                                 python->count);
}

static bool agrees(const NlIndex *index, NlLink link)
{
    NlWords words;
    NlWords python;

    nl_words_split(&words, nl_index_name(index, link.from));
    python_words(&python, index, link.to);
    return words.count > 0 &&
           says(&words, nl_index_path(index, nl_index_symbol(index, link.from)->place.file),
                &python);
}

/* Few projects mean their C functions to say what Python does. One that does has many bindings in a
 * file, and no other that differs. */
static bool is_lone_mismatch(const NlIndex *index, NlLink link)
{
    size_t count = 0;
    const NlLink *links = nl_index_links(index, NL_LINK_BOUND, &count);
    NlId file = nl_index_symbol(index, link.from)->place.file;
    unsigned agreeing = 0;

    for (size_t i = 0; i < count; i++) {
        if (links[i].from == link.from ||
            nl_index_symbol(index, links[i].from)->place.file != file ||
            nl_index_symbol(index, links[i].to)->kind > NL_KIND_METHOD ||
            g_str_has_prefix(nl_index_name(index, links[i].to), "__"))
            continue;
        if (!agrees(index, links[i]))
            return false;
        agreeing++;
    }
    return agreeing >= TELLING_BINDINGS;
}

static void judge(NlCheck *check, NlLink link)
{
    const NlSymbol *target = nl_index_symbol(check->index, link.to);
    NlWords words;
    NlWords python;

    nl_words_split(&words, nl_index_name(check->index, link.from));
    python_words(&python, check->index, link.to);
    bool is_dunder = python.leading >= 2 && python.trailing >= 2;
    bool is_constructor =
        target->kind == NL_KIND_TYPE || nl_word_in(words.at[words.count - 1], "new init");
    /* A function or a method that other C files call is named for them too. */
    const NlSymbol *source = nl_index_symbol(check->index, link.from);
    bool serves_c = check->survey->is_large &&
                    ((source->flags & NL_SYMBOL_LINKED) ||
                     (source->kind == NL_KIND_METHOD && (source->flags & NL_SYMBOL_EXPORTED)));
    /* `trace_read` says less than `read_packet`, but nothing else. */
    NlWords last = {.count = 1, .at = {words.at[words.count - 1]}};
    bool is_briefer = check->survey->is_large && nl_words_find(&python, &last) >= 0;
    if (is_dunder || is_constructor || serves_c || is_briefer || target->kind == NL_KIND_MODULE ||
        agrees(check->index, link) ||
        (check->survey->is_large && source->kind <= NL_KIND_METHOD &&
         !is_lone_mismatch(check->index, link)))
        return;
    g_autofree char *proposal = propose(check->index, link.from, &words, &python);
    nl_check_report(check, link.from, proposal,
                    "is bound to Python's '%s', but says something else",
                    nl_index_name(check->index, link.to));
}

static void check_links(NlCheck *check)
{
    size_t count = 0;
    const NlLink *links = nl_index_links(check->index, NL_LINK_BOUND, &count);

    for (size_t i = 0; i < count; i++) {
        size_t target_count = 0;
        nl_index_links_from(check->index, NL_LINK_BOUND, links[i].from, &target_count);
        /* What serves several Python names can't be named after each. */
        if (target_count == 1 && nl_check_judges(check, links[i].from) &&
            nl_index_symbol(check->index, links[i].from)->kind != NL_KIND_VARIABLE)
            judge(check, links[i]);
    }
}

#define EXAMPLE(function)                                                                        \
    "#include <Python.h>\n\nstatic PyObject *" function "(PyObject *self, PyObject *items)\n{\n" \
    "    return PyLong_FromSsize_t(PyList_Size(items));\n}\n\n"                                  \
    "static PyMethodDef methods[] = {{\"get_size\", " function ", METH_O, NULL}, {NULL}};\n"

const NlRule nl_rule_binding_mismatch = {
    .name = "binding-mismatch",
    .summary = "Use the same words at both ends of a binding",
    .explanation =
        "Someone who follows a call across the language boundary searches for the name that\n"
        "they came from.\n"
        "\n"
        "The C name may differ in case and word order, cut words short, and add words of its\n"
        "own. Dunders, constructors and a C function behind several Python names are not\n"
        "compared. In a large project, a function is reported only if it is the one\n"
        "exception among its file's bindings.\n",
    .example = {.path = "shapes.c",
                .bad = EXAMPLE("py_fetch_length"),
                .good = EXAMPLE("py_get_size")},
    .is_default = true,
    .fix = NL_FIX_JUDGEMENT,
    .check = check_links,
};
