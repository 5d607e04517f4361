/* What rules out a rename by itself: whose the name is, where it stands, and what it would be. */
#include "rename/batch.h"
#include "rename/files.h"
#include "rename/modules.h"
#include "words/identifier.h"

#include <string.h>

typedef struct {
    NlBatch *batch;
    GHashTable *obstacles; /* file to why it can't be edited, or to NULL */
} Checker;

static bool is_public_at(const NlIndex *index, const NlSymbol *symbol, NlId file)
{
    return symbol->flags & NL_SYMBOL_EXPORTED && nl_index_file(index, file)->flags & NL_FILE_PUBLIC;
}

bool nl_symbol_is_public(const NlIndex *index, NlId symbol)
{
    const NlSymbol *record = nl_index_symbol(index, symbol);
    return is_public_at(index, record, record->place.file);
}

static void check_public(NlBatch *batch, NlRename *rename)
{
    const NlIndex *index = batch->index;

    NL_EACH_IN_GROUP (symbol, batch, rename->group) {
        if (nl_symbol_is_public(index, symbol))
            nl_batch_end(batch, rename, NL_OUTCOME_PUBLIC, nl_index_symbol(index, symbol)->place,
                         "it is public");
    }
    NL_EACH_USE (number, batch, rename->group) {
        const NlUse *use = nl_batch_use(batch, number);
        if (use->flags & NL_USE_DECLARES &&
            is_public_at(index, nl_index_symbol(index, use->symbol), use->place.file))
            nl_batch_end(batch, rename, NL_OUTCOME_PUBLIC, use->place, "it is public");
    }
}

static void check_pins(NlBatch *batch, NlRename *rename, NlOutcomeKind outcome)
{
    NL_EACH_IN_GROUP (symbol, batch, rename->group) {
        size_t count = 0;
        const NlPin *pins = nl_index_pins(batch->index, symbol, &count);
        for (size_t i = 0; i < count; i++) {
            if ((pins[i].reason == NL_PIN_DATA) == (outcome == NL_OUTCOME_DATA) &&
                (!pins[i].new_name || pins[i].new_name == rename->new_name))
                nl_batch_end(batch, rename, outcome, pins[i].place,
                             nl_index_text(batch->index, pins[i].why));
        }
    }
}

/* The rename goes on, but whoever asked for it should know that the program's data will change. */
static void warn_of_data(const NlBatch *batch, NlRename *rename)
{
    NL_EACH_IN_GROUP (symbol, batch, rename->group) {
        size_t count = 0;
        const NlPin *pins = nl_index_pins(batch->index, symbol, &count);
        for (size_t i = 0; i < count && !rename->reason; i++) {
            if (pins[i].reason == NL_PIN_DATA) {
                rename->reason = nl_index_text(batch->index, pins[i].why);
                rename->cause = pins[i].place;
            }
        }
    }
}

static void check_symbol(NlBatch *batch, NlRename *rename, NlId id)
{
    const NlSymbol *symbol = nl_index_symbol(batch->index, id);
    const char *new_name = rename->request->new_name;

    if (symbol->flags & NL_SYMBOL_OUTSIDE)
        nl_batch_refuse(batch, rename, symbol->place, "outside code defines it");
    else if (symbol->flags & NL_SYMBOL_IMPOSED)
        nl_batch_refuse(batch, rename, symbol->place,
                        "the language or outside code finds it by this name");
    else if (symbol->language == NL_LANGUAGE_PYTHON && nl_name_is_python_keyword(new_name))
        nl_batch_refuse(batch, rename, symbol->place, "'%s' is a keyword in Python", new_name);
    else if (symbol->kind == NL_KIND_MODULE)
        nl_module_check(batch, rename, id);
}

/* The language in which the name would be a keyword at this use, or NULL. */
static const char *keyword_language(const NlIndex *index, const NlUse *use, const char *name)
{
    const NlFile *file = nl_index_file(index, use->place.file);

    if (use->flags & NL_USE_IN_STRING)
        return NULL;
    if (file->type == NL_FILE_PYTHON || file->type == NL_FILE_CYTHON)
        return nl_name_is_python_keyword(name) ? "Python" : NULL;
    if ((file->flags & NL_FILE_SEEN_AS_CPP || file->type == NL_FILE_CPP) &&
        nl_name_is_cpp_keyword(name))
        return "C++";
    if ((file->flags & NL_FILE_SEEN_AS_C || file->type == NL_FILE_C) && nl_name_is_c_keyword(name))
        return "C";
    return NULL;
}

static const char *find_obstacle(NlBatch *batch, NlId file)
{
    unsigned flags = nl_index_file(batch->index, file)->flags;

    if (!(flags & NL_FILE_EDITABLE))
        return "is excluded, ignored or outside the project";
    if (flags & NL_FILE_GENERATED)
        return "is generated";
    if (!nl_batch_text(batch, file))
        return "cannot be read";
    return nl_file_obstacle(nl_index_path(batch->index, file));
}

static void check_file(Checker *checker, NlRename *rename, NlPlace place)
{
    gpointer key = GUINT_TO_POINTER(place.file);
    gpointer obstacle = NULL;

    if (!g_hash_table_lookup_extended(checker->obstacles, key, NULL, &obstacle)) {
        obstacle = (gpointer)find_obstacle(checker->batch, place.file);
        g_hash_table_insert(checker->obstacles, key, obstacle);
    }
    if (obstacle)
        nl_batch_refuse(checker->batch, rename, place, "it stands in a file that %s",
                        (const char *)obstacle);
}

static bool is_spelled_at(NlBatch *batch, NlPlace place, NlText name)
{
    const NlSource *source = nl_batch_text(batch, place.file);
    const char *text = nl_index_text(batch->index, name);

    return source && place.offset <= source->length &&
           strncmp(source->text + place.offset, text, strlen(text)) == 0;
}

static void check_use(Checker *checker, NlRename *rename, const NlUse *use)
{
    NlBatch *batch = checker->batch;
    const char *new_name = rename->request->new_name;
    size_t count = 0;
    /* Uses of no symbol sort first. */
    const NlUse *first = nl_index_uses_at(batch->index, use->place, &count);

    check_file(checker, rename, use->place);
    if (!first->symbol && first->name == use->name)
        nl_batch_refuse(batch, rename, use->place,
                        "one token means both it and a name from outside the project");
    if (!is_spelled_at(batch, use->place, rename->old_name))
        nl_batch_refuse(batch, rename, use->place, "a use of it is spelled another way");

    const char *language = keyword_language(batch->index, use, new_name);
    if (language)
        nl_batch_refuse(batch, rename, use->place, "'%s' is a keyword in %s", new_name, language);
}

static void check_rename(Checker *checker, NlRename *rename)
{
    NlBatch *batch = checker->batch;
    const NlSymbol *symbol = nl_index_symbol(batch->index, rename->symbol);

    if (!batch->options->renames_public)
        check_public(batch, rename);
    if (!nl_name_is_identifier(rename->request->new_name))
        nl_batch_refuse(batch, rename, symbol->place, "'%s' is not an identifier",
                        rename->request->new_name);
    if (rename->new_name == rename->old_name)
        nl_batch_refuse(batch, rename, symbol->place, "it has that name already");
    check_pins(batch, rename, NL_OUTCOME_REFUSED);
    NL_EACH_IN_GROUP (member, batch, rename->group)
        check_symbol(batch, rename, member);
    NL_EACH_USE (number, batch, rename->group) {
        if (nl_rename_is_active(rename))
            check_use(checker, rename, nl_batch_use(batch, number));
    }
    if (!batch->first_use_of_group[rename->group] && symbol->kind != NL_KIND_MODULE)
        nl_batch_refuse(batch, rename, symbol->place, "it is not spelled out anywhere");
    if (!batch->options->renames_data || rename->leader)
        check_pins(batch, rename, NL_OUTCOME_DATA);
    else
        warn_of_data(batch, rename);
}

void nl_batch_check_eligibility(NlBatch *batch)
{
    g_autoptr(GHashTable) obstacles = g_hash_table_new(NULL, NULL);
    Checker checker = {.batch = batch, .obstacles = obstacles};

    for (guint i = 0; i < batch->renames->len; i++) {
        NlRename *rename = g_ptr_array_index(batch->renames, i);
        if (!nl_rename_is_active(rename))
            continue;
        if (rename->request->inserts)
            check_file(&checker, rename, rename->cause);
        else
            check_rename(&checker, rename);
    }
}
