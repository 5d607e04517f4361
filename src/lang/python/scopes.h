/* Python's scope rules: which scope each name belongs to. */
#pragma once

#include "lang/python/unit.h"

/* Adds the unit's scopes and bare symbols, and tells each node its scope and symbol. */
void nl_py_bind_names(NlPyUnit *unit);
/* Adds symbols for `function.name = value`, each in a class scope that the assignment opens. */
void nl_py_declare_function_attributes(NlPyUnit *unit);

/* The class node of which `node` is the `self` or `cls`, or NULL. */
const NlPyNode *nl_py_receiver_class(const NlPyUnit *unit, const NlPyNode *node);
/* Whether a parameter is the `self` or `cls` of a method. */
bool nl_py_is_receiver(const NlPyNode *parameter);
/* The class whose body holds a definition. */
const NlPyNode *nl_py_class_of(const NlPyNode *definition);
/* Whether the call makes a class from a list of field names, as `namedtuple` does. */
bool nl_py_makes_record(const NlPyNode *call);
