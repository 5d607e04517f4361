/* Turns references into uses, and bases and overrides into links. */
#include "lang/c/worker/extract.h"
#include "lang/c/worker/symbols.h"

#include <string.h>

/* Whether `.`, `->` or `::` is written before the spot. */
static bool follows_qualifier(const NlCUnit *unit, NlCSpot spot)
{
    if (!spot.file)
        return false;
    const char *text = nl_c_unit_text(unit, spot.file);
    uint32_t end = MIN(spot.offset, nl_c_unit_source(unit, spot.file)->length);

    while (end && (g_ascii_isspace(text[end - 1]) || text[end - 1] == '\\'))
        end--;
    return end >= 2 && (text[end - 1] == '.' || strncmp(text + end - 2, "->", 2) == 0 ||
                        strncmp(text + end - 2, "::", 2) == 0);
}

static bool is_lexical(NlCUnit *unit, CXCursor reference, CXSourceLocation name)
{
    const NlClang *clang = unit->clang;

    if (reference.kind == CXCursor_DeclRefExpr || reference.kind == CXCursor_MemberRefExpr)
        return clang->equalLocations(clang->getRangeStart(clang->getCursorExtent(reference)), name);
    return reference.kind != CXCursor_MemberRef &&
           !follows_qualifier(unit, nl_c_spelling(unit, name));
}

/* Returns the target's symbol, if its name is wanted. */
static NlId refer(NlCUnit *unit, CXCursor reference, CXCursor target)
{
    const NlClang *clang = unit->clang;

    if (target.kind == CXCursor_Constructor)
        target = clang->getCursorSemanticParent(target);
    g_autofree char *name = nl_c_cursor_name(unit, target);
    if (!nl_c_unit_wants(unit, name))
        return NL_NONE;

    CXSourceLocation location = clang->getCursorLocation(reference);
    NlId symbol = nl_c_symbol(unit, target);
    nl_c_add_use(unit, location, symbol,
                 is_lexical(unit, reference, location) ? NL_USE_LEXICAL : 0);
    return symbol;
}

static void mark_dependent(NlCUnit *unit, CXCursor reference)
{
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getCursorLocation(reference));
    NlMark mark = {NL_C_MARK_DEPENDENT, nl_c_place(unit, spot), spot.offset, .scope = unit->scope};

    nl_index_add_mark(unit->facts, mark);
}

/* A using-declaration, or a call whose arguments depend on a template's parameters. */
static void refer_to_overloads(NlCUnit *unit, CXCursor reference)
{
    const NlClang *clang = unit->clang;
    CXCursor set = clang->getCursorReferenced(reference);
    unsigned count = clang->getNumOverloadedDecls(set);
    g_autofree char *name = nl_c_cursor_name(unit, reference);

    for (unsigned i = 0; i < count; i++)
        refer(unit, reference, clang->getOverloadedDecl(set, i));
    if (nl_c_unit_wants(unit, name) && (reference.kind != CXCursor_UsingDeclaration || !count))
        mark_dependent(unit, reference);
}

void nl_c_add_references(NlCUnit *unit, CXCursor cursor, NlId initialised)
{
    switch (cursor.kind) {
    case CXCursor_OverloadedDeclRef:
    case CXCursor_UsingDeclaration:
        refer_to_overloads(unit, cursor);
        break;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_MemberRef:
    case CXCursor_TypeRef:
    case CXCursor_TemplateRef:
    case CXCursor_NamespaceRef:
    case CXCursor_VariableRef:
    case CXCursor_LabelRef:
    case CXCursor_SizeOfPackExpr: {
        NlId symbol = refer(unit, cursor, unit->clang->getCursorReferenced(cursor));
        if (nl_index_symbol(unit->facts, symbol)->kind != NL_KIND_TYPE)
            nl_index_add_link(unit->facts, NL_LINK_DERIVED, initialised, symbol);
        break;
    }
    default:
        break;
    }
}

/* The parser drops an `override` or a `final` for which it finds no virtual method. */
static bool has_rejected_override(NlCUnit *unit, CXCursor method)
{
    NlCSpot name = nl_c_expansion(unit, unit->clang->getCursorLocation(method));

    for (guint i = 0; i < unit->errors->len; i++) {
        NlCSpot error = g_array_index(unit->errors, NlCSpot, i);

        if (error.file == name.file && error.offset > name.offset &&
            (nl_c_spells(unit, error, "override") || nl_c_spells(unit, error, "final")) &&
            error.offset - name.offset <
                strcspn(nl_c_unit_text(unit, name.file) + name.offset, "{;"))
            return true;
    }
    return false;
}

void nl_c_add_overrides(NlCUnit *unit, CXCursor method, NlId symbol)
{
    CXCursor *bases = NULL;
    unsigned count = 0;

    unit->clang->getOverriddenCursors(unit->clang->getCanonicalCursor(method), &bases, &count);
    for (unsigned i = 0; i < count; i++)
        nl_index_add_link(unit->facts, NL_LINK_OVERRIDES, symbol, nl_c_symbol(unit, bases[i]));
    unit->clang->disposeOverriddenCursors(bases);
    if (symbol && has_rejected_override(unit, method))
        nl_index_symbol(unit->facts, symbol)->flags |= NL_C_SAYS_OVERRIDE;
}

typedef struct {
    NlCUnit *unit;
    NlId derived;
} Heir;

static enum CXChildVisitResult add_outside_base(CXCursor cursor, CXCursor parent, void *data)
{
    const Heir *heir = data;

    (void)parent;
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        nl_c_add_base(heir->unit, cursor, heir->derived);
    return CXChildVisit_Continue;
}

void nl_c_add_base(NlCUnit *unit, CXCursor specifier, NlId derived)
{
    const NlClang *clang = unit->clang;
    CXType type = clang->getCanonicalType(clang->getCursorType(specifier));
    CXCursor declaration = clang->getTypeDeclaration(type);
    NlId base = nl_c_is_record(declaration.kind) ? nl_c_symbol(unit, declaration) : NL_NONE;

    if (derived && type.kind != CXType_Record)
        nl_index_symbol(unit->facts, derived)->flags |= NL_C_DEPENDENT_BASE;
    nl_index_add_link(unit->facts, NL_LINK_INHERITS, derived, base);
    if (!unit->wanted || !(nl_index_symbol(unit->facts, base)->flags & NL_SYMBOL_OUTSIDE))
        return;

    /* The walk never enters an outside class, whose own bases may hold a wanted name. */
    CXCursor pattern = clang->getSpecializedCursorTemplate(declaration);
    CXCursor written =
        clang->getCursorDefinition(nl_c_is_record(pattern.kind) ? pattern : declaration);
    if (nl_c_is_record(written.kind) && !nl_index_symbol(unit->facts, base)->body) {
        NlId body = nl_c_inner_scope(unit, written);
        nl_index_symbol(unit->facts, base)->body = body;
        clang->visitChildren(written, add_outside_base, &(Heir){unit, base});
    }
}

void nl_c_mark_lost_base(NlCUnit *unit, CXCursor definition, NlId symbol)
{
    NlCSpot name = nl_c_expansion(unit, unit->clang->getCursorLocation(definition));
    if (!unit->errors->len || !unit->is_cpp || !symbol || !name.file ||
        name.offset > nl_c_unit_source(unit, name.file)->length)
        return;
    const char *text = nl_c_unit_text(unit, name.file);
    uint32_t colon = name.offset + strcspn(text + name.offset, ":{;");
    uint32_t brace = colon + strcspn(text + colon, "{;");

    for (guint i = 0; i < unit->errors->len; i++) {
        NlCSpot error = g_array_index(unit->errors, NlCSpot, i);

        if (error.file == name.file && error.offset > colon && error.offset < brace) {
            nl_index_add_mark(unit->facts, (NlMark){NL_C_MARK_LOST_BASE, nl_c_place(unit, name),
                                                    brace, .symbol = symbol});
            return;
        }
    }
}
