/* Walks a unit's syntax tree, keeping track of the current part and scope. */
#include "lang/c/worker/extract.h"
#include "lang/c/worker/symbols.h"
#include "lang/c/worker/traits.h"

#include <string.h>

/* What holds for the children of one cursor. */
typedef struct {
    NlCUnit *unit;
    CXCursor cursor;
    NlId symbol;      /* that the cursor declares */
    NlId initialised; /* the local whose initialiser this is part of */
    NlId parameters;  /* the scope for parameters and template parameters, once there is one */
    uint16_t parameter_count;
} Frame;

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, void *data);

static void visit_inside(Frame *frame, NlId scope)
{
    NlCUnit *unit = frame->unit;
    NlId outer = unit->scope;

    unit->scope = scope;
    unit->clang->visitChildren(frame->cursor, visit, frame);
    unit->scope = outer;
}

/* Tells the tokens that the parser skips which scope they lie in. */
static void mark_scope(NlCUnit *unit, CXCursor cursor, NlId scope)
{
    if (!unit->wanted || unit->is_in_instantiation)
        return;
    NlMark mark = {.kind = NL_C_MARK_SCOPE, .scope = scope};

    mark.start = nl_c_place(unit, nl_c_extent(unit, cursor, &mark.end));
    nl_index_add_mark(unit->facts, mark);
}

static void visit_new_scope(Frame *frame, NlScope scope)
{
    frame->parameters = nl_c_new_scope(frame->unit, frame->cursor, scope);
    mark_scope(frame->unit, frame->cursor, frame->parameters);
    visit_inside(frame, frame->parameters);
}

/* A specialisation shares its template's symbol, but spells the name once more. */
static NlId declare(NlCUnit *unit, CXCursor cursor)
{
    NlId symbol = nl_c_symbol(unit, cursor);

    if (unit->is_cpp && nl_c_unit_wants(unit, nl_index_name(unit->facts, symbol)))
        nl_c_add_use(unit, unit->clang->getCursorLocation(cursor), symbol, NL_USE_DECLARES);
    return symbol;
}

static void visit_function(const Frame *outer, CXCursor function)
{
    NlCUnit *unit = outer->unit;
    Frame frame = {unit, function, declare(unit, function), NL_NONE, NL_NONE, 0};
    NlId home = nl_c_home_scope(unit, function);
    NlScope scope = {.owner = frame.symbol, .kind = NL_SCOPE_FUNCTION};

    /* A friend that is defined in a class sees the class's members. */
    scope.parent = nl_index_scope(unit->facts, home)->kind == NL_SCOPE_CLASS ? home : unit->scope;
    if (nl_index_scope(unit->facts, scope.parent)->kind != NL_SCOPE_CLASS)
        scope.parent = home;
    if (!unit->clang->isCursorDefinition(function))
        scope.flags = NL_SCOPE_PROTOTYPE;
    if (nl_index_symbol(unit->facts, frame.symbol)->flags & NL_SYMBOL_CONSTRUCTOR)
        nl_index_add_link(unit->facts, NL_LINK_SAME, frame.symbol,
                          nl_index_scope(unit->facts, home)->owner);
    if (function.kind == CXCursor_CXXMethod)
        nl_c_add_overrides(unit, function, frame.symbol);
    visit_new_scope(&frame, scope);
}

static void visit_tag(const Frame *outer, CXCursor tag)
{
    NlCUnit *unit = outer->unit;
    Frame frame = {unit, tag, declare(unit, tag), NL_NONE, NL_NONE, 0};

    if (!unit->clang->isCursorDefinition(tag)) {
        visit_inside(&frame, unit->scope);
        return;
    }
    frame.parameters = nl_c_inner_scope(unit, tag);
    NlSymbol *symbol = nl_index_symbol(unit->facts, frame.symbol);
    bool is_specialisation =
        unit->clang->isDeclaration(unit->clang->getSpecializedCursorTemplate(tag).kind);
    if (frame.symbol && !is_specialisation &&
        nl_index_scope(unit->facts, frame.parameters)->owner == frame.symbol)
        symbol->body = frame.parameters;
    mark_scope(unit, tag, frame.parameters);
    nl_c_mark_lost_base(unit, tag, frame.symbol);
    visit_inside(&frame, frame.parameters);
}

/* `typedef struct { int side; } square;` makes the field square::side. */
static void adopt_unnamed_record(NlCUnit *unit, CXCursor alias, NlId symbol)
{
    const NlClang *clang = unit->clang;
    CXType type = clang->getCanonicalType(clang->getTypedefDeclUnderlyingType(alias));
    CXCursor record = clang->getTypeDeclaration(type);

    if (symbol && nl_c_is_record(record.kind) &&
        !*nl_index_name(unit->facts, nl_c_symbol(unit, record))) {
        NlId scope = nl_c_inner_scope(unit, record);
        nl_index_symbol(unit->facts, symbol)->body = scope;
    }
}

/* A function type, an alias template and a forward declaration have parameters but no body. */
static void visit_parameter(Frame *outer, CXCursor parameter)
{
    NlCUnit *unit = outer->unit;
    NlId scope = unit->scope;

    if (!outer->parameters) {
        NlScope list = {.parent = scope, .kind = NL_SCOPE_BLOCK, .flags = NL_SCOPE_PROTOTYPE};
        outer->parameters = nl_c_new_scope(unit, outer->cursor, list);
    }
    unit->scope = outer->parameters;
    Frame frame = {unit, parameter, declare(unit, parameter), NL_NONE, NL_NONE, 0};
    if (parameter.kind == CXCursor_ParmDecl) {
        if (frame.symbol)
            nl_index_symbol(unit->facts, frame.symbol)->position = outer->parameter_count;
        outer->parameter_count++;
    }
    visit_inside(&frame, unit->scope);
    unit->scope = scope;
}

static void visit_declaration(Frame *outer, CXCursor cursor)
{
    NlCUnit *unit = outer->unit;

    if (nl_c_is_function(cursor.kind)) {
        visit_function(outer, cursor);
    } else if (nl_c_is_record(cursor.kind) || cursor.kind == CXCursor_EnumDecl) {
        visit_tag(outer, cursor);
    } else if (cursor.kind == CXCursor_ParmDecl || nl_c_is_template_parameter(cursor.kind)) {
        visit_parameter(outer, cursor);
    } else {
        Frame frame = {unit, cursor, declare(unit, cursor), NL_NONE, NL_NONE, 0};
        const NlSymbol *symbol = nl_index_symbol(unit->facts, frame.symbol);
        NlId scope = unit->scope;

        if (symbol->kind == NL_KIND_VARIABLE)
            frame.initialised = frame.symbol;
        else if (cursor.kind == CXCursor_VarDecl && !(symbol->flags & NL_C_LOCAL) && symbol->scope)
            scope = symbol->scope;
        if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
            adopt_unnamed_record(unit, cursor, frame.symbol);
        if (cursor.kind == CXCursor_UsingDeclaration && unit->wanted)
            nl_c_add_references(unit, cursor, NL_NONE);
        visit_inside(&frame, scope);
    }
}

static void note_assignment(NlCUnit *unit, CXCursor assignment)
{
    const NlClang *clang = unit->clang;
    CXCursor target;

    if (assignment.kind == CXCursor_BinaryOperator &&
        clang->getCursorBinaryOperatorKind(assignment) != CXBinaryOperator_Assign)
        return;
    if (!nl_c_children(unit, assignment, &target, 1) || target.kind != CXCursor_DeclRefExpr)
        return;
    CXCursor variable = clang->getCursorReferenced(target);
    CXCursor initialiser = clang->Cursor_getVarDeclInitializer(variable);
    NlId symbol = initialiser.kind == CXCursor_InvalidFile ? NL_NONE : nl_c_symbol(unit, variable);
    if (symbol)
        nl_index_symbol(unit->facts, symbol)->flags |= NL_SYMBOL_REASSIGNED;
}

static bool opens_block(CXCursor statement, CXCursor parent)
{
    switch (statement.kind) {
    case CXCursor_CompoundStmt:
        return !nl_c_is_function(parent.kind) && parent.kind != CXCursor_LambdaExpr;
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
        return true;
    default:
        return statement.kind == CXCursor_ForStmt || statement.kind == CXCursor_CXXForRangeStmt ||
               statement.kind == CXCursor_CXXCatchStmt;
    }
}

/* Most blocks declare nothing, and need no scope. */
static bool declares_something(const NlCUnit *unit, CXCursor block)
{
    return nl_c_child_of_kind(unit, block, CXCursor_DeclStmt).kind == CXCursor_DeclStmt ||
           (unit->is_cpp && block.kind != CXCursor_CompoundStmt &&
            (block.kind == CXCursor_CXXForRangeStmt ||
             nl_c_child_of_kind(unit, block, CXCursor_VarDecl).kind == CXCursor_VarDecl));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, void *data)
{
    Frame *outer = data;
    NlCUnit *unit = outer->unit;
    Frame frame = {unit, cursor, NL_NONE, NL_NONE, NL_NONE, 0};

    if (cursor.kind == CXCursor_CXXBaseSpecifier) {
        nl_c_add_base(unit, cursor, outer->symbol);
    } else if (unit->clang->isDeclaration(cursor.kind)) {
        visit_declaration(outer, cursor);
        return CXChildVisit_Continue;
    } else if (cursor.kind == CXCursor_LambdaExpr) {
        visit_new_scope(&frame, (NlScope){.parent = unit->scope, .kind = NL_SCOPE_FUNCTION});
        return CXChildVisit_Continue;
    } else if (opens_block(cursor, parent) && declares_something(unit, cursor)) {
        visit_new_scope(&frame, (NlScope){.parent = unit->scope, .kind = NL_SCOPE_BLOCK});
        return CXChildVisit_Continue;
    } else if (cursor.kind == CXCursor_BinaryOperator ||
               cursor.kind == CXCursor_CompoundAssignOperator) {
        note_assignment(unit, cursor);
    } else if (cursor.kind == CXCursor_VariableRef) {
        /* Nothing else shows the variable that a capture such as [step = 2] declares. */
        nl_c_symbol(unit, unit->clang->getCursorReferenced(cursor));
    } else if (cursor.kind == CXCursor_LabelStmt) {
        nl_c_symbol(unit, cursor);
    }
    if (unit->wanted)
        nl_c_add_references(unit, cursor, outer->initialised);
    return CXChildVisit_Recurse;
}

/* Of outside code, only the declarations of wanted names matter. */
static enum CXChildVisitResult visit_outside(CXCursor cursor, CXCursor parent, void *data)
{
    NlCUnit *unit = data;

    (void)parent;
    if (!unit->clang->isDeclaration(cursor.kind) || nl_c_is_template_parameter(cursor.kind))
        return CXChildVisit_Continue;
    g_autofree char *name = nl_c_cursor_name(unit, cursor);
    if (nl_c_unit_wants(unit, name))
        nl_c_symbol(unit, cursor);
    bool has_members = nl_c_is_record(cursor.kind) || cursor.kind == CXCursor_EnumDecl;
    return has_members ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

/* libclang lists the functions that a unit instantiates among its declarations. They lie where
 * their templates do, and show what the dependent names there come to mean. */
static bool is_instantiation(const NlCUnit *unit, CXCursor cursor)
{
    const NlClang *clang = unit->clang;
    CXCursor pattern = clang->getSpecializedCursorTemplate(cursor);

    if (!clang->isDeclaration(pattern.kind) || nl_c_is_record(cursor.kind))
        return false;
    CXSourceLocation location = clang->getCursorLocation(cursor);
    return clang->equalLocations(location, clang->getCursorLocation(pattern)) ||
           clang->equalLocations(location,
                                 clang->getCursorLocation(clang->getCursorDefinition(pattern)));
}

typedef struct {
    NlCUnit *unit;
    GArray *instantiations; /* CXCursor */
} Top;

/* Visits what stands at the top of a file or of a namespace, each in the part of its own file. */
static enum CXChildVisitResult visit_top(CXCursor cursor, CXCursor parent, void *data)
{
    const Top *top = data;
    NlCUnit *unit = top->unit;
    const NlClang *clang = unit->clang;

    if (clang->isPreprocessing(cursor.kind)) {
        nl_c_add_preprocessing(unit, cursor);
        return CXChildVisit_Continue;
    }
    NlCUnitFile *file = nl_c_expansion(unit, clang->getCursorLocation(cursor)).file;
    if (!file || (file->is_outside && !unit->wanted))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;

    if (unit->is_cpp && is_instantiation(unit, cursor)) {
        if (unit->wanted && !file->is_outside)
            g_array_append_val(top->instantiations, cursor);
        return CXChildVisit_Continue;
    }
    nl_c_unit_enter(unit, file);
    if (file->is_outside) {
        if (visit_outside(cursor, parent, unit) == CXChildVisit_Recurse)
            clang->visitChildren(cursor, visit_outside, unit);
    } else if (cursor.kind == CXCursor_Namespace) {
        mark_scope(unit, cursor, nl_c_inner_scope(unit, cursor));
    } else if (clang->isDeclaration(cursor.kind)) {
        unit->scope = nl_c_inner_scope(unit, parent);
        visit_declaration(&(Frame){.unit = unit, .cursor = cursor}, cursor);
    }
    return cursor.kind == CXCursor_Namespace ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

/* These come last. A generic lambda's is listed before the function around it, whose locals take
 * their scope from where the walk first meets them. */
static void visit_instantiations(NlCUnit *unit, const GArray *instantiations)
{
    unit->is_in_instantiation = true;
    for (guint i = 0; i < instantiations->len; i++) {
        CXCursor cursor = g_array_index(instantiations, CXCursor, i);

        nl_c_unit_enter(unit, nl_c_expansion(unit, unit->clang->getCursorLocation(cursor)).file);
        unit->scope = nl_c_home_scope(unit, cursor);
        visit_declaration(&(Frame){.unit = unit, .cursor = cursor}, cursor);
    }
    unit->is_in_instantiation = false;
}

static enum CXChildVisitResult find_main(CXCursor cursor, CXCursor parent, void *data)
{
    NlCUnit *unit = data;

    (void)parent;
    if (cursor.kind == CXCursor_FunctionDecl && unit->clang->isCursorDefinition(cursor)) {
        NlCSpot spot = nl_c_expansion(unit, unit->clang->getCursorLocation(cursor));
        unit->is_program = spot.file == unit->main_file && nl_c_spells(unit, spot, "main");
    }
    return unit->is_program ? CXChildVisit_Break : CXChildVisit_Continue;
}

void nl_c_walk(NlCUnit *unit)
{
    g_autoptr(GArray) instantiations = g_array_new(false, false, sizeof(CXCursor));
    CXCursor root = unit->clang->getTranslationUnitCursor(unit->parsed);
    const char *text = unit->main_file ? nl_c_unit_text(unit, unit->main_file) : "";

    if (strstr(text, "main(") || strstr(text, "main ("))
        unit->clang->visitChildren(root, find_main, unit);
    unit->clang->visitChildren(root, visit_top, &(Top){unit, instantiations});
    visit_instantiations(unit, instantiations);
}
