/* Code in templates and scripts. It is not parsed: each word is judged by what stands beside it,
 * and holds back all that it could mean. */
#include "lang/python/uses/assets.h"
#include "lang/python/uses/attributes.h"
#include "lang/python/uses/reach.h"

#include <string.h>

typedef struct {
    NlPyResolver *resolver;
    const char *text;
    NlPlace start;
    bool is_script;
    bool is_mustache; /* a bare word may be an attribute of the object that is being shown */
} Code;

/* Longer openings come first. A Mako control line is only one at the start of a line. */
static const struct {
    const char *opening;
    const char *closing;
    bool is_mako;
    bool is_comment;
} TAGS[] = {
    {"{{", "}}", false, false},  {"{%", "%}", false, false},  {"{#", "#}", false, true},
    {"${", "}", true, false},    {"<%!", "%>", true, false},  {"<% ", "%>", true, false},
    {"<%\n", "%>", true, false}, {"<%\r", "%>", true, false}, {"<%", ">", true, false},
    {"%", "\n", true, false},
};

char *nl_py_blank_escapes(const char *text)
{
    char *copy = g_strdup(text);

    for (char *slash = copy; (slash = strchr(slash, '\\')) && slash[1]; slash += 2) {
        if (strchr("ntr", slash[1])) {
            slash[0] = ' ';
            slash[1] = slash[1] == 'n' ? '\n' : ' ';
        }
    }
    return copy;
}

/* Where the statement that holds `word` starts: at a line, a tag, a quote or a semicolon. */
static const char *statement_start(const char *text, const char *word)
{
    enum {
        MAX_STATEMENT_BYTES = 500
    };
    const char *start = word;

    while (start > text && word - start < MAX_STATEMENT_BYTES && !strchr("\n;\"'%!", start[-1]))
        start--;
    return start + strspn(start, " \t-");
}

static bool is_import(const char *statement)
{
    return g_str_has_prefix(statement, "import ") || g_str_has_prefix(statement, "from ") ||
           g_str_has_prefix(statement, "load ");
}

static void pin_word(const Code *code, NlPyName *name, uint32_t offset)
{
    NlPyResolver *resolver = code->resolver;
    const char *word = code->text + offset;
    const char *before = word;
    const char *after = word + strlen(name->spelling);

    while (before > code->text && before[-1] == ' ')
        before--;
    after += strspn(after, " ");
    char previous = before > code->text ? before[-1] : ' ';
    bool is_attribute =
        code->is_mustache || previous == '.' || (strchr("'\"", previous) && *after == previous);
    bool is_keyword = *after == '=' && after[1] != '=' && strchr("(,", previous);
    /* A filter, a function of the environment, or a tag. */
    bool is_global = code->is_script || strchr("|%", previous) ||
                     (*after == '(' && !is_attribute) ||
                     is_import(statement_start(code->text, word));
    NlPyObjection objection = {
        NL_PIN_STRING,
        nl_py_cause_at(resolver, (NlPlace){code->start.file, code->start.offset + offset}),
        code->is_script ? "code in some text uses it" : "a template uses it", NULL};

    nl_py_note_text(name, objection.cause, false);
    if (is_attribute)
        nl_py_pin_all(resolver, nl_py_any_attributes(resolver, name), objection);
    NL_EACH_NAMESAKE (symbol, resolver->index, name->text) {
        NlSymbol record = *nl_index_symbol(resolver->index, symbol);
        if (is_keyword ? record.kind == NL_KIND_PARAMETER || record.kind == NL_KIND_FIELD
                       : is_global && (record.kind == NL_KIND_FUNCTION ||
                                       nl_py_home_kind(resolver, symbol) == NL_SCOPE_MODULE))
            nl_py_pin(resolver, symbol, objection);
    }
}

static void pin_words(const Code *code, const char *from, const char *to)
{
    NlPyName *name = NULL;

    for (uint32_t offset = 0; (name = nl_py_next_name(code->resolver, from, to - from, &offset));
         offset++) {
        if (name->new_names)
            pin_word(code, name, from - code->text + offset);
    }
}

/* Returns what follows the tag that opens at `at`, or the next byte if none does. */
static const char *pin_tag(const Code *code, const char *at, bool may_be_mako)
{
    const char *line = at;

    while (*at == '%' && line > code->text && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    if (*at == '%' && line > code->text && line[-1] != '\n')
        return at + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(TAGS); i++) {
        if ((TAGS[i].is_mako && !may_be_mako) || !g_str_has_prefix(at, TAGS[i].opening))
            continue;
        const char *end = strstr(at + 1, TAGS[i].closing);
        if (!end)
            return TAGS[i].is_comment ? at + 1 : at + strlen(at);
        if (!TAGS[i].is_comment)
            pin_words(code, at, end);
        return end;
    }
    return at + 1;
}

static bool imports_mustache(const NlSource *source, G_GNUC_UNUSED const void *context)
{
    static const char *const imports[] = {"import pystache",
                                          "from pystache",
                                          "import chevron",
                                          "from chevron",
                                          "import pybars",
                                          "from pybars",
                                          NULL};
    return nl_text_has_any(source->text, imports);
}

static bool may_be_mustache(NlPyResolver *resolver, const char *text)
{
    if (!strstr(text, "{{"))
        return false;
    if (strstr(text, "{{/"))
        return true;
    if (!resolver->has_sought_mustache)
        resolver->imports_mustache = nl_py_any_text_passes(resolver, imports_mustache, NULL);
    resolver->has_sought_mustache = true;
    return resolver->imports_mustache;
}

void nl_py_pin_template(NlPyResolver *resolver, const char *text, NlPlace start, unsigned dialects)
{
    Code code = {resolver, text, start,
                 .is_mustache = (dialects & NL_PY_IS_MUSTACHE) || may_be_mustache(resolver, text)};

    for (const char *at = text; (at = strpbrk(at, "{$<%"));)
        at = pin_tag(&code, at, dialects & NL_PY_MAY_BE_MAKO);
}

static bool imports_project(const NlPyResolver *resolver, const char *text)
{
    for (const char *word = text; (word = strstr(word, "import ")); word++) {
        const char *item = statement_start(text, word);
        if (item != word && !g_str_has_prefix(item, "from "))
            continue;
        for (item = strchr(item, ' '); *item == ' ' || *item == ',';
             item += strcspn(item, ",\n;")) {
            item += strspn(item, ", ");
            g_autofree char *name = g_strndup(item, nl_word_end(item) - item);
            g_autoptr(GPtrArray) found =
                nl_py_find_modules(resolver->project, resolver->project->top, name);
            if (found->len && !(((NlPyModule *)found->pdata[0])->flags & NL_PY_MODULE_OUTSIDE))
                return true;
        }
    }
    return false;
}

void nl_py_pin_script(NlPyResolver *resolver, const char *text, NlPlace start)
{
    if (imports_project(resolver, text))
        pin_words(&(Code){resolver, text, start, .is_script = true}, text, text + strlen(text));
}
