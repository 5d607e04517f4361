/* The hierarchy of classes, the project's and outside ones alike. Each `class` statement is one. */
#pragma once

#include "lang/python/names.h"

/* Flags of a class, which it also gets from its bases. */
enum {
    NL_PY_CLASS_UNREADABLE = 1 << 0, /* a base is not installed, or has no source */
    NL_PY_CLASS_OPEN = 1 << 1,       /* a base is computed, and may be any class of the project */
    NL_PY_CLASS_FRAMEWORK = 1 << 2,  /* a base is from outside the standard library */
    NL_PY_CLASS_ENUM = 1 << 3,
    NL_PY_CLASS_TYPED_DICT = 1 << 4,
    NL_PY_CLASS_TUPLE = 1 << 5,
    NL_PY_CLASS_META = 1 << 6,     /* its instances are classes */
    NL_PY_CLASS_PROTOCOL = 1 << 7, /* unrelated classes may stand in for it; not inherited */
};

typedef struct {
    NlId scope;
    unsigned flags;
    bool is_outside;
    NlMark unreadable_base;
    GPtrArray *ancestors;   /* itself first, and nearer ones before farther ones */
    GPtrArray *descendants; /* among the loaded modules; itself first */
    /* Kept by the functions below. */
    GPtrArray *relatives;
    GHashTable *related;
    unsigned related_count;
    GHashTable *members;
} NlPyClass;

#define NL_EACH_CLASS(each, classes) NL_EACH_POINTER (NlPyClass, each, classes)

/* The class whose body is `scope`, or NULL for any other scope. */
NlPyClass *nl_py_class(NlPyProject *project, NlId scope);
/* Enters the classes of all of the project's modules that are loaded. */
void nl_py_classify(NlPyProject *project);

/* The classes that share an instance with it: the ancestors of all its descendants. Borrowed. */
const GPtrArray *nl_py_relatives(NlPyClass *class);
/* What the class itself declares under the name. */
NlId nl_py_own_member(const NlPyProject *project, NlPyClass *class, NlText name);
/* The nearest ancestor's, passing over the first `skip` of them. */
NlId nl_py_inherited_member(const NlPyProject *project, const NlPyClass *class, NlText name,
                            unsigned skip);
