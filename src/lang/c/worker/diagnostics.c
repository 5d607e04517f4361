/* Turns the parser's errors into one warning for the user, and into marks for a rename's proof. */
#include "lang/c/worker/extract.h"

#include <string.h>

enum {
    MAX_ERRORS = 5000
};

/* The header that a message such as "'sdk.h' file not found" names, or NULL. Free it. */
static char *missing_header(const char *message)
{
    const char *end = strstr(message, "' file not found");
    return end && message[0] == '\'' ? g_strndup(message + 1, end - message - 1) : NULL;
}

/* An error in an outside template belongs to the project's line that instantiates it. */
static NlCSpot blame(NlCUnit *unit, CXDiagnostic error)
{
    const NlClang *clang = unit->clang;
    CXDiagnosticSet notes = clang->getChildDiagnostics(error);
    unsigned note_count = notes ? clang->getNumDiagnosticsInSet(notes) : 0;
    CXSourceLocation location = clang->getDiagnosticLocation(error);
    NlCSpot spot = nl_c_spelling(unit, location);

    if (!spot.file || spot.file->is_outside)
        spot = nl_c_expansion(unit, location);
    for (unsigned i = 0; i < note_count && (!spot.file || spot.file->is_outside); i++) {
        CXDiagnostic note = clang->getDiagnosticInSet(notes, i);

        spot = nl_c_expansion(unit, clang->getDiagnosticLocation(note));
        clang->disposeDiagnostic(note);
    }
    return spot.file && !spot.file->is_outside ? spot : (NlCSpot){unit->main_file, 0};
}

static unsigned line_of(const NlCUnit *unit, NlCSpot spot)
{
    NlPosition position = {0};

    nl_source_locate(nl_c_unit_source(unit, spot.file), spot.offset, &position);
    return position.line;
}

static void add_mark(NlCUnit *unit, NlMarkKind kind, NlCSpot spot, const char *text)
{
    nl_c_unit_enter(unit, spot.file);
    NlMark mark = {.kind = kind, .start = nl_c_place(unit, spot), .end = spot.offset};
    mark.text = nl_index_intern(unit->facts, text);
    nl_index_add_mark(unit->facts, mark);
}

static void add_error(NlCUnit *unit, CXDiagnostic error, bool is_first, GPtrArray *missing)
{
    g_autofree char *message =
        nl_clang_take(unit->clang, unit->clang->getDiagnosticSpelling(error));
    char *header = missing_header(message);
    NlCSpot spot = blame(unit, error);
    NlCSpot written = nl_c_expansion(unit, unit->clang->getDiagnosticLocation(error));

    g_array_append_val(unit->errors, written);
    /* Later errors mostly follow from the first. */
    if (header || is_first) {
        g_autofree char *warning =
            header ? g_strdup_printf("cannot find the header '%s'", header)
                   : g_strdup_printf("%s:%u: %s", spot.file->path, line_of(unit, spot), message);
        add_mark(unit, NL_MARK_WARNING, spot, warning);
    }
    if (header)
        g_ptr_array_add(missing, header);
    if (unit->wanted)
        add_mark(unit, NL_MARK_ERROR, spot, message);
}

bool nl_c_add_diagnostics(NlCUnit *unit, bool is_explained, GPtrArray *missing)
{
    const NlClang *clang = unit->clang;
    unsigned count = MIN(clang->getNumDiagnostics(unit->parsed), MAX_ERRORS);
    bool is_clean = true;

    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang->getDiagnostic(unit->parsed, i);

        if (clang->getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            add_error(unit, diagnostic, is_clean && !is_explained, missing);
            is_clean = false;
        }
        clang->disposeDiagnostic(diagnostic);
    }
    return is_clean;
}
