/* Reads the kind of a declaration, and what its type and body say about its name. */
#include "lang/c/worker/traits.h"

#include "lang/c/worker/symbols.h"
#include "words/identifier.h"

#include <string.h>

/* A lambda with more captures, parameters and parts of a result type is not looked into. */
enum {
    LAMBDA_PARTS = 8
};

bool nl_c_is_template_parameter(enum CXCursorKind kind)
{
    return kind == CXCursor_TemplateTypeParameter || kind == CXCursor_NonTypeTemplateParameter ||
           kind == CXCursor_TemplateTemplateParameter;
}

static bool is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray || type.kind == CXType_DependentSizedArray;
}

static bool is_function_type(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* What a pointer, a reference or an array leads to. Any other type gives CXType_Invalid. */
static CXType target_of(const NlClang *clang, CXType type)
{
    if (is_array(type))
        return clang->getArrayElementType(type);
    if (type.kind == CXType_Pointer || is_reference(type))
        return clang->getPointeeType(type);
    return (CXType){.kind = CXType_Invalid};
}

static CXType innermost(const NlClang *clang, CXType type)
{
    for (CXType inner = type; inner.kind != CXType_Invalid; inner = target_of(clang, inner))
        type = inner;
    return type;
}

static NlText name_of_declaration(NlCUnit *unit, CXCursor declaration)
{
    if (!unit->clang->isDeclaration(declaration.kind))
        return NL_NONE;
    g_autofree char *name = nl_c_cursor_name(unit, declaration);
    return nl_name_is_identifier(name) ? nl_index_intern(unit->facts, name) : NL_NONE;
}

static NlText name_of_type(NlCUnit *unit, CXType type)
{
    return name_of_declaration(unit, unit->clang->getTypeDeclaration(innermost(unit->clang, type)));
}

/* A function that takes a smart pointer is about what that points to. */
static NlText name_of_pointee(NlCUnit *unit, CXType type, NlText name)
{
    const NlClang *clang = unit->clang;

    if (!g_str_has_suffix(nl_index_text(unit->facts, name), "_ptr"))
        return name;
    CXType argument = clang->Type_getTemplateArgumentAsType(innermost(clang, type), 0);
    return argument.kind == CXType_Invalid ? name : name_of_type(unit, argument);
}

static NlValue value_of_record(NlCUnit *unit, CXType type)
{
    static const char *const strings[] = {"basic_string", "basic_string_view", NULL};
    static const char *const collections[] = {
        "vector", "array", "deque", "list", "set", "unordered_set", "unordered_map", "map", NULL};
    g_autofree char *name = nl_c_cursor_name(unit, unit->clang->getTypeDeclaration(type));

    if (g_strv_contains(strings, name))
        return NL_VALUE_STRING;
    return g_strv_contains(collections, name) ? NL_VALUE_COLLECTION : NL_VALUE_OBJECT;
}

static NlValue value_of(NlCUnit *unit, CXType declared)
{
    const NlClang *clang = unit->clang;
    CXType type = clang->getCanonicalType(declared);

    if (is_reference(type)) {
        type = clang->getPointeeType(type);
        /* A probe of templates answers by the size of such an array. */
        if (is_array(type))
            return NL_VALUE_UNKNOWN;
    }
    if (type.kind == CXType_Pointer || is_array(type)) {
        enum CXTypeKind target = target_of(clang, type).kind;
        if (target == CXType_Char_S || target == CXType_Char_U)
            return NL_VALUE_STRING;
        return is_array(type) ? NL_VALUE_COLLECTION : NL_VALUE_POINTER;
    }
    if (type.kind == CXType_Void || type.kind == CXType_Bool)
        return type.kind == CXType_Void ? NL_VALUE_NOTHING : NL_VALUE_BOOLEAN;
    if (type.kind == CXType_Enum || (type.kind >= CXType_Char_U && type.kind <= CXType_Int128))
        return NL_VALUE_INTEGER;
    if (type.kind >= CXType_Float && type.kind <= CXType_LongDouble)
        return NL_VALUE_REAL;
    return type.kind == CXType_Record ? value_of_record(unit, type) : NL_VALUE_UNKNOWN;
}

static void describe_type(NlCUnit *unit, CXType type, NlSymbol *symbol)
{
    symbol->type = name_of_type(unit, type);
    symbol->value = value_of(unit, type);
}

/* The expression under any implicit conversions and parentheses. */
static CXCursor unwrap(const NlCUnit *unit, CXCursor expression)
{
    CXCursor inner;

    while ((expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr) &&
           nl_c_children(unit, expression, &inner, 1) == 1)
        expression = inner;
    return expression;
}

static void describe_body(NlCUnit *unit, CXCursor function, NlSymbol *symbol)
{
    CXCursor body = nl_c_child_of_kind(unit, function, CXCursor_CompoundStmt);
    if (body.kind != CXCursor_CompoundStmt)
        return;
    CXCursor statement;
    CXCursor result;
    unsigned count = nl_c_children(unit, body, &statement, 1);

    if (count == 0 && (symbol->flags & NL_C_VIRTUAL))
        symbol->flags |= NL_SYMBOL_STUB;
    if (count != 1)
        return;
    if (unwrap(unit, statement).kind == CXCursor_CXXThrowExpr)
        symbol->flags |= NL_SYMBOL_STUB;
    if (statement.kind != CXCursor_ReturnStmt || !nl_c_children(unit, statement, &result, 1))
        return;
    result = unwrap(unit, result);
    if (result.kind == CXCursor_MemberRefExpr)
        symbol->detail = name_of_declaration(unit, unit->clang->getCursorReferenced(result));
}

static uint32_t method_flags(const NlCUnit *unit, CXCursor method)
{
    const NlClang *clang = unit->clang;
    uint32_t flags = 0;

    if (clang->CXXMethod_isStatic(method))
        flags |= NL_SYMBOL_STATIC;
    if (clang->CXXMethod_isVirtual(method))
        flags |= NL_C_VIRTUAL;
    else if (nl_c_child_of_kind(unit, method, CXCursor_CXXOverrideAttr).kind ==
             CXCursor_CXXOverrideAttr)
        flags |= NL_C_VIRTUAL | NL_C_SAYS_OVERRIDE;
    if (clang->CXXMethod_isPureVirtual(method))
        flags |= NL_SYMBOL_STUB | NL_SYMBOL_DEFINED;
    if (clang->CXXMethod_isDefaulted(method) || clang->CXXMethod_isDeleted(method))
        flags |= NL_SYMBOL_DEFINED;
    return flags;
}

static void describe_function(NlCUnit *unit, CXCursor function, NlSymbol *symbol)
{
    enum CXCursorKind kind = function.kind;

    if (kind == CXCursor_FunctionTemplate) {
        kind = unit->clang->getTemplateCursorKind(function);
        symbol->flags |= NL_C_TEMPLATE;
    }
    symbol->kind = kind == CXCursor_FunctionDecl ? NL_KIND_FUNCTION : NL_KIND_METHOD;
    if (symbol->kind == NL_KIND_METHOD)
        symbol->flags |= method_flags(unit, function);
    if (kind == CXCursor_Constructor)
        symbol->flags |= NL_SYMBOL_CONSTRUCTOR | NL_SYMBOL_FOLLOWER;
    else
        describe_type(unit, unit->clang->getCursorResultType(function), symbol);
    if ((symbol->flags & NL_SYMBOL_DEFINED) && !unit->current->is_outside)
        describe_body(unit, function, symbol);
}

/* A lambda of one parameter may do nothing but return a member, or the result of a method. */
static void describe_lambda(NlCUnit *unit, CXCursor variable, NlSymbol *symbol)
{
    const NlClang *clang = unit->clang;
    CXCursor lambda = unwrap(unit, clang->Cursor_getVarDeclInitializer(variable));
    if (lambda.kind != CXCursor_LambdaExpr)
        return;
    CXCursor parts[LAMBDA_PARTS];
    CXCursor statement;
    CXCursor result;
    unsigned count = nl_c_children(unit, lambda, parts, LAMBDA_PARTS);
    unsigned parameter_count = 0;

    symbol->flags |= NL_SYMBOL_CALLABLE;
    for (unsigned i = 0; i < count && count <= LAMBDA_PARTS; i++)
        parameter_count += parts[i].kind == CXCursor_ParmDecl;
    if (parameter_count != 1 || nl_c_children(unit, parts[count - 1], &statement, 1) != 1 ||
        statement.kind != CXCursor_ReturnStmt || !nl_c_children(unit, statement, &result, 1))
        return;
    result = unwrap(unit, result);
    if (result.kind == CXCursor_CallExpr && nl_c_children(unit, result, parts, 1) == 1)
        result = unwrap(unit, parts[0]);
    if (result.kind == CXCursor_MemberRefExpr)
        symbol->detail = name_of_declaration(unit, clang->getCursorReferenced(result));
}

/* kLimit or LIMIT: a local's type alone does not tell a constant from a value that stays put. */
static bool is_named_as_constant(const char *name)
{
    if (name[0] == 'k' && g_ascii_isupper(name[1]))
        return true;
    return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz") && strlen(name) > 1;
}

static NlKind kind_of_variable(NlCUnit *unit, CXType type, const NlSymbol *symbol)
{
    const NlClang *clang = unit->clang;
    NlScopeKind home = nl_index_scope(unit->facts, symbol->scope)->kind;
    bool is_constant = clang->isConstQualifiedType(clang->getCanonicalType(type));

    if (home == NL_SCOPE_CLASS)
        return is_constant ? NL_KIND_CONSTANT : NL_KIND_FIELD;
    if (home != NL_SCOPE_FUNCTION && home != NL_SCOPE_BLOCK)
        return is_constant ? NL_KIND_CONSTANT : NL_KIND_GLOBAL;
    is_constant &= (symbol->flags & NL_SYMBOL_STATIC) ||
                   is_named_as_constant(nl_index_text(unit->facts, symbol->name));
    return is_constant ? NL_KIND_CONSTANT : NL_KIND_VARIABLE;
}

static void describe_object(NlCUnit *unit, CXCursor object, NlSymbol *symbol)
{
    const NlClang *clang = unit->clang;
    CXType type = clang->getCursorType(object);
    CXType target = target_of(clang, clang->getCanonicalType(type));
    enum CX_StorageClass storage = clang->Cursor_getStorageClass(object);
    NlScopeKind home = nl_index_scope(unit->facts, symbol->scope)->kind;

    describe_type(unit, type, symbol);
    if (is_function_type(target))
        symbol->flags |= NL_SYMBOL_CALLABLE;
    if (storage == CX_SC_Static && home != NL_SCOPE_GLOBAL && home != NL_SCOPE_NAMESPACE)
        symbol->flags |= NL_SYMBOL_STATIC;
    /* libclang does not count C's tentative `int x;` as a definition. */
    if (storage != CX_SC_Extern && !unit->is_cpp)
        symbol->flags |= NL_SYMBOL_DEFINED;

    if (object.kind == CXCursor_ParmDecl) {
        symbol->kind = NL_KIND_PARAMETER;
        symbol->type = name_of_pointee(unit, type, symbol->type);
        if (target.kind != CXType_Invalid && !clang->isConstQualifiedType(target))
            symbol->flags |= NL_SYMBOL_WRITABLE;
    } else {
        symbol->kind = object.kind == CXCursor_FieldDecl ? NL_KIND_FIELD
                                                         : kind_of_variable(unit, type, symbol);
    }
    if (symbol->kind == NL_KIND_VARIABLE && symbol->value == NL_VALUE_OBJECT && !symbol->type)
        describe_lambda(unit, object, symbol);
}

/* The typedef of an unnamed struct lends it its name. */
static void describe_alias(NlCUnit *unit, CXCursor alias, NlSymbol *symbol)
{
    const NlClang *clang = unit->clang;

    symbol->kind = NL_KIND_TYPE;
    symbol->flags |= NL_SYMBOL_ALIAS | NL_SYMBOL_DEFINED;
    if (alias.kind == CXCursor_TypeAliasTemplateDecl)
        return;
    CXType target = clang->getTypedefDeclUnderlyingType(alias);
    describe_type(unit, target, symbol);
    if (innermost(clang, target).kind == target.kind && symbol->type != symbol->name)
        symbol->detail = symbol->type;
}

/* libclang exposes neither structured bindings nor variable templates. */
static bool describe_unexposed(NlCUnit *unit, CXCursor declaration, NlSymbol *symbol)
{
    CXType type = unit->clang->getCursorType(declaration);

    symbol->flags |= NL_SYMBOL_DEFINED;
    symbol->kind = type.kind == CXType_Invalid && !(symbol->flags & NL_C_LOCAL)
                       ? NL_KIND_CONSTANT
                       : kind_of_variable(unit, type, symbol);
    return nl_name_is_identifier(nl_index_text(unit->facts, symbol->name));
}

static bool describe_other(NlCUnit *unit, CXCursor declaration, NlSymbol *symbol)
{
    switch (declaration.kind) {
    case CXCursor_EnumConstantDecl:
        symbol->kind = NL_KIND_ENUMERATOR;
        symbol->type = name_of_declaration(unit, unit->clang->getCursorSemanticParent(declaration));
        return true;
    case CXCursor_Namespace:
    case CXCursor_NamespaceAlias:
        symbol->kind = NL_KIND_NAMESPACE;
        symbol->flags |= declaration.kind == CXCursor_NamespaceAlias ? NL_SYMBOL_ALIAS : 0;
        return true;
    case CXCursor_TemplateTypeParameter:
    case CXCursor_TemplateTemplateParameter:
        symbol->kind = NL_KIND_TYPE;
        symbol->flags |= NL_SYMBOL_TYPE_PARAMETER;
        return true;
    case CXCursor_NonTypeTemplateParameter:
    case CXCursor_ConceptDecl:
        symbol->kind = NL_KIND_UNSTYLED;
        return true;
    case CXCursor_LabelStmt:
        symbol->kind = NL_KIND_UNSTYLED;
        symbol->space = NL_SPACE_LABEL;
        return true;
    case CXCursor_UsingDeclaration:
        symbol->kind = NL_KIND_IMPORT;
        return true;
    default:
        return declaration.kind == CXCursor_UnexposedDecl &&
               describe_unexposed(unit, declaration, symbol);
    }
}

bool nl_c_describe(NlCUnit *unit, CXCursor declaration, NlSymbol *symbol)
{
    const NlClang *clang = unit->clang;
    enum CXCursorKind kind = declaration.kind;
    enum CX_CXXAccessSpecifier access = clang->getCXXAccessSpecifier(declaration);

    if (clang->isCursorDefinition(declaration))
        symbol->flags |= NL_SYMBOL_DEFINED;
    if ((access == CX_CXXPrivate || access == CX_CXXProtected) && !nl_c_is_template_parameter(kind))
        symbol->flags |= NL_SYMBOL_PRIVATE;

    if (nl_c_is_function(kind)) {
        describe_function(unit, declaration, symbol);
    } else if (kind == CXCursor_VarDecl || kind == CXCursor_FieldDecl ||
               kind == CXCursor_ParmDecl) {
        describe_object(unit, declaration, symbol);
    } else if (kind == CXCursor_TypedefDecl || kind == CXCursor_TypeAliasDecl ||
               kind == CXCursor_TypeAliasTemplateDecl) {
        describe_alias(unit, declaration, symbol);
    } else if (nl_c_is_record(kind) || kind == CXCursor_EnumDecl) {
        symbol->kind = NL_KIND_TYPE;
        symbol->space = unit->is_cpp ? NL_SPACE_ORDINARY : NL_SPACE_TAG;
        symbol->flags |= kind == CXCursor_ClassTemplate ? NL_C_TEMPLATE : 0;
        /* libclang shows `using enum` as an enum without a type. */
        return kind != CXCursor_EnumDecl ||
               clang->getCursorType(declaration).kind != CXType_Invalid;
    } else {
        return describe_other(unit, declaration, symbol);
    }
    return true;
}
