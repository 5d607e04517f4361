/* Reads files and overlays, and decodes them. */
#include "index/sources.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define UTF8_BOM "\xEF\xBB\xBF"

struct NlSources {
    GHashTable *overlays; /* path to GBytes */
};

NlSources *nl_sources_new(void)
{
    NlSources *sources = g_new(NlSources, 1);

    sources->overlays =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return sources;
}

NlSources *nl_sources_new_over(const NlSources *base)
{
    NlSources *sources = nl_sources_new();
    GHashTableIter overlays;
    gpointer path;
    gpointer bytes;

    g_hash_table_iter_init(&overlays, base->overlays);
    while (g_hash_table_iter_next(&overlays, &path, &bytes))
        nl_sources_overlay(sources, path, bytes);
    return sources;
}

void nl_sources_free(NlSources *sources)
{
    if (sources)
        g_hash_table_unref(sources->overlays);
    g_free(sources);
}

void nl_sources_overlay(NlSources *sources, const char *path, GBytes *bytes)
{
    g_hash_table_insert(sources->overlays, g_strdup(path), g_bytes_ref(bytes));
}

GBytes *nl_sources_overlaid(const NlSources *sources, const char *path)
{
    return g_hash_table_lookup(sources->overlays, path);
}

GPtrArray *nl_sources_overlaid_paths(const NlSources *sources)
{
    GPtrArray *paths = g_ptr_array_new();
    GHashTableIter overlays;
    gpointer path;

    g_hash_table_iter_init(&overlays, sources->overlays);
    while (g_hash_table_iter_next(&overlays, &path, NULL))
        g_ptr_array_add(paths, path);
    return paths;
}

static bool fail_with_errno(GError **error)
{
    int number = errno;

    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(number), g_strerror(number));
    return false;
}

static bool make_room(NlSource *source, size_t size, GError **error)
{
    if (size > NL_MAX_FILE_BYTES) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "larger than the limit of %u MiB",
                    NL_MAX_FILE_BYTES >> 20);
        return false;
    }
    source->text = g_malloc(size + 1);
    return true;
}

static bool read_open_file(NlSource *source, int descriptor, GError **error)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(error);
    if (!S_ISREG(status.st_mode)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "not a regular file");
        return false;
    }
    if (!make_room(source, status.st_size, error))
        return false;
    while (source->length < status.st_size) {
        ssize_t count =
            read(descriptor, source->text + source->length, status.st_size - source->length);
        if (count < 0)
            return fail_with_errno(error);
        if (!count)
            break;
        source->length += count;
    }
    return true;
}

static bool read_bytes(NlSource *source, const NlSources *sources, const char *path, GError **error)
{
    GBytes *overlay = nl_sources_overlaid(sources, path);

    if (overlay) {
        if (!make_room(source, g_bytes_get_size(overlay), error))
            return false;
        source->length = g_bytes_get_size(overlay);
        if (source->length)
            memcpy(source->text, g_bytes_get_data(overlay, NULL), source->length);
        return true;
    }
    /* O_NONBLOCK: opening a pipe must not wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_with_errno(error);
    bool is_read = read_open_file(source, descriptor, error);
    close(descriptor);
    return is_read;
}

/* iconv's name for one of Python's codecs, or NULL for those that need no conversion. */
static char *iconv_name(const char *codec)
{
    static const char *const aliases[][2] = {
        {"^(latin-1|iso-8859-1|iso-latin-1)(-|$)|^latin$", "ISO-8859-1"},
        {"^mac-?roman$", "MACINTOSH"},
        {"^(shift|s)-?jis$", "CP932"}, /* iconv's own Shift JIS reads a backslash as a yen sign */
        {"^iso2022-jp$", "ISO-2022-JP"},
    };
    g_autofree char *name = g_strdelimit(g_ascii_strdown(codec, -1), "_", '-');

    if (g_str_has_prefix(name, "utf-8") || g_str_has_suffix(name, "ascii") ||
        g_strv_contains((const char *[]){"utf8", "utf", "u8", "cp65001", "646", "us", NULL}, name))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_regex_match_simple(aliases[i][0], name, 0, 0))
            return g_strdup(aliases[i][1]);
    }
    return g_steal_pointer(&name);
}

/* PEP 263: a comment on the first or second line may name the encoding. */
static char *declared_encoding(const char *text)
{
    for (int line = 0; line < 2; line++) {
        text += strspn(text, " \t\f");
        size_t length = strcspn(text, "\r\n");
        if (length && *text != '#')
            return NULL;
        for (const char *word = text;
             (word = memmem(word, text + length - word, "coding", strlen("coding")));) {
            word += strlen("coding");
            if (*word != ':' && *word != '=')
                continue;
            word += 1 + strspn(word + 1, " \t");
            size_t size = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_.");
            g_autofree char *codec = g_strndup(word, size);
            if (size)
                return iconv_name(codec);
        }
        text += length;
        text += g_str_has_prefix(text, "\r\n") ? 2 : *text != '\0';
    }
    return NULL;
}

static char *detect_encoding(const NlSource *source, const char *path)
{
    if (g_str_has_prefix(source->text, "\xFF\xFE"))
        return g_strdup("UTF-16LE");
    if (g_str_has_prefix(source->text, "\xFE\xFF"))
        return g_strdup("UTF-16BE");

    bool is_python = g_str_has_prefix(source->text, "#!") || g_str_has_suffix(path, ".pxd");
    const char *extension = strrchr(path, '.');
    if (is_python || (extension && g_str_has_prefix(extension, ".py")))
        return declared_encoding(source->text);
    return NULL;
}

static bool decode(NlSource *source, GError **error)
{
    size_t length = 0;
    char *text =
        g_convert(source->text, source->length, "UTF-8", source->encoding, NULL, &length, error);

    if (!text) {
        g_prefix_error(error, "cannot be read as %s: ", source->encoding);
        return false;
    }
    g_free(source->text);
    source->text = text;
    source->length = length;
    return true;
}

NlSource *nl_sources_read_raw(const NlSources *sources, const char *path, GError **error)
{
    g_autoptr(NlSource) source = g_new0(NlSource, 1);

    if (!read_bytes(source, sources, path, error))
        return NULL;
    source->text[source->length] = '\0';
    source->hash = XXH3_64bits(source->text, source->length);
    return g_steal_pointer(&source);
}

NlSource *nl_sources_read(const NlSources *sources, const char *path, GError **error)
{
    g_autoptr(NlSource) source = nl_sources_read_raw(sources, path, error);

    if (!source)
        return NULL;
    source->encoding = detect_encoding(source, path);
    if (source->encoding && !decode(source, error))
        return NULL;
    source->ends_lines_with_cr =
        !memchr(source->text, '\n', source->length) && strchr(source->text, '\r');
    if (source->ends_lines_with_cr)
        g_strdelimit(source->text, "\r", '\n');
    return g_steal_pointer(&source);
}

void nl_source_free(NlSource *source)
{
    if (!source)
        return;
    g_free(source->text);
    g_free(source->encoding);
    g_free(source);
}

GBytes *nl_source_encode(const NlSource *source, const char *text, size_t length, GError **error)
{
    g_autofree char *with_cr = source->ends_lines_with_cr ? g_memdup2(text, length + 1) : NULL;

    if (with_cr)
        text = g_strdelimit(with_cr, "\n", '\r');
    if (!source->encoding)
        return g_bytes_new(text, length);

    size_t size = 0;
    char *bytes = g_convert(text, (gssize)length, source->encoding, "UTF-8", NULL, &size, error);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

/* A byte that is not UTF-8 counts as one character, as it is in the one-byte encodings. */
static uint32_t character_size(const char *text, uint32_t available)
{
    if ((guchar)*text < 0x80 || !g_unichar_validate(g_utf8_get_char_validated(text, available)))
        return 1;
    return g_utf8_skip[(guchar)*text];
}

void nl_source_locate(const NlSource *source, uint32_t offset, NlPosition *position)
{
    const char *text = source->text;

    offset = MIN(offset, source->length);
    if (!position->line || offset < position->offset) {
        uint32_t start = g_str_has_prefix(text, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
        *position = (NlPosition){.line = 1, .column = 1, .line_offset = start, .offset = start};
    }
    for (uint32_t i = position->offset; (i += strcspn(text + i, "\r\n")) < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            position->line++;
            position->column = 1;
            position->offset = position->line_offset = i + 1;
        }
    }
    for (; position->offset < offset; position->column++)
        position->offset +=
            character_size(text + position->offset, source->length - position->offset);
}

bool nl_text_has_any(const char *text, const char *const *phrases)
{
    while (*phrases && !strstr(text, *phrases))
        phrases++;
    return *phrases != NULL;
}
