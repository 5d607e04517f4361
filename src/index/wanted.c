/* A set of names that can be searched for in one pass over a text. */
#include "index/wanted.h"

#include <string.h>

enum {
    SIEVE_SIZE = 1 << 16,
    FEW_NAMES = 8,
};

typedef struct {
    const char *text;
    size_t length;
} Word;

typedef struct {
    Word word; /* first, so that an entry is its own key */
    GPtrArray *new_names;
} Entry;

struct NlWanted {
    GHashTable *entries;
    GPtrArray *names;
    /* Most words of a text are not wanted; this tells from their length and ends alone. */
    bool sieve[SIEVE_SIZE];
};

static unsigned sieve_slot(const char *name, size_t length)
{
    const guchar *bytes = (const guchar *)name;
    size_t mixed = (length * 5039U) + (bytes[0] * 967UL) + (bytes[length / 2] * 31UL);
    return (mixed + bytes[length - 1]) % SIEVE_SIZE;
}

static guint hash_word(const void *key)
{
    const Word *word = key;
    guint hash = 0;

    for (size_t i = 0; i < word->length; i++)
        hash = (hash * 33) + (guchar)word->text[i];
    return hash;
}

static gboolean words_equal(const void *one_key, const void *other_key)
{
    const Word *one = one_key;
    const Word *other = other_key;
    return one->length == other->length && memcmp(one->text, other->text, one->length) == 0;
}

static void free_entry(void *data)
{
    Entry *entry = data;

    g_ptr_array_unref(entry->new_names);
    g_free(entry);
}

NlWanted *nl_wanted_new(void)
{
    NlWanted *wanted = g_new0(NlWanted, 1);

    wanted->entries = g_hash_table_new_full(hash_word, words_equal, free_entry, NULL);
    wanted->names = g_ptr_array_new_with_free_func(g_free);
    return wanted;
}

void nl_wanted_free(NlWanted *wanted)
{
    if (!wanted)
        return;
    g_hash_table_unref(wanted->entries);
    g_ptr_array_unref(wanted->names);
    g_free(wanted);
}

static Entry *find_entry(const NlWanted *wanted, const char *name, size_t length)
{
    if (!length || !wanted->sieve[sieve_slot(name, length)])
        return NULL;
    return g_hash_table_lookup(wanted->entries, &(Word){name, length});
}

static Entry *want(NlWanted *wanted, const char *name)
{
    size_t length = strlen(name);
    Entry *entry = find_entry(wanted, name, length);
    if (entry)
        return entry;

    char *copy = g_strdup(name);
    entry = g_new(Entry, 1);
    *entry = (Entry){.word = {copy, length}, .new_names = g_ptr_array_new()};
    g_ptr_array_add(wanted->names, copy);
    g_hash_table_add(wanted->entries, entry);
    wanted->sieve[sieve_slot(name, length)] = true;
    return entry;
}

void nl_wanted_add(NlWanted *wanted, const char *old_name, const char *new_name)
{
    g_return_if_fail(*old_name && *new_name);
    GPtrArray *new_names = want(wanted, old_name)->new_names;
    const char *kept = want(wanted, new_name)->word.text;

    if (!g_ptr_array_find(new_names, kept, NULL))
        g_ptr_array_add(new_names, (char *)kept);
}

bool nl_wanted_has(const NlWanted *wanted, const char *name, size_t length)
{
    return find_entry(wanted, name, length) != NULL;
}

const GPtrArray *nl_wanted_new_names(const NlWanted *wanted, const char *old_name)
{
    const Entry *entry = find_entry(wanted, old_name, strlen(old_name));
    return entry && entry->new_names->len ? entry->new_names : NULL;
}

bool nl_wanted_may_become(const NlWanted *wanted, const char *old_name, const char *new_name)
{
    const Entry *entry = find_entry(wanted, old_name, strlen(old_name));
    return entry && g_ptr_array_find_with_equal_func(entry->new_names, new_name, g_str_equal, NULL);
}

const GPtrArray *nl_wanted_names(const NlWanted *wanted)
{
    return wanted->names;
}

/* For few names, memmem rules a text out much faster than a walk over its words. */
static bool may_hold_any(const NlWanted *wanted, const char *text, uint32_t length)
{
    for (guint i = 0; i < wanted->names->len; i++) {
        const char *name = g_ptr_array_index(wanted->names, i);
        if (wanted->names->len > FEW_NAMES || memmem(text, length, name, strlen(name)))
            return true;
    }
    return false;
}

const char *nl_wanted_find(const NlWanted *wanted, const char *text, uint32_t length,
                           uint32_t *offset)
{
    uint32_t next = *offset;

    if (!next && !may_hold_any(wanted, text, length))
        return NULL;
    if (!next && length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        next = 3;
    else
        while (next && next < length && nl_is_word_byte(text[next - 1]))
            next++;
    for (; next < length; next++) {
        uint32_t start = next;
        while (next < length && nl_is_word_byte(text[next]))
            next++;
        const Entry *entry = find_entry(wanted, text + start, next - start);
        if (entry) {
            *offset = start;
            return entry->word.text;
        }
    }
    return NULL;
}
