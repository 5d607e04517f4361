/* Pins for the outside headers that only a skipped branch includes, and so no unit has read.
 *
 *     #if HAVE_STDATOMIC_H
 *     #include <stdatomic.h>
 *     #else
 *     typedef int memory_order;      // the header's name, which other builds take from there
 *     #endif */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"
#include "words/list.h"

#include <embedded/c_header_macros.h>
#include <string.h>

typedef struct {
    const NlCStudy *study;
    GHashTable *folders;         /* where outside headers were found */
    GHashTable *names_by_header; /* the wanted names that each spells, as a set of NlText */
} Search;

static void rule_out_macro(const NlCStudy *study, const char *macro, NlPlace place)
{
    const NlIndex *index = study->index;

    for (NlId id = 1; id < index->symbols->len; id++) {
        if (nl_wanted_may_become(study->wanted, nl_index_name(index, id), macro) &&
            nl_index_files_may_meet(index, nl_index_symbol(index, id)->place.file, place.file))
            nl_c_pin_taken(study, id, nl_index_intern(study->index, macro), place,
                           "a header that other configurations include makes the new name a macro");
    }
}

/* The header may be another platform's, so its best-known macros are listed. */
static void rule_out_listed_macros(const NlCStudy *study, const char *header, NlPlace place)
{
    const char *listed = NL_LIST_FIND(nl_embedded_c_header_macros, header, strlen(header));
    if (!listed)
        return;

    g_autofree char *line = g_strndup(listed, strcspn(listed, "\n"));
    g_auto(GStrv) macros = g_strsplit(line, " ", -1);
    for (char **macro = macros; *macro; macro++) {
        if (nl_wanted_has(study->wanted, *macro, strlen(*macro)))
            rule_out_macro(study, *macro, place);
    }
}

static GHashTable *list_folders(const NlIndex *index)
{
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_hash_table_add(folders, g_strdup("/usr/include"));
    for (NlId file = 1; file < index->files->len; file++) {
        if (g_path_is_absolute(nl_index_path(index, file)))
            g_hash_table_add(folders, g_path_get_dirname(nl_index_path(index, file)));
    }
    return folders;
}

/* Macros, and the words outside parentheses that stand as a declared name does. */
static void add_declared_names(const NlCStudy *study, const char *path, GHashTable *names)
{
    g_autoptr(NlSource) source = nl_sources_read(study->sources, path, NULL);
    if (!source)
        return;

    g_auto(NlCTokens) tokens = nl_c_tokens_read(source);
    int depth = 0;
    for (const NlCToken *token = nl_c_tokens_first(&tokens); token->kind; token++) {
        bool is_macro = token->in_directive && nl_c_token_is(token - 1, "define");
        bool is_enumerator =
            nl_c_token_is_any(token - 1, "{,") && nl_c_token_is_any(token + 1, "=,}");
        if (!token->in_directive)
            depth += (token->kind == '(') - (token->kind == ')');
        if (is_macro || (!token->in_directive && depth <= 0 &&
                         (is_enumerator || nl_c_token_is_any(token + 1, "(;{["))))
            g_hash_table_add(names, GUINT_TO_POINTER(nl_c_wanted_name(study, token)));
    }
}

/* A library's own header is often installed too, and then is no one else's. */
static bool is_own_header(const NlIndex *index, const char *header)
{
    g_autofree char *tail = g_strconcat("/", header, NULL);

    for (NlId file = 1; file < index->files->len; file++) {
        const char *path = nl_index_path(index, file);
        if (!g_path_is_absolute(path) &&
            (g_str_equal(path, header) || g_str_has_suffix(path, tail)))
            return true;
    }
    return false;
}

static GHashTable *names_in_header(const Search *search, const char *header)
{
    GHashTable *names = g_hash_table_lookup(search->names_by_header, header);
    GHashTableIter folders;
    gpointer folder;

    if (names)
        return names;
    names = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(search->names_by_header, g_strdup(header), names);
    if (is_own_header(search->study->index, header))
        return names;
    for (g_hash_table_iter_init(&folders, search->folders);
         g_hash_table_iter_next(&folders, &folder, NULL);) {
        g_autofree char *path = g_build_filename(folder, header, NULL);
        add_declared_names(search->study, path, names);
    }
    g_hash_table_remove(names, GUINT_TO_POINTER(NL_NONE));
    return names;
}

static void pin_stand_ins(const Search *search, const char *header, NlPlace place)
{
    const NlIndex *index = search->study->index;
    GHashTableIter names;
    gpointer name;

    for (g_hash_table_iter_init(&names, names_in_header(search, header));
         g_hash_table_iter_next(&names, &name, NULL);) {
        const GArray *symbols = nl_c_wide_symbols(search->study, GPOINTER_TO_UINT(name));
        for (guint i = 0; i < symbols->len; i++) {
            NlId id = g_array_index(symbols, NlId, i);
            const NlSymbol *symbol = nl_index_symbol(index, id);
            if (nl_index_scope(index, symbol->scope)->kind == NL_SCOPE_GLOBAL &&
                nl_index_files_may_meet(index, symbol->place.file, place.file))
                nl_c_pin(search->study, id, NL_PIN_OUTSIDE, place,
                         "a header that other configurations include declares it");
        }
    }
}

static void read_includes(const Search *search, const NlCText *text)
{
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        if (token->kind != NL_TOKEN_HEADER_NAME || token->length < 2 ||
            (!nl_c_setting(text, token)->is_skipped && !text->has_errors))
            continue;
        g_autofree char *header = g_strndup(token->text + 1, token->length - 2);
        rule_out_listed_macros(search->study, header, nl_c_token_place(text, token));
        pin_stand_ins(search, header, nl_c_token_place(text, token));
    }
}

void nl_c_pin_for_unread_headers(NlCStudy *study)
{
    g_autoptr(GHashTable) folders = list_folders(study->index);
    g_autoptr(GHashTable) names_by_header =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    Search search = {study, folders, names_by_header};

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside)
            read_includes(&search, text);
    }
}
