/* Keeps a shadow's text and its spans in step. */
#include "bindings/shadows.h"

static void clear_shadow(void *data)
{
    NlShadow *shadow = data;

    g_free(shadow->module);
    g_string_free(shadow->text, true);
    g_array_unref(shadow->spans);
}

GArray *nl_shadows_new(void)
{
    GArray *shadows = g_array_new(false, false, sizeof(NlShadow));

    g_array_set_clear_func(shadows, clear_shadow);
    return shadows;
}

NlShadow *nl_shadows_add(GArray *shadows, const char *module, NlId file)
{
    NlShadow shadow = {g_strdup(module), file, g_string_new(NULL),
                       g_array_new(false, false, sizeof(NlShadowSpan))};

    g_array_append_val(shadows, shadow);
    return &g_array_index(shadows, NlShadow, shadows->len - 1);
}

void nl_shadow_append(NlShadow *shadow, const char *text, size_t length, NlPlace place)
{
    NlShadowSpan span = {shadow->text->len, length, place};

    if (place.file)
        g_array_append_val(shadow->spans, span);
    g_string_append_len(shadow->text, text, (gssize)length);
}
