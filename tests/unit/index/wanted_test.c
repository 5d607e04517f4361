/* Finding wanted names in text. */
#include "index/wanted.h"

#include <criterion/criterion.h>

Test(wanted, only_whole_words_are_found)
{
    const char *text = "\xEF\xBB\xBFrate rates _rate rate2 éfee (fee).rate";
    g_autoptr(NlWanted) wanted = nl_wanted_new();
    g_autoptr(GString) found = g_string_new(NULL);
    const char *name;

    nl_wanted_add(wanted, "rate", "fee");
    for (uint32_t offset = 0; (name = nl_wanted_find(wanted, text, strlen(text), &offset));
         offset++)
        g_string_append_printf(found, "%s@%u ", name, offset);
    cr_expect_str_eq(found->str, "rate@3 fee@33 rate@38 ");
}

Test(wanted, an_old_name_lists_each_new_one_once)
{
    g_autoptr(NlWanted) wanted = nl_wanted_new();

    nl_wanted_add(wanted, "maxSize", "max_size");
    nl_wanted_add(wanted, "maxSize", "MAX_SIZE");
    nl_wanted_add(wanted, "maxSize", "max_size");
    cr_expect_eq(nl_wanted_new_names(wanted, "maxSize")->len, 2);
    cr_expect_null(nl_wanted_new_names(wanted, "max_size"));
    cr_expect_eq(nl_wanted_names(wanted)->len, 3);
}
