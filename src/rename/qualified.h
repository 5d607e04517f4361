/* Names as users qualify them: `Shape::area`, `pkg.mod.Shape.area`. The separators are equal. */
#pragma once

typedef enum {
    NL_QUALIFIED_DIFFERENT,
    NL_QUALIFIED_TAIL, /* it leaves out outer parts */
    NL_QUALIFIED_EQUAL,
} NlQualifiedMatch;

/* The last part, within `name`. */
const char *nl_unqualified(const char *name);

/* How `given` relates to a symbol's whole qualified name. A leading `::` asks for all of it. */
NlQualifiedMatch nl_qualified_match(const char *whole, const char *given);
