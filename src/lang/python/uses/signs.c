/* Each test errs on the side of yes, which only costs a parse. */
#include "lang/python/uses/signs.h"

#include "lang/python/project.h"

#include <string.h>

enum {
    NEARBY_BYTES = 200
};

static bool is_quote(char byte)
{
    return byte == '"' || byte == '\'';
}

GHashTable *nl_py_list_pieces(const NlWanted *wanted)
{
    GHashTable *pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    NL_EACH_POINTER (char, name, nl_wanted_names(wanted)) {
        for (size_t cut = 1; name[cut]; cut++) {
            g_hash_table_add(pieces, g_strndup(name, cut));
            g_hash_table_add(pieces, g_strconcat("*", name + cut, NULL));
        }
    }
    return pieces;
}

/* `visit_Name`, and any part of `_Owner__name` or `maker__town__gt`. */
static bool holds_wanted_part(const NlWanted *wanted, const char *word, size_t length)
{
    const char *end = word + length;
    const char *part = word;

    for (const char *cut = word + 1; (cut = memchr(cut, '_', end - cut)); cut++) {
        if (g_ascii_isupper(cut[1]) && nl_wanted_has(wanted, cut + 1, end - cut - 1))
            return true;
        if (cut[1] != '_' || cut < part)
            continue;
        if (nl_wanted_has(wanted, cut, end - cut) || nl_wanted_has(wanted, part, cut - part) ||
            (*word == '_' && nl_wanted_has(wanted, word + 1, cut - word - 1)))
            return true;
        part = cut + 2;
    }
    return part > word && nl_wanted_has(wanted, part, end - part);
}

/* Whether the word is text that something is joined to: "on_", "on" + event, "%s_done". */
static bool is_joined_piece(GHashTable *pieces, const char *word, size_t length)
{
    const char *after = word + length;
    bool is_head =
        is_quote(word[-1]) &&
        (*after == '%' || *after == '{' ||
         (is_quote(*after) && (after[-1] == '_' || after[1 + strspn(after + 1, " ")] == '+')));
    bool is_tail = is_quote(*after) && (word[-1] == '}' || word[-1] == '%' ||
                                        (is_quote(word[-1]) && (*word == '_' || word[-3] == '+')));
    if (!is_head && !is_tail)
        return false;

    size_t skipped = word[-1] == '%';
    g_autofree char *head = g_strndup(word, length);
    g_autofree char *tail = g_strconcat("*", head + skipped, NULL);
    return (is_head && g_hash_table_contains(pieces, head)) ||
           (is_tail && g_hash_table_contains(pieces, tail));
}

/* Whether a name follows an escape, as in "pass\nrun()", or is spelled as in "--dry-run". */
static bool spells_disguised(const NlWanted *wanted, const char *text)
{
    for (const char *next = text; (next = strpbrk(next, "\\-")); next++) {
        if (*next == '\\' && next[1] &&
            nl_wanted_has(wanted, next + 2, nl_word_end(next + 2) - next - 2))
            return true;
        if (*next != '-' || next == text || !nl_is_word_byte(next[-1]) || !g_ascii_isalpha(next[1]))
            continue;
        const char *start = next;
        while (start > text && nl_is_word_byte(start[-1]))
            start--;
        while (*next == '-')
            next = nl_word_end(next + 1);
        g_autofree char *word = is_quote(*next) ? g_strndup(start, next - start) : NULL;
        if (word && nl_wanted_has(wanted, g_strdelimit(word, "-", '_'), next - start))
            return true;
        next--;
    }
    return false;
}

/* Whether the file has a `__getattr__` or joins two words, and has a string that a wanted name
 * starts with. */
static bool may_take_apart(GHashTable *pieces, const char *text)
{
    static const char *const signs[] = {"def __getattr__", "}_{", "%s_%s", NULL};

    for (const char *quote = nl_text_has_any(text, signs) ? text : "";
         (quote = strpbrk(quote, "\"'^")); quote++) {
        g_autofree char *piece = g_strndup(quote + 1, nl_word_end(quote + 1) - quote - 1);
        if (strlen(piece) > 2 && g_hash_table_contains(pieces, piece))
            return true;
    }
    return false;
}

bool nl_py_spells_wanted(const NlSource *source, const void *context)
{
    const NlPySought *spellings = context;
    uint32_t offset = 0;

    if (nl_wanted_find(spellings->wanted, source->text, source->length, &offset) ||
        spells_disguised(spellings->wanted, source->text) ||
        may_take_apart(spellings->pieces, source->text))
        return true;
    /* Both kinds of word have an underscore, or end at a quote or a placeholder. */
    for (const char *next = source->text; *(next += strcspn(next, "_\"'%{"));) {
        const char *word = next;
        while (word > source->text && nl_is_word_byte(word[-1]))
            word--;
        while (nl_is_word_byte(*next))
            next++;
        if (next > word &&
            (holds_wanted_part(spellings->wanted, word, next - word) ||
             (word - source->text >= 3 && is_joined_piece(spellings->pieces, word, next - word))))
            return true;
        next += *next != '\0';
    }
    return false;
}

bool nl_py_may_bind_module(const char *text, const char *word, size_t length)
{
    const char *line = word;
    const char *after = word + length;

    if (*after == '.' || *after == '(' || g_str_has_prefix(after, " import"))
        return false;
    while (line > text && line[-1] != '\n')
        line--;
    return (word > line && (word[-1] == '.' || (is_quote(word[-1]) && is_quote(*after)))) ||
           memmem(line, word - line, "import ", strlen("import ")) ||
           (line + strspn(line, " \t") == word &&
            (*after == ',' || g_str_has_prefix(after, " as ")));
}

static bool calls(const char *text, const char *opening)
{
    for (const char *call = text; (call = strstr(call, opening)); call++)
        if (call == text || !nl_is_word_byte(call[-1]))
            return true;
    return false;
}

bool nl_py_looks_names_up(const char *text)
{
    static const char *const others[] = {"attrgetter",
                                         "methodcaller",
                                         "__dict__",
                                         "globals()",
                                         "import_module",
                                         "__import__",
                                         "Namespace(**",
                                         "Namespace as ",
                                         "Namespace\n",
                                         "getattr,",
                                         "namedtuple(",
                                         "__getattr__",
                                         "exposed",
                                         "_callmethod",
                                         "\"-\", \"_\"",
                                         "'-', '_'",
                                         NULL};

    for (const char *call = text; (call = strstr(call, "attr(")); call++) {
        const char *name = call + strcspn(call, ",");
        name += strspn(name, ", \t\r\n");
        const char *end = is_quote(*name) ? strchr(name + 1, *name) : NULL;
        if (!end || !strchr(",)", end[1]))
            return true;
    }
    return nl_text_has_any(text, others) || calls(text, "vars(") || calls(text, "dir(");
}

static bool looks_up_near(const char *text, const char *const *signs)
{
    for (const char *call = text; (call = strstr(call, "attr(")); call++) {
        g_autofree char *nearby =
            g_strndup(call - MIN(call - text, NEARBY_BYTES), NEARBY_BYTES * 3 / 2);
        if (nl_text_has_any(nearby, signs) && nl_py_looks_names_up(nearby))
            return true;
    }
    return false;
}

bool nl_py_looks_joined_names_up(const char *text)
{
    static const char *const joints[] = {"\"_\"", "'_'",   "}_{",  "%s_%s", "\"_{",
                                         "'_{",   "\"_%s", "'_%s", NULL};
    return looks_up_near(text, joints);
}

bool nl_py_looks_recased_names_up(const char *text)
{
    static const char *const recasers[] = {".lower()", ".upper()", "case(",       "Case(",
                                           "snake",    "camel",    "underscore(", NULL};
    return looks_up_near(text, recasers);
}

bool nl_py_spreads_dictionary(const char *text)
{
    for (const char *stars = text; (stars = strstr(stars, "**")); stars += 2) {
        const char *before = stars;
        while (before > text && g_ascii_isspace(before[-1]))
            before--;
        if (before > text && (before[-1] == '(' || before[-1] == ','))
            return true;
    }
    return strstr(text, "kwargs=") != NULL;
}

bool nl_py_builds_from_name(const char *text)
{
    for (const char *name = text; (name = strstr(name, ".__name__")); name++) {
        const char *start = name - MIN(name - text, NEARBY_BYTES / 2);
        size_t length = strnlen(start, NEARBY_BYTES);
        if (memmem(start, length, "getattr(", strlen("getattr(")) ||
            memmem(start, length, "__subclasses__", strlen("__subclasses__")))
            return true;
    }
    return false;
}

bool nl_py_respells_name(const char *text)
{
    static const char *const signs[] = {".__name__.", ".__name__[", "lower()", "sub(",
                                        "snake",      "underscore", "camel",   NULL};

    for (const char *name = text; (name = strstr(name, ".__name__")); name++) {
        g_autofree char *nearby =
            g_strndup(name - MIN(name - text, NEARBY_BYTES / 2), NEARBY_BYTES);
        if (nl_text_has_any(nearby, signs))
            return true;
    }
    return false;
}

bool nl_py_reads_frames(const char *text)
{
    return nl_text_has_any(text, (const char *[]){"f_code.co_", "stack()[", "frames(", NULL});
}

bool nl_py_makes_rows(const char *text)
{
    return strstr(text, "namedtuple(") && strstr(text, ".description");
}

bool nl_py_may_import_all(const char *text)
{
    for (const char *word = text; (word = strstr(word, "import")); word++) {
        const char *after = word + strlen("import");
        if (after[strspn(after, " \t\\\r\n")] == '*')
            return true;
    }
    return false;
}

bool nl_py_has_pickles(const char *text)
{
    static const char *const literals[] = {"'\\x80\\x0", "\"\\x80\\x0", "'gAS", "\"gAS", NULL};
    static const char *const writers[] = {
        "ickle.dump", "ickle.loads(b", "ickle import", "dill.dump",   "joblib.dump",
        "torch.save", "yaml.dump(",    "jsonpickle.",  "shelve.open", NULL};

    return nl_text_has_any(text, literals) || nl_text_has_any(text, writers);
}

/* `Base as Other`, `Other = Base`, and the bases in `type("Name", (Base, Mixin), {})` */
static bool is_passed_as_base(const char *text, const char *word, size_t length)
{
    const char *line = word;
    const char *after = word + length;

    while (line > text && line[-1] != '\n')
        line--;
    if (*after == '(' || *after == '.')
        return false;
    return g_str_has_prefix(after, " as ") ||
           (strchr("\r\n", *after) && memchr(line, '=', word - line)) ||
           memmem(line, word - line, "type(\"", strlen("type(\"")) ||
           memmem(line, word - line, "type('", strlen("type('")) ||
           memmem(line, word - line, "bases", strlen("bases"));
}

bool nl_py_may_derive(const NlWanted *classes, const NlSource *source)
{
    const char *header_end = source->text;
    const char *searched = source->text;
    const char *word = NULL;

    for (uint32_t offset = 0;
         (word = nl_wanted_find(classes, source->text, source->length, &offset)); offset++) {
        const char *place = source->text + offset;
        for (const char *class; (class = memmem(searched, place - searched, "class ", 6));) {
            if (class == source->text || g_ascii_isspace(class[-1]))
                header_end = strchrnul(class, ':');
            searched = class + 1;
        }
        searched = place;
        if (place < header_end || is_passed_as_base(source->text, place, strlen(word)))
            return true;
    }
    return false;
}
