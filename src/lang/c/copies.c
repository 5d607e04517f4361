/* Recognises a copy by its name, and a current one by its bytes. */
#include "lang/c/copies.h"

#include "lang/c/facts.h"
#include "lang/c/units/includes.h"

/* Another repository or a virtual environment holds an installed copy, which is not the build's. */
static bool is_in_foreign_folder(const NlWorkspace *workspace, const char *path)
{
    g_autofree char *folder = g_strdup(path);

    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        g_autofree char *repository = g_build_filename(folder, ".git", NULL);
        if (g_file_test(repository, G_FILE_TEST_EXISTS) ||
            g_strv_contains(workspace->environments, folder))
            return true;
    }
    return false;
}

static bool may_be_original(const NlIndex *index, NlId file, NlId copy)
{
    return (nl_index_file(index, file)->flags & NL_FILE_EDITABLE) &&
           g_str_equal(nl_c_last_component(nl_index_path(index, file)),
                       nl_c_last_component(nl_index_path(index, copy)));
}

/* The next build may replace an outdated copy, so its names can't be parted from the original's. */
static void link_namesakes(NlIndex *index, NlId original, NlId copy)
{
    for (NlId id = 1; id < index->symbols->len; id++) {
        const NlSymbol *symbol = nl_index_symbol(index, id);

        if (symbol->place.file != copy || (symbol->flags & NL_C_LOCAL))
            continue;
        NL_EACH_NAMESAKE (other, index, symbol->name) {
            if (nl_index_symbol(index, other)->place.file == original)
                nl_index_add_link(index, NL_LINK_SAME, id, other);
        }
    }
}

static void share_uses(NlIndex *index, NlId one, NlId other)
{
    for (guint i = 0, count = index->uses->len; i < count; i++) {
        NlUse use = g_array_index(index->uses, NlUse, i);

        if (!use.symbol || (use.place.file != one && use.place.file != other))
            continue;
        use.place.file = use.place.file == one ? other : one;
        use.flags = NL_USE_GUESSED | (use.flags & NL_USE_IN_STRING);
        nl_index_add_use(index, use);
    }
}

static void tie(NlIndex *index, const NlWorkspace *workspace, const NlSources *sources,
                NlId original, NlId copy)
{
    const char *path = nl_index_path(index, copy);

    if (nl_cache_hash_file(workspace->cache, sources, path) !=
        nl_cache_hash_file(workspace->cache, sources, nl_index_path(index, original))) {
        link_namesakes(index, original, copy);
        return;
    }
    share_uses(index, original, copy);
    if (!workspace->excludes(workspace->exclusion_context, path) &&
        !is_in_foreign_folder(workspace, path))
        nl_index_file(index, copy)->flags |= NL_FILE_EDITABLE;
}

void nl_c_tie_copies(NlIndex *index, const NlWorkspace *workspace, const NlSources *sources,
                     NlId first_unlisted)
{
    bool has_copies = false;

    for (NlId copy = first_unlisted; copy < index->files->len; copy++) {
        if (nl_c_is_outside(nl_index_path(index, copy)))
            continue;
        for (NlId file = 1; file < first_unlisted; file++) {
            if (may_be_original(index, file, copy)) {
                tie(index, workspace, sources, file, copy);
                has_copies = true;
            }
        }
    }
    if (has_copies)
        nl_index_seal(index);
}
