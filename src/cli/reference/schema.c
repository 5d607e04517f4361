/* The JSON Schema of namelint.toml, by which editors complete and check it. */
#include "cli/reference/reference.h"

#include "cli/settings.h"

#include <jansson.h>

static json_t *one_of_words(const char *const *words)
{
    json_t *list = json_array();

    for (; *words; words++)
        json_array_append_new(list, json_string(*words));
    return json_pack("{so}", "enum", list);
}

static json_t *reference(const char *name)
{
    return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *list_of(json_t *items, const char *description)
{
    return json_pack("{ss ss so}", "description", description, "type", "array", "items", items);
}

static json_t *strings(const char *description)
{
    return list_of(json_pack("{ss}", "type", "string"), description);
}

static json_t *map_of(json_t *values, const char *description)
{
    return json_pack("{ss ss so}", "description", description, "type", "object",
                     "additionalProperties", values);
}

static json_t *closed_table(json_t *properties)
{
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *table_of(const char *const *keys, const char *definition)
{
    json_t *properties = json_object();

    for (; *keys; keys++)
        json_object_set_new(properties, *keys, reference(definition));
    return closed_table(properties);
}

static json_t *definitions(const NlStyleWords *words)
{
    g_autofree const char **rules = nl_rule_names(true);
    json_t *affix = json_pack("{ss ss}", "type", "string", "pattern", "^[A-Za-z0-9_]*$");
    json_t *parts = json_pack("{so so so}", "case", reference("case"), "prefix", reference("affix"),
                              "suffix", reference("affix"));
    json_t *style = json_pack("{s[oo]}", "oneOf", reference("case"), closed_table(parts));

    return json_pack("{so so so so so}", "rule", one_of_words(rules), "case",
                     one_of_words(words->cases), "affix", affix, "style", style, "language",
                     table_of(words->kinds, "style"));
}

static json_t *properties(const NlStyleWords *words)
{
    json_t *values[NL_KEY_COUNT] = {
        [NL_KEY_SELECT] = list_of(reference("rule"), "The rules to run, in place of the default"),
        [NL_KEY_EXTEND_SELECT] = list_of(reference("rule"), "Rules to run as well"),
        [NL_KEY_IGNORE] = list_of(reference("rule"), "Rules not to run"),
        [NL_KEY_EXCLUDE] = strings("Patterns of paths that are neither reported nor edited"),
        [NL_KEY_IGNORE_NAMES] = strings("Patterns of names that are never reported"),
        [NL_KEY_PUBLIC_API] =
            strings("Patterns of the paths that declare public names; [] for an application"),
        [NL_KEY_PER_FILE_IGNORES] = map_of(list_of(reference("rule"), "Rules not to report there"),
                                           "From a pattern of paths to rules"),
        [NL_KEY_STYLE] = table_of(words->languages, "language"),
        [NL_KEY_ACRONYMS] = map_of(json_pack("{ss}", "type", "string"),
                                   "From an acronym to the words that it stands for"),
    };
    json_t *table = json_object();

    for (int key = 0; key < NL_KEY_COUNT; key++)
        json_object_set_new(table, nl_key_names[key], values[key]);
    return table;
}

void nl_write_schema(FILE *stream)
{
    NlStyleWords words = nl_style_words();
    json_auto_t *schema = json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#",
                                    "title", "namelint.toml");

    json_object_update_new(schema, closed_table(properties(&words)));
    json_object_set_new(schema, "definitions", definitions(&words));
    json_dumpf(schema, stream, JSON_INDENT(2));
    fputs("\n", stream);
}
