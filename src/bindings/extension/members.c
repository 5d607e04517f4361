/* Finds the symbols that the Python front end made of the shadows, by the places of their names. */
#include "bindings/extension/render.h"
#include "bindings/extension/ties.h"
#include "bindings/tokens.h"
#include "words/words.h"

#include <string.h>

/* One string may declare several symbols, as in code that two modules share, but is judged once. */
static GHashTable *list_symbols(const NlJoin *join)
{
    GHashTable *symbols = g_hash_table_new(NULL, NULL);

    for (NlId id = 1; id < join->index->symbols->len; id++) {
        NlSymbol *symbol = nl_index_symbol(join->index, id);
        if (symbol->language != NL_LANGUAGE_PYTHON || !(symbol->flags & NL_SYMBOL_IN_STRING))
            continue;
        if (g_hash_table_contains(symbols, nl_place_key(symbol->place)))
            symbol->flags |= NL_SYMBOL_FOLLOWER;
        else
            g_hash_table_insert(symbols, nl_place_key(symbol->place), GUINT_TO_POINTER(id));
    }
    return symbols;
}

static void follow_unspellable(NlJoin *join, const NlMember *member, NlId symbol, NlId file)
{
    g_autoptr(GArray) lexemes = nl_lexemes_read(nl_join_text(join, file));

    NL_EACH_LEXEME (lexeme, lexemes) {
        g_autofree char *text = nl_lexeme_text(lexeme);
        const NlLexeme *bracket = nl_lexeme_bracket(lexeme);
        NlPlace place = {file, nl_lexeme_text_offset(lexeme)};
        if (!g_str_equal(text, member->name))
            continue;
        if (lexeme->kind != NL_LEXEME_STRING) {
            nl_join_use_nothing(join, place, text);
        } else if (bracket && nl_lexeme_in(bracket - 1, "getattr hasattr setattr") &&
                   nl_lexeme_is(lexeme - 2, nl_last_part(member->parent->name))) {
            nl_join_use(join, place, symbol, NL_USE_IN_STRING | NL_USE_GUESSED);
            nl_join_claim(join, place);
        } else {
            nl_join_pin(join, symbol, NL_PIN_STRING, place,
                        "a string may name it, and cannot be followed");
        }
    }
}

/* No shadow can hold `2d_conv`, and only a string can reach it. */
static NlId declare_unspellable(NlJoin *join, const NlMember *member, NlPlace place)
{
    NlSymbol symbol = {.name = nl_index_intern(join->index, member->name),
                       .place = place,
                       .flags = NL_SYMBOL_EXPORTED | NL_SYMBOL_DEFINED | NL_SYMBOL_IN_STRING,
                       .kind = member->kind == NL_THING_KEYWORD    ? NL_KIND_PARAMETER
                               : member->kind == NL_THING_FUNCTION ? NL_KIND_FUNCTION
                                                                   : NL_KIND_GLOBAL,
                       .language = NL_LANGUAGE_PYTHON};
    NlId id = nl_index_add_symbol(join->index, symbol);

    nl_join_use(join, place, id, NL_USE_DECLARES | NL_USE_IN_STRING);
    for (NlId file = 1; nl_join_wants(join, member->name) && file < join->index->files->len;
         file++) {
        if (nl_is_python_file(join->index, file) &&
            strstr(nl_join_text(join, file)->text, member->name))
            follow_unspellable(join, member, id, file);
    }
    return id;
}

static bool holds_words(const char *name, const char *part)
{
    NlWords words;
    NlWords part_words;

    nl_words_split(&words, name);
    nl_words_split(&part_words, part);
    return part_words.count && nl_words_find(&words, &part_words) >= 0;
}

/* A field or variable is often named for C alone, so only a likeness binds it. */
static void bind(NlJoin *join, const NlMember *member, NlId python, NlId c)
{
    const NlSymbol *symbol = nl_index_symbol(join->index, c);
    const char *name = nl_index_name(join->index, c);
    bool is_code = symbol->kind == NL_KIND_FUNCTION || symbol->kind == NL_KIND_METHOD;

    if (member->is_token && g_str_equal(name, member->name))
        nl_index_add_link(join->added, NL_LINK_SAME, c, python);
    else if ((is_code && member->kind == NL_THING_FUNCTION) || holds_words(name, member->name))
        nl_index_add_link(join->added, NL_LINK_BOUND, c, python);
}

/* A name that a macro takes from C is judged by C's conventions alone. */
static void leave_to_c(const NlJoin *join, NlId python)
{
    NlSymbol *symbol = nl_index_symbol(join->index, python);

    NL_EACH_NAMESAKE (id, join->index, symbol->name) {
        if (nl_index_symbol(join->index, id)->language == NL_LANGUAGE_C)
            symbol->flags |= NL_SYMBOL_FOLLOWER;
    }
}

static void tie_member(NlJoin *join, GHashTable *symbols, const NlMember *member)
{
    NlPlace first = g_array_index(member->places, NlPlace, 0);
    NlId symbol = GPOINTER_TO_UINT(g_hash_table_lookup(symbols, nl_place_key(first)));

    if (!symbol)
        symbol = nl_is_python_name(member->name) || member->kind == NL_THING_CLASS
                     ? nl_join_python_symbol_at(join, first)
                     : declare_unspellable(join, member, first);
    if (!symbol)
        return;
    g_hash_table_insert(symbols, nl_place_key(first), GUINT_TO_POINTER(symbol));
    for (guint i = 0; i < member->places->len; i++) {
        nl_join_use(join, g_array_index(member->places, NlPlace, i), symbol, NL_USE_IN_STRING);
        nl_join_claim(join, g_array_index(member->places, NlPlace, i));
    }
    if (member->is_token)
        leave_to_c(join, symbol);
    NL_EACH_THING (value, member->values) {
        if (value->kind == NL_THING_SYMBOL)
            bind(join, member, symbol, value->symbol);
    }
}

static NlId symbol_of(const NlJoin *join, const NlMember *member)
{
    return member->places->len
               ? nl_join_python_symbol_at(join, g_array_index(member->places, NlPlace, 0))
               : NL_NONE;
}

static void tie_namesakes(NlJoin *join, const NlMember *one, const NlMember *other)
{
    nl_index_add_link(join->added, NL_LINK_SAME, symbol_of(join, one), symbol_of(join, other));
    for (guint i = 0; i < one->members->len; i++) {
        const NlMember *member = g_ptr_array_index(one->members, i);
        const NlMember *namesake = nl_member_find(other, member->name);
        if (namesake)
            tie_namesakes(join, member, namesake);
    }
}

/* An import can't tell apart two extensions with one name, unless both name their packages. */
static void tie_namesake_modules(NlJoin *join, const NlSurface *surface, const NlMember *module)
{
    for (guint i = 0; i < module->number - 1; i++) {
        const NlMember *other = g_ptr_array_index(surface->members, i);
        if (other->parent || !g_str_equal(nl_last_part(other->name), nl_last_part(module->name)) ||
            (strchr(other->name, '.') && strchr(module->name, '.') &&
             !g_str_equal(other->name, module->name)))
            continue;
        tie_namesakes(join, other, module);
    }
}

void nl_tie_members(NlJoin *join, NlSurface *surface)
{
    g_autoptr(GHashTable) symbols = list_symbols(join);

    for (guint i = 0; i < surface->members->len; i++) {
        const NlMember *member = g_ptr_array_index(surface->members, i);
        if (member->places->len && *member->name)
            tie_member(join, symbols, member);
        else if (!member->parent && join->wanted)
            tie_namesake_modules(join, surface, member);
    }
}
