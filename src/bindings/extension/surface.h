/* What the project's C code shows to Python: a tree of modules, classes, functions and keywords. */
#pragma once

#include "bindings/extension/homes.h"
#include "bindings/text.h"
#include "bindings/trace/trace.h"

typedef struct NlMember {
    NlThingKind kind; /* that of a declared thing, or NL_THING_KEYWORD */
    char *name;       /* for a module, as much of its dotted name as is known */
    struct NlMember *parent;
    unsigned number;
    unsigned flags; /* those of its things */
    NlId file;      /* of a module */
    /* Where the name is declared, then where it is repeated: an overload, a docstring's signature.
     * Constructors and modules have none, like a name that no source spells. */
    GArray *places;
    bool is_token;    /* a macro makes the first of them a string */
    NlThings *values; /* what implements it, or what it holds */
    NlThings *bases;
    NlThings *callees;  /* to which it hands its **kwargs */
    GPtrArray *members; /* in the order they were met */
} NlMember;

typedef struct {
    NlTrace *trace;
    NlHomes *homes;
    GPtrArray *members; /* all of them */
    NlMember *stray;    /* the unnamed module of whatever has no known owner */
    GHashTable *member_by_name;
    GHashTable *members_by_thing;
} NlSurface;

/* Flags as doubted the strings that declare what it can't place. */
NlSurface *nl_surface_new(NlTrace *trace);
void nl_surface_free(NlSurface *surface);

/* The members that a thing is: several, where modules share code. Borrowed. */
const GPtrArray *nl_surface_members_of(NlSurface *surface, NlThing *thing);

/* The first with the name, or NULL. */
const NlMember *nl_member_find(const NlMember *owner, const char *name);

/* Where `length` bytes of a string from `offset` on are written. No file, if that is not known. */
NlPlace nl_string_place(const NlThing *string, size_t offset, size_t length);
