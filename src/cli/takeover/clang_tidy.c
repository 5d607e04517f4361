/* Takes over the options of clang-tidy's readability-identifier-naming check.
 *
 * clang-tidy has finer categories than namelint has kinds, so a style is carried over only where
 * the categories of a kind agree. */
#include "cli/takeover/takeover.h"

#include <string.h>
#include <yaml.h>

#define CHECK_PREFIX "readability-identifier-naming."
#define MAX_GROUPS 6

/* For each group of a kind's names, the categories that clang-tidy tries in turn. */
static const char *const groups[NL_STYLE_COUNT][MAX_GROUPS + 1] = {
    [NL_KIND_FUNCTION] = {"GlobalFunction Function"},
    [NL_KIND_METHOD] = {"PublicMethod Method Function", "ProtectedMethod Method Function",
                        "PrivateMethod Method Function"},
    [NL_KIND_VARIABLE] = {"LocalVariable Variable"},
    [NL_KIND_PARAMETER] = {"Parameter"},
    [NL_KIND_GLOBAL] = {"GlobalVariable Variable"},
    [NL_KIND_CONSTANT] = {"GlobalConstant Constant", "ConstexprVariable GlobalConstant Constant"},
    [NL_KIND_FIELD] = {"PublicMember Member"},
    [NL_KIND_TYPE] = {"Class Struct", "Struct Class", "Union", "Enum", "Typedef", "TypeAlias"},
    [NL_KIND_ENUMERATOR] = {"EnumConstant Constant"},
    [NL_KIND_MACRO] = {"MacroDefinition"},
    [NL_KIND_NAMESPACE] = {"Namespace"},
    [NL_STYLE_PRIVATE_FIELD] = {"PrivateMember Member", "ProtectedMember PrivateMember Member"},
};

typedef enum {
    PART_CASE,
    PART_PREFIX,
    PART_SUFFIX,
    PART_COUNT,
} Part;

static const char *const part_names[PART_COUNT] = {"Case", "Prefix", "Suffix"};

static const char *const case_names[NL_CASE_COUNT] = {
    [NL_CASE_SNAKE] = "lower_case", [NL_CASE_CAMEL] = "camelBack", [NL_CASE_PASCAL] = "CamelCase",
    [NL_CASE_UPPER] = "UPPER_CASE", [NL_CASE_ANY] = "aNy_CasE",
};

typedef struct {
    const char *key; /* without the check's name */
    const char *value;
    bool is_carried;
    const char *obstacle;
} Option;

static Option *find_option(const GArray *options, const char *category, Part part)
{
    g_autofree char *key = g_strconcat(category, part_names[part], NULL);

    for (unsigned i = 0; i < options->len; i++) {
        if (g_str_equal(g_array_index(options, Option, i).key, key))
            return &g_array_index(options, Option, i);
    }
    return NULL;
}

/* The first category that has any option decides all three parts. */
static Option *deciding_option(const GArray *options, const char *group, Part part)
{
    g_auto(GStrv) categories = g_strsplit(group, " ", -1);

    for (char **category = categories; *category; category++) {
        for (Part any = 0; any < PART_COUNT; any++) {
            if (find_option(options, *category, any))
                return find_option(options, *category, part);
        }
    }
    return NULL;
}

static NlCase parse_case(const char *value)
{
    for (NlCase letter_case = NL_CASE_SNAKE; letter_case < NL_CASE_COUNT; letter_case++) {
        if (g_strcmp0(value, case_names[letter_case]) == 0)
            return letter_case;
    }
    return NL_CASE_UNSET;
}

static bool is_expressible(const char *value, Part part)
{
    if (part == PART_CASE)
        return parse_case(value);
    return !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

/* A group without a case is taken to follow the others, but one without an affix to have none. */
static const char *agreed_value(const GArray *options, int kind, Part part)
{
    g_autoptr(GPtrArray) deciders = g_ptr_array_new();
    const char *value = NULL;
    const char *obstacle = NULL;

    for (const char *const *group = groups[kind]; *group; group++) {
        Option *option = deciding_option(options, *group, part);

        if (option ? value && !g_str_equal(value, option->value) : part != PART_CASE)
            obstacle = "it holds for only part of a kind, so namelint infers it from the code";
        if (option) {
            value = option->value;
            g_ptr_array_add(deciders, option);
        }
    }
    if (value && !is_expressible(value, part))
        obstacle = "namelint has no such style";
    for (unsigned i = 0; i < deciders->len; i++) {
        Option *option = deciders->pdata[i];

        option->is_carried |= !obstacle;
        option->obstacle = obstacle;
    }
    return obstacle ? NULL : value;
}

static bool are_equal(NlStyle one, NlStyle other)
{
    return one.letter_case == other.letter_case && g_strcmp0(one.prefix, other.prefix) == 0 &&
           g_strcmp0(one.suffix, other.suffix) == 0;
}

static void take_options(NlTakeover *takeover, const GArray *options)
{
    for (int kind = 0; kind < NL_STYLE_COUNT; kind++) {
        NlStyle style = {parse_case(agreed_value(options, kind, PART_CASE)),
                         agreed_value(options, kind, PART_PREFIX),
                         agreed_value(options, kind, PART_SUFFIX)};

        bool repeats_field = kind == NL_STYLE_PRIVATE_FIELD &&
                             are_equal(style, takeover->styles[NL_LANGUAGE_C][NL_KIND_FIELD]);
        if (nl_style_is_set(style) && !repeats_field)
            nl_takeover_set_style(takeover, NL_LANGUAGE_C, kind, style);
    }
    for (unsigned i = 0; i < options->len; i++) {
        Option option = g_array_index(options, Option, i);

        if (g_str_has_suffix(option.key, "IgnoredRegexp"))
            nl_takeover_ignore_regex(takeover, option.key, option.value);
        else if (!option.is_carried)
            nl_takeover_note(takeover, option.key,
                             option.obstacle ? option.obstacle : "namelint has no such setting");
    }
}

static const char *scalar(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *mapping, const char *key)
{
    if (!mapping || mapping->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        if (g_strcmp0(scalar(yaml_document_get_node(document, pair->key)), key) == 0)
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

static void add_option(GArray *options, const yaml_node_t *key, const yaml_node_t *value)
{
    if (!scalar(key) || !g_str_has_prefix(scalar(key), CHECK_PREFIX) || !scalar(value) ||
        !*scalar(value))
        return;
    Option option = {.key = scalar(key) + strlen(CHECK_PREFIX), .value = scalar(value)};
    g_array_append_val(options, option);
}

/* CheckOptions is a mapping or, in the older form, a list of {key, value}. */
static GArray *list_options(yaml_document_t *document)
{
    GArray *options = g_array_new(false, false, sizeof(Option));
    const yaml_node_t *node =
        member(document, yaml_document_get_root_node(document), "CheckOptions");

    if (node && node->type == YAML_MAPPING_NODE) {
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             pair < node->data.mapping.pairs.top; pair++)
            add_option(options, yaml_document_get_node(document, pair->key),
                       yaml_document_get_node(document, pair->value));
    } else if (node && node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top; item++) {
            const yaml_node_t *entry = yaml_document_get_node(document, *item);

            add_option(options, member(document, entry, "key"), member(document, entry, "value"));
        }
    }
    return options;
}

void nl_take_clang_tidy(NlTakeover *takeover)
{
    size_t length;
    g_autofree char *text = nl_takeover_read(takeover, ".clang-tidy", &length);
    yaml_parser_t parser;
    yaml_document_t document;

    if (!text || !yaml_parser_initialize(&parser))
        return;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    if (yaml_parser_load(&parser, &document)) {
        g_autoptr(GArray) options = list_options(&document);

        take_options(takeover, options);
        yaml_document_delete(&document);
    } else {
        g_autofree char *place = g_strdup_printf("line %zu", parser.problem_mark.line + 1);

        nl_takeover_note(takeover, place, parser.problem);
    }
    yaml_parser_delete(&parser);
}
