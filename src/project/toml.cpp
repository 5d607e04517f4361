/* The one place that sees toml++. */
#include "project/toml.h"

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

namespace
{

/* toml++ limits the depth of brackets, but each dot of a key takes it one call deeper, unchecked.
 */
constexpr ptrdiff_t max_dots = 5000;

GQuark error_domain()
{
    return g_quark_from_static_string("nl-toml-error");
}

NlToml *copy_node(const toml::node &from)
{
    NlToml *node = g_new0(NlToml, 1);

    node->type = NL_TOML_OTHER;
    node->line = from.source().begin.line;
    node->children = g_ptr_array_new_with_free_func(
        [](void *child) { nl_toml_free(static_cast<NlToml *>(child)); });
    if (const auto *table = from.as_table()) {
        node->type = NL_TOML_TABLE;
        for (const auto &[key, value] : *table) {
            NlToml *child = copy_node(value);

            child->key = g_strndup(key.data(), key.length());
            g_ptr_array_add(node->children, child);
        }
    } else if (const auto *array = from.as_array()) {
        node->type = NL_TOML_ARRAY;
        for (const toml::node &item : *array)
            g_ptr_array_add(node->children, copy_node(item));
    } else if (const auto *string = from.as_string()) {
        node->type = NL_TOML_STRING;
        node->string = g_strdup(string->get().c_str());
    }
    return node;
}

} // namespace

NlToml *nl_toml_parse(const char *name, const char *text, size_t length, GError **error)
{
    if (std::count(text, text + length, '.') > max_dots) {
        g_set_error(error, error_domain(), 0, "%s: it has more than %td dots", name, max_dots);
        return nullptr;
    }
    const toml::parse_result result = toml::parse(std::string_view(text, length));

    if (result)
        return copy_node(result.table());
    const toml::source_position place = result.error().source().begin;
    const std::string_view cause = result.error().description();
    g_set_error(error, error_domain(), 0, "%s:%u:%u: invalid TOML: %.*s", name, place.line,
                place.column, static_cast<int>(cause.size()), cause.data());
    return nullptr;
}

void nl_toml_free(NlToml *node)
{
    if (node == nullptr)
        return;
    g_ptr_array_unref(node->children);
    g_free(node->key);
    g_free(node->string);
    g_free(node);
}

const NlToml *nl_toml_find(const NlToml *table, const char *dotted_key)
{
    if (table == nullptr || table->type != NL_TOML_TABLE)
        return nullptr;
    const std::string_view key(dotted_key, strcspn(dotted_key, "."));
    const char *rest = dotted_key + key.size();
    for (unsigned i = 0; i < table->children->len; i++) {
        const NlToml *child = nl_toml_child(table, i);

        if (key == child->key)
            return *rest == '.' ? nl_toml_find(child, rest + 1) : child;
    }
    return nullptr;
}
