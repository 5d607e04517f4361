/* Turns each string that may be a Python name, and that no shadow holds, into pins. */
#include "bindings/extension/ties.h"

#include <string.h>

static bool is_reachable_by_string(const NlIndex *index, NlId id)
{
    return nl_is_own_symbol(index, id, NL_LANGUAGE_PYTHON) &&
           (nl_home_kind(index, id) != NL_SCOPE_FUNCTION ||
            nl_index_symbol(index, id)->kind == NL_KIND_PARAMETER);
}

static void pin_namesakes(NlJoin *join, const char *name, NlPinReason reason, NlPlace place,
                          const char *why)
{
    NL_EACH_NAMESAKE (id, join->index, nl_index_find_text(join->index, name)) {
        if (is_reachable_by_string(join->index, id))
            nl_join_pin(join, id, reason, place, why);
    }
}

static void pin_words(NlJoin *join, const NlTerm *string, const char *why)
{
    const char *name;

    for (uint32_t offset = 0;
         (name = nl_wanted_find(join->wanted, string->text, strlen(string->text), &offset));
         offset++)
        pin_namesakes(join, name, NL_PIN_STRING, string->place, why);
}

static void pin_lost(NlJoin *join, const NlThing *string)
{
    const char *text = string->term->text;
    const GPtrArray *names = nl_wanted_names(join->wanted);
    if (strchr(text, ' ') ||
        nl_join_python_symbol_at(join, nl_string_place(string, 0, strlen(text))))
        return;

    g_autofree char *glob = nl_glob_of_template(text);
    pin_words(join, string->term, "C code may look it up by a string that cannot be traced");
    for (guint i = 0; glob && i < names->len; i++) {
        if (g_pattern_match_simple(glob, g_ptr_array_index(names, i)))
            pin_namesakes(join, g_ptr_array_index(names, i), NL_PIN_BUILT, string->term->place,
                          "C code may build the name and look it up");
    }
}

/* An object that is not known may be any module, and a callable may be any of C's own. */
static bool may_reach(const NlIndex *index, const NlThing *use, NlId id)
{
    const NlSymbol *symbol = nl_index_symbol(index, id);

    if (use->kind == NL_THING_KEYWORD)
        return symbol->kind == NL_KIND_PARAMETER && symbol->flags & NL_SYMBOL_IN_STRING;
    return nl_is_own_symbol(index, id, NL_LANGUAGE_PYTHON) && symbol->kind != NL_KIND_IMPORT &&
           symbol->kind != NL_KIND_MODULE && nl_home_kind(index, id) == NL_SCOPE_MODULE;
}

/* `use` is an attribute of an unknown object, or a keyword for one. */
static void pin_unfollowed(NlJoin *join, const NlThing *use)
{
    const char *name = nl_thing_name(use);
    NlPlace place = nl_string_place(use->name, 0, strlen(name));
    NlText text = nl_join_wants(join, name) ? nl_index_find_text(join->index, name) : NL_NONE;
    const char *why = use->kind == NL_THING_KEYWORD
                          ? "C code passes the keyword to a callable that may be its function"
                          : "C code looks the name up on an object that may be its module";

    NL_EACH_NAMESAKE (id, join->index, text) {
        if (may_reach(join->index, use, id) && !nl_join_has_use(join, place, id))
            nl_join_pin(join, id, NL_PIN_UNRESOLVED, use->name->term->place, why);
    }
}

static bool line_holds(const char *text, uint32_t offset, const char *const *signs)
{
    uint32_t start = offset;

    while (start && text[start - 1] != '\n')
        start--;
    for (; *signs; signs++) {
        if (g_strstr_len(text + start, offset - start, *signs))
            return true;
    }
    return false;
}

/* Copies the uses of equal strings in the file. Returns whether there are any. */
static bool follow_twins(NlJoin *join, const NlSurface *surface, const char *name, NlPlace place)
{
    bool has_twin = false;

    NL_EACH_THING (string, surface->trace->pool->all) {
        if (string->kind != NL_THING_STRING || !g_str_equal(string->term->text, name))
            continue;
        NlPlace twin = nl_string_place(string, 0, strlen(name));
        NlId symbol = twin.file == place.file ? nl_join_python_symbol_at(join, twin) : NL_NONE;
        if (symbol)
            nl_join_use(join, place, symbol, NL_USE_IN_STRING | NL_USE_GUESSED);
        has_twin |= symbol != NL_NONE;
    }
    return has_twin;
}

/* A string in an inactive branch, in a macro that is not used, or behind a parse error. */
static void account_for_unseen(NlJoin *join, const NlSurface *surface, const char *name,
                               NlPlace place)
{
    static const char *const messages[] = {"PyErr_Set", "PyErr_Format", "printf", "#include", NULL};
    static const char *const bindings[] = {"{\"",    "AttrString", "CallMethod", "PyModule_Add",
                                           "PyArg_", ".def",       ".attr(",     NULL};
    const char *text = nl_join_text(join, place.file)->text;

    if (!line_holds(text, place.offset, messages) &&
        !(line_holds(text, place.offset, bindings) && follow_twins(join, surface, name, place)))
        pin_namesakes(join, name, NL_PIN_STRING, place,
                      "a string names it in C code that is not compiled or could not be parsed");
}

/* Whether the word stands in a doctest's code, and the Python front end made nothing of it. */
static bool is_in_unread_doctest(NlJoin *join, const char *text, NlPlace place)
{
    static const char *const prompts[] = {"\">>> ", "n>>> ",  " >>> ", "\"... ",
                                          "n... ",  "  ... ", NULL};
    size_t count = 0;

    return line_holds(text, place.offset, prompts) && text[place.offset - 1] != '\'' &&
           !nl_index_uses_at(join->index, place, &count) &&
           !nl_join_is_marked(join, NL_MARK_PROSE, place);
}

static void find_unseen(NlJoin *join, const NlSurface *surface, GHashTable *seen_ends, NlId file)
{
    const NlSource *source = nl_join_text(join, file);
    bool has_doctests = strstr(source->text, ">>> ") != NULL;
    const char *name;

    for (NlPlace place = {file, 1};
         source->length &&
         (name = nl_wanted_find(join->wanted, source->text, source->length, &place.offset));
         place.offset++) {
        NlPlace end = {file, place.offset + strlen(name)};
        if (source->text[end.offset] == '"' && strchr("\".:", source->text[place.offset - 1]) &&
            !g_hash_table_contains(seen_ends, nl_place_key(end)) &&
            !nl_join_is_marked(join, NL_MARK_PROSE, place))
            account_for_unseen(join, surface, name, place);
        if (has_doctests && is_in_unread_doctest(join, source->text, place))
            pin_namesakes(join, name, NL_PIN_STRING, place,
                          "a doctest in a C string may use it, and cannot be followed");
    }
}

static bool sees_python(const NlIndex *index, NlId file)
{
    size_t count = 0;
    const NlInclusion *inclusions = nl_index_inclusions(index, file, &count);

    for (size_t i = 0; i <= count; i++) {
        size_t mark_count = 0;
        const NlMark *marks = nl_index_marks_in(index, NL_MARK_OUTLINE,
                                                i < count ? inclusions[i].unit : file, &mark_count);
        if (marks && !marks->text)
            return true;
    }
    return false;
}

static void account_for_string(NlJoin *join, const NlTrace *trace, const NlThing *string,
                               GHashTable *seen_ends)
{
    for (unsigned i = 0; i < string->term->child_count; i++) {
        const NlTerm *piece = string->term->children[i];
        NlPlace end = {piece->place.file, piece->place.offset + strlen(piece->text)};
        g_hash_table_add(seen_ends, nl_place_key(end));
    }
    if (string->flags & NL_THING_CODE)
        pin_words(join, string->term, "Python source in a C string may use it");
    else if (string->flags & NL_THING_DOUBTED && !strchr(string->term->text, ' '))
        pin_words(join, string->term, "a C string may name it, and cannot be followed");
    else if (string->flags & NL_THING_LOST &&
             (trace->has_untraced_lookup || trace->has_untraced_export))
        pin_lost(join, string);
}

void nl_pin_doubts(NlJoin *join, NlSurface *surface)
{
    g_autoptr(GHashTable) seen_ends = g_hash_table_new(NULL, NULL);

    NL_EACH_THING (thing, surface->trace->pool->all) {
        if (thing->kind == NL_THING_STRING)
            account_for_string(join, surface->trace, thing, seen_ends);
        else if ((thing->kind == NL_THING_ATTRIBUTE || thing->kind == NL_THING_KEYWORD) &&
                 thing->parent == surface->trace->pool->unknown)
            pin_unfollowed(join, thing);
    }
    for (NlId file = 1; file < join->index->files->len; file++) {
        if (nl_is_c_file(join->index, file) && sees_python(join->index, file))
            find_unseen(join, surface, seen_ends, file);
    }
}
