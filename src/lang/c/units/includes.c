/* Scans each file once for its #include lines and its comments, and joins the files into a graph.
 */
#include "lang/c/units/includes.h"

#include "index/lists.h"
#include "lang/c/facts.h"
#include "lang/c/lexer.h"
#include "lang/c/messages.h"
#include "lang/c/units/counters.h"
#include "project/compile_commands.h"
#include "words/list.h"

#include <embedded/c_inert_macros.h>
#include <embedded/c_standard_headers.h>
#include <string.h>

/* What is cached of a file: its length, its traits, its includes, and packed facts. Each include is
 * a byte of traits and then its name with the NUL. */
#define RECORD_TYPE "(uyayay)"

enum {
    FILE_LOOKS_LIKE_CPP = 1 << 0,
    FILE_HAS_COMPUTED_INCLUDE = 1 << 1,
    FILE_CAN_REPEAT = 1 << 2,
    FILE_HAS_NAMES = 1 << 3,
    FILE_IS_CONVERTED = 1 << 4,
    FILE_NEEDS_CPP20 = 1 << 5,
};

enum {
    INCLUDE_IS_ANGLED = 1 << 0,
    INCLUDE_IS_CONDITIONAL = 1 << 1,
    INCLUDE_FOLLOWS_CODE = 1 << 2,
    INCLUDE_FOLLOWS_MACRO = 1 << 3,
};

const char *nl_c_last_component(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Whether the C library or POSIX has a header of that name. */
static bool is_standard_header(const char *name)
{
    return g_str_has_prefix(name, "sys/") || g_str_has_prefix(name, "netinet/") ||
           NL_LIST_FIND(nl_embedded_c_standard_headers, name, strlen(name));
}

bool nl_c_is_python_header(const char *name)
{
    return strcmp(nl_c_last_component(name), "Python.h") == 0 ||
           g_str_has_prefix(name, "pybind11/") || g_str_has_prefix(name, "nanobind/");
}

/* The path that a quoted include has in its includer's folder; NULL for an angled one. */
static char *path_beside(const NlCFile *file, const NlCInclude *include)
{
    if (include->is_angled)
        return NULL;
    g_autofree char *joined = g_build_filename("/", file->path, "..", include->name, NULL);
    g_autofree char *canonical = g_canonicalize_filename(joined, "/");
    return g_strdup(canonical + 1);
}

char *nl_c_folder_holding(const char *path, const char *name)
{
    if (!g_str_has_suffix(path, name))
        return NULL;
    size_t length = strlen(path) - strlen(name);
    if (!length)
        return g_strdup(".");
    return path[length - 1] == '/' ? g_strndup(path, length - 1) : NULL;
}

typedef struct {
    GByteArray *includes;
    int depth; /* of #if, the guard aside */
    bool has_code;
    bool has_macro;
    bool has_guard;
    bool has_cpp;
    bool has_cpp20;
    bool tests_for_cpp;
    bool has_computed_include;
} Scan;

static void scan_include(Scan *scan, const NlCToken *header)
{
    bool is_angled = header->kind == NL_TOKEN_HEADER_NAME;

    if (!is_angled && header->kind != NL_TOKEN_STRING) {
        scan->has_computed_include = true;
        return;
    }
    g_autofree char *name = g_strndup(header->text + 1, header->length - 2);
    scan->has_cpp |= is_angled && !strchr(name, '.');
    guint8 traits =
        (is_angled ? INCLUDE_IS_ANGLED : 0) | (scan->depth ? INCLUDE_IS_CONDITIONAL : 0) |
        (scan->has_code ? INCLUDE_FOLLOWS_CODE : 0) | (scan->has_macro ? INCLUDE_FOLLOWS_MACRO : 0);
    g_byte_array_append(scan->includes, &traits, 1);
    g_byte_array_append(scan->includes, (guint8 *)name, strlen(name) + 1);
}

/* These are for other systems, or only ask for no assertions or for a test framework's main(). */
static bool leaves_headers_alone(const NlCToken *macro)
{
    return NL_LIST_FIND(nl_embedded_c_inert_macros, macro->text, macro->length);
}

static void scan_directive(Scan *scan, const NlCToken *keyword)
{
    if (nl_c_token_in(keyword, "include include_next import"))
        scan_include(scan, keyword + 1);
    else if (nl_c_token_in(keyword, "if ifdef ifndef"))
        scan->depth++;
    else if (nl_c_token_is(keyword, "endif"))
        scan->depth = MAX(scan->depth - 1, 0);
    else if (nl_c_token_in(keyword, "define undef"))
        scan->has_macro |= !leaves_headers_alone(keyword + 1);
    else if (nl_c_token_is(keyword, "pragma") && nl_c_token_is(keyword + 1, "once"))
        scan->has_guard = true;
}

/* Whether an older standard could not take the token, not even for a name. */
static bool is_cpp20(const NlCToken *token)
{
    if (token->kind == NL_TOKEN_OPERATOR)
        return token->text[0] == '<' && token->text[2] == '>';
    if (token->kind != NL_TOKEN_WORD || token[1].kind != NL_TOKEN_WORD)
        return false;
    return (token->text[0] == 'c' || token->text[0] == 'r') &&
           nl_c_token_in(token, "concept requires consteval constinit co_await co_yield co_return");
}

static void scan_token(Scan *scan, const NlCToken *token)
{
    if (token->opens_directive)
        scan_directive(scan, nl_c_directive_keyword(token));
    scan->has_code |= !token->in_directive;
    scan->has_cpp20 |= !scan->depth && !token->in_directive && is_cpp20(token);
    if (token->kind != NL_TOKEN_WORD)
        return;
    scan->tests_for_cpp |= token->in_directive && nl_c_token_is(token, "__cplusplus");
    scan->has_cpp |= (token[1].kind == '<' && nl_c_token_is(token, "template")) ||
                     (token[1].kind == NL_TOKEN_SCOPE && token[2].kind == NL_TOKEN_WORD) ||
                     (token[1].kind == NL_TOKEN_WORD && nl_c_token_is_any(token + 2, "{:") &&
                      nl_c_token_in(token, "class namespace"));
}

/* The name in the #define of the file's include guard, or NULL. */
static const NlCToken *find_guard(const NlCToken *first)
{
    if (nl_c_token_is(nl_c_directive_keyword(first), "pragma"))
        first = nl_c_directive_end(first);
    const NlCToken *guard = nl_c_defined_if_absent(first);

    return guard && nl_c_conditional_ends_text(first) ? guard : NULL;
}

/* What the text alone tells the rules: its guard, its counters, and what its comments say. */
static GBytes *facts_of(const char *path, const NlSource *source, const NlCTokens *tokens,
                        const NlCToken *guard)
{
    const GArray *comments = tokens->comments;
    g_autoptr(NlIndex) facts = nl_index_new();
    NlId file = nl_index_add_file(facts, path, NL_FILE_OTHER,
                                  nl_comments_say_generated(source) ? NL_FILE_GENERATED : 0);

    if (nl_comments_may_suppress(source))
        nl_comments_add_suppressions(facts, file, source, (NlComment *)comments->data,
                                     comments->len);
    nl_c_mark_counter_names(facts, file, source, tokens);
    if (guard)
        nl_c_add_macro(facts, nl_index_intern_bytes(facts, guard->text, guard->length),
                       (NlPlace){file, guard->text - source->text}, NL_SYMBOL_GUARD);
    return nl_index_pack(facts);
}

static GBytes *scan_source(const char *path, const NlSource *source)
{
    g_auto(NlCTokens) tokens = nl_c_tokens_read(source);
    const NlCToken *guard = find_guard(nl_c_tokens_first(&tokens));
    const NlCToken *first = guard ? nl_c_directive_end(guard - 2) : nl_c_tokens_first(&tokens);
    g_autoptr(GBytes) facts = facts_of(path, source, &tokens, guard);
    Scan scan = {.includes = g_byte_array_new(), .has_guard = guard != NULL};

    for (const NlCToken *token = first; token->kind; token++)
        scan_token(&scan, token);

    g_autoptr(GBytes) includes = g_byte_array_free_to_bytes(scan.includes);
    unsigned traits = (scan.has_cpp && !scan.tests_for_cpp ? FILE_LOOKS_LIKE_CPP : 0) |
                      (scan.has_computed_include ? FILE_HAS_COMPUTED_INCLUDE : 0) |
                      (scan.has_guard || !scan.has_code ? FILE_CAN_REPEAT : 0) |
                      (scan.has_code || scan.has_macro ? FILE_HAS_NAMES : 0) |
                      (source->encoding ? FILE_IS_CONVERTED : 0) |
                      (scan.has_cpp20 ? FILE_NEEDS_CPP20 : 0);
    g_autoptr(GVariant) record = g_variant_ref_sink(g_variant_new(
        "(uy@ay@ay)", source->length, traits, nl_c_wrap_bytes(includes), nl_c_wrap_bytes(facts)));
    return g_variant_get_data_as_bytes(record);
}

typedef struct {
    NlCIncludes *includes;
    NlCache *cache;
    const NlSources *sources;
    NlIndex *index;
    GHashTable *paths_by_name; /* the paths of all the project's files, by last component */
} Builder;

static GBytes *fetch_record(const Builder *builder, NlCFile *file)
{
    g_autofree char *key = g_strconcat("c-text:", file->path, NULL);
    GBytes *record = nl_cache_lookup(builder->cache, builder->sources, key, 0);
    if (record)
        return record;

    g_autoptr(GError) error = NULL;
    g_autoptr(NlSource) source = nl_sources_read(builder->sources, file->path, &error);
    if (!source) {
        NlMark failure = {.kind = NL_MARK_FAILURE, .start = {file->id, 0}};
        failure.text = nl_index_intern_printf(builder->index, "%s: %s", file->path, error->message);
        if (nl_index_file(builder->index, file->id)->flags & NL_FILE_CHECKED)
            nl_index_add_mark(builder->index, failure);
        return NULL;
    }
    record = scan_source(file->path, source);
    nl_cache_store(builder->cache, builder->sources, key, 0,
                   &(NlCacheInput){file->path, source->hash}, 1, record);
    return record;
}

static void open_includes(NlCFile *file, const char *bytes, size_t size)
{
    for (size_t at = 0; at + 1 < size && !bytes[size - 1]; at += strlen(bytes + at + 1) + 2) {
        NlCInclude include = {
            .name = bytes + at + 1,
            .is_angled = bytes[at] & INCLUDE_IS_ANGLED,
            .is_conditional = bytes[at] & INCLUDE_IS_CONDITIONAL,
            .is_leading = !(bytes[at] & (INCLUDE_FOLLOWS_CODE | INCLUDE_FOLLOWS_MACRO)),
            .follows_macro = bytes[at] & INCLUDE_FOLLOWS_MACRO,
        };
        g_array_append_val(file->includes, include);
    }
}

static void open_record(const Builder *builder, NlCFile *file, GBytes *bytes)
{
    g_autoptr(GVariant) includes = NULL;
    g_autoptr(GVariant) packed = NULL;
    guint8 traits = 0;

    file->record =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RECORD_TYPE), bytes, false));
    g_variant_get(file->record, "(uy@ay@ay)", &file->length, &traits, &includes, &packed);
    file->looks_like_cpp = traits & FILE_LOOKS_LIKE_CPP;
    file->needs_cpp20 = traits & FILE_NEEDS_CPP20;
    file->has_computed_include = traits & FILE_HAS_COMPUTED_INCLUDE;
    file->can_repeat = traits & FILE_CAN_REPEAT;
    file->has_names = traits & FILE_HAS_NAMES;
    file->is_converted = traits & FILE_IS_CONVERTED;
    open_includes(file, g_variant_get_data(includes), g_variant_get_size(includes));
    g_autoptr(GBytes) facts = g_variant_get_data_as_bytes(packed);
    nl_index_merge(builder->index, facts);
}

static NlCFile *add_file(const Builder *builder, const char *path)
{
    NlCFile *file = g_hash_table_lookup(builder->includes->by_path, path);
    if (file)
        return file;

    file = g_new0(NlCFile, 1);
    file->id = nl_index_find_file(builder->index, path);
    file->path = nl_index_path(builder->index, file->id);
    file->includes = g_array_new(false, false, sizeof(NlCInclude));
    g_ptr_array_add(builder->includes->files, file);
    g_hash_table_insert(builder->includes->by_path, (char *)file->path, file);

    g_autoptr(GBytes) record = fetch_record(builder, file);
    if (record) {
        file->hash = nl_cache_hash_file(builder->cache, builder->sources, path);
        open_record(builder, file, record);
    }
    return file;
}

static bool may_name(const NlCInclude *include, const char *path)
{
    const char *name = include->name;

    while (g_str_has_prefix(name, "../") || g_str_has_prefix(name, "./"))
        name = strchr(name, '/') + 1;
    if (!g_str_has_suffix(path, name))
        return false;
    size_t start = strlen(path) - strlen(name);
    return !start || path[start - 1] == '/';
}

static const char *nearest_target(const NlCFile *file, NlCInclude *include, const GPtrArray *paths)
{
    g_autofree char *beside = path_beside(file, include);
    const char *nearest = NULL;

    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);

        include->is_beside = g_strcmp0(beside, path) == 0;
        if (include->is_beside)
            return path;
        if (path != file->path && may_name(include, path) &&
            (!nearest ||
             nl_path_nearness(file->path, path) > nl_path_nearness(file->path, nearest)))
            nearest = path;
    }
    return nearest;
}

static void resolve(const Builder *builder, const NlCFile *file, NlCInclude *include)
{
    const GPtrArray *paths =
        g_hash_table_lookup(builder->paths_by_name, nl_c_last_component(include->name));
    if (!paths)
        return;
    /* A project's own <string.h> is a stand-in for other platforms, and <list> may be a script. */
    bool is_standard =
        include->is_angled && (is_standard_header(include->name) || !strpbrk(include->name, "./"));
    const char *target = is_standard ? NULL : nearest_target(file, include, paths);

    if (target)
        include->target = add_file(builder, target);
    for (guint i = 0; i < paths->len; i++) {
        NlCFile *other = paths->pdata[i] != target && may_name(include, paths->pdata[i])
                             ? g_hash_table_lookup(builder->includes->by_path, paths->pdata[i])
                             : NULL;
        if (other && !include->others)
            include->others = g_ptr_array_new();
        if (other)
            g_ptr_array_add(include->others, other);
    }
}

static void free_file(void *data)
{
    NlCFile *file = data;

    for (guint i = 0; i < file->includes->len; i++)
        g_clear_pointer(&g_array_index(file->includes, NlCInclude, i).others, g_ptr_array_unref);
    g_array_unref(file->includes);
    g_clear_pointer(&file->record, g_variant_unref);
    g_free(file);
}

NlCIncludes *nl_c_includes_new(NlCache *cache, const NlSources *sources, NlIndex *index)
{
    NlCIncludes *includes = g_new0(NlCIncludes, 1);
    g_autoptr(GHashTable) paths_by_name = nl_pointer_lists_new(g_str_hash, g_str_equal);
    Builder builder = {includes, cache, sources, index, paths_by_name};

    includes->files = g_ptr_array_new_with_free_func(free_file);
    includes->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (NlId id = 1; id < index->files->len; id++) {
        NlFileType type = nl_index_file(index, id)->type;
        if (nl_c_is_outside(nl_index_path(index, id)))
            continue;
        g_ptr_array_add(
            nl_pointer_list(paths_by_name, nl_c_last_component(nl_index_path(index, id))),
            (char *)nl_index_path(index, id));
        if (type == NL_FILE_C || type == NL_FILE_CPP || type == NL_FILE_HEADER)
            add_file(&builder, nl_index_path(index, id));
    }
    for (guint i = 0; i < includes->files->len; i++) {
        const NlCFile *file = g_ptr_array_index(includes->files, i);
        for (guint j = 0; j < file->includes->len; j++)
            resolve(&builder, file, &g_array_index(file->includes, NlCInclude, j));
    }
    return includes;
}

void nl_c_includes_free(NlCIncludes *includes)
{
    if (!includes)
        return;
    g_ptr_array_unref(includes->files);
    g_hash_table_unref(includes->by_path);
    g_free(includes);
}

static void reach(const NlCIncludes *includes, GPtrArray *reached, NlCFile *file)
{
    if (file && file->visit != includes->visit) {
        file->visit = includes->visit;
        g_ptr_array_add(reached, file);
    }
}

static void follow_include(const NlCIncludes *includes, GPtrArray *reached,
                           const NlCInclude *include, NlCFollow follow)
{
    if (follow != NL_C_FOLLOW_BESIDE || include->is_beside)
        reach(includes, reached, include->target);
    for (guint i = 0; follow == NL_C_FOLLOW_POSSIBLE && include->others && i < include->others->len;
         i++)
        reach(includes, reached, g_ptr_array_index(include->others, i));
}

GPtrArray *nl_c_includes_reach(NlCIncludes *includes, NlCFile *const *starts, size_t start_count,
                               NlCFollow follow)
{
    GPtrArray *reached = g_ptr_array_new();

    includes->visit++;
    for (size_t i = 0; i < start_count; i++)
        reach(includes, reached, starts[i]);
    for (guint i = 0; i < reached->len; i++) {
        const NlCFile *file = g_ptr_array_index(reached, i);
        for (guint j = 0; j < file->includes->len; j++)
            follow_include(includes, reached, &g_array_index(file->includes, NlCInclude, j),
                           follow);
    }
    return reached;
}
