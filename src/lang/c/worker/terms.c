/* Keeps what can carry a string or an object, and leaves out the rest.
 *
 * Each `write` function appends a cursor's terms, and returns how many roots they have. */
#include "lang/c/worker/terms.h"

#include "index/outline.h"
#include "lang/c/worker/literals.h"
#include "lang/c/worker/symbols.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    NlCUnit *unit;
    const NlClang *clang;
    GString *outline;
} Writer;

static unsigned write_cursor(const Writer *writer, CXCursor cursor);
static unsigned write_construction(const Writer *writer, CXCursor typed, CXCursor call,
                                   CXCursor constructor);

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent, void *children)
{
    (void)parent;
    g_array_append_val((GArray *)children, child);
    return CXChildVisit_Continue;
}

static GArray *children_of(const Writer *writer, CXCursor parent)
{
    GArray *children = g_array_new(false, false, sizeof(CXCursor));

    writer->clang->visitChildren(parent, collect, children);
    return children;
}

static CXCursor child_at(const GArray *children, guint position)
{
    return position < children->len ? g_array_index(children, CXCursor, position)
                                    : (CXCursor){.kind = CXCursor_InvalidFile};
}

static unsigned write_term(const Writer *writer, NlTerm term)
{
    nl_outline_append(writer->outline, &term, NULL);
    return 1;
}

static unsigned wrap(const Writer *writer, NlTermKind kind, unsigned count)
{
    if (!count || (count == 1 && kind == NL_TERM_GROUP))
        return count;
    return write_term(writer, (NlTerm){.kind = kind, .child_count = count});
}

/* For a position that must be filled. */
static unsigned write_operand(const Writer *writer, CXCursor cursor)
{
    return write_cursor(writer, cursor) ? 1 : write_term(writer, (NlTerm){.kind = NL_TERM_GROUP});
}

static unsigned write_children(const Writer *writer, CXCursor parent)
{
    g_autoptr(GArray) children = children_of(writer, parent);
    unsigned count = 0;

    for (guint i = 0; i < children->len; i++)
        count += write_cursor(writer, child_at(children, i));
    return count;
}

static CXType type_of(const Writer *writer, CXCursor cursor)
{
    return writer->clang->getCanonicalType(writer->clang->getCursorType(cursor));
}

static bool is_arithmetic(const Writer *writer, CXCursor cursor)
{
    enum CXTypeKind kind = type_of(writer, cursor).kind;
    return kind == CXType_Enum || (kind >= CXType_Bool && kind <= CXType_LongDouble);
}

static char *spell_type(const Writer *writer, CXType type)
{
    return nl_clang_take(writer->clang, writer->clang->getTypeSpelling(type));
}

/* The key of a declaration's symbol, or 0 if it is not the project's. */
static uint64_t key_of(const Writer *writer, CXCursor declaration)
{
    NlCUnit *unit = writer->unit;
    NlCUnitFile *file = nl_c_expansion(unit, writer->clang->getCursorLocation(declaration)).file;

    if (!file || file->is_outside)
        return 0;
    NlId symbol = nl_c_symbol(unit, declaration);
    return nl_index_symbol(unit->facts, symbol)->key;
}

static uint64_t local_key(const Writer *writer, CXCursor variable)
{
    CXSourceLocation location = writer->clang->getCursorLocation(variable);
    uint32_t expansion = nl_c_expansion(writer->unit, location).offset;
    return ((uint64_t)(nl_c_spelling(writer->unit, location).offset ^ expansion) << 32U) |
           expansion;
}

static bool is_local(const Writer *writer, CXCursor variable)
{
    return variable.kind == CXCursor_ParmDecl ||
           (variable.kind == CXCursor_VarDecl &&
            writer->clang->Cursor_hasVarDeclGlobalStorage(variable) != 1);
}

static unsigned write_name(const Writer *writer, CXCursor declaration, unsigned child_count)
{
    if (is_local(writer, declaration))
        return write_term(writer, (NlTerm){NL_TERM_LOCAL, .key = local_key(writer, declaration)});

    g_autofree char *name = nl_c_cursor_name(writer->unit, declaration);
    bool is_field = declaration.kind == CXCursor_FieldDecl;
    return write_term(writer, (NlTerm){is_field ? NL_TERM_MEMBER : NL_TERM_GLOBAL, child_count,
                                       .text = name, .key = key_of(writer, declaration)});
}

static unsigned write_this(const Writer *writer)
{
    return write_term(writer, (NlTerm){NL_TERM_LOCAL, .key = NL_THIS_KEY});
}

/* The `object` of `object.member`. libclang leaves out an implicit `this`. */
static unsigned write_object(const Writer *writer, CXCursor access)
{
    CXCursor first;

    if (!nl_c_children(writer->unit, access, &first, 1) || !writer->clang->isExpression(first.kind))
        return write_this(writer);
    return write_operand(writer, first);
}

static unsigned write_reference(const Writer *writer, CXCursor reference)
{
    CXCursor target = writer->clang->getCursorReferenced(reference);
    bool is_access = reference.kind == CXCursor_MemberRefExpr;

    /* A field without an object is an offset or a member pointer, whatever its type. */
    if (target.kind == CXCursor_FieldDecl && !is_access)
        return write_name(writer, target, 0);
    if (is_arithmetic(writer, reference))
        return is_access ? wrap(writer, NL_TERM_BRANCH, write_children(writer, reference)) : 0;
    unsigned count = is_access ? write_object(writer, reference) : 0;
    if (target.kind == CXCursor_FieldDecl || target.kind == CXCursor_VarDecl ||
        target.kind == CXCursor_ParmDecl || nl_c_is_function(target.kind))
        return write_name(writer, target, count);
    return write_term(writer, (NlTerm){NL_TERM_MEMBER, count, .text = ""});
}

static unsigned write_initialisation(const Writer *writer, CXCursor variable, CXCursor value)
{
    if (is_arithmetic(writer, variable))
        return write_cursor(writer, value);
    write_name(writer, variable, variable.kind == CXCursor_FieldDecl ? write_this(writer) : 0);
    /* In a template, `Type<T> variable(a, b)` has only a list without a type. */
    if (value.kind == CXCursor_UnexposedExpr && type_of(writer, value).kind <= CXType_Void &&
        type_of(writer, variable).kind == CXType_Unexposed)
        write_construction(writer, variable, value, (CXCursor){.kind = CXCursor_InvalidFile});
    else
        write_operand(writer, value);
    return wrap(writer, NL_TERM_ASSIGN, 2);
}

/* These are often filled in by assignments, so they need a record even when they start empty. */
static bool is_filled_later(const char *type)
{
    return g_strv_contains((const char *const[]){"_typeobject", "PyModuleDef", "PyType_Spec", NULL},
                           type);
}
static unsigned write_variable(const Writer *writer, CXCursor variable)
{
    CXCursor value = writer->clang->Cursor_getVarDeclInitializer(variable);
    bool is_bare =
        value.kind == CXCursor_InvalidFile ||
        (value.kind == CXCursor_CallExpr && !writer->clang->Cursor_getNumArguments(value));
    g_autofree char *type = nl_c_cursor_name(
        writer->unit, writer->clang->getTypeDeclaration(type_of(writer, variable)));

    if (is_bare && is_filled_later(type)) {
        write_name(writer, variable, 0);
        write_term(writer, (NlTerm){NL_TERM_RECORD, .type = type});
        return wrap(writer, NL_TERM_ASSIGN, 2);
    }
    return value.kind == CXCursor_InvalidFile ? 0 : write_initialisation(writer, variable, value);
}

static unsigned write_default(const Writer *writer, CXCursor field)
{
    g_autoptr(GArray) children = children_of(writer, field);
    CXCursor value = child_at(children, children->len - 1);
    bool has_value =
        writer->clang->isExpression(value.kind) && value.kind != CXCursor_IntegerLiteral;

    return has_value ? write_initialisation(writer, field, value) : 0;
}

static unsigned write_operator(const Writer *writer, CXCursor operation)
{
    CXCursor operands[2];

    if (writer->clang->getCursorBinaryOperatorKind(operation) != CXBinaryOperator_Assign ||
        is_arithmetic(writer, operation) ||
        nl_c_children(writer->unit, operation, operands, 2) != 2)
        return wrap(writer, NL_TERM_GROUP, write_children(writer, operation));
    while (operands[0].kind == CXCursor_ParenExpr &&
           nl_c_children(writer->unit, operands[0], operands, 1))
        continue;
    write_operand(writer, operands[0]);
    if (operands[0].kind == CXCursor_UnaryOperator ||
        operands[0].kind == CXCursor_ArraySubscriptExpr)
        wrap(writer, NL_TERM_INDIRECT, 1);
    write_operand(writer, operands[1]);
    return wrap(writer, NL_TERM_ASSIGN, 2);
}

static unsigned write_function(const Writer *writer, CXCursor function)
{
    g_autoptr(GArray) children = children_of(writer, function);
    bool is_lambda = function.kind == CXCursor_LambdaExpr;
    unsigned count = 0;

    for (guint i = 0; i < children->len; i++) {
        CXCursor child = child_at(children, i);
        if (child.kind == CXCursor_ParmDecl) {
            g_autofree char *type = spell_type(writer, writer->clang->getCursorType(child));
            count += write_term(
                writer, (NlTerm){NL_TERM_PARAMETER, .key = local_key(writer, child), .type = type});
        } else if (child.kind == CXCursor_MemberRef) {
            count += write_initialisation(writer, writer->clang->getCursorReferenced(child),
                                          child_at(children, ++i));
        } else if (function.kind == CXCursor_Constructor &&
                   writer->clang->isExpression(child.kind)) {
            /* An object stands for what its base is made of. */
            count += wrap(writer, NL_TERM_RETURN, write_cursor(writer, child));
        } else {
            count += write_cursor(writer, child);
        }
    }
    return write_term(
        writer, (NlTerm){NL_TERM_FUNCTION, count, .key = is_lambda ? 0 : key_of(writer, function)});
}

/* The first child is the condition, or what runs before it. */
static unsigned write_branches(const Writer *writer, CXCursor statement)
{
    g_autoptr(GArray) children = children_of(writer, statement);
    bool is_range = statement.kind == CXCursor_CXXForRangeStmt &&
                    child_at(children, 0).kind == CXCursor_VarDecl;
    unsigned count =
        is_range ? write_initialisation(writer, child_at(children, 0), child_at(children, 1))
                 : write_cursor(writer, child_at(children, 0));

    for (guint i = 1 + is_range; i < children->len; i++)
        count += wrap(writer, NL_TERM_BRANCH, write_cursor(writer, child_at(children, i)));
    return wrap(writer, NL_TERM_GROUP, count);
}

static unsigned write_choice(const Writer *writer, CXCursor choice)
{
    g_autoptr(GArray) children = children_of(writer, choice);
    unsigned count = wrap(writer, NL_TERM_BRANCH, write_cursor(writer, child_at(children, 0)));

    for (guint i = 1; i < children->len; i++)
        count += write_cursor(writer, child_at(children, i));
    return wrap(writer, NL_TERM_GROUP, count);
}

static unsigned write_number(const Writer *writer, CXCursor number)
{
    NlCSpot spot = nl_c_spelling(writer->unit, writer->clang->getCursorLocation(number));
    const char *digits = spot.file ? nl_c_unit_text(writer->unit, spot.file) + spot.offset : "";
    uint64_t value = strtoull(digits, NULL, 0);

    return value ? write_term(writer, (NlTerm){NL_TERM_NUMBER, .key = value}) : 0;
}

/* Moves on to the field that `element` initialises, and returns its value. */
static CXCursor find_field(const Writer *writer, CXCursor element, const GArray *members,
                           guint *position)
{
    CXCursor designator;
    g_autoptr(GArray) parts = element.kind == CXCursor_UnexposedExpr &&
                                      nl_c_children(writer->unit, element, &designator, 1) > 1 &&
                                      designator.kind == CXCursor_MemberRef
                                  ? children_of(writer, element)
                                  : NULL;
    CXCursor named = parts ? writer->clang->getCursorReferenced(designator) : element;

    for (*position = parts ? 0 : *position; *position < members->len; (*position)++) {
        CXCursor member = child_at(members, *position);
        if (parts ? writer->clang->equalCursors(member, named) : member.kind == CXCursor_FieldDecl)
            break;
    }
    return parts ? child_at(parts, parts->len - 1) : element;
}

static unsigned write_record(const Writer *writer, CXCursor list, CXCursor record)
{
    g_autoptr(GArray) elements = children_of(writer, list);
    g_autoptr(GArray) members = children_of(writer, record);
    g_autofree char *type = nl_c_cursor_name(writer->unit, record);
    unsigned count = 0;

    for (guint i = 0, position = 0; i < elements->len; i++, position++) {
        CXCursor value = find_field(writer, child_at(elements, i), members, &position);
        bool is_slot = value.kind == CXCursor_IntegerLiteral && g_str_equal(type, "PyType_Slot");
        if (!(is_slot ? write_number(writer, value) : write_cursor(writer, value)))
            continue;
        CXCursor field = child_at(members, position);
        g_autofree char *name = nl_c_cursor_name(writer->unit, field);
        count += write_term(writer,
                            (NlTerm){NL_TERM_FIELD, 1, .text = name, .key = key_of(writer, field)});
    }
    return count || is_filled_later(type)
               ? write_term(writer, (NlTerm){NL_TERM_RECORD, count, .type = type})
               : 0;
}

static unsigned write_list(const Writer *writer, CXCursor list)
{
    CXCursor record = writer->clang->getTypeDeclaration(type_of(writer, list));

    if (nl_c_is_record(record.kind))
        return write_record(writer, list, writer->clang->getCursorDefinition(record));
    return wrap(writer, NL_TERM_GROUP, write_children(writer, list));
}

static char *outermost_namespace(const Writer *writer, CXCursor declaration)
{
    CXCursor found = {.kind = CXCursor_InvalidFile};

    for (; writer->clang->isDeclaration(declaration.kind);
         declaration = writer->clang->getCursorSemanticParent(declaration)) {
        if (declaration.kind == CXCursor_Namespace)
            found = declaration;
    }
    return nl_c_cursor_name(writer->unit, found);
}

/* In a template, `object.name<T>` has no declaration and no spelling. */
static char *last_word(const Writer *writer, CXCursor expression)
{
    CXSourceRange extent = writer->clang->getCursorExtent(expression);
    NlCSpot end = nl_c_spelling(writer->unit, writer->clang->getRangeEnd(extent));
    const char *text = end.file ? nl_c_unit_text(writer->unit, end.file) : "";
    for (int depth = 0; end.offset && (depth > 0 || text[end.offset - 1] == '>'); end.offset--)
        depth += (text[end.offset - 1] == '>') - (text[end.offset - 1] == '<');
    uint32_t start = end.offset;
    while (start && nl_is_word_byte(text[start - 1]))
        start--;
    return g_strndup(text + start, end.offset - start);
}

static unsigned write_construction(const Writer *writer, CXCursor typed, CXCursor call,
                                   CXCursor constructor)
{
    g_autofree char *type = spell_type(writer, type_of(writer, typed));
    g_autofree char *qualified = g_strndup(type, strcspn(type, "<"));
    const char *colon = strrchr(qualified, ':');
    int argument_count = writer->clang->Cursor_getNumArguments(call);
    unsigned count = write_term(writer, (NlTerm){.kind = NL_TERM_GROUP});

    for (int i = 0; i < argument_count; i++)
        count += write_operand(writer, writer->clang->Cursor_getArgument(call, i));
    if (argument_count < 0) {
        g_autoptr(GArray) children = children_of(writer, call);
        for (guint i = 0; i < children->len; i++) {
            if (writer->clang->isExpression(child_at(children, i).kind))
                count += write_operand(writer, child_at(children, i));
        }
    }
    return write_term(writer,
                      (NlTerm){NL_TERM_CONSTRUCT, count, .text = colon ? colon + 1 : qualified,
                               .type = type, .key = key_of(writer, constructor)});
}

/* In a template, a call may name a set of overloads. The first stands for all. */
static CXCursor find_callee(const Writer *writer, CXCursor call, CXCursor head)
{
    const NlClang *clang = writer->clang;
    CXCursor callee = clang->getCursorReferenced(call);
    if (nl_c_is_function(callee.kind) || head.kind != CXCursor_DeclRefExpr)
        return callee;

    CXCursor set = clang->getCursorReferenced(head);
    return clang->getNumOverloadedDecls(set) ? clang->getOverloadedDecl(set, 0) : callee;
}

static unsigned write_call(const Writer *writer, CXCursor call)
{
    const NlClang *clang = writer->clang;
    CXCursor head = {.kind = CXCursor_InvalidFile};
    int argument_count = clang->Cursor_getNumArguments(call);

    nl_c_children(writer->unit, call, &head, 1);
    CXCursor callee = find_callee(writer, call, head);
    if (callee.kind == CXCursor_Constructor || argument_count < 0)
        return write_construction(writer, call, call, callee);

    bool is_known = nl_c_is_function(callee.kind);
    g_autofree char *name =
        is_known ? nl_c_cursor_name(writer->unit, callee) : last_word(writer, head);
    g_autofree char *namespace = writer->unit->is_cpp ? outermost_namespace(writer, callee) : NULL;
    /* In `a << b` the head is `a`, which is also the first argument, and the receiver if the
     * operator is a member. */
    bool is_infix = argument_count && clang->equalCursors(head, clang->Cursor_getArgument(call, 0));
    bool has_receiver = is_infix || (argument_count && head.kind != CXCursor_MemberRefExpr &&
                                     g_str_has_prefix(name, "operator"));
    unsigned count = 0;

    if (!is_infix && head.kind == CXCursor_MemberRefExpr && callee.kind != CXCursor_FieldDecl)
        count = write_object(writer, head);
    else if (!is_infix && !is_known)
        count = write_cursor(writer, head);
    if (!count && !(has_receiver && callee.kind == CXCursor_CXXMethod))
        count = write_term(writer, (NlTerm){.kind = NL_TERM_GROUP});
    for (int i = 0; i < argument_count; i++)
        count += write_operand(writer, clang->Cursor_getArgument(call, i));
    return write_term(writer, (NlTerm){NL_TERM_CALL, count, .text = name, .type = namespace,
                                       .key = is_known ? key_of(writer, callee) : 0});
}

static unsigned write_declaration(const Writer *writer, CXCursor declaration)
{
    if (nl_c_is_function(declaration.kind))
        return writer->clang->isCursorDefinition(declaration) ? write_function(writer, declaration)
                                                              : 0;
    if (declaration.kind == CXCursor_VarDecl)
        return write_variable(writer, declaration);
    return declaration.kind == CXCursor_FieldDecl ? write_default(writer, declaration) : 0;
}

static unsigned write_cursor(const Writer *writer, CXCursor cursor)
{
    if (writer->clang->isDeclaration(cursor.kind))
        return write_declaration(writer, cursor);
    switch (cursor.kind) {
    case CXCursor_InvalidFile:
        return 0;
    case CXCursor_StringLiteral:
        nl_c_outline_literal(writer->unit, cursor, writer->outline);
        return 1;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_MemberRef:
        return write_reference(writer, cursor);
    case CXCursor_CXXThisExpr:
        return write_this(writer);
    case CXCursor_ConditionalOperator:
        return write_choice(writer, cursor);
    case CXCursor_CallExpr:
        return write_call(writer, cursor);
    case CXCursor_BinaryOperator:
        return write_operator(writer, cursor);
    case CXCursor_InitListExpr:
        return write_list(writer, cursor);
    case CXCursor_LambdaExpr:
        return write_function(writer, cursor);
    case CXCursor_ReturnStmt:
        return wrap(writer, NL_TERM_RETURN, write_children(writer, cursor));
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
    case CXCursor_CXXCatchStmt:
        return wrap(writer, NL_TERM_BRANCH, write_children(writer, cursor));
    case CXCursor_IfStmt:
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
    case CXCursor_CXXForRangeStmt:
        return write_branches(writer, cursor);
    default:
        return wrap(writer, NL_TERM_GROUP, write_children(writer, cursor));
    }
}

bool nl_c_write_terms(NlCUnit *unit, CXCursor declaration, GString *outline)
{
    return write_cursor(&(Writer){unit, unit->clang, outline}, declaration);
}
