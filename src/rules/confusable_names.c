/* Flags two names in one scope that a reader would take for one. */
#include "rules/queries/names.h"
#include "rules/rule.h"

#include <string.h>

/* Spreads hashes that lie close together. */
#define GOLDEN_RATIO_32 0x9E3779B9U

enum {
    /* Shorter names are notation, in which `dx` and `dX`, or `x0` and `xo`, differ on purpose. */
    SHORTEST_NAME = 5,
};

/* The Latin letter that a character can't be told from. */
static inline gunichar plain_letter(const char *at)
{
    static const gunichar foreign[] = U"аеорсухіјѕԁАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    static const char latin[] = "aeopcyxijsdABEKMHOPCTXIJSoABEZHIKMNOPTYX";

    if ((unsigned char)*at < 0x80)
        return (gunichar)*at;
    gunichar character = g_utf8_get_char(at);
    for (size_t i = 0; foreign[i]; i++) {
        if (foreign[i] == character)
            return (gunichar)latin[i];
    }
    return character;
}

static gunichar glyph_of(const char *at)
{
    gunichar letter = plain_letter(at);

    if (letter == '1' || letter == 'I')
        return 'l';
    return letter == '0' ? 'O' : letter;
}

/* Equal for all names that may be confused, and for few others. */
static guint hash_looks(const char *name)
{
    const char *first = name + strspn(name, "_");
    guint hash = (guint)(first - name) + (glyph_of(first) * 961U);

    for (const char *at = name; *at; at = *at & 0x80 ? g_utf8_next_char(at) : at + 1) {
        gunichar letter = plain_letter(at) | ' ';
        letter = letter == '1' || letter == 'i' ? 'l' : letter;
        letter = letter == '0' ? 'o' : letter;
        hash = *at == '_' ? hash : (hash * 31) + letter;
    }
    return hash;
}

static bool look_alike(const char *one, const char *other)
{
    const char *start = one;
    bool is_notation = g_str_is_ascii(one) && g_str_is_ascii(other) && strlen(one) < SHORTEST_NAME;

    for (; *one && *other; one = g_utf8_next_char(one), other = g_utf8_next_char(other)) {
        /* So is a subscript, as in `tau_1` and `tau_I`, and a code: `read18`, `readI8`. */
        bool is_subscript =
            one > start && one[-1] == '_' && (!one[1] || one[1] == '_') && glyph_of(one) != 'O';
        bool is_code = g_ascii_isdigit(one[1]) && g_ascii_isdigit(*one) != g_ascii_isdigit(*other);
        if (glyph_of(one) != glyph_of(other) || (is_subscript && *one != *other) || is_code)
            return false;
    }
    return !*one && !*other && !is_notation;
}

/* An underscore that is outermost, doubled or before a number means something. */
static const char *skip_joint(const char *at)
{
    return at[0] == '_' && at[-1] != '_' && g_ascii_isalpha(at[1]) ? at + 1 : at;
}

static bool differ_only_inside(const char *one, const char *other)
{
    size_t start = strspn(one, "_") + 1;

    if (strncmp(one, other, start) != 0 || MIN(strlen(one), strlen(other)) < SHORTEST_NAME)
        return false;
    for (one += start, other += start; *one; one++, other++) {
        one = skip_joint(one);
        other = skip_joint(other);
        if (g_ascii_tolower(*one) != g_ascii_tolower(*other))
            return false;
    }
    return !*other;
}

/* A lone letter is a symbol, as in `average_s`, and so are the letters of `BGRa`. */
static bool holds_symbol(const char *name)
{
    NlWords words;

    nl_words_split(&words, name);
    for (unsigned i = 0; i < words.count; i++) {
        bool ends_capitals = i > 0 && words.at[i - 1].shape == NL_SHAPE_UPPER &&
                             !words.at[i].underscores && words.at[i].length == 2;
        if (words.at[i].length == 1 || ends_capitals)
            return true;
    }
    return false;
}

static bool is_in_capitals(const NlCheck *check, const NlSymbol *symbol)
{
    return check->survey->spellings[symbol->name].fits & 1U << NL_CASE_UPPER;
}

/* Capitals set `FLOAT` apart from `Float`, and in `is_Number` beside `is_number` they quote a
 * class. */
static bool has_telling_capitals(const NlCheck *check, const NlSymbol *symbol)
{
    return is_in_capitals(check, symbol) ||
           check->survey->spellings[symbol->name].fits == 1U << NL_CASE_ANY;
}

static bool is_constant(const NlSymbol *symbol)
{
    return symbol->kind == NL_KIND_CONSTANT || symbol->kind == NL_KIND_MACRO ||
           symbol->kind == NL_KIND_ENUMERATOR;
}

static bool is_meant_apart(const NlCheck *check, const NlSymbol *one, const NlSymbol *other)
{
    const uint32_t second_spellings = NL_SYMBOL_ALIAS | NL_SYMBOL_DECORATED | NL_SYMBOL_PROPERTY;
    bool is_large = check->survey->is_large;

    if ((one->flags | other->flags) & second_spellings || one->detail == other->name ||
        other->detail == one->name || nl_symbol_is_in_tests(check->index, one))
        return true;
    /* The long lists of a large project have every spelling that a standard ever had. */
    if (is_constant(one))
        return is_large || !is_in_capitals(check, one) || !is_in_capitals(check, other);
    return has_telling_capitals(check, one) || has_telling_capitals(check, other) ||
           (is_large && (holds_symbol(nl_index_text(check->index, one->name)) ||
                         holds_symbol(nl_index_text(check->index, other->name))));
}

/* An interface that is large enough to have a past keeps its old spellings beside the new. */
static bool is_kept_for_users(const NlCheck *check, NlId symbol)
{
    return nl_index_symbol(check->index, symbol)->flags & NL_SYMBOL_EXPORTED &&
           nl_survey_project_tally(check->survey, symbol)->is_settled;
}

/* A list of keys or letters has `KEY_0` and `KEY_O`, and goes on to `KEY_P`. */
static bool is_in_alphabet(const NlIndex *index, NlId symbol)
{
    g_autofree char *next = g_strdup(nl_index_name(index, symbol));
    char *last = next + strlen(next) - 1;

    if (!strchr("01IOl", *last))
        return false;
    *last = g_ascii_isdigit(*last) ? '9' : (char)(*last + 1);
    return nl_name_is_taken(index, symbol, next);
}

/* In a large project's formulas, `alpha1` goes with `alpha2`, and `alphal` with something else. */
static bool is_numbered(const NlCheck *check, NlId symbol, const char *name)
{
    g_autofree char *next = g_strdup(name);
    char *last = next + strlen(next) - 1;

    if (*last != '1' || !check->survey->is_large)
        return false;
    *last = '2';
    return nl_name_is_taken(check->index, symbol, next);
}

static void compare(NlCheck *check, NlId symbol, const NlSymbol *twin)
{
    const NlIndex *index = check->index;
    const NlSymbol *record = nl_index_symbol(index, symbol);
    const char *name = nl_index_text(index, record->name);
    const char *twin_name = nl_index_text(index, twin->name);

    if (twin->kind != record->kind)
        return;
    /* A large project lists the keys of a keyboard, or the pins of a chip, as a standard has them.
     */
    bool is_listed = g_str_is_ascii(name) && g_str_is_ascii(twin_name) &&
                     ((check->survey->is_large && is_constant(record)) ||
                      is_numbered(check, symbol, name) || is_numbered(check, symbol, twin_name));
    if (look_alike(name, twin_name) && !is_listed && !is_in_alphabet(index, symbol))
        nl_check_report(check, symbol, NULL, "differs from '%s' only in characters that look alike",
                        twin_name);
    else if (differ_only_inside(name, twin_name) && !is_meant_apart(check, record, twin) &&
             !is_kept_for_users(check, symbol))
        nl_check_report(check, symbol, NULL, "differs from '%s' only in case or underscores",
                        twin_name);
}

static bool is_lone_letter(const char *name)
{
    return !*g_utf8_next_char(name);
}

typedef struct {
    guint hash;
    NlText next; /* in a ring of the names that have this hash; NL_NONE if there is no other */
} Looks;

/* By name. The table is open-addressed, which is several times faster here than a GHashTable. */
static Looks *ring_twins(const NlCheck *check)
{
    size_t slot_count = (size_t)check->index->texts->len * 2;
    g_autofree NlText *slots = g_new0(NlText, slot_count);
    Looks *looks = g_new0(Looks, check->index->texts->len);

    for (NlText name = 1; name < check->index->texts->len; name++) {
        const char *text = nl_index_text(check->index, name);
        if (!check->survey->spellings[name].judged_count || is_lone_letter(text))
            continue;
        looks[name].hash = hash_looks(text);
        size_t slot = ((size_t)looks[name].hash * GOLDEN_RATIO_32) % slot_count;
        while (slots[slot] && looks[slots[slot]].hash != looks[name].hash)
            slot = (slot + 1) % slot_count;
        NlText first = slots[slot];
        if (first) {
            looks[name].next = looks[first].next ? looks[first].next : first;
            looks[first].next = name;
        } else {
            slots[slot] = name;
        }
    }
    return looks;
}

static bool comes_before(NlPlace one, NlPlace other)
{
    return one.file != other.file ? one.file < other.file : one.offset < other.offset;
}

static void find_twin(NlCheck *check, NlId symbol, NlText name)
{
    const NlSymbol *record = nl_index_symbol(check->index, symbol);
    NlId twin = nl_symbol_neighbour(check->index, symbol, name);
    if (!nl_check_judges(check, twin))
        return;

    if (comes_before(record->place, nl_index_symbol(check->index, twin)->place))
        compare(check, twin, record);
    else
        compare(check, symbol, nl_index_symbol(check->index, twin));
}

static void find_twins(NlCheck *check, NlText own, NlText name)
{
    NL_EACH_NAMESAKE (id, check->index, own) {
        if (nl_check_judges(check, id))
            find_twin(check, id, name);
    }
}

static void check_names(NlCheck *check)
{
    const NlSpelling *spellings = check->survey->spellings;
    g_autofree Looks *looks = ring_twins(check);

    for (NlText own = 1; own < check->index->texts->len; own++) {
        /* A pair is searched for from its rarer name. */
        for (NlText name = looks[own].next; name && name != own; name = looks[name].next) {
            if (spellings[own].judged_count <= spellings[name].judged_count)
                find_twins(check, own, name);
        }
    }
}

const NlRule nl_rule_confusable_names = {
    .name = "confusable-names",
    .summary = "Don't give two things in one scope names that look the same",
    .explanation =
        "With both `getUser` and `get_user` in reach, the wrong one compiles and runs. The\n"
        "same goes for `level1` and `levell`, or a Cyrillic letter in a Latin word.\n"
        "\n"
        "Both names must be of one kind and scope; the later one is reported. Outer\n"
        "underscores and the case of the first letter count as real differences. Short names,\n"
        "tests and aliases may differ in case or underscores alone, and so may a large\n"
        "project's constants and public names.\n",
    .example = {.path = "upload.c",
                .bad = "struct upload {\n"
                       "    char *filename;\n"
                       "    char *file_name;\n"
                       "};\n",
                .good = "struct upload {\n"
                        "    char *local_name;\n"
                        "    char *remote_name;\n"
                        "};\n"},
    .is_default = true,
    .is_costly = true,
    .fix = NL_FIX_NEVER,
    .check = check_names,
};
