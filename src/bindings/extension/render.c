/* A module's shadow reads like this, and the names that start with _0 are spelled nowhere:
 *
 *     def _0any(*_0rest): return _0rest[0]
 *     class Meter(dict):
 *         def read(self, unit=None): return _0any()
 *     LIMIT = _0any()
 *     import hooks as _0m7
 *
 * The imports come last, since only then is it known which are needed. */
#include "bindings/extension/render.h"

#include "bindings/shadows.h"
#include "bindings/trace/effects.h"
#include "words/identifier.h"

#include <string.h>

#define ANYTHING "_0any()"

typedef struct {
    NlSurface *surface;
    NlShadow *shadow;
    const NlMember *module;  /* that the shadow stands for */
    GPtrArray *used_modules; /* members */
    NlThings *used_imports;
} Renderer;

bool nl_is_python_name(const char *name)
{
    return nl_name_is_identifier(name) && !nl_name_is_python_keyword(name);
}

static bool is_module_path(const char *dotted, size_t length)
{
    g_autofree char *path = g_strndup(dotted, length);
    g_auto(GStrv) parts = g_strsplit(path, ".", -1);

    for (char **part = parts; *part; part++) {
        if (!nl_is_python_name(*part))
            return false;
    }
    return length > 0;
}

static void put(const Renderer *renderer, const char *text)
{
    g_string_append(renderer->shadow->text, text);
}

static void start_line(const Renderer *renderer, int depth, const char *text)
{
    g_string_append_printf(renderer->shadow->text, "\n%*s%s", 4 * depth, "", text);
}

/* Writes the dotted name that fills `length` bytes of a string from `start` on. */
static void put_spelled(const Renderer *renderer, NlThing *string, size_t start, size_t length)
{
    const char *text = string->term->text;

    for (size_t end = start + length; start < end; start++) {
        size_t part = MIN(strcspn(text + start, "."), end - start);
        NlPlace place = nl_string_place(string, start, part);
        if (!place.file)
            string->flags |= NL_THING_DOUBTED;
        nl_shadow_append(renderer->shadow, text + start, part, place);
        start += part;
        put(renderer, start < end ? "." : "");
    }
}

static void put_name(const Renderer *renderer, const NlMember *member)
{
    NlPlace place = member->places->len ? g_array_index(member->places, NlPlace, 0) : (NlPlace){0};
    nl_shadow_append(renderer->shadow, member->name, strlen(member->name), place);
}

static bool can_name(const Renderer *renderer, const NlMember *member)
{
    if (!member->parent)
        return member == renderer->module || is_module_path(member->name, strlen(member->name));
    return nl_is_python_name(member->name) && can_name(renderer, member->parent);
}

static void put_path(const Renderer *renderer, const NlMember *member)
{
    if (!member->parent) {
        g_string_append_printf(renderer->shadow->text, "_0e%u", member->number);
        if (!g_ptr_array_find(renderer->used_modules, member, NULL))
            g_ptr_array_add(renderer->used_modules, (void *)member);
        return;
    }
    if (member->parent != renderer->module) {
        put_path(renderer, member->parent);
        put(renderer, ".");
    }
    put(renderer, member->name);
}

/* The one of a thing's members that is nearest to the module being written, or NULL. */
static const NlMember *member_of(const Renderer *renderer, NlThing *thing)
{
    const GPtrArray *members = nl_surface_members_of(renderer->surface, thing);
    const NlMember *best = NULL;

    for (guint i = 0; i < members->len; i++) {
        const NlMember *member = g_ptr_array_index(members, i);
        if (can_name(renderer, member) && *member->name &&
            (!best || member->parent == renderer->module))
            best = member;
    }
    return best;
}

static void put_object(const Renderer *renderer, NlThing *thing)
{
    const char *name = nl_thing_name(thing);

    if (thing->kind == NL_THING_IMPORT && is_module_path(name, strlen(name))) {
        g_string_append_printf(renderer->shadow->text, "_0m%u", thing->number);
        g_ptr_array_add(renderer->used_imports, thing);
    } else if (thing->kind == NL_THING_ATTRIBUTE && nl_is_python_name(name)) {
        put_object(renderer, thing->parent);
        g_string_append_printf(renderer->shadow->text, ".%s", name);
    } else if (thing->kind == NL_THING_RESULT) {
        put_object(renderer, thing->parent);
        put(renderer, "()");
    } else if (nl_thing_is_owner(thing) && member_of(renderer, thing)) {
        put_path(renderer, member_of(renderer, thing));
    } else {
        put(renderer, ANYTHING);
    }
}

/* PyDict_Type is `dict`, and PyExc_KeyError is `KeyError`. */
static char *builtin_name(const char *variable)
{
    if (g_str_has_prefix(variable, "PyExc_"))
        return g_strdup(variable + strlen("PyExc_"));
    if (g_str_equal(variable, "PyLong_Type") || g_str_equal(variable, "PyUnicode_Type"))
        return g_strdup(variable[2] == 'L' ? "int" : "str");
    if (!g_str_has_prefix(variable, "Py") || !g_str_has_suffix(variable, "_Type"))
        return g_strdup("");
    return g_ascii_strdown(variable + strlen("Py"), (gssize)(strlen(variable) - strlen("Py_Type")));
}

static void put_bases(const Renderer *renderer, const NlMember *class)
{
    nl_things_settle(class->bases);
    put(renderer, class->kind == NL_THING_ENUM ? "(_0enum.Enum" : "(");
    NL_EACH_THING (base, class->bases) {
        g_autofree char *builtin =
            base->kind == NL_THING_OUTSIDE ? builtin_name(base->term->text) : NULL;
        if (builtin && nl_name_is_python_builtin(builtin))
            put(renderer, builtin);
        else if (base->kind == NL_THING_ATTRIBUTE ||
                 (nl_thing_is_owner(base) && member_of(renderer, base)))
            put_object(renderer, base);
        else
            continue;
        put(renderer, ", ");
    }
    put(renderer, "):");
}

static void put_function(const Renderer *renderer, const NlMember *function, int depth)
{
    bool is_static = function->flags & NL_THING_STATIC;
    bool walks_keys = function->flags & NL_THING_WALKS_KEYS;

    if (is_static)
        start_line(renderer, depth, "@staticmethod");
    start_line(renderer, depth, "def ");
    put_name(renderer, function);
    put(renderer, depth && !is_static ? "(_0self, " : "(");
    for (guint i = 0; i < function->members->len; i++) {
        const NlMember *keyword = g_ptr_array_index(function->members, i);
        if (!nl_is_python_name(keyword->name))
            continue;
        put_name(renderer, keyword);
        put(renderer, "=" ANYTHING ", ");
    }
    put(renderer, function->callees->len || walks_keys ? "*_0rest, **_0keywords):" : "*_0rest):");
    /* A keyword that it does not spell may become an attribute, or go on to any callable. */
    if (walks_keys)
        start_line(renderer, depth + 1,
                   ANYTHING ".__dict__.update(_0keywords); " ANYTHING "(**_0keywords)");
    NL_EACH_THING (callee, function->callees) {
        start_line(renderer, depth + 1, "");
        put_object(renderer, callee);
        put(renderer, "(**_0keywords)");
    }
    start_line(renderer, depth + 1, "return " ANYTHING);
}

static void put_value(const Renderer *renderer, const NlMember *object)
{
    nl_things_settle(object->values);
    put(renderer, " = ");
    put_object(renderer, object->values->len == 1 ? g_ptr_array_index(object->values, 0)
                                                  : renderer->surface->trace->pool->unknown);
}

/* pybind11's export_values() puts each value beside its enum too, under the same string. */
static void put_unscoped_values(const Renderer *renderer, const NlMember *enumeration, int depth)
{
    for (guint i = 0; i < enumeration->members->len; i++) {
        const NlMember *value = g_ptr_array_index(enumeration->members, i);
        if (value->kind == NL_THING_OBJECT && nl_is_python_name(value->name)) {
            start_line(renderer, depth, "");
            put_name(renderer, value);
            put(renderer, " = " ANYTHING);
        }
    }
}

static void put_members(const Renderer *renderer, const NlMember *owner, int depth);

static void put_member(const Renderer *renderer, const NlMember *member, int depth)
{
    if (member->kind == NL_THING_FUNCTION) {
        put_function(renderer, member, depth);
    } else if (member->kind == NL_THING_CLASS || member->kind == NL_THING_ENUM) {
        start_line(renderer, depth, "class ");
        if (nl_is_python_name(member->name))
            put_name(renderer, member);
        else
            g_string_append_printf(renderer->shadow->text, "_0c%u", member->number);
        put_bases(renderer, member);
        start_line(renderer, depth + 1, "pass");
        put_members(renderer, member, depth + 1);
        if (member->flags & NL_THING_UNSCOPED)
            put_unscoped_values(renderer, member, depth);
    } else if (member->kind == NL_THING_PROPERTY && depth) {
        start_line(renderer, depth, "def _0set(_0self): _0self.");
        put_name(renderer, member);
        put(renderer, " = " ANYTHING);
    } else {
        start_line(renderer, depth, "");
        put_name(renderer, member);
        put_value(renderer, member);
    }
}

static void put_members(const Renderer *renderer, const NlMember *owner, int depth)
{
    for (guint i = 0; i < owner->members->len; i++) {
        const NlMember *member = g_ptr_array_index(owner->members, i);
        if (nl_is_python_name(member->name) || member->kind == NL_THING_CLASS)
            put_member(renderer, member, depth);
    }
}

static void put_lookup(const Renderer *renderer, NlThing *lookup)
{
    bool is_keyword = lookup->kind == NL_THING_KEYWORD;
    bool is_probe = !is_keyword && lookup->flags & NL_THING_PROBED;

    start_line(renderer, 0, is_probe ? "hasattr(" : "");
    put_object(renderer, lookup->parent);
    put(renderer, is_probe ? ", '" : is_keyword ? "(" : ".");
    put_spelled(renderer, lookup->name, 0, strlen(nl_thing_name(lookup)));
    put(renderer, is_probe ? "')" : is_keyword ? "=" ANYTHING ")" : "");
    if (!is_probe && lookup->flags & NL_THING_WRITTEN)
        put(renderer, " = " ANYTHING);
}

/* Imports the module of "package.module.name", and with `is_lookup` takes the name from it. */
static void put_dotted(const Renderer *renderer, NlThing *string, bool is_lookup)
{
    const char *text = string->term->text;
    const char *name = nl_last_part(text);

    if (name == text || !is_module_path(text, strlen(text)))
        return;
    start_line(renderer, 0, "import ");
    put_spelled(renderer, string, 0, name - text - 1);
    g_string_append_printf(renderer->shadow->text, " as _0m%u", string->number);
    if (is_lookup) {
        g_string_append_printf(renderer->shadow->text, "\n_0m%u.", string->number);
        put_spelled(renderer, string, name - text, strlen(name));
    }
}

/* Python may use a string that it gets from C as it would one of its own: `getattr(row, ext.KEY)`.
 * `after` makes it an item or a key. */
static void put_strings(const Renderer *renderer, const NlThings *things, const char *after)
{
    NL_EACH_THING (string, things) {
        if (string->kind != NL_THING_STRING || !nl_is_python_name(string->term->text))
            continue;
        size_t length = strlen(string->term->text);
        start_line(renderer, 0, "_0any({'");
        nl_shadow_append(renderer->shadow, string->term->text, length,
                         nl_string_place(string, 0, length));
        put(renderer, after);
    }
}

static void put_handed_strings(const Renderer *renderer, NlThing *thing)
{
    if (thing->kind == NL_THING_OBJECT)
        put_strings(renderer, nl_thing_cell(thing, "values"), "'})");
    else if (thing->kind == NL_THING_DICTIONARY && thing->flags & NL_THING_RETURNED)
        put_strings(renderer, nl_thing_cell(thing, "keys"), "': 0})");
    else if (thing->flags & NL_THING_RETURNED)
        put_strings(renderer, &(NlThings){(void **)&thing, 1}, "'})");
}

static void put_lookups(const Renderer *renderer)
{
    NL_EACH_THING (thing, renderer->surface->trace->pool->all) {
        bool is_lookup = thing->kind == NL_THING_ATTRIBUTE || thing->kind == NL_THING_KEYWORD;
        NlThing *module_name = nl_things_find(nl_thing_cell(thing, "m_name"), NL_THING_STRING);
        if (is_lookup && thing->parent && nl_is_python_name(nl_thing_name(thing)))
            put_lookup(renderer, thing);
        else if (thing->kind == NL_THING_IMPORT)
            g_ptr_array_add(renderer->used_imports, thing);
        else if (thing->kind == NL_THING_CLASS)
            put_dotted(renderer, thing->name, false);
        else if (module_name)
            put_dotted(renderer, module_name, false);
        else if (thing->flags & NL_THING_PATH)
            put_dotted(renderer, thing, true);
        else
            put_handed_strings(renderer, thing);
    }
}

static void put_imports(const Renderer *renderer)
{
    nl_things_settle(renderer->used_imports);
    NL_EACH_THING (import, renderer->used_imports) {
        if (!is_module_path(nl_thing_name(import), strlen(nl_thing_name(import))))
            continue;
        start_line(renderer, 0, "import ");
        put_spelled(renderer, import->name, 0, strlen(nl_thing_name(import)));
        g_string_append_printf(renderer->shadow->text, " as _0m%u", import->number);
    }
    for (guint i = 0; i < renderer->used_modules->len; i++) {
        const NlMember *module = g_ptr_array_index(renderer->used_modules, i);
        g_string_append_printf(renderer->shadow->text, "\nimport %s as _0e%u", module->name,
                               module->number);
    }
    if (strstr(renderer->shadow->text->str, "_0enum"))
        start_line(renderer, 0, "import enum as _0enum");
    put(renderer, "\n");
}

/* Without a module, it writes the lookups. */
static void render(NlSurface *surface, const NlMember *module, GArray *shadows)
{
    g_autoptr(GPtrArray) used_modules = g_ptr_array_new();
    g_autoptr(NlThings) used_imports = g_ptr_array_new();
    NlShadow *shadow = nl_shadows_add(shadows, module && *module->name ? module->name : NULL,
                                      (module ? module : surface->stray)->file);
    Renderer renderer = {surface, shadow, module, used_modules, used_imports};

    put(&renderer, "def _0any(*_0rest): return _0rest[0]");
    if (module)
        put_members(&renderer, module, 0);
    else
        put_lookups(&renderer);
    put_imports(&renderer);
    g_debug("the shadow of '%s':\n%s", module ? module->name : "lookups", shadow->text->str);
}

void nl_render_shadows(NlSurface *surface, GArray *shadows)
{
    if (!surface->stray->file)
        return;
    for (guint i = 0; i < surface->members->len; i++) {
        const NlMember *member = g_ptr_array_index(surface->members, i);
        if (!member->parent)
            render(surface, member, shadows);
    }
    render(surface, NULL, shadows);
}
