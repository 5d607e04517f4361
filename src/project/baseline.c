/* Reads and writes the baseline: {"version": 1, "findings": {PATH: {RULE: [NAME, ...]}}}. */
#include "project/baseline.h"

#include "project/error.h"
#include "project/paths.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_VERSION 1
#define BOM "\xEF\xBB\xBF"

/* The objects are those of the file, but each list of names is an object from name to count. */
struct NlBaseline {
    json_t *files;
};

NlBaseline *nl_baseline_new(void)
{
    NlBaseline *baseline = g_new(NlBaseline, 1);

    baseline->files = json_object();
    return baseline;
}

void nl_baseline_free(NlBaseline *baseline)
{
    if (!baseline)
        return;
    json_decref(baseline->files);
    g_free(baseline);
}

bool nl_baseline_is_empty(const NlBaseline *baseline)
{
    return json_object_size(baseline->files) == 0;
}

/* Keys are made valid because JSON can't hold a path or name that is not UTF-8. */
static json_t *get_member(const json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    g_autofree char *valid = member ? NULL : g_utf8_make_valid(key, -1);

    return member ? member : json_object_get(object, valid);
}

static json_t *set_member(json_t *object, const char *key, json_t *member)
{
    g_autofree char *valid = g_utf8_make_valid(key, -1);

    json_object_set_new(object, valid, member);
    return member;
}

static json_t *ensure_object(json_t *object, const char *key)
{
    json_t *member = get_member(object, key);

    return member ? member : set_member(object, key, json_object());
}

void nl_baseline_add(NlBaseline *baseline, const char *path, const char *rule, const char *name)
{
    json_t *counts = ensure_object(ensure_object(baseline->files, path), rule);

    set_member(counts, name, json_integer(json_integer_value(get_member(counts, name)) + 1));
}

bool nl_baseline_take(NlBaseline *baseline, const char *path, const char *rule, const char *name)
{
    json_t *count = get_member(get_member(get_member(baseline->files, path), rule), name);

    return json_integer_value(count) > 0 &&
           json_integer_set(count, json_integer_value(count) - 1) == 0;
}

unsigned nl_baseline_drop(NlBaseline *baseline, NlBaselineCovers covers, void *context)
{
    unsigned dropped_count = 0;
    const char *path;
    const char *rule;
    const char *name;
    json_t *rules;
    json_t *counts;
    json_t *count;

    json_object_foreach (baseline->files, path, rules) {
        json_object_foreach (rules, rule, counts) {
            if (!covers(path, rule, context))
                continue;
            json_object_foreach (counts, name, count)
                dropped_count += json_integer_value(count);
            json_object_clear(counts);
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

NlBaseline *nl_baseline_read(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return nl_baseline_new();
    g_autofree char *text = nl_path_read(path, NULL, error);
    if (!text)
        return NULL;
    json_error_t problem;
    json_auto_t *document = json_loads(text + (g_str_has_prefix(text, BOM) ? strlen(BOM) : 0),
                                       JSON_REJECT_DUPLICATES, &problem);
    if (!document) {
        nl_fail(error, "%s:%d:%d: invalid JSON: %s", path, problem.line, problem.column,
                problem.text);
        return NULL;
    }
    g_autoptr(NlBaseline) baseline = nl_baseline_new();
    return add_document(baseline, path, document, error) ? g_steal_pointer(&baseline) : NULL;
}

static json_t *list_names(json_t *counts)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    json_t *list = json_array();
    const char *name;
    json_t *count;

    json_object_foreach (counts, name, count) {
        for (json_int_t i = 0; i < json_integer_value(count); i++)
            g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_sort(names, nl_path_compare);
    for (unsigned i = 0; i < names->len; i++)
        json_array_append_new(list, json_string(names->pdata[i]));
    return list;
}

bool nl_baseline_write(const NlBaseline *baseline, const char *path, GError **error)
{
    json_t *files = json_object();
    json_auto_t *document = json_pack("{si so}", "version", FORMAT_VERSION, "findings", files);
    const char *file;
    const char *rule;
    json_t *rules;
    json_t *counts;

    json_object_foreach (baseline->files, file, rules) {
        json_object_foreach (rules, rule, counts) {
            if (json_object_size(counts))
                json_object_set_new(ensure_object(files, file), rule, list_names(counts));
        }
    }
    g_autofree char *text = json_dumps(document, JSON_INDENT(2) | JSON_SORT_KEYS);
    g_autofree char *lines = g_strconcat(text, "\n", NULL);
    return g_file_set_contents(path, lines, -1, error);
}
