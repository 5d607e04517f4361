/* Sorts the declared things of a trace into members, and merges those that have one name. */
#include "bindings/extension/surface.h"

#include "index/wanted.h"

#include <string.h>

static const NlTerm *find_piece(const NlThing *string, size_t offset, size_t length)
{
    for (unsigned i = 0; i < string->term->child_count; i++) {
        const NlTerm *piece = string->term->children[i];
        if (piece->key <= offset && offset + length <= piece->key + strlen(piece->text))
            return piece;
    }
    return NULL;
}

NlPlace nl_string_place(const NlThing *string, size_t offset, size_t length)
{
    const NlTerm *piece = find_piece(string, offset, length);

    if (!piece)
        return (NlPlace){0};
    return (NlPlace){piece->place.file, piece->place.offset + offset - piece->key};
}

static void free_member(void *data)
{
    NlMember *member = data;

    g_free(member->name);
    g_array_unref(member->places);
    g_ptr_array_unref(member->values);
    g_ptr_array_unref(member->bases);
    g_ptr_array_unref(member->callees);
    g_ptr_array_unref(member->members);
    g_free(member);
}

/* An object that is added under the name of a class is that class. */
static NlMember *add_member(NlSurface *surface, NlMember *parent, NlThingKind kind,
                            const char *name)
{
    NlThingKind category = kind == NL_THING_OBJECT ? NL_THING_CLASS : kind;
    g_autofree char *key = g_strdup_printf("%u %d %s", parent ? parent->number : 0, category, name);
    NlMember *member = g_hash_table_lookup(surface->member_by_name, key);

    if (member) {
        member->kind = MIN(member->kind, kind);
        return member;
    }
    member = g_new(NlMember, 1);
    *member = (NlMember){kind,
                         g_strdup(name),
                         parent,
                         surface->members->len + 1,
                         .places = g_array_new(false, false, sizeof(NlPlace)),
                         .values = g_ptr_array_new(),
                         .bases = g_ptr_array_new(),
                         .callees = g_ptr_array_new(),
                         .members = g_ptr_array_new()};
    g_ptr_array_add(surface->members, member);
    g_hash_table_insert(surface->member_by_name, g_steal_pointer(&key), member);
    if (parent)
        g_ptr_array_add(parent->members, member);
    return member;
}

/* Returns whether the member's name is written at that offset of the string. */
static bool add_place(NlMember *member, const NlThing *string, size_t offset)
{
    NlPlace place = nl_string_place(string, offset, strlen(member->name));

    if (place.file && !member->places->len)
        member->is_token = find_piece(string, offset, strlen(member->name))->kind == NL_TERM_TOKEN;
    if (place.file)
        g_array_append_val(member->places, place);
    return place.file;
}

static NlMember *declare(NlSurface *surface, NlMember *parent, NlThingKind kind, NlThing *string)
{
    const char *text = string->term->text;
    /* One table often gives exceptions their dotted names and, cut short, their attributes. */
    const char *name =
        kind == NL_THING_CLASS || kind == NL_THING_OBJECT ? nl_last_part(text) : text;
    NlMember *member = add_member(surface, parent, kind, name);

    if (!add_place(member, string, name - text) || parent == surface->stray)
        string->flags |= NL_THING_DOUBTED;
    return member;
}

static NlMember *add_module(NlSurface *surface, const char *name, NlId file)
{
    NlMember *module = add_member(surface, NULL, NL_THING_MODULE, name);

    if (!module->file)
        module->file = file;
    return module;
}

/* Python goes by the init function's name, and a definition may add the package to it. */
static NlMember *module_of_initialiser(NlSurface *surface, const NlOutline *initialiser)
{
    const char *name = nl_homes_module_of(surface->trace->index, initialiser);
    g_autofree char *key = g_strdup_printf("%u %s", initialiser->place.file, name);
    NlMember *module = add_module(surface, key, initialiser->place.file);

    if (g_str_equal(module->name, key))
        memmove(module->name, name, strlen(name) + 1);
    return module;
}

static NlMember *module_of_definition(NlSurface *surface, const NlThing *definition)
{
    const NlOutline *outline = definition->term->outline;
    const NlThing *string = nl_things_find(nl_thing_cell(definition, "m_name"), NL_THING_STRING);
    const char *name = string ? string->term->text : "";
    const GPtrArray *initialisers = nl_homes_of(surface->homes, outline);

    for (guint i = 0; i < initialisers->len; i++) {
        NlMember *module = module_of_initialiser(surface, g_ptr_array_index(initialisers, i));
        if (g_str_equal(nl_last_part(module->name), nl_last_part(name))) {
            g_free(module->name);
            module->name = g_strdup(name);
            return module;
        }
        if (definition->flags & NL_THING_RETURNED)
            return module;
    }
    return *name ? add_module(surface, name, outline->place.file) : surface->stray;
}

static NlMember *add_submodule(NlSurface *surface, NlMember *parent, const NlThing *declared)
{
    g_autofree char *name = g_strconcat(parent->name, ".", nl_thing_name(declared), NULL);
    NlMember *module = add_module(surface, name, declared->term->outline->place.file);
    NlMember *attribute = add_member(surface, parent, NL_THING_OBJECT, nl_thing_name(declared));

    g_ptr_array_add(attribute->values, (void *)declared);
    return module;
}

static NlMember *add_declared(NlSurface *surface, NlMember *owner, const NlThing *declared)
{
    if (declared->kind == NL_THING_MODULE)
        return add_submodule(surface, owner, declared);

    NlMember *member =
        declared->name ? declare(surface, owner, declared->kind, declared->name)
                       : add_member(surface, owner, declared->kind,
                                    declared->flags & NL_THING_CALLED ? "__call__" : "__init__");
    member->flags |= declared->flags;
    nl_things_add_all(member->values, nl_thing_cell(declared, "values"));
    nl_things_add_all(member->bases, nl_thing_cell(declared, "bases"));
    return member;
}

static void find_members(NlSurface *surface, NlThing *thing, GPtrArray *members)
{
    if (thing->kind == NL_THING_HOME) {
        const GPtrArray *initialisers = nl_homes_of(surface->homes, thing->term->outline);
        for (guint i = 0; i < initialisers->len; i++)
            g_ptr_array_add(members, module_of_initialiser(surface, initialisers->pdata[i]));
    } else if (nl_thing_is_record(thing, "PyModuleDef")) {
        g_ptr_array_add(members, module_of_definition(surface, thing));
    } else if (thing->kind == NL_THING_RECORD) {
        NL_EACH_THING (class, nl_thing_cell(thing, "classes"))
            g_ptr_array_extend(members, (GPtrArray *)nl_surface_members_of(surface, class), NULL,
                               NULL);
    } else if (thing->kind >= NL_THING_MODULE) {
        const GPtrArray *owners = nl_surface_members_of(surface, thing->parent);
        for (guint i = 0; i < owners->len; i++)
            g_ptr_array_add(members, add_declared(surface, owners->pdata[i], thing));
    }
    if (!members->len && (thing->kind == NL_THING_HOME || thing->kind == NL_THING_UNKNOWN))
        g_ptr_array_add(members, surface->stray);
}

const GPtrArray *nl_surface_members_of(NlSurface *surface, NlThing *thing)
{
    GPtrArray *members = g_hash_table_lookup(surface->members_by_thing, thing);

    if (!members) {
        members = g_ptr_array_new();
        g_hash_table_insert(surface->members_by_thing, thing, members);
        find_members(surface, thing, members);
    }
    return members;
}

static void declare_keywords(NlSurface *surface, NlMember *function, const NlThings *strings)
{
    NL_EACH_THING (string, strings) {
        if (string->kind != NL_THING_STRING || !*string->term->text)
            continue;
        declare(surface, function, NL_THING_KEYWORD, string);
        if (function->parent == surface->stray)
            string->flags |= NL_THING_DOUBTED;
    }
}

/* A constructor goes by the name of its class. */
static NlMember *namesake_of(NlMember *function)
{
    return g_str_equal(function->name, "__init__") ? function->parent : function;
}

/* The name in "ll:name", or the whole string that PyArg_UnpackTuple takes. */
static void add_format(NlMember *function, const NlThing *format)
{
    const char *text = format->term->text;
    const char *name = strchr(text, ':') ? strchr(text, ':') + 1 : text;

    if (g_str_equal(name, namesake_of(function)->name))
        add_place(namesake_of(function), format, name - text);
}

static void add_implementation(NlSurface *surface, NlMember *function, const NlThing *code)
{
    declare_keywords(surface, function, nl_thing_cell(code, "keywords"));
    declare_keywords(surface, function, nl_thing_cell(code, "items"));
    function->flags |= code->flags & NL_THING_WALKS_KEYS;
    nl_things_add_all(function->callees, nl_thing_cell(code, "callees"));
    NL_EACH_THING (format, nl_thing_cell(code, "formats")) {
        if (format->kind == NL_THING_STRING)
            add_format(function, format);
    }
}

static void add_signature_keywords(const NlMember *function, const NlThing *doc)
{
    const char *text = doc->term->text;
    size_t end = strcspn(text, ")");

    for (size_t start = strcspn(text, "("); start < end; start += strcspn(text + start, ",")) {
        start += 1 + strspn(text + start + 1, " \n[");
        for (guint i = 0; i < function->members->len; i++) {
            NlMember *keyword = g_ptr_array_index(function->members, i);
            if (keyword->kind == NL_THING_KEYWORD &&
                g_str_has_prefix(text + start, keyword->name) &&
                !nl_is_word_byte(text[start + strlen(keyword->name)]))
                add_place(keyword, doc, start);
        }
    }
}

/* A docstring that opens with `name(a, b)`. */
static void add_signature(NlMember *member, const NlThing *doc)
{
    const char *text = doc->kind == NL_THING_STRING ? doc->term->text : "";

    if (!g_str_has_prefix(text, member->name) || text[strlen(member->name)] != '(')
        return;
    add_place(member, doc, 0);
    add_signature_keywords(member, doc);
    for (guint i = 0; i < member->members->len; i++) {
        if (namesake_of(g_ptr_array_index(member->members, i)) == member)
            add_signature_keywords(g_ptr_array_index(member->members, i), doc);
    }
}

static void add_details(NlSurface *surface, NlMember *member, const NlThing *declared)
{
    if (declared->kind == NL_THING_FUNCTION) {
        declare_keywords(surface, member, nl_thing_cell(declared, "keywords"));
        NL_EACH_THING (code, nl_thing_cell(declared, "values"))
            add_implementation(surface, member, code);
    }
}

static void add_docs(NlSurface *surface, NlMember *member, const NlThing *declared)
{
    (void)surface;
    NL_EACH_THING (doc, nl_thing_cell(declared, "docs"))
        add_signature(member, doc);
}

/* A type that one module makes and another adds is spelled alike in both. */
static void add_type_name(NlSurface *surface, NlMember *member, const NlThing *declared)
{
    NL_EACH_THING (value, nl_thing_cell(declared, "values")) {
        const GPtrArray *types = nl_surface_members_of(surface, value);
        for (guint i = 0; i < types->len; i++) {
            const NlMember *type = g_ptr_array_index(types, i);
            if (type != member && type->kind == NL_THING_CLASS &&
                g_str_equal(type->name, member->name))
                g_array_append_vals(member->places, type->places->data, type->places->len);
        }
    }
}

static void visit_declared(NlSurface *surface,
                           void (*visit)(NlSurface *, NlMember *, const NlThing *))
{
    NL_EACH_THING (thing, surface->trace->pool->all) {
        if (thing->kind < NL_THING_MODULE)
            continue;
        const GPtrArray *members = nl_surface_members_of(surface, thing);
        for (guint i = 0; i < members->len; i++)
            visit(surface, g_ptr_array_index(members, i), thing);
    }
}

/* Keywords that were read for a function that Python was not seen to get. */
static void doubt_unplaced_keywords(const NlSurface *surface)
{
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);

    NL_EACH_THING (thing, surface->trace->pool->all) {
        NL_EACH_THING (code, nl_thing_cell(thing, "values"))
            g_hash_table_add(placed, code);
    }
    NL_EACH_THING (code, surface->trace->pool->all) {
        if (code->kind == NL_THING_SYMBOL && !g_hash_table_contains(placed, code)) {
            nl_things_flag_strings(nl_thing_cell(code, "keywords"), NL_THING_DOUBTED);
            nl_things_flag_strings(nl_thing_cell(code, "items"), NL_THING_LOST);
        }
    }
}

NlSurface *nl_surface_new(NlTrace *trace)
{
    NlSurface *surface = g_new(NlSurface, 1);

    *surface = (NlSurface){
        .trace = trace,
        .homes = nl_homes_new(trace->index, trace->outlines),
        .members = g_ptr_array_new_with_free_func(free_member),
        .member_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .members_by_thing =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
    const NlOutline *first = trace->outlines->len ? g_ptr_array_index(trace->outlines, 0) : NULL;
    surface->stray = add_module(surface, "", first ? first->place.file : NL_NONE);
    NL_EACH_THING (thing, trace->pool->all) {
        if (nl_thing_is_record(thing, "PyModuleDef"))
            nl_surface_members_of(surface, thing);
    }
    visit_declared(surface, add_details);
    visit_declared(surface, add_docs);
    visit_declared(surface, add_type_name);
    doubt_unplaced_keywords(surface);
    return surface;
}

void nl_surface_free(NlSurface *surface)
{
    if (!surface)
        return;
    g_hash_table_unref(surface->members_by_thing);
    g_hash_table_unref(surface->member_by_name);
    g_ptr_array_unref(surface->members);
    nl_homes_free(surface->homes);
    g_free(surface);
}

const NlMember *nl_member_find(const NlMember *owner, const char *name)
{
    for (guint i = 0; i < owner->members->len; i++) {
        const NlMember *member = g_ptr_array_index(owner->members, i);
        const NlMember *value =
            member->flags & NL_THING_UNSCOPED ? nl_member_find(member, name) : NULL;
        if (value || g_str_equal(member->name, name))
            return value ? value : member;
    }
    return NULL;
}
