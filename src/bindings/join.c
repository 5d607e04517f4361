/* Holds back new records, and answers the questions that all mechanisms ask. */
#include "bindings/join.h"

#include "words/nearest.h"

#include <string.h>

void nl_join_open(NlJoin *join, NlIndex *index, const NlSources *sources, const NlWanted *wanted)
{
    nl_index_seal(index);
    *join = (NlJoin){index,
                     sources,
                     wanted,
                     nl_index_new(),
                     g_hash_table_new(NULL, NULL),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)nl_source_free)};
}

static void drop_claimed(const NlJoin *join)
{
    GArray *uses = join->index->uses;
    GArray *pins = join->index->pins;

    for (guint i = uses->len; i-- > 0;) {
        const NlUse *use = &g_array_index(uses, NlUse, i);
        bool is_outside =
            !use->symbol || nl_index_symbol(join->index, use->symbol)->flags & NL_SYMBOL_OUTSIDE;
        if (is_outside ? g_hash_table_contains(join->claimed, nl_place_key(use->place))
                       : g_hash_table_lookup(join->claimed, nl_place_key(use->place)) != NULL)
            g_array_remove_index_fast(uses, i);
    }
    for (guint i = pins->len; i-- > 0;) {
        const NlPin *pin = &g_array_index(pins, NlPin, i);
        if (pin->reason == NL_PIN_DATA &&
            g_hash_table_contains(join->claimed, nl_place_key(pin->place)))
            g_array_remove_index_fast(pins, i);
    }
}

void nl_join_commit(NlJoin *join)
{
    const NlIndex *added = join->added;

    drop_claimed(join);
    g_array_append_vals(join->index->uses, added->uses->data, added->uses->len);
    g_array_append_vals(join->index->links, added->links->data, added->links->len);
    g_array_append_vals(join->index->pins, added->pins->data, added->pins->len);
    g_array_append_vals(join->index->marks, added->marks->data, added->marks->len);
    nl_index_free(join->added);
    g_hash_table_unref(join->claimed);
    g_hash_table_unref(join->texts);
}

const NlSource *nl_join_text(NlJoin *join, NlId file)
{
    static const NlSource empty = {.text = ""};
    void *source = NULL;

    if (!g_hash_table_lookup_extended(join->texts, GUINT_TO_POINTER(file), NULL, &source)) {
        source = nl_sources_read(join->sources, nl_index_path(join->index, file), NULL);
        g_hash_table_insert(join->texts, GUINT_TO_POINTER(file), source);
    }
    return source ? source : &empty;
}

bool nl_join_wants(const NlJoin *join, const char *name)
{
    return join->wanted && *name && nl_wanted_has(join->wanted, name, strlen(name));
}

void nl_join_use(NlJoin *join, NlPlace place, NlId symbol, uint32_t flags)
{
    if (nl_join_wants(join, nl_index_name(join->index, symbol)))
        nl_index_add_use(join->added, (NlUse){place, nl_index_symbol(join->index, symbol)->name,
                                              symbol, .flags = flags});
}

void nl_join_claim(NlJoin *join, NlPlace place)
{
    if (!g_hash_table_contains(join->claimed, nl_place_key(place)))
        g_hash_table_insert(join->claimed, nl_place_key(place), GUINT_TO_POINTER(false));
}

void nl_join_seize(NlJoin *join, NlPlace place)
{
    g_hash_table_insert(join->claimed, nl_place_key(place), GUINT_TO_POINTER(true));
}

void nl_join_use_nothing(NlJoin *join, NlPlace place, const char *name)
{
    nl_index_add_use(join->added, (NlUse){place, .name = nl_index_intern(join->index, name)});
}

bool nl_join_is_certain(const NlJoin *join, NlPlace place)
{
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(join->index, place, &count);

    for (size_t i = 0; i < count; i++) {
        if (nl_is_own_symbol(join->index, uses[i].symbol, NL_LANGUAGE_PYTHON) &&
            !(uses[i].flags & NL_USE_GUESSED))
            return true;
    }
    return false;
}

bool nl_join_has_use(const NlJoin *join, NlPlace place, NlId symbol)
{
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(join->index, place, &count);

    for (size_t i = 0; i < count; i++) {
        if (uses[i].symbol == symbol)
            return true;
    }
    return false;
}

NlId nl_join_python_symbol_at(const NlJoin *join, NlPlace place)
{
    size_t count = 0;
    const NlUse *uses = nl_index_uses_at(join->index, place, &count);

    for (size_t i = 0; i < count; i++) {
        if (nl_is_own_symbol(join->index, uses[i].symbol, NL_LANGUAGE_PYTHON))
            return uses[i].symbol;
    }
    return NL_NONE;
}

bool nl_join_is_marked(const NlJoin *join, NlMarkKind kind, NlPlace place)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks_in(join->index, kind, place.file, &count);

    for (size_t i = 0; i < count && marks[i].start.offset <= place.offset; i++) {
        if (place.offset < marks[i].end)
            return true;
    }
    return false;
}

void nl_join_pin(NlJoin *join, NlId symbol, NlPinReason reason, NlPlace place, const char *why)
{
    nl_index_add_pin(join->added,
                     (NlPin){symbol, reason, place, .why = nl_index_intern(join->index, why)});
}

void nl_join_report_broken(NlJoin *join, NlPlace place, const char *name, GPtrArray *choices)
{
    g_ptr_array_add(choices, NULL);
    const char *nearest = nl_nearest_word(name, (const char *const *)choices->pdata);
    NlMark mark = {NL_MARK_BROKEN_BINDING, place, place.offset + strlen(name),
                   .text = nl_index_intern(join->index, name),
                   .detail = nearest ? nl_index_intern(join->index, nearest) : NL_NONE};

    g_ptr_array_set_size(choices, (gint)choices->len - 1);
    nl_index_add_mark(join->added, mark);
}

bool nl_join_assigns(NlJoin *join, NlId file, const char *attribute)
{
    g_autofree char *assignment = g_strdup_printf(".%s = ", attribute);
    return strstr(nl_join_text(join, file)->text, assignment);
}

/* This goes by the line alone, as no front end marks comments or strings for `check`. */
static bool is_in_code(const char *text, const char *word)
{
    const char *line = word;
    unsigned quote_count = 0;

    for (; line > text && line[-1] != '\n'; line--)
        quote_count += line[-1] == '"';
    line += strspn(line, " \t");
    return quote_count % 2 == 0 && !g_str_has_prefix(line, "* ") && !g_str_has_prefix(line, "/*") &&
           !g_strstr_len(line, word - line, "//");
}

static bool text_spells(const char *text, const char *name, bool in_quotes)
{
    size_t length = strlen(name);

    for (const char *word = text; *text && *name && (word = strstr(word + 1, name));) {
        bool is_quoted = word[-1] == '"' && word[length] == '"';
        if (!nl_is_word_byte(word[-1]) && !nl_is_word_byte(word[length]) &&
            (is_quoted || !in_quotes) && is_in_code(text, word - is_quoted))
            return true;
    }
    return false;
}

bool nl_join_c_spells(NlJoin *join, const char *name, bool in_quotes)
{
    for (NlId file = 1; file < join->index->files->len; file++) {
        if (nl_is_c_file(join->index, file) &&
            text_spells(nl_join_text(join, file)->text, name, in_quotes))
            return true;
    }
    return false;
}

bool nl_join_c_may_paste(NlJoin *join, const char *name, bool in_quotes)
{
    static const char *const in_code[] = {"##", NULL};
    static const char *const in_strings[] = {"\"#", "\" #", NULL};
    bool pastes = false;

    for (NlId file = 1; file < join->index->files->len && !pastes; file++)
        pastes = nl_is_c_file(join->index, file) &&
                 nl_text_has_any(nl_join_text(join, file)->text, in_quotes ? in_strings : in_code);
    for (const char *joint = name; pastes && (joint = strchr(joint + 1, '_'));) {
        for (size_t length = joint - name; length <= (size_t)(joint - name) + 1; length++) {
            g_autofree char *head = g_strndup(name, length);
            if (nl_join_c_spells(join, head, in_quotes) &&
                nl_join_c_spells(join, name + length, false))
                return true;
        }
    }
    return false;
}
