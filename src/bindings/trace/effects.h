/* What calls do with names, whichever API they belong to. For the handlers of a trace. */
#pragma once

#include "bindings/text.h"
#include "bindings/trace/trace.h"

/* Each of these adds what the operation yields to the call's result. */
void nl_call_import(const NlCall *call, const NlThings *names);
/* `flags` go on the attributes. Setting one on the project's own module or type declares it. */
void nl_call_look_up(const NlCall *call, const NlThings *objects, const NlThings *names,
                     unsigned flags);
void nl_call_set(const NlCall *call, const NlThings *objects, const NlThings *names,
                 const NlThings *values);
/* `keywords` holds dictionaries, pybind11's arguments, or the caller's own **kwargs. */
void nl_call_invoke(const NlCall *call, const NlThings *callees, const NlThings *keywords);
/* With NULL `values`, the item is only read. */
void nl_call_use_item(const NlCall *call, const NlThings *dictionaries, const NlThings *keys,
                      const NlThings *values);
void nl_call_open_namespace(const NlCall *call, const NlThings *objects);
/* Declares a thing of the kind for each name. An owner that is not known is taken to be the module
 * in whose code the name stands, if `expects_module`. */
void nl_call_declare(const NlCall *call, NlThingKind kind, const NlThings *owners,
                     const NlThings *names, bool expects_module);

/* Adds a thing like `pattern` to the result, and returns it. */
NlThing *nl_call_yield(const NlCall *call, NlThing pattern);
/* Flags the strings in the arguments from `first` on. */
void nl_call_flag_arguments(const NlCall *call, int first, unsigned flags);

/* Whether it is a module or a type that the project's C code makes. */
bool nl_thing_is_owner(const NlThing *thing);
