/* Reads records as declarations. A type's record keeps its classes in the cell "classes". */
#include "bindings/cpython/tables.h"

#include "bindings/trace/effects.h"

typedef struct {
    const char *type;
    NlThingKind kind;
    const char *name;
    const char *doc;
    const char *values[2];
} RowLayout;

static const RowLayout row_layouts[] = {
    {"PyMethodDef", NL_THING_FUNCTION, "ml_name", "ml_doc", {"ml_meth", ""}},
    {"PyGetSetDef", NL_THING_PROPERTY, "name", "doc", {"get", "set"}},
    {"PyMemberDef", NL_THING_PROPERTY, "name", "doc", {"offset", ""}},
    {"PyStructSequence_Field", NL_THING_PROPERTY, "name", "doc", {"", ""}},
};

/* The numbers are those of typeslots.h, which the stable ABI fixes. */
static const struct {
    uint64_t number;
    const char *field;
} slots[] = {{48, "tp_base"}, {50, "tp_call"},    {56, "tp_doc"},     {60, "tp_init"},
             {65, "tp_new"},  {64, "tp_methods"}, {72, "tp_members"}, {73, "tp_getset"}};

static void declare_row(NlTrace *trace, NlThing *owner, NlThing *row, const RowLayout *layout)
{
    row->flags |= NL_THING_ATTACHED;
    NL_EACH_THING (name, nl_thing_cell(row, layout->name)) {
        if (name->kind != NL_THING_STRING) {
            trace->has_untraced_export = true;
            continue;
        }
        NlThing *declared = nl_thing(
            trace->pool, (NlThing){layout->kind, row->term, .parent = owner, .name = name});
        nl_thing_keep_all(declared, "docs", nl_thing_cell(row, layout->doc));
        for (size_t i = 0; i < G_N_ELEMENTS(layout->values); i++)
            nl_thing_keep_all(declared, "values", nl_thing_cell(row, layout->values[i]));
    }
}

static void declare_if_row(NlTrace *trace, NlThing *owner, NlThing *row)
{
    for (size_t i = 0; i < G_N_ELEMENTS(row_layouts); i++) {
        if (nl_thing_is_record(row, row_layouts[i].type))
            declare_row(trace, owner, row, &row_layouts[i]);
    }
}

static void declare_rows(NlTrace *trace, NlThing *owner, const NlThing *record)
{
    static const char *const tables[] = {"m_methods", "tp_methods", "tp_members", "tp_getset",
                                         "fields"};

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        NL_EACH_THING (row, nl_thing_cell(record, tables[i]))
            declare_if_row(trace, owner, row);
    }
}

/* Gives a spec the fields that a static type would have. */
static void unfold_slots(NlThing *spec)
{
    NL_EACH_THING (slot, nl_thing_cell(spec, "slots")) {
        const NlThing *number = nl_things_find(nl_thing_cell(slot, "slot"), NL_THING_NUMBER);
        for (size_t i = 0; number && i < G_N_ELEMENTS(slots); i++) {
            if (slots[i].number == number->term->key)
                nl_thing_keep_all(spec, slots[i].field, nl_thing_cell(slot, "pfunc"));
        }
    }
}

static void declare_special(NlTrace *trace, NlThing *class, const NlThing *type, const char *field)
{
    NlThing special = {NL_THING_FUNCTION, type->term, .parent = class};

    if (!nl_things_find(nl_thing_cell(type, field), NL_THING_SYMBOL))
        return;
    /* Another term makes it another thing than the constructor. */
    if (g_str_equal(field, "tp_call"))
        special = (NlThing){NL_THING_FUNCTION, class->name->term, .parent = class,
                            .flags = NL_THING_CALLED};
    nl_thing_keep_all(nl_thing(trace->pool, special), "values", nl_thing_cell(type, field));
}

static void declare_type(NlTrace *trace, NlThing *type, const char *name_field)
{
    NlThing *home = nl_thing(trace->pool, (NlThing){NL_THING_HOME, .term = type->term});

    unfold_slots(type);
    NL_EACH_THING (name, nl_thing_cell(type, name_field)) {
        if (name->kind != NL_THING_STRING)
            continue;
        NlThing *class = nl_thing(
            trace->pool, (NlThing){NL_THING_CLASS, type->term, .parent = home, .name = name});
        nl_thing_keep(type, "classes", class);
        nl_thing_keep_all(class, "bases", nl_thing_cell(type, "tp_base"));
        nl_thing_keep_all(class, "docs", nl_thing_cell(type, "tp_doc"));
        declare_special(trace, class, type, "tp_new");
        declare_special(trace, class, type, "tp_init");
        declare_special(trace, class, type, "tp_call");
        declare_rows(trace, class, type);
    }
}

void nl_cpython_declare_tables(NlTrace *trace)
{
    NL_EACH_THING (thing, trace->pool->all) {
        if (nl_thing_is_record(thing, "_typeobject"))
            declare_type(trace, thing, "tp_name");
        else if (nl_thing_is_record(thing, "PyType_Spec") ||
                 nl_thing_is_record(thing, "PyStructSequence_Desc"))
            declare_type(trace, thing, "name");
        else if (nl_thing_is_owner(thing))
            declare_rows(trace, thing, thing);
    }
    NL_EACH_THING (row, trace->pool->all) {
        if (!(row->flags & NL_THING_ATTACHED))
            declare_if_row(trace, trace->pool->unknown, row);
    }
}
