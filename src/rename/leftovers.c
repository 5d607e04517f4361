/* Lists mentions of renamed names in other text files, for a person to judge. */
#include "rename/leftovers.h"

#include "rename/prose.h"
#include "rename/reach.h"

#include <string.h>
#include <sys/stat.h>

enum {
    /* A larger file is data, and not something that a person keeps up to date. */
    MAX_TEXT_BYTES = 1 << 20,
    /* Among more names, the plain words would bury the mentions that matter. */
    FEW_NAMES = 10,
};

/* Nothing but its function has reason to speak of a local. */
static bool is_worth_mentioning(const NlBatch *batch, const NlRename *rename)
{
    const NlSymbol *symbol = nl_index_symbol(batch->index, rename->symbol);

    return nl_rename_is_active(rename) && rename->symbol &&
           (!nl_reach_function(batch->index, rename->symbol) || symbol->flags & NL_SYMBOL_EXPORTED);
}

static bool is_small_text_file(const NlIndex *index, NlId file)
{
    struct stat status;

    return nl_index_file(index, file)->type == NL_FILE_OTHER &&
           nl_index_file(index, file)->flags & NL_FILE_EDITABLE &&
           !g_str_has_suffix(nl_index_path(index, file), "compile_commands.json") &&
           lstat(nl_index_path(index, file), &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size <= MAX_TEXT_BYTES;
}

static void search_file(NlPlan *plan, NlBatch *batch, const NlWanted *old_names, NlId file)
{
    const char *path = nl_index_path(batch->index, file);
    g_autoptr(NlSource) source = nl_sources_read(batch->sources, path, NULL);
    NlPosition position = {0};
    const char *name;

    if (!source || strlen(source->text) != source->length)
        return;
    for (NlPlace place = {.file = file};
         (name = nl_wanted_find(old_names, source->text, source->length, &place.offset));
         place.offset++) {
        size_t count = 0;
        if (nl_index_uses_at(batch->index, place, &count) ||
            (nl_wanted_names(old_names)->len > FEW_NAMES &&
             nl_prose_is_plain_word(source, place.offset, name)))
            continue;
        nl_source_locate(source, place.offset, &position);
        NlMention mention = {
            g_string_chunk_insert_const(plan->strings, name),
            {g_string_chunk_insert_const(plan->strings, path), position.line, position.column}};
        g_array_append_val(plan->mentions, mention);
    }
}

void nl_list_leftovers(NlPlan *plan, NlBatch *batch)
{
    g_autoptr(NlWanted) old_names = nl_wanted_new();

    for (guint i = 0; i < batch->renames->len; i++) {
        const NlRename *rename = g_ptr_array_index(batch->renames, i);
        const char *name = nl_index_text(batch->index, rename->old_name);
        if (is_worth_mentioning(batch, rename))
            nl_wanted_add(old_names, name, name);
    }
    for (NlId file = 1; nl_wanted_names(old_names)->len && file < batch->index->files->len;
         file++) {
        if (is_small_text_file(batch->index, file))
            search_file(plan, batch, old_names, file);
    }
}
