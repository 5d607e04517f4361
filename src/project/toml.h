/* TOML documents as plain trees that remember their lines. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
    NL_TOML_TABLE,
    NL_TOML_ARRAY,
    NL_TOML_STRING,
    NL_TOML_OTHER, /* a number, a boolean or a date */
} NlTomlType;

typedef struct {
    NlTomlType type;
    unsigned line;
    char *key;           /* in its table, or NULL */
    char *string;        /* NULL unless it is one */
    GPtrArray *children; /* NlToml: a table's by key, an array's in order, else none */
} NlToml;

/* An error's message starts with "name:". */
NlToml *nl_toml_parse(const char *name, const char *text, size_t length, GError **error);
void nl_toml_free(NlToml *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlToml, nl_toml_free)

/* Follows a path such as "tool.namelint". NULL if it leads nowhere or `table` is NULL. */
const NlToml *nl_toml_find(const NlToml *table, const char *dotted_key);

static inline const NlToml *nl_toml_child(const NlToml *node, unsigned position)
{
    return (const NlToml *)g_ptr_array_index(node->children, position);
}

G_END_DECLS
