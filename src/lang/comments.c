/* Reads suppression comments, ours and other linters', and the notices of code generators. */
#include "lang/comments.h"

#include <string.h>

/* A generator's notice stands within this many bytes of the start, after a licence at most. */
enum {
    NOTICE_BYTES = 4096
};

typedef struct {
    NlIndex *facts;
    NlId file;
    const NlSource *source;
    NlComment comment;
    /* Ranges that an earlier comment opened, as their start plus 1. */
    uint32_t nolint_start;
    uint32_t pylint_start;
} Reader;

/* Other linters' names for their naming checks. */
static const char *const noqa_codes[] = {"N",    "N8",    "N8??",  "N999",    "E74?",
                                         "A00?", "C0103", "C0104", "PLC0105", "PLC2401"};
static const char *const pylint_checks[] = {"all",   "C",     "invalid-name",    "disallowed-name",
                                            "C0103", "C0104", "blacklisted-name"};
static const char *const tidy_checks[] = {"readability-identifier-naming",
                                          "bugprone-reserved-identifier", "namelint"};

bool nl_comments_may_suppress(const NlSource *source)
{
    static const char *const words[] = {"lint:", "noqa", "NOQA", "NOLINT", NULL};
    return nl_text_has_any(source->text, words);
}

static uint32_t line_start(const NlSource *source, uint32_t offset)
{
    while (offset && source->text[offset - 1] != '\n' && source->text[offset - 1] != '\r')
        offset--;
    return offset;
}

/* Where the line after the one at `offset` starts. */
static uint32_t line_end(const NlSource *source, uint32_t offset)
{
    offset += strcspn(source->text + offset, "\r\n");
    offset += g_str_has_prefix(source->text + offset, "\r\n") ? 2 : 1;
    return MIN(offset, source->length);
}

static void suppress(const Reader *reader, uint32_t start, uint32_t end, const char *rule)
{
    nl_index_add_mark(reader->facts, (NlMark){.kind = NL_MARK_SUPPRESSION,
                                              .start = {reader->file, start},
                                              .end = end,
                                              .text = nl_index_intern(reader->facts, rule)});
}

static void suppress_line(const Reader *reader, const char *rule)
{
    suppress(reader, line_start(reader->source, reader->comment.start),
             line_end(reader->source, reader->comment.start), rule);
}

static void suppress_next_line(const Reader *reader)
{
    uint32_t start = line_end(reader->source, reader->comment.end - 1);
    suppress(reader, start, line_end(reader->source, start), NULL);
}

/* A module's name is at offset 0, even of an empty file. */
static void suppress_file(const Reader *reader, const char *rule)
{
    suppress(reader, 0, reader->source->length + 1, rule);
}

static void end_range(const Reader *reader, uint32_t *opened, uint32_t end)
{
    if (*opened)
        suppress(reader, *opened - 1, end, NULL);
    *opened = 0;
}

/* The text after `word`, which `text` starts with, and any blanks. */
static const char *skip(const char *text, const char *word)
{
    text += strlen(word);
    return text + strspn(text, " \t");
}

/* The same, or NULL if `text` does not start with `word`. */
static const char *after(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0 ? skip(text, word) : NULL;
}

/* GLib aborts on a pattern that is not UTF-8. */
static GStrv split_list(const char *text, const char *ends)
{
    g_autofree char *list = g_utf8_make_valid(text, (gssize)strcspn(text, ends));
    return g_strsplit_set(list, ", \t", -1);
}

/* Whether an item of the list matches one of `checks`. Either side may be a pattern. */
static bool names_check(const char *list, const char *ends, const char *const *checks, size_t count)
{
    g_auto(GStrv) items = split_list(list, ends);

    for (char **item = items; *item; item++) {
        for (size_t i = 0; i < count; i++) {
            if (g_pattern_match_simple(checks[i], *item) ||
                g_pattern_match_simple(*item, checks[i]))
                return true;
        }
    }
    return false;
}

static void read_namelint(const Reader *reader, const char *text)
{
    const char *whole_file = after(text, "ignore-file");
    const char *rest = whole_file ? whole_file : after(text, "ignore");
    void (*apply)(const Reader *, const char *) = whole_file ? suppress_file : suppress_line;

    if (!rest)
        return;
    if (*rest != '[') {
        apply(reader, NULL);
        return;
    }
    g_auto(GStrv) rules = split_list(rest + 1, "]");
    for (char **rule = rules; *rule; rule++) {
        if (**rule)
            apply(reader, *rule);
    }
}

static void read_noqa(const Reader *reader, const char *comment, const char *word)
{
    const char *rest = skip(word, "noqa");
    const char *before = word;

    if (*rest == ':' && !names_check(rest + 1, "#", noqa_codes, G_N_ELEMENTS(noqa_codes)))
        return;
    while (before > comment && before[-1] != '#')
        before--;
    before += strspn(before, " \t");
    if (before == word)
        suppress_line(reader, NULL);
    else if (after(before, "ruff:") == word || after(before, "flake8:") == word)
        suppress_file(reader, NULL);
}

static uint32_t indentation_at(const NlSource *source, uint32_t line)
{
    return strspn(source->text + line, " \t");
}

/* The start of the first later line of code that is indented less than the comment. */
static uint32_t block_end(const Reader *reader)
{
    const NlSource *source = reader->source;
    uint32_t line = line_start(source, reader->comment.start);
    uint32_t depth = indentation_at(source, line);

    while ((line = line_end(source, line)) < source->length) {
        uint32_t indentation = indentation_at(source, line);
        if (indentation < depth && !strchr("#\r\n", source->text[line + indentation]))
            break;
    }
    return line;
}

static bool is_pylint_order(const char *text, const char *verb)
{
    const char *rest = after(text, verb);
    return rest && *rest == '=' &&
           names_check(rest + 1, "#;", pylint_checks, G_N_ELEMENTS(pylint_checks));
}

/* On a line of its own, `disable` lasts until `enable` or the end of its block. */
static void read_pylint(Reader *reader, const char *text)
{
    uint32_t line = line_start(reader->source, reader->comment.start);
    bool is_alone = line + indentation_at(reader->source, line) == reader->comment.start;

    if (after(text, "skip-file"))
        suppress_file(reader, NULL);
    else if (is_pylint_order(text, "disable-next"))
        suppress_next_line(reader);
    else if (is_pylint_order(text, "enable"))
        end_range(reader, &reader->pylint_start, line);
    else if (!is_pylint_order(text, "disable"))
        return;
    else if (!is_alone)
        suppress_line(reader, NULL);
    else if (line != reader->comment.start)
        suppress(reader, line, block_end(reader), NULL);
    else if (!reader->pylint_start)
        reader->pylint_start = line + 1;
}

static void read_nolint(Reader *reader, const char *text)
{
    const char *list = text + strspn(text, G_CSET_A_2_Z);

    if (*list == '(' && !names_check(list + 1, ")", tidy_checks, G_N_ELEMENTS(tidy_checks)))
        return;
    if (list == text)
        suppress_line(reader, NULL);
    else if (after(text, "NEXTLINE"))
        suppress_next_line(reader);
    else if (after(text, "END"))
        end_range(reader, &reader->nolint_start, reader->comment.end);
    else if (after(text, "BEGIN") && !reader->nolint_start)
        reader->nolint_start = reader->comment.start + 1;
}

static void read_comment(Reader *reader)
{
    g_autofree char *text = g_strndup(reader->source->text + reader->comment.start,
                                      reader->comment.end - reader->comment.start);
    const char *namelint = strstr(text, "namelint:");
    const char *pylint = strstr(text, "pylint:");
    const char *nolint = strstr(text, "NOLINT");
    const char *noqa = strcasestr(text, "noqa");

    if (namelint)
        read_namelint(reader, skip(namelint, "namelint:"));
    if (pylint)
        read_pylint(reader, skip(pylint, "pylint:"));
    if (nolint)
        read_nolint(reader, nolint + strlen("NOLINT"));
    if (noqa && *text == '#')
        read_noqa(reader, text, noqa);
}

void nl_comments_add_suppressions(NlIndex *facts, NlId file, const NlSource *source,
                                  const NlComment *comments, size_t comment_count)
{
    Reader reader = {.facts = facts, .file = file, .source = source};

    for (size_t i = 0; i < comment_count; i++) {
        reader.comment = comments[i];
        read_comment(&reader);
    }
    end_range(&reader, &reader.nolint_start, source->length);
    end_range(&reader, &reader.pylint_start, source->length);
}

/* The size of the comments and the docstring that a file opens with. */
static size_t opening_size(const char *text)
{
    static const char *const pairs[][2] = {
        {"/*", "*/"}, {"//", "\n"}, {"\"\"\"", "\"\"\""}, {"'''", "'''"}, {"#", "\n"}};
    const char *next = text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0);

    for (size_t i = 0; i < G_N_ELEMENTS(pairs);) {
        next += strspn(next, " \t\r\n\f");
        if (!g_str_has_prefix(next, pairs[i][0])) {
            i++;
            continue;
        }
        const char *end = strstr(next + strlen(pairs[i][0]), pairs[i][1]);
        if (!end)
            return strlen(text);
        next = end + strlen(pairs[i][1]);
        i = 0;
    }
    return next - text;
}

/* Whether the line says that this file was generated, and not that something it mentions is. */
static bool is_notice(const char *line)
{
    static const char *const subjects[] = {"this file is",   "this file was",  "this file has been",
                                           "this code is",   "this code was",  "this is a",
                                           "this is an",     "this module is", "this module was",
                                           "this header is", "code",           "file"};
    static const char *const predicates[] = {
        "generated by ",           "generated from ",   "generated automatically",
        "generated file",          "generated with ",   "automatically generated",
        "automatically-generated", "auto-generated",    "autogenerated",
        "auto generated",          "machine generated", "machine-generated"};
    const char *rest = NULL;

    line += strspn(line, " \t/*#!\"'-=");
    for (size_t i = 0; i <= G_N_ELEMENTS(subjects); i++) {
        rest = i ? after(line, subjects[i - 1]) : line;
        for (size_t j = 0; rest && j < G_N_ELEMENTS(predicates); j++) {
            if (after(rest, predicates[j]))
                return true;
        }
    }
    return false;
}

bool nl_comments_say_generated(const NlSource *source)
{
    static const char *const certain[] = {"@generated",
                                          "a bison parser, made by",
                                          "a lexical scanner generated by",
                                          " by configure.",
                                          "code produced by gperf",
                                          " by generateds.py",
                                          NULL};
    static const char *const origins[] = {"generated", "created by", "automatically extracted",
                                          NULL};
    static const char *const bans[] = {"do not edit",  "do not modify",       "don't edit",
                                       "will be lost", "will be overwritten", NULL};
    size_t size = opening_size(source->text);
    g_autofree char *head = g_ascii_strdown(source->text, MIN(size, NOTICE_BYTES));

    if (nl_text_has_any(head, certain))
        return true;
    if (!nl_text_has_any(head, origins))
        return false;
    if (nl_text_has_any(head, bans))
        return true;

    /* Only a paragraph's first line can be a notice; elsewhere a sentence may just wrap there. */
    g_auto(GStrv) lines = g_strsplit(head, "\n", -1);
    bool starts_sentence = true;
    for (char **line = lines; *line; line++) {
        if (starts_sentence && is_notice(*line))
            return true;
        size_t length = strlen(g_strchomp(*line));
        starts_sentence =
            !length || g_str_has_prefix(*line, "#!") || !g_ascii_isalpha((*line)[length - 1]);
    }
    return false;
}
