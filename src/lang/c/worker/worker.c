/* The worker process: parses each file that it is sent, and answers with its facts. */
#include "lang/c/frontend.h"
#include "lang/c/messages.h"
#include "lang/c/worker/extract.h"
#include "lang/c/worker/outline.h"

#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    STACK_BYTES = 64 << 20
};

/* A spelling guess would pass for a use, and what GCC only warns of must not be an error. */
static const char *const fixed_arguments[] = {"-w",
                                              "-Wno-everything",
                                              "-fno-spell-checking",
                                              "-ferror-limit=0",
                                              "-fbracket-depth=1024",
                                              "--no-default-config",
                                              NULL};

typedef struct {
    NlClang clang;
    CXIndex index; /* NULL without libclang */
    NlWanted *wanted;
    NlRebaser *rebaser;
} Worker;

typedef struct {
    const char *path;
    const char **arguments;
    GVariant *overlays;
    const char *precompiled;
    uint32_t mode; /* NlCMode */
} Request;

/* A request, as libclang takes it. */
typedef struct {
    const char *name;
    char **arguments;
    GArray *unsaved; /* CXUnsavedFile */
    unsigned options;
} Call;

static GArray *unsaved_files(GVariant *overlays)
{
    GArray *files = g_array_new(false, false, sizeof(struct CXUnsavedFile));

    for (size_t i = 0; i < g_variant_n_children(overlays); i++) {
        struct CXUnsavedFile file;
        g_autoptr(GVariant) text = NULL;
        g_variant_get_child(overlays, i, "(^&ay@ay)", &file.Filename, &text);
        file.Length = g_variant_get_size(text);
        file.Contents = file.Length ? g_variant_get_data(text) : "";
        g_array_append_val(files, file);
    }
    return files;
}

static void clear_request(Request *request)
{
    g_free((void *)request->arguments);
    g_variant_unref(request->overlays);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static NlSources *overlaid_sources(GVariant *overlays)
{
    NlSources *sources = nl_sources_new();

    for (size_t i = 0; i < g_variant_n_children(overlays); i++) {
        const char *path = NULL;
        g_autoptr(GVariant) text = NULL;

        g_variant_get_child(overlays, i, "(^&ay@ay)", &path, &text);
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
        nl_sources_overlay(sources, path, bytes);
    }
    return sources;
}

/* The search for GCC takes a millisecond for each unit. C needs it only for a cross compiler. */
static bool needs_gcc(const Request *request)
{
    for (const char **argument = request->arguments; *argument; argument++) {
        if (g_str_equal(*argument, "-xc++") || strstr(*argument, "-target"))
            return request->mode != NL_C_MODE_ISOLATED;
    }
    return false;
}

static char **arguments_for(const Request *request)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();

    g_strv_builder_addv(arguments, request->arguments);
    g_strv_builder_addv(arguments, (const char **)fixed_arguments);
    if (!needs_gcc(request))
        g_strv_builder_add(arguments, "--gcc-toolchain=/dev/null");
    if (*request->precompiled && request->mode != NL_C_MODE_PRECOMPILE)
        g_strv_builder_add_many(arguments, "-Xclang", "-include-pch", "-Xclang",
                                request->precompiled, "-Xclang", "-fno-validate-pch", NULL);
    return g_strv_builder_end(arguments);
}

/* Only the indexer can skip the function bodies of system headers alone, which halves the time for
 * C++. It stops at a missing header, so it serves only units without errors. Nor can it take
 * unsaved files, whose text it frees while the unit that it returns still owns it. */
static bool parse_without_system_bodies(const Worker *worker, const Call *call, NlCUnit *unit)
{
    const NlClang *clang = &worker->clang;
    CXTranslationUnit parsed = NULL;
    CXIndexAction session = clang->IndexAction_create(worker->index);
    IndexerCallbacks none = {0};
    int code = clang->indexSourceFile(
        session, NULL, &none, sizeof none, CXIndexOpt_SkipParsedBodiesInSession, call->name,
        (const char **)call->arguments, (int)g_strv_length(call->arguments),
        (struct CXUnsavedFile *)call->unsaved->data, call->unsaved->len, &parsed, call->options);

    if (code == CXError_Success && parsed && !clang->getNumDiagnostics(parsed)) {
        unit->parsed = parsed;
        unit->session = session;
        return true;
    }
    if (parsed)
        clang->disposeTranslationUnit(parsed);
    clang->IndexAction_dispose(session);
    return false;
}

/* In C only the compiler's headers of vector instructions have many. */
static bool has_many_system_bodies(const Request *request, const NlCUnit *unit)
{
    if (unit->is_cpp)
        return !*request->precompiled;
    g_autoptr(NlSource) source = nl_sources_read_raw(unit->sources, request->path, NULL);
    return source && strstr(source->text, "intrin.h");
}

static NlCStatus parse(const Worker *worker, const Request *request, NlCUnit *unit)
{
    g_autoptr(GArray) unsaved = unsaved_files(request->overlays);
    g_auto(GStrv) arguments = arguments_for(request);
    /* A name such as -o.c must not pass for an option. */
    g_autofree char *name =
        g_build_filename(g_path_is_absolute(request->path) ? "/" : ".", request->path, NULL);
    Call call = {name, arguments, unsaved, CXTranslationUnit_DetailedPreprocessingRecord};
    bool precompiles = request->mode == NL_C_MODE_PRECOMPILE;

    /* Without this, the parser goes on after a missing header too, but reports nothing more. */
    if (request->mode != NL_C_MODE_ISOLATED)
        call.options |= CXTranslationUnit_KeepGoing;
    /* An incomplete unit is spared its templates' instantiations, which declare no new names. */
    if (precompiles || (unit->is_cpp && !unit->wanted))
        call.options |= CXTranslationUnit_Incomplete;
    if (precompiles)
        call.options |= CXTranslationUnit_ForSerialization | CXTranslationUnit_SkipFunctionBodies;
    if (!unit->wanted && !unsaved->len && request->mode == NL_C_MODE_PLAIN &&
        has_many_system_bodies(request, unit) && parse_without_system_bodies(worker, &call, unit))
        return NL_C_PARSED;
    enum CXErrorCode code = worker->clang.parseTranslationUnit2(
        worker->index, name, (const char **)arguments, (int)g_strv_length(arguments),
        (struct CXUnsavedFile *)unsaved->data, unsaved->len, call.options, &unit->parsed);
    if (code == CXError_Success)
        return NL_C_PARSED;
    return code == CXError_Crashed ? NL_C_CRASHED : NL_C_REJECTED;
}

static GVariant *make_reply(NlCStatus status, const GPtrArray *files, const GPtrArray *missing)
{
    g_auto(GVariantBuilder) inputs = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
    g_auto(GVariantBuilder) parts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));

    for (guint i = 0; files && i < files->len; i++) {
        const NlCUnitFile *file = g_ptr_array_index(files, i);
        if (file->is_read)
            g_variant_builder_add(&inputs, "^ay", file->path);
        if (file->part && (file->part->symbols->len > 1 || file->part->marks->len)) {
            g_autoptr(GBytes) packed = nl_index_pack(file->part);
            g_variant_builder_add(&parts, "(^ay@ay)", file->path, nl_c_wrap_bytes(packed));
        }
    }
    return g_variant_new(
        "(uaay@aaya(ayay))", status, &inputs,
        g_variant_new_bytestring_array((const char **)missing->pdata, missing->len), &parts);
}

static GVariant *answer(const Worker *worker, GVariant *message)
{
    NlCUnit unit = {.clang = &worker->clang, .wanted = worker->wanted, .rebaser = worker->rebaser};
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    g_auto(Request) request = {0};

    g_variant_get(message, "(^&ay^a&ay@a(ayay)^&ayu)", &request.path, &request.arguments,
                  &request.overlays, &request.precompiled, &request.mode);
    g_autoptr(NlSources) sources = overlaid_sources(request.overlays);
    bool precompiles = request.mode == NL_C_MODE_PRECOMPILE;

    unit.sources = sources;
    unit.is_cpp = g_strv_contains(request.arguments, "-xc++");
    unit.has_prefix = *request.precompiled;
    NlCStatus status = worker->index ? parse(worker, &request, &unit) : NL_C_NO_LIBCLANG;
    if (status == NL_C_PARSED && precompiles) {
        worker->clang.saveTranslationUnit(unit.parsed, request.precompiled, 0);
        worker->clang.disposeTranslationUnit(unit.parsed);
    }
    if (status != NL_C_PARSED || precompiles)
        return make_reply(status, NULL, missing);

    nl_c_unit_open(&unit);
    if (request.mode != NL_C_MODE_ISOLATED &&
        !nl_c_add_diagnostics(&unit, request.mode == NL_C_MODE_LACKING, missing))
        status = NL_C_PARSED_WITH_ERRORS;
    nl_c_walk(&unit);
    if (unit.wanted)
        nl_c_add_skipped_branches(&unit);
    nl_c_add_outlines(&unit, missing);
    GVariant *reply = make_reply(status, unit.files, missing);
    nl_c_unit_close(&unit);
    return reply;
}

static NlWanted *receive_wanted(void)
{
    g_autoptr(GVariant) greeting = nl_c_receive(STDIN_FILENO, NL_C_GREETING_TYPE);
    g_autofree const char **names =
        greeting ? g_variant_get_bytestring_array(greeting, NULL) : NULL;
    NlWanted *wanted = names && *names ? nl_wanted_new() : NULL;

    for (size_t i = 0; wanted && names[i]; i++)
        nl_wanted_add(wanted, names[i], names[i]);
    return wanted;
}

static void *serve(void *unused)
{
    g_autoptr(NlWanted) wanted = receive_wanted();
    g_autoptr(NlRebaser) rebaser = nl_rebaser_new();
    Worker worker = {.wanted = wanted, .rebaser = rebaser};

    if (nl_clang_load(&worker.clang))
        worker.index = worker.clang.createIndex(true, false);
    for (bool is_open = true; is_open;) {
        g_autoptr(GVariant) request = nl_c_receive(STDIN_FILENO, NL_C_REQUEST_TYPE);
        is_open = request && nl_c_send(STDIN_FILENO, answer(&worker, request));
    }
    if (worker.index)
        worker.clang.disposeIndex(worker.index);
    return unused;
}

int nl_c_worker_main(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* Parse on our own thread, whose stack is deep enough for long expressions. */
    g_setenv("LIBCLANG_NOTHREADS", "1", true);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_run =
        pthread_create(&thread, &attributes, serve, NULL) == 0 && pthread_join(thread, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_run ? 0 : 2;
}
