/* A mention follows if it reads as code, and no symbol that stays could be meant by it. */
#include "rename/prose.h"

#include "rename/reach.h"
#include "words/words.h"

#include <string.h>

static bool is_part_of_path(const char *start, const char *end)
{
    static const char *const extensions[] = {"c",   "h",  "cc",  "cpp",  "hpp", "py", "pyi",
                                             "txt", "md", "rst", "html", "org", "com"};
    size_t length = *end == '.' ? strspn(end + 1, G_CSET_a_2_z) : 0;

    for (size_t i = 0; length && i < G_N_ELEMENTS(extensions); i++) {
        if (strlen(extensions[i]) == length && strncmp(end + 1, extensions[i], length) == 0)
            return true;
    }
    return (start[-1] == '/' && nl_is_word_byte(start[-2])) || start[-1] == '\\' ||
           (start[-1] == '-' && start[-2] == '-');
}

bool nl_prose_is_plain_word(const NlSource *source, uint32_t offset, const char *name)
{
    const char *end = source->text + offset + strlen(name);
    NlWords words;

    nl_words_split(&words, name);
    return words.count <= 1 && !words.leading && !words.trailing && !g_str_has_prefix(end, "()") &&
           !(offset && source->text[offset - 1] == '`' && *end == '`');
}

static bool reads_as_code(const NlSource *source, uint32_t offset, const char *name)
{
    const char *start = source->text + offset;

    return offset >= 2 && !is_part_of_path(start, start + strlen(name)) &&
           !nl_prose_is_plain_word(source, offset, name);
}

/* Whether a C comment stands right above a function: no other declaration ends between them. */
static bool introduces(const NlIndex *index, const NlSource *source, NlPlace place,
                       const NlScope *function)
{
    enum {
        MAX_GAP_BYTES = 4096
    };
    uint32_t code_start = place.offset;
    size_t count = 0;

    if (function->start.file != place.file || function->start.offset < place.offset ||
        function->start.offset - place.offset > MAX_GAP_BYTES)
        return false;
    const NlMark *comments = nl_index_marks_in(index, NL_MARK_PROSE, place.file, &count);
    for (size_t i = 0; i < count; i++) {
        if (comments[i].end > code_start &&
            comments[i].start.offset <= code_start + strspn(source->text + code_start, " \t\r\n"))
            code_start = comments[i].end;
    }
    return code_start + strcspn(source->text + code_start, ";}") >= function->start.offset;
}

/* The local that is declared closest around the mention. */
static NlId find_local(const NlIndex *index, const NlSource *source, const NlProseMention *mention)
{
    NlId closest = NL_NONE;
    uint32_t closest_size = UINT32_MAX;

    NL_EACH_NAMESAKE (id, index, mention->name) {
        const NlSymbol *symbol = nl_index_symbol(index, id);
        const NlScope *function =
            symbol->place.file == mention->place.file ? nl_reach_function(index, id) : NULL;
        if (!function || function->end - function->start.offset >= closest_size)
            continue;
        if (nl_scope_holds(function, mention->place) ||
            (symbol->language == NL_LANGUAGE_C && symbol->kind == NL_KIND_PARAMETER &&
             introduces(index, source, mention->place, function))) {
            closest = id;
            closest_size = function->end - function->start.offset;
        }
    }
    return closest;
}

/* A C comment that holds only `name=` labels an argument with its parameter's name. */
static bool labels_argument(const NlSource *source, uint32_t offset, const char *name)
{
    return offset >= 2 && g_str_has_prefix(source->text + offset - 2, "/*") &&
           g_str_has_prefix(source->text + offset + strlen(name), "=*/");
}

static bool may_be_meant(const NlBatch *batch, NlId id, NlPlace place, bool is_label)
{
    const NlSymbol *symbol = nl_index_symbol(batch->index, id);

    if (is_label)
        return symbol->kind == NL_KIND_PARAMETER && symbol->language == NL_LANGUAGE_C &&
               nl_index_files_may_meet(batch->index, symbol->place.file, place.file);
    return !nl_reach_function(batch->index, id) &&
           nl_reach_covers(batch, batch->group_of[id], place);
}

static NlRename *find_unanimous(NlBatch *batch, const NlProseMention *mention, bool is_label)
{
    NlRename *agreed = NULL;

    NL_EACH_NAMESAKE (id, batch->index, mention->name) {
        if (!may_be_meant(batch, id, mention->place, is_label))
            continue;
        NlRename *rename = nl_batch_rename_of(batch, id);
        if (!rename || (agreed && agreed->new_name != rename->new_name))
            return NULL;
        agreed = rename;
    }
    return agreed;
}

NlRename *nl_prose_rename(NlBatch *batch, const NlProseMention *mention)
{
    const NlSource *source = batch->texts[mention->place.file];
    const char *name = nl_index_text(batch->index, mention->name);

    if (labels_argument(source, mention->place.offset, name))
        return find_unanimous(batch, mention, true);
    if (!reads_as_code(source, mention->place.offset, name))
        return NULL;
    NlId local = find_local(batch->index, source, mention);
    return local ? nl_batch_rename_of(batch, local) : find_unanimous(batch, mention, false);
}
