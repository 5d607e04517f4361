/* Reads and writes the baseline: {"version": 1, "findings": {PATH: {RULE: [NAME, ...]}}}. */
#include "project/baseline.h"

#include "project/error.h"
#include "project/paths.h"

#include <jansson.h>
#include <string.h>

#define FORMAT_VERSION 1

typedef struct {
    const char *path;
    const char *rule;
    const char *name;
    unsigned count;
} Entry;

struct NlBaseline {
    GHashTable *entries; /* a set of Entry */
    GStringChunk *strings;
};

static unsigned hash_entry(const void *key)
{
    const Entry *entry = key;

    return g_str_hash(entry->path) * 31 + g_str_hash(entry->name);
}

static int compare_entries(const void *one, const void *other)
{
    const Entry *left = one;
    const Entry *right = other;
    int order = strcmp(left->path, right->path);

    if (!order)
        order = strcmp(left->rule, right->rule);
    return order ? order : strcmp(left->name, right->name);
}

static gboolean entries_equal(const void *one, const void *other)
{
    return compare_entries(one, other) == 0;
}

NlBaseline *nl_baseline_new(void)
{
    NlBaseline *baseline = g_new(NlBaseline, 1);

    baseline->entries = g_hash_table_new_full(hash_entry, entries_equal, g_free, NULL);
    baseline->strings = g_string_chunk_new(1 << 16);
    return baseline;
}

void nl_baseline_free(NlBaseline *baseline)
{
    if (!baseline)
        return;
    g_hash_table_unref(baseline->entries);
    g_string_chunk_free(baseline->strings);
    g_free(baseline);
}

bool nl_baseline_is_empty(const NlBaseline *baseline)
{
    return g_hash_table_size(baseline->entries) == 0;
}

/* JSON can't hold a path or a name that is not UTF-8. */
static const char *as_unicode(NlBaseline *baseline, const char *text)
{
    if (g_utf8_validate(text, -1, NULL))
        return text;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert_const(baseline->strings, valid);
}

static Entry make_key(NlBaseline *baseline, const char *path, const char *rule, const char *name)
{
    return (Entry){as_unicode(baseline, path), rule, as_unicode(baseline, name), 0};
}

void nl_baseline_add(NlBaseline *baseline, const char *path, const char *rule, const char *name)
{
    Entry key = make_key(baseline, path, rule, name);
    Entry *entry = g_hash_table_lookup(baseline->entries, &key);

    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){g_string_chunk_insert_const(baseline->strings, key.path),
                         g_string_chunk_insert_const(baseline->strings, key.rule),
                         g_string_chunk_insert(baseline->strings, key.name), 0};
        g_hash_table_add(baseline->entries, entry);
    }
    entry->count++;
}

bool nl_baseline_take(NlBaseline *baseline, const char *path, const char *rule, const char *name)
{
    Entry key = make_key(baseline, path, rule, name);
    Entry *entry = g_hash_table_lookup(baseline->entries, &key);

    if (!entry || !entry->count)
        return false;
    entry->count--;
    return true;
}

unsigned nl_baseline_drop(NlBaseline *baseline, NlBaselineCovers covers, void *context)
{
    unsigned dropped_count = 0;
    GHashTableIter iterator;
    void *key;

    for (g_hash_table_iter_init(&iterator, baseline->entries);
         g_hash_table_iter_next(&iterator, &key, NULL);) {
        Entry *entry = key;

        if (entry->count && covers(entry->path, entry->rule, context)) {
            dropped_count += entry->count;
            entry->count = 0;
        }
    }
    return dropped_count;
}

static bool add_file(NlBaseline *baseline, const char *path, json_t *rules)
{
    const char *rule;
    json_t *names;

    json_object_foreach (rules, rule, names) {
        if (!json_is_array(names))
            return false;
        for (size_t i = 0; i < json_array_size(names); i++) {
            const char *name = json_string_value(json_array_get(names, i));

            if (!name)
                return false;
            nl_baseline_add(baseline, path, rule, name);
        }
    }
    return json_is_object(rules);
}

static bool add_document(NlBaseline *baseline, const char *name, json_t *document, GError **error)
{
    json_int_t version = json_integer_value(json_object_get(document, "version"));
    json_t *files = json_object_get(document, "findings");
    const char *path;
    json_t *rules;

    if (version > FORMAT_VERSION)
        return nl_fail(error, "%s: a newer namelint wrote this in format %lld; this one reads %d",
                       name, (long long)version, FORMAT_VERSION);
    if (version != FORMAT_VERSION || !json_is_object(files))
        return nl_fail(error, "%s: expected an object with \"version\" and \"findings\"", name);
    json_object_foreach (files, path, rules) {
        if (!add_file(baseline, path, rules))
            return nl_fail(error, "%s: expected a list of names for each rule of %s", name, path);
    }
    return true;
}

NlBaseline *nl_baseline_read(const char *path, bool is_staged, GError **error)
{
    g_autofree char *text = nl_path_read_optional(path, is_staged, NULL, error);

    if (!text)
        return g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : nl_baseline_new();
    json_error_t problem;
    json_auto_t *document = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!document) {
        nl_fail(error, "%s:%d:%d: invalid JSON: %s", path, problem.line, problem.column,
                problem.text);
        return NULL;
    }
    g_autoptr(NlBaseline) baseline = nl_baseline_new();
    return add_document(baseline, path, document, error) ? g_steal_pointer(&baseline) : NULL;
}

static json_t *ensure_member(json_t *object, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

bool nl_baseline_write(const NlBaseline *baseline, const char *path, GError **error)
{
    json_t *files = json_object();
    json_auto_t *document = json_pack("{si so}", "version", FORMAT_VERSION, "findings", files);
    g_autoptr(GList) entries =
        g_list_sort(g_hash_table_get_keys(baseline->entries), compare_entries);

    for (const GList *link = entries; link; link = link->next) {
        const Entry *entry = link->data;

        for (unsigned i = 0; i < entry->count; i++) {
            json_t *rules = ensure_member(files, entry->path, json_object);

            json_array_append_new(ensure_member(rules, entry->rule, json_array),
                                  json_string(entry->name));
        }
    }
    g_autofree char *text = json_dumps(document, JSON_INDENT(2));
    g_autofree char *lines = g_strconcat(text, "\n", NULL);
    return g_file_set_contents(path, lines, -1, error);
}
