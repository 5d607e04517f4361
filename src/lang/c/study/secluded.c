/* Finds the C structs that only skipped code declares, and that no compiled token can come to mean.
 *
 * A struct in a skipped branch is often the other platform's version of a compiled one, and then
 * their fields must keep one spelling:
 *
 *     #ifdef _WIN32
 *     typedef struct { HANDLE file; } Log;
 *     #else
 *     typedef struct { int file; } Log;
 *     #endif
 *
 * It can't be if its names stand only in its definition and in functions that are skipped whole. */
#include "lang/c/facts.h"
#include "lang/c/study/study.h"

#include <string.h>

typedef struct {
    const NlCText *text;
    const NlCToken *names[2]; /* its tag and its typedef's name; either may be NULL */
    const NlCToken *open;
    const NlCToken *close;
    bool is_exposed;
} Record;

/* Reads `struct tag {...};` or `typedef struct tag {...} name;`, if it holds a wanted word. */
static bool read_record(const NlCStudy *study, const NlCText *text, const NlCToken *keyword,
                        Record *record)
{
    const NlCToken *tag = keyword[1].kind == NL_TOKEN_WORD ? keyword + 1 : NULL;
    const NlCToken *open = (tag ? tag : keyword) + 1;
    const NlCToken *close = open + 1;
    bool holds_wanted = false;

    if (open->kind != '{')
        return false;
    for (; close->kind != '}'; close++) {
        if (!close->kind || close->kind == '{' || !nl_c_setting(text, close)->is_skipped)
            return false;
        holds_wanted |= nl_c_wanted_name(study, close) != NL_NONE;
    }
    const NlCToken *alias =
        nl_c_token_is(keyword - 1, "typedef") && close[1].kind == NL_TOKEN_WORD ? close + 1 : NULL;
    *record = (Record){text, {tag, alias}, open, close, false};
    return holds_wanted && (tag || alias) && (alias ? alias : close)[1].kind == ';';
}

static void list_records(const NlCStudy *study, const NlCText *text, GArray *records)
{
    Record record;

    for (const NlCToken *token = nl_c_tokens_first(&text->tokens); token->kind; token++) {
        const NlCSetting *setting = nl_c_setting(text, token);

        if (setting->is_skipped && !token->in_directive && setting->context == NL_C_IN_FILE &&
            nl_c_token_in(token, "struct union") && read_record(study, text, token, &record))
            g_array_append_val(records, record);
    }
}

/* Whether the token lies in the parameters or the body of a function that is skipped whole. */
static bool is_in_skipped_function(const NlCStudy *study, const NlCText *text,
                                   const NlCToken *token)
{
    const NlCSetting *setting = nl_c_setting(text, token);
    const NlCToken *at = token;
    bool is_past_name = false;

    if (token->in_directive || setting->scope != nl_c_global_scope(study->index))
        return false;
    for (; at->kind && nl_c_setting(text, at)->function == setting->function; at--)
        is_past_name |= at->kind == '(' && !at->in_directive;
    for (at = token; at->kind && nl_c_setting(text, at)->function == setting->function; at++) {
        if (!nl_c_setting(text, at)->is_skipped)
            return false;
    }
    /* An initialiser's braces are followed by a semicolon. */
    return is_past_name && at[-1].kind == '}' && at->kind != ';';
}

static bool may_be_pasted_into(const NlCToken *word, const NlCToken *name)
{
    return word->length < name->length &&
           (nl_c_is_paste_operand(word) || word->text[0] == '_' ||
            word->text[word->length - 1] == '_') &&
           (memcmp(name->text, word->text, word->length) == 0 ||
            memcmp(name->text + name->length - word->length, word->text, word->length) == 0);
}

static bool exposes(const NlCStudy *study, const NlCText *text, const NlCToken *word,
                    const Record *record, const NlCToken *name)
{
    if (!name || (text == record->text && word >= record->open - 1 && word <= record->close + 1))
        return false;
    if (!nl_c_tokens_equal(word, name))
        return !text->is_outside && may_be_pasted_into(word, name);
    return text->is_outside || text->is_cpp || !is_in_skipped_function(study, text, word);
}

static void note_exposures(const NlCStudy *study, const NlCText *text, GArray *records)
{
    for (const NlCToken *word = nl_c_tokens_first(&text->tokens); word->kind; word++) {
        for (guint i = 0; word->kind == NL_TOKEN_WORD && i < records->len; i++) {
            Record *record = &g_array_index(records, Record, i);

            record->is_exposed = record->is_exposed ||
                                 exposes(study, text, word, record, record->names[0]) ||
                                 exposes(study, text, word, record, record->names[1]);
        }
    }
}

static void seclude(const NlCStudy *study, const Record *record)
{
    NlScope scope = {.parent = nl_c_global_scope(study->index),
                     .start = nl_c_token_place(record->text, record->open),
                     .end = nl_c_token_place(record->text, record->close).offset,
                     .kind = NL_SCOPE_CLASS};
    NlId id = nl_index_add_scope(study->index, scope);

    for (const NlCToken *token = record->open; token < record->close; token++) {
        nl_c_setting(record->text, token)->scope = id;
        nl_c_setting(record->text, token)->is_secluded = true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(record->names); i++) {
        if (record->names[i])
            g_hash_table_insert(study->secluded_types, (void *)record->names[i],
                                GUINT_TO_POINTER(id));
    }
}

void nl_c_find_secluded_types(NlCStudy *study)
{
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(Record));

    for (guint i = 0; i < study->texts->len; i++) {
        const NlCText *text = g_ptr_array_index(study->texts, i);

        if (!text->is_outside && !text->is_cpp && text->spells_wanted)
            list_records(study, text, records);
    }
    for (guint i = 0; records->len && i < study->texts->len; i++)
        note_exposures(study, g_ptr_array_index(study->texts, i), records);
    for (guint i = 0; i < records->len; i++) {
        if (!g_array_index(records, Record, i).is_exposed)
            seclude(study, &g_array_index(records, Record, i));
    }
}
