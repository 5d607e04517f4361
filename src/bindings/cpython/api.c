/* One table row for each family of functions, and what a call of it does to a trace. */
#include "bindings/cpython/api.h"

#include "bindings/trace/effects.h"

#include <string.h>

/* `at` is the position of the argument that the effect is about. */
typedef void Effect(const NlCall *call, int at);

static void ignore(const NlCall *call, int at)
{
    (void)at;
    g_ptr_array_add(call->result, call->trace->pool->unknown);
}

static void pass_on(const NlCall *call, int at)
{
    nl_things_add_all(call->result, nl_call_argument(call, at));
}

/* The length may be written as a number, which would not follow the string. */
static void pass_on_sized(const NlCall *call, int at)
{
    nl_things_flag_strings(nl_call_argument(call, at), NL_THING_DOUBTED);
    pass_on(call, at);
}

static void import(const NlCall *call, int at)
{
    nl_call_import(call, nl_call_argument(call, at));
}

/* A function that clears errors may look up what is not there. */
static unsigned lookup_flags(const NlCall *call)
{
    const NlOutline *outline = call->term->outline;

    for (unsigned i = 0; call->trace->is_closing && i < outline->term_count; i++) {
        if (outline->terms[i].kind == NL_TERM_CALL &&
            g_str_equal(outline->terms[i].text, "PyErr_Clear"))
            return NL_THING_PROBED;
    }
    return 0;
}

static void look_up(const NlCall *call, int at)
{
    nl_call_look_up(call, nl_call_argument(call, 0), nl_call_argument(call, at),
                    lookup_flags(call));
}

static void probe(const NlCall *call, int at)
{
    nl_call_look_up(call, nl_call_argument(call, 0), nl_call_argument(call, at), NL_THING_PROBED);
}

static void set(const NlCall *call, int at)
{
    nl_call_set(call, nl_call_argument(call, 0), nl_call_argument(call, at),
                nl_call_argument(call, at + 1));
}

static void invoke(const NlCall *call, int at)
{
    nl_call_invoke(call, nl_call_argument(call, 0), nl_call_argument(call, at));
}

/* The callee may look up a string that it is given, as attrgetter does. */
static void doubt_arguments(const NlCall *call, int first)
{
    bool has_format = !strstr(call->term->text, "Arg") && !strstr(call->term->text, "CallObject");

    nl_call_flag_arguments(call, first + has_format, NL_THING_DOUBTED);
}

static void invoke_plainly(const NlCall *call, int at)
{
    doubt_arguments(call, at + 1);
    nl_call_invoke(call, nl_call_argument(call, at), &(NlThings){0});
}

/* The name is the first argument or the second, and the object the other. */
static void call_method(const NlCall *call, int at)
{
    g_autoptr(NlThings) methods = g_ptr_array_new();
    NlCall lookup = *call;

    lookup.result = methods;
    if (at)
        doubt_arguments(call, at + 1);
    nl_call_look_up(&lookup, nl_call_argument(call, 1 - at), nl_call_argument(call, at),
                    lookup_flags(call));
    nl_call_invoke(call, methods, at ? &(NlThings){0} : nl_call_argument(call, 3));
}

static void read_item(const NlCall *call, int at)
{
    nl_call_use_item(call, nl_call_argument(call, 0), nl_call_argument(call, at), NULL);
}

static void set_item(const NlCall *call, int at)
{
    nl_call_use_item(call, nl_call_argument(call, 0), nl_call_argument(call, at),
                     nl_call_argument(call, at + 1));
}

/* The dictionary may hold the keywords that Python gave to the function. */
static void note_walk(const NlCall *call, int at)
{
    NL_EACH_THING (given, nl_call_argument(call, at)) {
        if (given->kind == NL_THING_PARAMETER && given->symbol)
            nl_thing(call->trace->pool, (NlThing){NL_THING_SYMBOL, .symbol = given->symbol,
                                                  .flags = NL_THING_WALKS_KEYS});
    }
}

static void merge(const NlCall *call, int at)
{
    NL_EACH_THING (source, nl_call_argument(call, at))
        nl_call_use_item(call, nl_call_argument(call, 0), nl_thing_cell(source, "keys"),
                         &(NlThings){0});
    note_walk(call, at);
}

static void walk_items(const NlCall *call, int at)
{
    nl_things_flag_strings(nl_call_argument(call, at), NL_THING_LOST);
    note_walk(call, at);
    ignore(call, at);
}

static void open_namespace(const NlCall *call, int at)
{
    nl_call_open_namespace(call, nl_call_argument(call, at));
}

static void make_dictionary(const NlCall *call, int at)
{
    (void)at;
    nl_call_yield(call, (NlThing){NL_THING_DICTIONARY, .term = call->term});
}

static void build_value(const NlCall *call, int at)
{
    const NlThing *format = nl_things_find(nl_call_argument(call, at), NL_THING_STRING);
    const char *units = format ? format->term->text : "(";

    if (*units == '{') {
        NlThing *dictionary =
            nl_call_yield(call, (NlThing){NL_THING_DICTIONARY, .term = call->term});
        for (int i = at + 1; i < nl_call_argument_count(call); i += 2) {
            NL_EACH_THING (key, nl_call_argument(call, i)) {
                if (key->kind == NL_THING_STRING)
                    nl_thing_keep(dictionary, "keys", key);
            }
        }
    } else if (strlen(units) == 1) {
        pass_on(call, at + 1);
    } else {
        nl_call_flag_arguments(call, at + 1, NL_THING_LOST);
        ignore(call, at);
    }
}

static void add_object(const NlCall *call, int at)
{
    g_autoptr(NlThings) declared = g_ptr_array_new();
    NlCall declaration = *call;

    declaration.result = declared;
    nl_call_declare(&declaration, NL_THING_OBJECT, nl_call_argument(call, 0),
                    nl_call_argument(call, at), true);
    NL_EACH_THING (object, declared)
        nl_thing_keep_all(object, "values", nl_call_argument(call, at + 1));
}

static void add_functions(const NlCall *call, int at)
{
    NlThing *home = nl_thing(call->trace->pool, (NlThing){NL_THING_HOME, .term = call->term});
    NlThing *module = nl_things_find(nl_call_argument(call, 0), NL_THING_RECORD);

    if (module || call->trace->is_closing)
        nl_thing_keep_all(module ? module : home, "m_methods", nl_call_argument(call, at));
}

/* The row's name is only what the function object calls itself. */
static void make_function(const NlCall *call, int at)
{
    NL_EACH_THING (row, nl_call_argument(call, at))
        row->flags |= NL_THING_ATTACHED;
    ignore(call, at);
}

/* The spec is one of the first three arguments, and the bases follow it. */
static void make_type(const NlCall *call, int at)
{
    NL_EACH_THING (spec, nl_call_argument(call, at))
        nl_thing_keep_all(spec, "tp_base", nl_call_argument(call, at + 1));
    pass_on(call, at);
}

static void make_exception(const NlCall *call, int at)
{
    NL_EACH_THING (name, nl_call_argument(call, 0)) {
        if (name->kind != NL_THING_STRING)
            continue;
        NlThing *home = nl_thing(call->trace->pool, (NlThing){NL_THING_HOME, .term = name->term});
        NlThing *class = nl_call_yield(
            call, (NlThing){NL_THING_CLASS, call->term, .parent = home, .name = name});
        nl_thing_keep_all(class, "bases", nl_call_argument(call, at));
    }
}

/* `at` is the format. The keywords follow it, and the arguments tell whose they are. */
static void parse_arguments(const NlCall *call, int at)
{
    bool has_keywords = at == 2;
    const NlThings *keywords = has_keywords ? nl_call_argument(call, at + 1) : &(NlThings){0};

    NL_EACH_THING (given, nl_call_argument(call, has_keywords)) {
        if (given->kind == NL_THING_DICTIONARY)
            nl_things_flag_strings(nl_thing_cell(given, "keys"), NL_THING_DOUBTED);
        if (given->kind != NL_THING_PARAMETER)
            continue;
        NlThing *function =
            nl_thing(call->trace->pool, (NlThing){NL_THING_SYMBOL, .symbol = given->symbol});
        nl_thing_keep_all(function, "formats", nl_call_argument(call, at));
        nl_thing_keep_all(function, "keywords", keywords);
    }
    if (call->trace->is_closing &&
        !nl_things_find(nl_call_argument(call, has_keywords), NL_THING_PARAMETER))
        nl_things_flag_strings(keywords, NL_THING_DOUBTED);
}

/* What Python passes in stays recognisable when it is read as text and compared. */
static void read_text(const NlCall *call, int at)
{
    pass_on(call, at);
    if (call->trace->is_closing && !nl_things_find(nl_call_argument(call, at), NL_THING_STRING))
        nl_call_yield(call, (NlThing){NL_THING_PARAMETER, .term = call->term});
}

static void name_capsule(const NlCall *call, int at)
{
    NL_EACH_THING (name, nl_call_argument(call, at)) {
        if (name->kind == NL_THING_STRING)
            name->flags |= NL_THING_PATH;
    }
    ignore(call, at);
}

static void run_code(const NlCall *call, int at)
{
    nl_things_flag_strings(nl_call_argument(call, at), NL_THING_CODE);
    for (int i = at + 1; i < nl_call_argument_count(call); i++) {
        NL_EACH_THING (globals, nl_call_argument(call, i))
            nl_things_flag_strings(nl_thing_cell(globals, "keys"), NL_THING_DOUBTED);
    }
    ignore(call, at);
}

static void doubt(const NlCall *call, int at)
{
    nl_call_flag_arguments(call, at, NL_THING_DOUBTED);
    ignore(call, at);
}

/* Modules are named by the keys of its result, or by the items of a list that it is given. */
static void import_untraced(const NlCall *call, int at)
{
    call->trace->has_untraced_lookup = true;
    doubt(call, at);
}

/* The first row that names a function holds. A leading underscore does not count. */
static const struct {
    const char *functions;
    Effect *effect;
    int at;
} families[] = {
    {"Py_DECREF Py_XDECREF Py_INCREF Py_XINCREF Py_DecRef Py_IncRef", ignore, 0},
    {"PyErr_NewExceptionWithDoc", make_exception, 2},
    {"PyErr_NewException", make_exception, 1},
    {"PyErr_* PySys_* Py_FatalError* PyArg_BadArgument PyArg_No* PyArg_CheckPositional", ignore, 0},
    {"PyUnicode_DecodeFSDefault PyUnicode_DecodeLocale", pass_on, 0},
    {"PyUnicode_FromStringAndSize PyUnicode_Decode*", pass_on_sized, 0},
    {"PyUnicode_FromString PyUnicode_InternFromString PyUnicode_FromId "
     "PyDict_Copy PyBytes_FromString* Py_NewRef Py_XNewRef PyModule_Create* PyModuleDef_Init "
     "PyModule_FromDefAndSpec* PyState_FindModule PyStructSequence_NewType PyImport_ReloadModule",
     pass_on, 0},
    {"PyUnicode_AsUTF8* PyBytes_AsString PyBytes_AS_STRING", read_text, 0},
    {"PyImport_Import PyImport_ImportModule PyImport_ImportModuleNoBlock PyImport_AddModule* "
     "PyImport_GetModule",
     import, 0},
    {"PyObject_GetAttr* PyObject_GenericGetAttr PyObject_DelAttr* tp_getattr*", look_up, 1},
    {"PyObject_HasAttr* PyObject_GetOptionalAttr* PyObject_LookupAttr* PyType_Lookup*", probe, 1},
    {"PyObject_SetAttr* PyObject_GenericSetAttr tp_setattr*", set, 1},
    {"PyObject_CallMethod* PyEval_CallMethod", call_method, 1},
    {"PyObject_VectorcallMethod", call_method, 0},
    {"PyObject_Call PyEval_CallObjectWithKeywords", invoke, 2},
    {"PyObject_Vectorcall PyObject_VectorcallDict", invoke, 3},
    {"PyObject_Call* PyEval_CallFunction", invoke_plainly, 0},
    {"PyDict_GetItem* PyDict_DelItem* PyDict_Contains* PyDict_Pop* PyMapping_GetItemString "
     "PyMapping_HasKey* PyObject_GetItem",
     read_item, 1},
    {"PyDict_SetItem* PyDict_SetDefault* PyMapping_SetItemString PyObject_SetItem", set_item, 1},
    {"PyModule_GetDict PyType_GetDict PyObject_GenericGetDict PyObject_GetDictPtr "
     "PyEval_GetGlobals",
     open_namespace, 0},
    {"PyDict_Update PyDict_Merge", merge, 1},
    {"PyDict_Next PyDict_Items PyDict_Keys", walk_items, 0},
    {"PyDict_New", make_dictionary, 0},
    {"PyCFunction_New* PyCMethod_New", make_function, 0},
    {"Py_BuildValue*", build_value, 0},
    {"PyModule_AddFunctions", add_functions, 1},
    {"PyModule_AddType PyModule_SetDocString", ignore, 0},
    {"PyModule_Add*", add_object, 1},
    {"PyType_FromSpec*", make_type, 0},
    {"PyType_FromModuleAndSpec", make_type, 1},
    {"PyType_FromMetaclass", make_type, 2},
    {"PyArg_ParseTupleAndKeywords PyArg_ParseTupleAndKeywords_SizeT", parse_arguments, 2},
    {"PyArg_ParseTuple PyArg_ParseTuple_SizeT PyArg_UnpackTuple PyArg_Parse PyArg_Parse_SizeT",
     parse_arguments, 1},
    {"PyCapsule_Import", name_capsule, 0},
    {"PyCapsule_New PyCapsule_GetPointer PyCapsule_IsValid", name_capsule, 1},
    {"PyRun_* Py_CompileString*", run_code, 0},
    {"PyImport_GetModuleDict PyImport_ImportModuleLevel*", import_untraced, 0},
    {"PyArg_* PyImport_* PyModule_New* PyUnicode_Compare* PyUnicode_Equal*", doubt, 0},
};

bool nl_cpython_follow(const NlCall *call)
{
    const char *name = call->term->text + (*call->term->text == '_');

    if (!nl_is_among(name, "Py* tp_*") || call->term->kind != NL_TERM_CALL)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        if (nl_is_among(name, families[i].functions)) {
            families[i].effect(call, families[i].at);
            return true;
        }
    }
    return false;
}
