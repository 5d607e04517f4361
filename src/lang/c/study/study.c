/* Reads the texts, ties them to what the parser showed, and runs the steps over them. */
#include "lang/c/study/study.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/units/includes.h"

#include <string.h>

const NlCText *nl_c_text_of(const NlCStudy *study, NlId file)
{
    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);
        if (text->file == file)
            return text->is_outside ? NULL : text;
    }
    return NULL;
}

NlText nl_c_token_name(const NlCStudy *study, const NlCToken *token)
{
    return nl_index_intern_bytes(study->index, token->text, token->length);
}

NlText nl_c_wanted_name(const NlCStudy *study, const NlCToken *token)
{
    if (token->kind != NL_TOKEN_WORD || !nl_wanted_has(study->wanted, token->text, token->length))
        return NL_NONE;
    return nl_c_token_name(study, token);
}

const GArray *nl_c_wide_symbols(const NlCStudy *study, NlText name)
{
    GArray *symbols = g_hash_table_lookup(study->wide_symbols, GUINT_TO_POINTER(name));
    if (symbols)
        return symbols;

    symbols = nl_ids_new();
    NL_EACH_NAMESAKE (id, study->index, name) {
        const NlSymbol *symbol = nl_index_symbol(study->index, id);
        bool is_member = nl_index_scope(study->index, symbol->scope)->kind == NL_SCOPE_CLASS &&
                         !(symbol->flags & NL_SYMBOL_TYPE_PARAMETER);
        if (symbol->language == NL_LANGUAGE_C && (is_member || !(symbol->flags & NL_C_LOCAL)))
            g_array_append_val(symbols, id);
    }
    g_hash_table_insert(study->wide_symbols, GUINT_TO_POINTER(name), symbols);
    return symbols;
}

static void list_future_symbols(const NlCStudy *study)
{
    for (NlId id = 1; id < study->index->symbols->len; id++) {
        const GPtrArray *new_names =
            nl_wanted_new_names(study->wanted, nl_index_name(study->index, id));
        if (nl_index_symbol(study->index, id)->flags & (NL_SYMBOL_OUTSIDE | NL_C_LOCAL))
            continue;
        for (guint i = 0; new_names && i < new_names->len; i++)
            g_array_append_val(
                nl_id_list(study->future_symbols,
                           GUINT_TO_POINTER(nl_index_intern(study->index, new_names->pdata[i]))),
                id);
    }
}

const GArray *nl_c_future_symbols(const NlCStudy *study, NlText new_name)
{
    return nl_id_list(study->future_symbols, GUINT_TO_POINTER(new_name));
}

void nl_c_add_sighting(const NlCStudy *study, NlId symbol, NlId file)
{
    nl_ids_add(nl_id_list(study->sightings, GUINT_TO_POINTER(symbol)), file);
}

/* Whether an #include fails for a path with this ending: in `file`, or with `in_units` in any file
 * that a unit reads with it. */
static bool misses_header(const NlIndex *index, NlId file, const char *ending, bool in_units)
{
    g_autofree char *message = g_strconcat(ending, "' file not found", NULL);
    size_t count = 0;
    const NlMark *errors = nl_index_marks(index, NL_MARK_ERROR, &count);

    for (size_t i = 0; i < count; i++) {
        if (strstr(nl_index_text(index, errors[i].text), message) &&
            (errors[i].start.file == file ||
             (in_units && nl_index_files_meet(index, errors[i].start.file, file))))
            return true;
    }
    return false;
}

bool nl_c_is_visible(const NlCStudy *study, NlId symbol, NlId file)
{
    const NlSymbol *record = nl_index_symbol(study->index, symbol);
    const GArray *sightings = g_hash_table_lookup(study->sightings, GUINT_TO_POINTER(symbol));

    /* These are one symbol in all units, whichever file declares them there. */
    if ((record->flags & NL_SYMBOL_LINKED) && !(record->flags & NL_SYMBOL_OUTSIDE))
        return true;
    for (guint i = 0; sightings && i < sightings->len; i++) {
        if (nl_index_files_may_meet(study->index, g_array_index(sightings, NlId, i), file))
            return true;
    }
    return nl_index_files_may_meet(study->index, record->place.file, file) ||
           (nl_c_is_spare_header(study->index, record->place.file) &&
            misses_header(study->index, file,
                          nl_c_last_component(nl_index_path(study->index, record->place.file)),
                          true));
}

bool nl_c_is_spare_header(const NlIndex *index, NlId file)
{
    size_t count = 0;
    const NlInclusion *inclusions = nl_index_inclusions(index, file, &count);

    return nl_index_file(index, file)->type == NL_FILE_HEADER &&
           (!count || (count == 1 && inclusions->unit == file));
}

bool nl_c_is_near_missing_header(const NlIndex *index, NlId file)
{
    return misses_header(index, file, "", nl_index_file(index, file)->type != NL_FILE_HEADER);
}

void nl_c_tie(const NlCStudy *study, NlId one, NlId other)
{
    nl_index_add_link(study->added, NL_LINK_SAME, one, other);
}

void nl_c_pin(const NlCStudy *study, NlId symbol, NlPinReason reason, NlPlace place,
              const char *why)
{
    nl_index_add_pin(study->added,
                     (NlPin){symbol, reason, place, NL_NONE, nl_index_intern(study->index, why)});
}

void nl_c_pin_taken(const NlCStudy *study, NlId symbol, NlText new_name, NlPlace place,
                    const char *why)
{
    nl_index_add_pin(study->added, (NlPin){symbol, NL_PIN_TAKEN, place, new_name,
                                           nl_index_intern(study->index, why)});
}

static int compare_ranges(const void *one_mark, const void *other_mark)
{
    const NlMark *one = one_mark;
    const NlMark *other = other_mark;

    if (one->start.offset != other->start.offset)
        return one->start.offset < other->start.offset ? -1 : 1;
    return (one->end < other->end) - (one->end > other->end);
}

static void settle_scopes(const NlCStudy *study, const NlCText *text)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks_in(study->index, NL_C_MARK_SCOPE, text->file, &count);
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(NlMark));
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    NlMark whole = {.end = UINT32_MAX, .scope = nl_c_global_scope(study->index)};
    guint next = 0;

    g_array_append_vals(ranges, marks, count);
    g_array_sort(ranges, compare_ranges);
    g_ptr_array_add(open, &whole);
    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        uint32_t offset = nl_c_token_place(text, token).offset;
        for (; next < count && g_array_index(ranges, NlMark, next).start.offset <= offset; next++)
            g_ptr_array_add(open, &g_array_index(ranges, NlMark, next));
        while (((const NlMark *)g_ptr_array_index(open, open->len - 1))->end <= offset)
            open->len--;
        nl_c_setting(text, token)->scope =
            ((const NlMark *)g_ptr_array_index(open, open->len - 1))->scope;
    }
}

static void settle_skipping(const NlCStudy *study, NlCText *text, bool is_parsed)
{
    size_t count = 0;
    const NlMark *marks = nl_index_marks_in(study->index, NL_C_MARK_SKIPPED, text->file, &count);
    uint32_t skipped_until = is_parsed ? 0 : UINT32_MAX;
    size_t next = 0;

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        uint32_t offset = nl_c_token_place(text, token).offset;
        for (; next < count && marks[next].start.offset <= offset; next++)
            skipped_until = MAX(skipped_until, marks[next].end);
        nl_c_setting(text, token)->is_skipped = offset < skipped_until;
        text->has_skipped_code |= offset < skipped_until && !token->in_directive;
    }
}

static void free_text(void *data)
{
    NlCText *text = data;

    nl_source_free(text->source);
    nl_c_tokens_clear(&text->tokens);
    g_clear_pointer(&text->declarators, g_array_unref);
    g_clear_pointer(&text->hosts, g_array_unref);
    g_free(text->settings);
    g_free(text);
}

static void add_text(NlCStudy *study, NlId file, NlCReading reading)
{
    const char *path = nl_index_path(study->index, file);
    NlCText text = {.file = file, .source = nl_sources_read(study->sources, path, NULL)};
    size_t failure_count = 0;
    uint32_t offset = 0;

    /* The tokens of a file that could not be examined stay unexplained, and so refuse renames. */
    if (!text.source || nl_index_marks_in(study->index, NL_MARK_FAILURE, file, &failure_count)) {
        nl_source_free(text.source);
        return;
    }
    text.tokens = nl_c_tokens_read(text.source);
    text.is_outside = nl_c_is_outside(path);
    text.is_cpp = nl_index_file(study->index, file)->flags & NL_FILE_SEEN_AS_CPP;
    text.has_errors = reading == NL_C_READ_WITH_ERRORS;
    text.spells_wanted =
        nl_wanted_find(study->wanted, text.source->text, text.source->length, &offset) != NULL;
    if (!text.is_outside) {
        text.hosts = g_array_new(false, false, sizeof(NlCSite));
        nl_c_text_sketch(&text, nl_c_last_component(path));
        settle_scopes(study, &text);
        settle_skipping(study, &text, reading != NL_C_UNREAD);
    }
    NlCText *kept = g_memdup2(&text, sizeof text);
    g_ptr_array_add(study->texts, kept);
    nl_c_macros_add_text(study->macros, kept);
}

static void for_each_own_text(NlCStudy *study, void (*step)(NlCStudy *, NlCText *), bool for_all)
{
    for (guint i = 0; i < study->texts->len; i++) {
        NlCText *text = g_ptr_array_index(study->texts, i);
        if (!text->is_outside && (for_all || text->spells_wanted))
            step(study, text);
    }
}

static void commit(const NlCStudy *study)
{
    GArray *from[] = {study->added->uses, study->added->links, study->added->pins,
                      study->added->marks};
    GArray *to[] = {study->index->uses, study->index->links, study->index->pins,
                    study->index->marks};

    for (size_t i = 0; i < G_N_ELEMENTS(from); i++) {
        g_array_append_vals(to[i], from[i]->data, from[i]->len);
        g_array_set_size(from[i], 0);
    }
    nl_index_seal(study->index);
}

void nl_c_study(NlIndex *index, const NlQuery *query, const GArray *files, GHashTable *readings)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    g_autoptr(GHashTable) wide_symbols = nl_id_lists_new();
    g_autoptr(GHashTable) future_symbols = nl_id_lists_new();
    g_autoptr(GHashTable) sightings = nl_id_lists_new();
    g_autoptr(GHashTable) yields = nl_id_lists_new();
    g_autoptr(GHashTable) skipped_types = nl_c_token_table_new(NULL);
    g_autoptr(GHashTable) secluded_types = nl_c_token_table_new(NULL);
    g_autoptr(GHashTable) skipped_bases = nl_c_token_table_new((GDestroyNotify)g_array_unref);
    g_autoptr(NlIndex) added = nl_index_new();
    NlCStudy study = {
        .index = index,
        .sources = query->sources,
        .wanted = query->wanted,
        .texts = texts,
        .macros = nl_c_macros_new(index),
        .wide_symbols = wide_symbols,
        .future_symbols = future_symbols,
        .skipped_types = skipped_types,
        .secluded_types = secluded_types,
        .skipped_bases = skipped_bases,
        .sightings = sightings,
        .yields = yields,
        .added = added,
    };

    for (guint i = 0; i < files->len; i++) {
        NlId file = g_array_index(files, NlId, i);
        add_text(&study, file,
                 GPOINTER_TO_UINT(g_hash_table_lookup(readings, GUINT_TO_POINTER(file))));
    }
    for_each_own_text(&study, nl_c_note_hosts, true);
    nl_c_find_secluded_types(&study);
    for_each_own_text(&study, nl_c_declare_unparsed, true);
    for_each_own_text(&study, nl_c_note_skipped_bases, true);
    g_hash_table_remove_all(wide_symbols);
    list_future_symbols(&study);
    /* A proof has no use for the pins of the two steps that it leaves out. */
    if (!query->is_proof)
        nl_c_pin_for_handovers(&study);
    nl_c_guess_expansions(&study);
    for_each_own_text(&study, nl_c_guess_tokens, false);
    nl_c_bind_macro_parameters(&study);
    commit(&study);

    nl_c_tie_alternatives(&study);
    nl_c_tie_twins(&study);
    for_each_own_text(&study, nl_c_pin_macro_operands, false);
    for_each_own_text(&study, nl_c_pin_split_words, true);
    for_each_own_text(&study, nl_c_reserve_skipped_link_names, false);
    nl_c_pin_stand_ins(&study);
    nl_c_follow_strings(&study);
    nl_c_pin_for_outside_code(&study);
    nl_c_pin_for_unread_headers(&study);
    nl_c_follow_other_files(&study);
    if (!query->is_proof)
        nl_c_pin_for_scripts(&study);
    nl_c_pin_undefined(&study);
    commit(&study);
    nl_c_macros_free(study.macros);
}
