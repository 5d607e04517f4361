/* Finds the words of a name, and compares them. */
#include "words/words.h"

#include "words/lexicon.h"
#include "words/list.h"

#include <embedded/fixed_spellings.h>
#include <glib.h>
#include <string.h>

enum {
    LONGEST_SPELLING = 10 /* in bytes, of those in data/fixed_spellings.txt */
};

typedef enum {
    CHARACTER_END, /* an underscore too */
    CHARACTER_LOWER,
    CHARACTER_UPPER,
    CHARACTER_DIGIT,
    CHARACTER_CASELESS,
} Character;

/* A letter that has no partner in the other case, such as ß, can't show a style. */
static Character classify_wide(const char *text)
{
    gunichar letter = g_utf8_get_char(text);

    if (g_unichar_isupper(letter) && g_unichar_tolower(letter) != letter)
        return CHARACTER_UPPER;
    if (g_unichar_islower(letter) && g_unichar_isupper(g_unichar_toupper(letter)))
        return CHARACTER_LOWER;
    return CHARACTER_CASELESS;
}

static inline Character classify(const char *text)
{
    if (*text >= 'a' && *text <= 'z')
        return CHARACTER_LOWER;
    if (*text >= 'A' && *text <= 'Z')
        return CHARACTER_UPPER;
    if (*text == '_' || *text == '\0')
        return CHARACTER_END;
    if (*text >= '0' && *text <= '9')
        return CHARACTER_DIGIT;
    return classify_wide(text);
}

/* The length of the word at `text` if custom fixes its inner capitals, or else 0. */
static size_t fixed_spelling_length(const char *text)
{
    size_t found = 0;
    bool has_lower = false;
    bool has_inner_capital = false;

    for (size_t length = 1; length <= LONGEST_SPELLING && g_ascii_isalpha(text[length - 1]);
         length++) {
        has_lower |= g_ascii_islower(text[length - 1]);
        has_inner_capital |= length > 1 && g_ascii_isupper(text[length - 1]);
        if (has_lower && has_inner_capital && classify(text + length) != CHARACTER_LOWER &&
            NL_LIST_FIND(nl_embedded_fixed_spellings, text, length))
            found = length + strspn(text + length, G_CSET_DIGITS);
    }
    return found;
}

/* `JSONAs` and `URLIs` are two words each, and `APIs` is one. */
static bool is_word_after_acronym(const char *start, const char *capital)
{
    NlWord before = {.text = start, .length = (uint8_t)(capital - start)};
    NlWord whole = {.text = start, .length = before.length + 1};

    return (*capital == 'A' || *capital == 'I') && nl_word_is_acronym(before) &&
           !nl_word_is_acronym(whole);
}

/* Whether the small letters after the `capital` belong to the word at `start`: URLs, IPv6. */
static bool has_acronym_ending(const char *start, const char *capital)
{
    const char *next = g_utf8_next_char(capital);

    if (next[0] == 's')
        return classify(next + 1) != CHARACTER_LOWER && !is_word_after_acronym(start, capital);
    return next[0] == 'v' && g_ascii_isdigit(next[1]);
}

/* Whether the capital at `text` opens a word, given the word so far. */
static bool opens_word(const char *start, const char *text, Character previous, bool has_lower)
{
    const char *next = g_utf8_next_char(text);

    if (classify(next) == CHARACTER_LOWER)
        return previous != CHARACTER_UPPER || has_lower || !has_acronym_ending(start, text);
    /* The D of `conv2D` and `make3DMesh` counts dimensions. */
    if (previous == CHARACTER_DIGIT && *text == 'D' &&
        (classify(next) == CHARACTER_END || (g_ascii_isupper(*next) && g_ascii_islower(next[1]))))
        return false;
    return has_lower;
}

static NlShape shape_of(Character first, unsigned upper_count, bool has_lower)
{
    if (first == CHARACTER_DIGIT || (upper_count == 0 && !has_lower))
        return NL_SHAPE_CASELESS;
    if (upper_count == 0)
        return NL_SHAPE_LOWER;
    if (!has_lower)
        return upper_count == 1 ? NL_SHAPE_LETTER : NL_SHAPE_UPPER;
    return upper_count == 1 && first == CHARACTER_UPPER ? NL_SHAPE_CAPITAL : NL_SHAPE_MIXED;
}

static inline bool is_small(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Nothing else shows where `URLURL` has its seam. Any other word stays whole. */
static NlWord first_of_doubled(NlWord word)
{
    NlWord half = {.text = word.text, .length = word.length / 2, .shape = word.shape};
    bool is_doubled = word.length % 2 == 0 &&
                      memcmp(word.text, word.text + half.length, half.length) == 0 &&
                      nl_word_is_acronym(half);

    return is_doubled ? half : word;
}

static NlWord read_word(const char *start)
{
    /* Most words are `row`, `Row` or `row2`. */
    Character first = classify(start);
    size_t plain_length = first == CHARACTER_UPPER && !(*start & 0x80) && is_small(start[1]);
    while (is_small(start[plain_length]))
        plain_length++;
    while (plain_length && g_ascii_isdigit(start[plain_length]))
        plain_length++;
    /* A capital and one small letter may open a fixed spelling. */
    bool is_hump = (plain_length > 2 || first == CHARACTER_LOWER) &&
                   g_ascii_isupper(start[plain_length]) && is_small(start[plain_length + 1]);
    if (plain_length && (start[plain_length] == '_' || start[plain_length] == '\0' || is_hump))
        return (NlWord){.text = start,
                        .length = (uint8_t)plain_length,
                        .shape = first == CHARACTER_UPPER ? NL_SHAPE_CAPITAL : NL_SHAPE_LOWER};

    size_t fixed_length = first == CHARACTER_UPPER ? fixed_spelling_length(start) : 0;
    if (fixed_length)
        return (NlWord){.text = start, .length = (uint8_t)fixed_length, .shape = NL_SHAPE_MIXED};

    const char *end = start;
    unsigned upper_count = 0;
    bool has_lower = false;
    Character previous = CHARACTER_END;
    for (Character current = first; current != CHARACTER_END; current = classify(end)) {
        if (current == CHARACTER_UPPER && end > start &&
            opens_word(start, end, previous, has_lower))
            break;
        upper_count += current == CHARACTER_UPPER;
        has_lower |= current == CHARACTER_LOWER;
        previous = current;
        end = g_utf8_next_char(end);
    }
    NlWord word = {.text = start,
                   .length = (uint8_t)(end - start),
                   .shape = shape_of(first, upper_count, has_lower)};
    return word.shape == NL_SHAPE_UPPER ? first_of_doubled(word) : word;
}

static bool can_split(const char *name)
{
    size_t length = 0;
    unsigned bits = 0;

    while (name[length])
        bits |= (unsigned char)name[length++];
    return length <= NL_MAX_NAME_BYTES && (bits < 0x80 || g_utf8_validate(name, -1, NULL));
}

void nl_words_split(NlWords *words, const char *name)
{
    words->count = words->leading = words->trailing = 0;
    if (!can_split(name))
        return;
    for (; *name == '_'; name++)
        words->leading++;
    while (*name) {
        if (words->count == NL_MAX_WORDS) {
            words->count = 0;
            return;
        }
        NlWord word = read_word(name);
        word.underscores = (uint8_t)words->trailing;
        words->at[words->count++] = word;
        words->trailing = 0;
        for (name += word.length; *name == '_'; name++)
            words->trailing++;
    }
}

bool nl_words_splice(NlWords *words, unsigned position, unsigned removed, const NlWord *added,
                     unsigned added_count)
{
    unsigned tail_count = words->count - position - removed;

    if (position + added_count + tail_count > NL_MAX_WORDS)
        return false;
    memmove(words->at + position + added_count, words->at + position + removed,
            tail_count * sizeof(NlWord));
    for (unsigned i = 0; i < added_count; i++)
        words->at[position + i] = added[i];
    words->count = position + added_count + tail_count;
    return true;
}

int nl_words_find(const NlWords *words, const NlWords *part)
{
    for (unsigned start = 0; part->count && start + part->count <= words->count; start++) {
        unsigned matched = 0;
        while (matched < part->count &&
               nl_word_equal(words->at[start + matched], part->at[matched]))
            matched++;
        if (matched == part->count)
            return (int)start;
    }
    return -1;
}

char *nl_words_text(const NlWords *words, unsigned first, unsigned last)
{
    const char *start = words->at[first].text;

    return g_strndup(start, (size_t)(words->at[last].text + words->at[last].length - start));
}

static bool equal_ignoring_case(const char *one, const char *other, size_t length)
{
    const char *end = one + length;

    for (; one < end; one = g_utf8_next_char(one), other = g_utf8_next_char(other)) {
        bool is_wide = (unsigned char)*one >= 0x80 && (unsigned char)*other >= 0x80;
        if (is_wide ? g_unichar_tolower(g_utf8_get_char(one)) !=
                          g_unichar_tolower(g_utf8_get_char(other))
                    : (*one | ' ') != (*other | ' '))
            return false;
    }
    return true;
}

NlWord nl_word_letters(NlWord word)
{
    while (word.length > 0 && g_ascii_isdigit(word.text[word.length - 1]))
        word.length--;
    return word;
}

bool nl_word_equal(NlWord one, NlWord other)
{
    return one.length == other.length && equal_ignoring_case(one.text, other.text, one.length);
}

bool nl_word_is(NlWord word, const char *text)
{
    return strlen(text) == word.length && equal_ignoring_case(word.text, text, word.length);
}

bool nl_word_in(NlWord word, const char *list)
{
    if (word.length == 0)
        return false;
    int initial = g_ascii_isupper(word.text[0]) ? word.text[0] | ' ' : word.text[0];

    for (const char *at = list; (at = strchr(at, initial)); at++) {
        if ((at == list || at[-1] == ' ') && strcspn(at, " ") == word.length &&
            equal_ignoring_case(word.text, at, word.length))
            return true;
    }
    return false;
}
