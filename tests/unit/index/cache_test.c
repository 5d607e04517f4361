/* What the cache keeps, and when it lets go. */
#include "index/cache.h"
#include "scratch.h"

#include <criterion/criterion.h>
#include <unistd.h>

enum {
    VARIANT = 7
};

static void store_entry(void)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(GBytes) facts = g_bytes_new_static("facts", 5);
    NlCache *cache = nl_cache_open(".");
    NlCacheInput inputs[] = {{"a.c", nl_cache_hash_file(cache, sources, "a.c")},
                             {"a.h", nl_cache_hash_file(cache, sources, "a.h")}};

    nl_cache_store(cache, sources, "unit", VARIANT, inputs, G_N_ELEMENTS(inputs), facts);
    nl_cache_close(cache);
}

static void set_up(void)
{
    scratch_enter();
    scratch_write("a.c", "int one;");
    scratch_write("a.h", "int two;");
    store_entry();
}

static bool hits_with(const NlSources *sources, uint64_t variant)
{
    NlCache *cache = nl_cache_open(".");
    g_autoptr(GBytes) facts = nl_cache_lookup(cache, sources, "unit", variant);

    nl_cache_close(cache);
    return facts && memcmp(g_bytes_get_data(facts, NULL), "facts", 5) == 0;
}

static bool hits(void)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    return hits_with(sources, VARIANT);
}

TestSuite(cache, .init = set_up, .fini = scratch_leave);

Test(cache, an_entry_follows_contents_and_not_time_stamps)
{
    cr_expect(hits());
    scratch_write("a.h", "int ten;");
    cr_expect_not(hits());
    scratch_write("a.h", "int two;");
    cr_expect(hits());
}

Test(cache, another_variant_or_an_overlay_misses)
{
    g_autoptr(NlSources) sources = nl_sources_new();
    g_autoptr(GBytes) staged = g_bytes_new_static("int ten;", 8);

    cr_expect_not(hits_with(sources, VARIANT + 1));
    nl_sources_overlay(sources, "a.h", staged);
    cr_expect_not(hits_with(sources, VARIANT));
    cr_expect(hits());
}

Test(cache, the_entry_of_a_deleted_file_is_dropped)
{
    unlink("a.c");
    cr_expect_not(hits());
    scratch_write("a.c", "int one;");
    cr_expect_not(hits());
}

Test(cache, a_damaged_file_is_replaced)
{
    scratch_write("cache.sqlite", "not a database, though long enough to be taken for a header");
    cr_expect_not(hits());
    store_entry();
    cr_expect(hits());
}

Test(cache, a_truncated_file_is_replaced)
{
    cr_assert_eq(truncate("cache.sqlite", 20000), 0);
    cr_expect_not(hits());
    store_entry();
    cr_expect(hits());
}
