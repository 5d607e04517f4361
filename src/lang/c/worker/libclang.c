/* Finds libclang by its versioned name, and fills the table of its functions. */
#include "lang/c/worker/libclang.h"

#include <dlfcn.h>
#include <stddef.h>

/* Older versions give wrong spelling locations for what macros expand to. */
enum {
    OLDEST_VERSION = 19,
    NEWEST_VERSION = 30
};

static void *open_library(void)
{
    void *library = NULL;

    for (int version = OLDEST_VERSION; version <= NEWEST_VERSION && !library; version++) {
        g_autofree char *debian_name = g_strdup_printf("libclang-%d.so.1", version);
        g_autofree char *llvm_name = g_strdup_printf("libclang.so.%d.1", version);
        library = dlopen(debian_name, RTLD_LAZY);
        if (!library)
            library = dlopen(llvm_name, RTLD_LAZY);
    }
    return library;
}

#define ENTRY(name) {"clang_" #name, offsetof(NlClang, name)},

bool nl_clang_load(NlClang *clang)
{
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {NL_CLANG_FUNCTIONS(ENTRY)};
    void *library = open_library();

    for (size_t i = 0; library && i < G_N_ELEMENTS(entries); i++) {
        void *function = dlsym(library, entries[i].name);
        if (!function)
            return false;
        G_STRUCT_MEMBER(void *, clang, entries[i].offset) = function;
    }
    return library != NULL;
}

char *nl_clang_take(const NlClang *clang, CXString string)
{
    const char *text = clang->getCString(string);
    char *copy = g_strdup(text ? text : "");

    clang->disposeString(string);
    return copy;
}
