/* Looks for C names in files that are not C: export lists, assembly, grammars and build scripts. */
#include "lang/c/facts.h"
#include "lang/c/study/exports.h"
#include "lang/c/study/linker_names.h"
#include "lang/c/study/remarks.h"
#include "lang/c/units/includes.h"

#include <fnmatch.h>
#include <string.h>

typedef enum {
    IGNORED,
    EXPORT_LIST,  /* its names follow a rename */
    ASSEMBLY,     /* likewise, where they can be told from its instructions */
    LINKED_CODE,  /* it may use whatever has a link name */
    EMBEDDED_C,   /* it may use whatever a header declares too */
    BUILD_SCRIPT, /* it may define macros, and name symbols in options */
} Sort;

static Sort sort_of(const char *path)
{
    static const struct {
        const char *pattern;
        Sort sort;
    } sorts[] = {
        {"*.@(map|ver|vers|version|sym|syms|symbols|def|exp|export|exports|expsym|vsc)?(.in)",
         EXPORT_LIST},
        {"*@(version|symbol|export)*@(script|list)?(.txt)", EXPORT_LIST},
        {"*.@(s|S|sx|asm|nasm)", ASSEMBLY},
        {"*.@(ld|lds|rs|f|f90|F|F90|zig|adb|ads|d|cs|swift)?(.in)", LINKED_CODE},
        {"*.@(y|yy|ypp|l|ll|lpp|m|mm|cu|cuh|hip|cl|ino|i|swg|sip|cdef|xs|rl|re|gperf|go|rc|ixx|"
         "cppm)",
         EMBEDDED_C},
        {"*.@(c|cc|cpp|h|hpp).@(in|cmake|meson|tmpl|template)", EMBEDDED_C},
        {"@(CMakeLists.txt|?(GNU)[Mm]akefile*|meson.build|BUILD|BUILD.*|SCons*|setup.py|configure)",
         BUILD_SCRIPT},
        {"*.@(cmake|mk|mak|am|ac|m4|bzl|gyp|gypi|gn|gni|pro|pri|vcxproj|sh)", BUILD_SCRIPT},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(sorts); i++) {
        if (fnmatch(sorts[i].pattern, nl_c_last_component(path), FNM_EXTMATCH) == 0)
            return sorts[i].sort;
    }
    return IGNORED;
}

/* re2c keeps C in its comments, and a scanner's patterns may look like some. */
static bool has_c_comments(const char *path)
{
    return fnmatch("*.@(@(c|cc|cpp|h|hpp).@(in|cmake|meson)|m|mm|cu|cuh|hip|cl|ino|ixx|cppm)", path,
                   FNM_EXTMATCH) == 0;
}

/* The end of the Go comment that starts at `at`, or else `at`. */
static char *skip_go_comment(char *at)
{
    if (g_str_has_prefix(at, "//"))
        return strchrnul(at, '\n');
    char *end = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

/* The end of the string or rune that starts at `at`, or else the next byte. */
static char *skip_go_code(char *at)
{
    char quote = *at++;
    if (!strchr("\"'`", quote))
        return at;

    while (*at && *at != quote)
        at += *at == '\\' && quote != '`' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

/* What follows a run of comments that no empty line breaks. */
static char *skip_go_comments(char *at)
{
    while (skip_go_comment(at) > at) {
        at = skip_go_comment(at);
        at += strspn(at, " \t\r");
        at += *at == '\n';
        at += strspn(at, " \t\r");
    }
    return at;
}

static bool imports_c(const char *code)
{
    if (g_str_has_prefix(code, "import"))
        code += strlen("import") + strspn(code + strlen("import"), " \t\r\n(");
    return g_str_has_prefix(code, "\"C\"");
}

/* The comments right before `import "C"` are C, and //export and //go:linkname give link names. */
static void blank_go_comments(NlSource *source)
{
    for (char *at = source->text; *at;) {
        char *code = skip_go_comments(at);
        for (char *end = NULL; at < code && !imports_c(code); at = MAX(end, at + 1)) {
            end = skip_go_comment(at);
            if (!g_str_has_prefix(at, "//export") && !g_str_has_prefix(at, "//go:"))
                memset(at, ' ', end - at);
        }
        at = *code ? skip_go_code(code) : code;
    }
}

typedef struct {
    const NlCStudy *study;
    const NlSource *source;
    NlId file;
    Sort sort;
} Reader;

static bool can_follow_into_assembly(const Reader *reader, const NlSymbol *symbol, NlPlace place)
{
    const char *name = nl_index_text(reader->study->index, symbol->name);
    bool is_whole = !place.offset || !strchr("_.\\", reader->source->text[place.offset - 1]);

    return reader->sort == ASSEMBLY && nl_c_has_link_name(symbol) && is_whole &&
           nl_c_is_distinctive(name) && !strstr(reader->source->text, "##");
}

static void follow_into_assembly(const Reader *reader, NlId id, NlPlace place)
{
    const NlCStudy *study = reader->study;
    NlSymbol *symbol = nl_index_symbol(study->index, id);
    const char *name = nl_index_name(study->index, id);
    const GPtrArray *new_names = nl_wanted_new_names(study->wanted, name);

    if (reader->source->text[place.offset + strlen(name)] == ':')
        symbol->flags |= NL_SYMBOL_DEFINED;
    nl_index_add_use(study->added, (NlUse){place, symbol->name, id, NL_NONE, NL_USE_IN_STRING});
    for (guint i = 0; new_names && i < new_names->len; i++) {
        if (!nl_c_is_distinctive(new_names->pdata[i]))
            nl_c_pin_taken(study, id, nl_index_intern(study->index, new_names->pdata[i]), place,
                           "in assembly, a name of one word may be an instruction or a register");
    }
}

static bool follows(const Reader *reader, NlPlace place, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        size_t length = strlen(*prefixes);
        if (place.offset >= length &&
            strncmp(reader->source->text + place.offset - length, *prefixes, length) == 0)
            return true;
    }
    return false;
}

/* As in -DBACKEND=epoll_wait and --defsym=open=traced_open. */
static bool is_in_definition(const Reader *reader, NlPlace place)
{
    const char *text = reader->source->text;
    uint32_t start = place.offset;

    while (start && (nl_is_word_byte(text[start - 1]) || text[start - 1] == '='))
        start--;
    return start && text[start - 1] == '-' && start < place.offset &&
           (text[start] == 'D' || g_str_has_prefix(text + start, "defsym="));
}

static bool may_be_meant(const Reader *reader, const NlSymbol *symbol, NlPlace place)
{
    static const char *const linker_options[] = {
        "--wrap=",  "--wrap,",  "--entry=", "--undefined=", "--defsym,",
        "-symbol=", "-symbol,", "-Wl,-u,",  "-Wl,-e,",      "-init,",
        "-init=",   "-fini,",   "-fini=",   "/EXPORT:",     NULL};

    if (reader->sort == BUILD_SCRIPT && symbol->kind == NL_KIND_MACRO)
        return !(symbol->flags & NL_SYMBOL_GUARD);
    if (reader->sort == BUILD_SCRIPT)
        return (nl_c_has_link_name(symbol) && follows(reader, place, linker_options)) ||
               (nl_index_scope(reader->study->index, symbol->scope)->kind == NL_SCOPE_GLOBAL &&
                is_in_definition(reader, place));
    return nl_c_has_link_name(symbol) ||
           ((symbol->flags & NL_SYMBOL_EXPORTED) &&
            (reader->sort == EMBEDDED_C ||
             (reader->sort == ASSEMBLY && symbol->kind == NL_KIND_MACRO)));
}

static void read_word(const Reader *reader, const char *word, size_t length, NlPlace place)
{
    const NlCStudy *study = reader->study;
    if (!nl_wanted_has(study->wanted, word, length))
        return;
    const GArray *symbols =
        nl_c_wide_symbols(study, nl_index_intern_bytes(study->index, word, length));

    if (reader->sort == ASSEMBLY && !symbols->len) {
        g_autofree char *label = g_strndup(word, length);
        nl_c_reserve_link_name(study, label, place);
    }
    for (guint i = 0; i < symbols->len; i++) {
        NlId id = g_array_index(symbols, NlId, i);
        if (can_follow_into_assembly(reader, nl_index_symbol(study->index, id), place))
            follow_into_assembly(reader, id, place);
        else if (may_be_meant(reader, nl_index_symbol(study->index, id), place))
            nl_c_pin(study, id, NL_PIN_UNRESOLVED, place,
                     reader->sort == BUILD_SCRIPT ? "a build script names it"
                                                  : "a file in another language may use it");
    }
}

/* Some platforms put an underscore before each link name, and -D joins its macro. */
static void read_words(const Reader *reader)
{
    const char *text = reader->source->text;

    for (uint32_t start = 0, end = 0; start < reader->source->length; start = ++end) {
        while (nl_is_word_byte(text[end]))
            end++;
        bool has_prefix = reader->sort == BUILD_SCRIPT
                              ? start && text[start - 1] == '-' && strchr("DU", text[start])
                              : text[start] == '_';
        read_word(reader, text + start, end - start, (NlPlace){reader->file, start});
        if (has_prefix && end > start)
            read_word(reader, text + start + 1, end - start - 1,
                      (NlPlace){reader->file, start + 1});
    }
}

void nl_c_follow_other_files(NlCStudy *study)
{
    const NlIndex *index = study->index;

    for (NlId file = 1; file < index->files->len; file++) {
        const char *path = nl_index_path(index, file);
        size_t unit_count = 0;
        if (nl_c_is_outside(path) || nl_index_inclusions(index, file, &unit_count))
            continue;
        Reader reader = {study, NULL, file, sort_of(path)};
        g_autoptr(NlSource) source =
            reader.sort ? nl_sources_read(study->sources, path, NULL) : NULL;
        if (!source)
            continue;

        reader.source = source;
        if (reader.sort == BUILD_SCRIPT)
            nl_c_blank_script_comments(source);
        else if (has_c_comments(path))
            nl_c_blank_c_comments(source);
        else if (g_str_has_suffix(path, ".go"))
            blank_go_comments(source);
        if (reader.sort == LINKED_CODE && strstr(source->text, "global:"))
            reader.sort = EXPORT_LIST;
        if (reader.sort == EXPORT_LIST)
            nl_c_follow_export_list(study, file, source);
        else
            read_words(&reader);
        nl_c_pin_mangled_names(study, source->text, source->length, (NlPlace){file, 0});
    }
}
