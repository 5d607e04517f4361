/* Groups the units by their flags, and counts which headers each group includes most. */
#include "lang/c/units/prefix.h"

#include "lang/c/facts.h"

#include <inttypes.h>
#include <string.h>

/* C parses quickly, so a prefix pays off later, and a header that few units need costs less. */
enum {
    FEWEST_C_UNITS = 8,
    FEWEST_CPP_UNITS = 3,
    LEAST_C_PERCENT = 3,
    LEAST_CPP_PERCENT = 10,
    MAX_HEADERS = 256,
    LENDERS_PER_BORROWER = 4,
};

typedef enum {
    SHARE_ALL,
    SHARE_LIBRARY, /* that of C++, which takes most of a parse and heeds no macro of the project's
                    */
    SHARE_NOTHING,
} Share;

typedef struct {
    const NlCInclude *include;
    char *spelling; /* with its delimiters; a header beside its includer by its path, in ' */
    unsigned count;
    double positions; /* their sum, each from 0 for a unit's first include to 1 */
} Header;

static void free_header(void *data)
{
    Header *header = data;

    g_free(header->spelling);
    g_free(header);
}

static const NlCCommand *first_of(const GPtrArray *members)
{
    return g_ptr_array_index(members, 0);
}

static const NlCInclude *include_at(const NlCFile *file, guint position)
{
    return &g_array_index(file->includes, NlCInclude, position);
}

/* The passes over bindings read the declarations of Python.h itself. */
static bool needs_own_parse(const NlCFile *file)
{
    for (guint i = 0; i < file->includes->len; i++) {
        if (nl_c_is_python_header(include_at(file, i)->name))
            return true;
    }
    return file->has_computed_include;
}

/* A unit that defines something before its first include may be choosing what headers declare. */
static bool can_share_all(NlCIncludes *includes, const NlCCommand *command)
{
    const NlCFile *file = command->file;
    if (!include_at(file, 0)->is_leading)
        return false;
    for (guint i = 0; i < file->includes->len; i++) {
        const NlCInclude *include = include_at(file, i);
        if (include->follows_macro && (!include->target || include->target->can_repeat))
            return false;
    }

    g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_LIKELY);
    for (guint i = 0; i < reached->len; i++) {
        if (needs_own_parse(g_ptr_array_index(reached, i)))
            return false;
    }
    return true;
}

static Share share_of(NlCIncludes *includes, const NlCCommand *command)
{
    if (command->is_isolated || !command->file->includes->len ||
        g_strv_contains((const char **)command->arguments, "-Xclang"))
        return SHARE_NOTHING;
    if (can_share_all(includes, command))
        return SHARE_ALL;
    return command->is_cpp ? SHARE_LIBRARY : SHARE_NOTHING;
}

static char *spell(const NlCInclude *include)
{
    if (include->is_beside && include->target)
        return g_strdup_printf("'%s'", include->target->path);
    return g_strdup_printf(include->is_angled ? "<%s>" : "\"%s\"", include->name);
}

typedef struct {
    GHashTable *by_spelling;
    GPtrArray *headers;
} Tally;

static Header *header_of(Tally tally, const NlCInclude *include)
{
    g_autofree char *spelling = spell(include);
    Header *header = g_hash_table_lookup(tally.by_spelling, spelling);

    if (!header) {
        header = g_new0(Header, 1);
        header->include = include;
        header->spelling = g_steal_pointer(&spelling);
        g_hash_table_insert(tally.by_spelling, header->spelling, header);
        g_ptr_array_add(tally.headers, header);
    }
    return header;
}

static void count_leading_headers(Tally tally, const NlCFile *file)
{
    for (guint i = 0; i < file->includes->len && include_at(file, i)->is_leading; i++) {
        const NlCInclude *include = include_at(file, i);
        if (include->is_conditional || (include->target && !include->target->can_repeat))
            continue;
        Header *header = header_of(tally, include);
        header->count++;
        header->positions += (double)i / file->includes->len;
    }
}

/* Its headers have neither a folder nor an extension. */
static bool is_of_cpp_library(const NlCInclude *include)
{
    return include->is_angled && !include->target &&
           !include->name[strspn(include->name, G_CSET_a_2_z "_")];
}

static void count_library_headers(Tally tally, NlCIncludes *includes, const NlCCommand *command)
{
    g_autoptr(GPtrArray) reached = nl_c_command_reach(includes, command, NL_C_FOLLOW_LIKELY);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < reached->len; i++) {
        const NlCFile *file = g_ptr_array_index(reached, i);
        for (guint j = 0; j < file->includes->len; j++) {
            const NlCInclude *include = include_at(file, j);
            Header *header = is_of_cpp_library(include) ? header_of(tally, include) : NULL;
            if (header && g_hash_table_add(counted, header))
                header->count++;
        }
    }
}

/* What nearly always comes first, such as config.h, must do so here too. The rest go by name, so
 * that an edit seldom changes the prefix. */
static int compare_headers(const void *one_data, const void *other_data)
{
    const Header *pair[] = {*(Header *const *)one_data, *(Header *const *)other_data};
    int ranks[2];

    for (int i = 0; i < 2; i++) {
        bool is_early = pair[i]->positions < 0.02 * pair[i]->count;
        bool is_configuration = is_early && strstr(pair[i]->spelling, "conf");
        ranks[i] = is_configuration ? 0 : is_early ? 1 : pair[i]->spelling[0] == '<' ? 2 : 3;
    }
    return ranks[0] != ranks[1] ? ranks[0] - ranks[1]
                                : strcmp(pair[0]->spelling, pair[1]->spelling);
}

static GPtrArray *common_headers(NlCIncludes *includes, const GPtrArray *members, Share share)
{
    g_autoptr(GHashTable) by_spelling = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *headers = g_ptr_array_new_with_free_func(free_header);
    bool is_cpp = first_of(members)->is_cpp;
    unsigned least = MAX(members->len * (is_cpp ? LEAST_CPP_PERCENT : LEAST_C_PERCENT) / 100, 2);

    for (guint i = 0; i < members->len; i++) {
        const NlCCommand *command = g_ptr_array_index(members, i);
        if (share == SHARE_ALL)
            count_leading_headers((Tally){by_spelling, headers}, command->file);
        else
            count_library_headers((Tally){by_spelling, headers}, includes, command);
    }
    do {
        for (guint i = headers->len; i--;) {
            if (((const Header *)g_ptr_array_index(headers, i))->count < least)
                g_ptr_array_remove_index_fast(headers, i);
        }
        least++;
    } while (headers->len > MAX_HEADERS);
    g_ptr_array_sort(headers, compare_headers);
    return headers;
}

static void append_include(GString *text, const char *spelling, const char *top)
{
    g_autofree char *name =
        spelling[0] == '\''
            ? g_strdup_printf("\"%s/%.*s\"", top, (int)strlen(spelling) - 2, spelling + 1)
            : g_strdup(spelling);

    g_string_append_printf(text, "#if __has_include(%s)\n#include %s\n#endif\n", name, name);
}

static NlCPrefix *new_prefix(GPtrArray *members, const GPtrArray *headers, Share share)
{
    NlCPrefix *prefix = g_new0(NlCPrefix, 1);
    g_autofree char *top = g_get_current_dir();
    GString *text = g_string_new(NULL);

    prefix->members = g_ptr_array_ref(members);
    prefix->command = *first_of(members);
    prefix->command.file = &prefix->file;
    prefix->command.number = 0;
    prefix->file.path = g_strdup_printf("<prefix %d %" PRIx64 ">", share, prefix->command.hash);
    prefix->file.includes = g_array_new(false, false, sizeof(NlCInclude));
    for (guint i = 0; i < headers->len; i++) {
        const Header *header = g_ptr_array_index(headers, i);
        append_include(text, header->spelling, top);
        g_array_append_val(prefix->file.includes, *header->include);
        prefix->command.hash = nl_c_key_text(prefix->command.hash, header->spelling);
    }
    prefix->text = g_string_free_to_bytes(text);
    return prefix;
}

static void free_prefix(void *data)
{
    NlCPrefix *prefix = data;

    g_free((char *)prefix->file.path);
    g_array_unref(prefix->file.includes);
    g_bytes_unref(prefix->text);
    g_ptr_array_unref(prefix->members);
    g_free(prefix);
}

/* The commands that can share so much, as one array for each set of flags. */
static GPtrArray *group_by_flags(const GPtrArray *commands, const Share *shares, Share share)
{
    g_autoptr(GHashTable) by_flags = g_hash_table_new(g_int64_hash, g_int64_equal);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < commands->len; i++) {
        NlCCommand *command = g_ptr_array_index(commands, i);

        if (shares[i] != share)
            continue;
        if (!g_hash_table_contains(by_flags, &command->hash)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_flags, &command->hash, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_flags, &command->hash), command);
    }
    return groups;
}

static bool starts_with_shared_header(const NlCPrefix *prefix, const NlCCommand *command)
{
    for (guint i = 0; i < prefix->file.includes->len; i++) {
        if (g_str_equal(include_at(&prefix->file, i)->name, include_at(command->file, 0)->name))
            return true;
    }
    return false;
}

/* A few units that only add search folders to the flags of many share the prefix of those. */
static NlCPrefix *find_lender(const GPtrArray *prefixes, const GPtrArray *members)
{
    for (guint i = 0; i < prefixes->len; i++) {
        NlCPrefix *prefix = g_ptr_array_index(prefixes, i);

        if (first_of(prefix->members)->hash == first_of(members)->borrowed_hash &&
            members->len * LENDERS_PER_BORROWER <= prefix->members->len &&
            starts_with_shared_header(prefix, first_of(members)))
            return prefix;
    }
    return NULL;
}

static void plan_group(NlCIncludes *includes, GPtrArray *prefixes, GPtrArray *members, Share share)
{
    NlCPrefix *lender = share == SHARE_ALL ? find_lender(prefixes, members) : NULL;

    if (lender) {
        g_ptr_array_extend(lender->members, members, NULL, NULL);
    } else if (members->len >= (first_of(members)->is_cpp ? FEWEST_CPP_UNITS : FEWEST_C_UNITS)) {
        g_autoptr(GPtrArray) headers = common_headers(includes, members, share);

        if (headers->len)
            g_ptr_array_add(prefixes, new_prefix(members, headers, share));
    }
}

static int compare_sizes(const void *one, const void *other)
{
    return (int)(*(GPtrArray *const *)other)->len - (int)(*(GPtrArray *const *)one)->len;
}

GPtrArray *nl_c_plan_prefixes(NlCIncludes *includes, const GPtrArray *commands)
{
    GPtrArray *prefixes = g_ptr_array_new_with_free_func(free_prefix);
    g_autofree Share *shares = g_new(Share, commands->len);

    for (guint i = 0; i < commands->len; i++)
        shares[i] = share_of(includes, g_ptr_array_index(commands, i));
    for (Share share = SHARE_ALL; share < SHARE_NOTHING; share++) {
        g_autoptr(GPtrArray) groups = group_by_flags(commands, shares, share);

        g_ptr_array_sort(groups, compare_sizes);
        for (guint i = 0; i < groups->len; i++)
            plan_group(includes, prefixes, g_ptr_array_index(groups, i), share);
    }
    return prefixes;
}
