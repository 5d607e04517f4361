/* The allow-list of compiler flags. */
#include "project/flags.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_RESPONSE_BYTES = 1 << 20
};

struct NlRebaser {
    char *top;
    GHashTable *known;
};

NlRebaser *nl_rebaser_new(void)
{
    NlRebaser *rebaser = g_new(NlRebaser, 1);

    rebaser->top = realpath(".", NULL);
    rebaser->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return rebaser;
}

void nl_rebaser_free(NlRebaser *rebaser)
{
    if (!rebaser)
        return;
    g_free(rebaser->top);
    g_hash_table_unref(rebaser->known);
    g_free(rebaser);
}

const char *nl_rebase(NlRebaser *rebaser, const char *folder, const char *path)
{
    g_autofree char *joined =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    char *rebased = g_hash_table_lookup(rebaser->known, joined);
    if (rebased)
        return rebased;

    g_autofree char *real = realpath(joined, NULL);
    if (!real)
        real = g_canonicalize_filename(joined, rebaser->top);
    const char *top = rebaser->top;
    size_t length = top && top[1] ? strlen(top) : 0;
    bool is_inside = top && strncmp(real, top, length) == 0 && strchr("/", real[length]);

    rebased = g_strdup(!is_inside ? real : real[length] ? real + length + 1 : ".");
    g_hash_table_insert(rebaser->known, g_steal_pointer(&joined), rebased);
    return rebased;
}

static const char *const plain_flags[] = {
    "-ansi",    "-nostdinc", "-nostdinc++", "-pthread", "-trigraphs",    "-undef",
    "-m32",     "-m64",      "-maes",       "-mf16c",   "-mfma",         "-mlzcnt",
    "-mpclmul", "-mpopcnt",  "-msha",       "-mssse3",  "-march=native", NULL};
static const char *const flag_prefixes[] = {"-std=", "--std=", "--target=",     "-mavx",
                                            "-msse", "-mbmi",  "-march=x86-64", NULL};
/* Each is allowed after -f and after -fno-. */
static const char *const features[] = {
    "PIC",           "PIE",         "access-control", "aligned-new",  "asm",
    "blocks",        "builtin",     "char8_t",        "coroutines",   "cxx-exceptions",
    "declspec",      "exceptions",  "freestanding",   "gnu-keywords", "gnu89-inline",
    "ms-extensions", "openmp",      "operator-names", "pic",          "pie",
    "rtti",          "short-enums", "short-wchar",    "signed-char",  "sized-deallocation",
    "unsigned-char", NULL};
static const char *const folder_options[] = {"-I",        "-isystem",   "-iquote",   "-idirafter",
                                             "-isysroot", "--sysroot=", "--sysroot", NULL};
static const char *const file_options[] = {"-include", "-imacros", NULL};
static const char *const macro_options[] = {"-D", "-U", NULL};
/* What follows one of these is for another program, or is a precompiled header. */
static const char *const dropped_with_value[] = {
    "-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-mllvm", "-include-pch", "-o", NULL};

typedef struct {
    NlFlags flags;
    GPtrArray *allowed;
    GPtrArray *late; /* they go after the others */
    const char *folder;
    NlRebaser *rebaser;
} Filter;

static const char *find_prefix(const char *argument, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(argument, *prefixes))
        prefixes++;
    return *prefixes;
}

static bool is_allowed_alone(const char *argument)
{
    if (g_str_has_prefix(argument, "-f"))
        return g_strv_contains(features, argument + (g_str_has_prefix(argument, "-fno-") ? 5 : 2));
    return g_strv_contains(plain_flags, argument) || find_prefix(argument, flag_prefixes);
}

static void allow(Filter *filter, const char *argument)
{
    g_ptr_array_add(filter->allowed, g_strdup(argument));
}

/* The project's own headers are no system headers, though they are still searched after the -I's.
 */
static void allow_folder(Filter *filter, const char *option, const char *name)
{
    const char *path = nl_rebase(filter->rebaser, filter->folder, name);
    bool is_own = strcmp(option, "-isystem") == 0 && !g_path_is_absolute(path);
    GPtrArray *flags = is_own ? filter->late : filter->allowed;

    g_ptr_array_add(flags, g_strdup(is_own ? "-I" : option[1] == '-' ? "--sysroot" : option));
    g_ptr_array_add(flags, g_strdup(path));
}

/* Given -include, clang's driver would load a precompiled header that lies beside the file. */
static void allow_forced_file(Filter *filter, const char *option, const char *name)
{
    const char *path = nl_rebase(filter->rebaser, filter->folder, name);

    allow(filter, "-Xclang");
    allow(filter, option);
    allow(filter, "-Xclang");
    allow(filter, g_file_test(path, G_FILE_TEST_EXISTS) ? path : name);
}

static void note_language(Filter *filter, const char *language)
{
    filter->flags.says_cpp = g_str_has_prefix(language, "c++");
    filter->flags.says_c = strcmp(language, "c") == 0;
}

/* Takes an option whose value is joined to it or follows it. Returns how many arguments it has. */
static size_t take_option(Filter *filter, const char *const *arguments)
{
    const char *folder_option = find_prefix(*arguments, folder_options);
    const char *file_option = find_prefix(*arguments, file_options);
    const char *option = folder_option ? folder_option : file_option;

    if (!option)
        option = g_str_has_prefix(*arguments, "-x") ? "-x" : find_prefix(*arguments, macro_options);
    if (!option)
        return 1;
    bool is_joined = arguments[0][strlen(option)] != '\0';
    const char *value = is_joined ? arguments[0] + strlen(option) : arguments[1];

    if (!value || value[0] == '@' || value[0] == '-')
        return 1;
    if (folder_option) {
        allow_folder(filter, option, value);
    } else if (file_option) {
        allow_forced_file(filter, option, value);
    } else if (option[1] == 'x') {
        note_language(filter, value);
    } else {
        g_ptr_array_add(filter->allowed, g_strconcat(option, value, NULL));
    }
    return is_joined ? 1 : 2;
}

static char **read_response_file(const char *path)
{
    struct stat status;
    g_autofree char *text = NULL;
    char **arguments = NULL;

    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size <= MAX_RESPONSE_BYTES && g_file_get_contents(path, &text, NULL, NULL))
        g_shell_parse_argv(text, NULL, &arguments, NULL);
    return arguments;
}

static void take_arguments(Filter *filter, const char *const *arguments, bool may_nest)
{
    while (arguments && *arguments) {
        const char *argument = *arguments;
        g_auto(GStrv) nested = NULL;

        if (may_nest && argument[0] == '@')
            nested = read_response_file(nl_rebase(filter->rebaser, filter->folder, argument + 1));
        else if (may_nest && g_str_has_prefix(argument, "-Wp,"))
            nested = g_strsplit(argument + strlen("-Wp,"), ",", -1);
        take_arguments(filter, (const char *const *)nested, false);

        if (g_strv_contains(dropped_with_value, argument))
            arguments += arguments[1] ? 2 : 1;
        else if (is_allowed_alone(argument))
            allow(filter, *arguments++);
        else
            arguments += take_option(filter, arguments);
    }
}

NlFlags nl_flags_allow(const char *const *command, const char *folder, NlRebaser *rebaser)
{
    Filter filter = {.allowed = g_ptr_array_new(),
                     .late = g_ptr_array_new(),
                     .folder = folder,
                     .rebaser = rebaser};

    /* The compiler may stand behind a launcher such as ccache. */
    for (size_t i = 0; i < 2 && command[i] && command[i][0] != '-'; i++) {
        g_autofree char *program = g_path_get_basename(command[i]);
        filter.flags.says_cpp |= strstr(program, "++") != NULL;
    }
    take_arguments(&filter, command, true);
    g_ptr_array_extend_and_steal(filter.allowed, filter.late);
    g_ptr_array_add(filter.allowed, NULL);
    filter.flags.arguments = (char **)g_ptr_array_free(filter.allowed, false);
    return filter.flags;
}
