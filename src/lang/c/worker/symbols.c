/* Gives each declaration its identity, its scope and its place.
 *
 * What the linker knows by name is keyed by name, so that it is one symbol in all units. Everything
 * else is keyed by the place of its first declaration. That tells apart the statics of two files,
 * and gives a template's member the same key in every instantiation. */
#include "lang/c/worker/symbols.h"

#include "lang/c/worker/traits.h"

#include <string.h>

typedef enum {
    RANK_BEST,
    RANK_FAIR,
    RANK_POOR,
} Rank;

typedef struct {
    const NlClang *clang;
    CXCursor cursor;
} CursorKey;

static guint hash_cursor(const void *data)
{
    const CursorKey *key = data;
    return key->clang->hashCursor(key->cursor);
}

static gboolean cursors_equal(const void *one_data, const void *other_data)
{
    const CursorKey *one = one_data;
    const CursorKey *other = other_data;
    return one->clang->equalCursors(one->cursor, other->cursor) != 0;
}

bool nl_c_is_function(enum CXCursorKind kind)
{
    return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
           kind == CXCursor_ConversionFunction || kind == CXCursor_FunctionTemplate;
}

bool nl_c_is_record(enum CXCursorKind kind)
{
    return kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl ||
           kind == CXCursor_ClassDecl || kind == CXCursor_ClassTemplate ||
           kind == CXCursor_ClassTemplatePartialSpecialization;
}

static bool is_tag(enum CXCursorKind kind)
{
    return nl_c_is_record(kind) || kind == CXCursor_EnumDecl;
}

/* One token in a macro's body declares something new at each expansion. */
static uint64_t key_of_location(NlCUnit *unit, CXSourceLocation location)
{
    NlCSpot spots[] = {nl_c_spelling(unit, location), nl_c_expansion(unit, location)};
    uint64_t key = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(spots); i++)
        key = nl_c_key_number(key, spots[i].file ? spots[i].file->key + spots[i].offset : 0);
    return key;
}

NlId nl_c_new_scope(NlCUnit *unit, CXCursor cursor, NlScope scope)
{
    scope.key = key_of_location(unit, unit->clang->getCursorLocation(cursor));
    scope.key = nl_c_key_number(scope.key, (scope.flags << 8U) | scope.kind);
    scope.key = nl_c_key_number(scope.key, nl_index_symbol(unit->facts, scope.owner)->key);
    scope.start = nl_c_place(unit, nl_c_extent(unit, cursor, &scope.end));
    return nl_index_add_scope(unit->facts, scope);
}

static NlId namespace_scope(NlCUnit *unit, CXCursor namespace)
{
    NlId owner = nl_c_symbol(unit, namespace);
    if (!owner || unit->clang->Cursor_isInlineNamespace(namespace))
        return nl_c_home_scope(unit, namespace);

    NlSymbol *symbol = nl_index_symbol(unit->facts, owner);
    NlScope scope = {
        .key = symbol->key, .parent = symbol->scope, .owner = owner, .kind = NL_SCOPE_NAMESPACE};
    symbol->body = nl_index_add_scope(unit->facts, scope);
    return symbol->body;
}

static NlId tag_scope(NlCUnit *unit, CXCursor tag)
{
    const NlClang *clang = unit->clang;
    bool is_enum = tag.kind == CXCursor_EnumDecl;

    if (is_enum ? !clang->EnumDecl_isScoped(tag) : clang->Cursor_isAnonymousRecordDecl(tag)) {
        CXCursor parent = clang->getCursorSemanticParent(tag);
        return !is_enum && nl_c_is_record(parent.kind) ? nl_c_inner_scope(unit, parent)
                                                       : nl_c_home_scope(unit, tag);
    }
    NlScope scope = {.kind = is_enum ? NL_SCOPE_ENUM : NL_SCOPE_CLASS};
    scope.owner = nl_c_symbol(unit, tag);
    scope.parent = nl_c_home_scope(unit, tag);
    return nl_c_new_scope(unit, tag, scope);
}

NlId nl_c_inner_scope(NlCUnit *unit, CXCursor container)
{
    if (container.kind == CXCursor_Namespace)
        return namespace_scope(unit, container);
    if (is_tag(container.kind))
        return tag_scope(unit, container);
    if (container.kind == CXCursor_LinkageSpec || container.kind == CXCursor_UnexposedDecl)
        return nl_c_home_scope(unit, container);
    return container.kind == CXCursor_TranslationUnit ? nl_c_global_scope(unit->facts)
                                                      : unit->scope;
}

NlId nl_c_home_scope(NlCUnit *unit, CXCursor declaration)
{
    const NlClang *clang = unit->clang;
    CXCursor parent = clang->getCursorSemanticParent(declaration);

    /* In C, only fields belong to a struct: its tags and enumerators belong to what is around it.
     */
    while (!unit->is_cpp && declaration.kind != CXCursor_FieldDecl && nl_c_is_record(parent.kind))
        parent = clang->getCursorSemanticParent(parent);
    if (nl_c_is_function(parent.kind) && declaration.kind != CXCursor_ParmDecl &&
        !is_tag(declaration.kind) && clang->getCursorLinkage(declaration) == CXLinkage_External)
        return nl_c_global_scope(unit->facts);
    return nl_c_inner_scope(unit, parent);
}

static NlId scope_for(NlCUnit *unit, CXCursor declaration)
{
    switch (declaration.kind) {
    case CXCursor_ParmDecl:
    case CXCursor_TemplateTypeParameter:
    case CXCursor_NonTypeTemplateParameter:
    case CXCursor_TemplateTemplateParameter:
        return unit->scope;
    case CXCursor_LabelStmt: {
        NlId scope = unit->scope;
        while (nl_index_scope(unit->facts, scope)->kind == NL_SCOPE_BLOCK)
            scope = nl_index_scope(unit->facts, scope)->parent;
        return scope;
    }
    default:
        return nl_c_home_scope(unit, declaration);
    }
}

static bool is_inside_function(const NlIndex *facts, NlId scope)
{
    for (; scope; scope = nl_index_scope(facts, scope)->parent) {
        NlScopeKind kind = nl_index_scope(facts, scope)->kind;
        if (kind == NL_SCOPE_FUNCTION || kind == NL_SCOPE_BLOCK)
            return true;
    }
    return false;
}

static bool is_linked(const NlCUnit *unit, CXCursor first, const NlSymbol *symbol)
{
    NlScopeKind home = nl_index_scope(unit->facts, symbol->scope)->kind;
    bool can_link = nl_c_is_function(first.kind) || first.kind == CXCursor_VarDecl ||
                    first.kind == CXCursor_Namespace || (unit->is_cpp && is_tag(first.kind));

    return can_link && (home == NL_SCOPE_GLOBAL || home == NL_SCOPE_NAMESPACE) &&
           unit->clang->getCursorLinkage(first) == CXLinkage_External;
}

/* Only a function with C++ linkage has its parameters' types, after a #, in its USR. */
static void identify_linked_function(NlCUnit *unit, CXCursor first, NlSymbol *symbol)
{
    g_autofree char *usr =
        unit->is_cpp ? nl_clang_take(unit->clang, unit->clang->getCursorUSR(first)) : NULL;

    if (usr && strchr(usr, '#')) {
        symbol->key = nl_c_key_text(0, usr);
    } else {
        symbol->key = nl_c_key_text(0, nl_index_text(unit->facts, symbol->name));
        symbol->flags |= NL_C_PLAIN_LINK_NAME;
    }
}

static bool is_in_linkage_block(const NlCUnit *unit, CXCursor cursor)
{
    while (unit->clang->isDeclaration(cursor.kind) && cursor.kind != CXCursor_LinkageSpec)
        cursor = unit->clang->getCursorSemanticParent(cursor);
    return cursor.kind == CXCursor_LinkageSpec;
}

static void identify(NlCUnit *unit, CXCursor first, bool is_in_header, NlSymbol *symbol)
{
    const NlScope *home = nl_index_scope(unit->facts, symbol->scope);
    const char *name = nl_index_text(unit->facts, symbol->name);
    bool is_linked_name = symbol->flags & NL_SYMBOL_LINKED;
    bool is_shared_tag = is_tag(first.kind) && is_in_header && *name &&
                         (unit->is_cpp ? is_linked_name : home->kind == NL_SCOPE_GLOBAL);

    if (is_linked_name && nl_c_is_function(first.kind)) {
        identify_linked_function(unit, first, symbol);
    } else if (is_linked_name && first.kind == CXCursor_VarDecl &&
               (home->kind == NL_SCOPE_GLOBAL || is_in_linkage_block(unit, first))) {
        symbol->key = nl_c_key_text(0, name);
        symbol->flags |= NL_C_PLAIN_LINK_NAME;
    } else if (is_shared_tag || (is_linked_name && !is_tag(first.kind))) {
        symbol->key = nl_c_key_text(nl_c_key_number(home->key, is_shared_tag), name);
        /* Any file can declare a C tag ahead, so two of one name can't be told apart. */
        symbol->flags |= NL_SYMBOL_LINKED;
    } else {
        uint64_t place = key_of_location(unit, unit->clang->getCursorLocation(first));
        symbol->key = nl_c_key_text(place, name);
    }
    /* Two programs are never linked together, so what each defines beside its main() is its own. */
    if (unit->is_program && is_linked_name && !is_in_header && first.kind != CXCursor_Namespace &&
        nl_c_expansion(unit,
                       unit->clang->getCursorLocation(unit->clang->getCursorDefinition(first)))
                .file == unit->main_file)
        symbol->key = nl_c_key_number(symbol->key, unit->main_file->key);
}

/* An outside class can override a private virtual method. */
static bool is_hidden_member(const NlCUnit *unit, CXCursor member)
{
    const NlClang *clang = unit->clang;

    if (!unit->is_cpp || clang->CXXMethod_isVirtual(member))
        return false;
    for (; clang->isDeclaration(member.kind); member = clang->getCursorSemanticParent(member)) {
        if (clang->getCXXAccessSpecifier(member) == CX_CXXPrivate)
            return true;
    }
    return false;
}

/* In C++, whoever calls an inline function or a template needs its text. */
static bool can_be_linked_to(const NlCUnit *unit, CXCursor first)
{
    if (first.kind == CXCursor_FunctionDecl)
        return !unit->is_cpp || !unit->clang->Cursor_isFunctionInlined(first);
    return first.kind == CXCursor_VarDecl;
}

static uint32_t reach_of(NlCUnit *unit, CXCursor first, bool is_in_header, const NlSymbol *symbol)
{
    if (is_linked(unit, first, symbol)) {
        return NL_SYMBOL_LINKED |
               (is_in_header || can_be_linked_to(unit, first) ? NL_SYMBOL_EXPORTED : 0);
    }
    if (is_inside_function(unit->facts, symbol->scope) || nl_c_is_template_parameter(first.kind))
        return NL_C_LOCAL;
    return is_in_header && !is_hidden_member(unit, first) ? NL_SYMBOL_EXPORTED : 0;
}

/* A type is reported where it is defined, and all else where a header first declares it. */
static Rank rank_of(const NlCUnit *unit, CXCursor declaration, CXCursor first, NlCSpot expansion)
{
    const NlClang *clang = unit->clang;

    if (is_tag(declaration.kind))
        return clang->isCursorDefinition(declaration) ? RANK_BEST : RANK_POOR;
    if (expansion.file->is_header)
        return clang->equalCursors(declaration, first) ? RANK_BEST : RANK_FAIR;
    bool is_foreign_prototype = clang->getCursorLinkage(first) == CXLinkage_External &&
                                !clang->isCursorDefinition(declaration) &&
                                declaration.kind != CXCursor_CXXMethod;
    return RANK_POOR + is_foreign_prototype;
}

/* Sets the place. Nobody wrote a pasted name, or one from an outside macro, so it is not judged. */
static void locate(NlCUnit *unit, CXSourceLocation location, NlSymbol *symbol)
{
    NlCSpot spelling = nl_c_spelling(unit, location);
    NlCSpot expansion = nl_c_expansion(unit, location);

    if (spelling.file != expansion.file || spelling.offset != expansion.offset)
        symbol->flags |= NL_SYMBOL_BY_MACRO;
    if (!nl_c_spells(unit, spelling, nl_index_text(unit->facts, symbol->name))) {
        symbol->flags |= NL_SYMBOL_FOLLOWER;
        spelling = expansion;
    }
    symbol->place = nl_c_place(unit, spelling);
}

/* libclang calls an unnamed type by its typedef, or by a description of its place. */
static char *name_of(NlCUnit *unit, CXCursor declaration)
{
    const NlClang *clang = unit->clang;
    bool is_constructor = declaration.kind == CXCursor_Constructor ||
                          clang->getTemplateCursorKind(declaration) == CXCursor_Constructor;
    char *name = nl_c_cursor_name(unit, declaration);

    if (is_constructor)
        name[strcspn(name, "<")] = '\0';
    if (is_tag(declaration.kind)) {
        NlCSpot spot = nl_c_spelling(unit, clang->getCursorLocation(declaration));
        if (spot.file ? !nl_c_spells(unit, spot, name) : strchr(name, ' ') != NULL)
            name[0] = '\0';
    }
    return name;
}

/* Whether the text before `*end`, blanks aside, ends in the word. If so, moves `*end` before it. */
static bool skip_back(const char *text, uint32_t *end, const char *word)
{
    size_t length = strlen(word);

    while (*end && g_ascii_isspace(text[*end - 1]))
        --*end;
    if (*end < length || strncmp(text + *end - length, word, length) != 0 ||
        (*end > length && nl_is_word_byte(*word) && nl_is_word_byte(text[*end - length - 1])))
        return false;
    *end -= length;
    return true;
}

/* Without its header, `typedef Status (*handler)(int)` passes for a function type named Status, and
 * likewise a parameter or a variable. Such a declaration has no extent to go by. */
static bool is_return_type(NlCUnit *unit, CXCursor declaration, const char *name)
{
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getCursorLocation(declaration));
    if (!nl_c_spells(unit, spot, name))
        return false;
    const char *text = nl_c_unit_text(unit, spot.file);
    const char *next = text + spot.offset + strlen(name);

    next += strspn(next, " \t\r\n");
    if (*next != '(')
        return false;
    skip_back(text, &spot.offset, "const");
    if (declaration.kind == CXCursor_FunctionDecl)
        return next[1] == '*';
    if (declaration.kind == CXCursor_TypedefDecl)
        return skip_back(text, &spot.offset, "typedef");
    return declaration.kind == CXCursor_ParmDecl &&
           (skip_back(text, &spot.offset, "(") || skip_back(text, &spot.offset, ","));
}

/* Recovering from an unknown type, clang may take that type's name for the one being declared. */
static bool is_invented(const NlCUnit *unit, CXCursor declaration, CXSourceLocation name)
{
    const NlClang *clang = unit->clang;

    return clang->isInvalidDeclaration(declaration) &&
           (declaration.kind == CXCursor_ParmDecl || declaration.kind == CXCursor_FieldDecl) &&
           clang->equalLocations(clang->getRangeStart(clang->getCursorExtent(declaration)), name);
}

/* Without its header, `static DEFINE_MUTEX(lock);` passes for a function that returns int. */
static bool is_unknown_macro(NlCUnit *unit, CXCursor function, const char *name)
{
    if (function.kind != CXCursor_FunctionDecl ||
        (strpbrk(name, G_CSET_a_2_z) &&
         (unit->clang->isCursorDefinition(function) || !unit->errors->len)))
        return false;
    uint32_t end = 0;
    NlCSpot start = nl_c_extent(unit, function, &end);
    if (nl_c_spells(unit, start, "static"))
        start.offset += strlen("static ");
    return nl_c_spells(unit, start, name);
}

/* Likewise `static int CALLBACK run(void)` passes for a variable, and `UNUSED const node *n` for
 * a `node`. */
static bool is_unknown_specifier(NlCUnit *unit, CXCursor object, const char *name)
{
    bool may_be_macro = !strpbrk(name, G_CSET_a_2_z) || g_str_has_prefix(name, "__");

    if ((object.kind != CXCursor_VarDecl && object.kind != CXCursor_FieldDecl &&
         object.kind != CXCursor_ParmDecl && object.kind != CXCursor_FunctionDecl &&
         object.kind != CXCursor_TypedefDecl) ||
        (!may_be_macro && !unit->errors->len))
        return false;
    NlCSpot spot = nl_c_spelling(unit, unit->clang->getCursorLocation(object));
    if (!nl_c_spells(unit, spot, name))
        return false;
    const char *next = nl_c_unit_text(unit, spot.file) + spot.offset + strlen(name);

    next += strspn(next, " \t\r\n");
    return *next == '*' ||
           (may_be_macro && g_ascii_isalpha(*next) && !g_str_has_prefix(next, "asm"));
}

static NlId add_symbol(NlCUnit *unit, CXCursor declaration)
{
    const NlClang *clang = unit->clang;
    CXCursor first = clang->getCanonicalCursor(declaration);
    CXSourceLocation location = clang->getCursorLocation(declaration);
    NlCSpot expansion = nl_c_expansion(unit, location);
    NlCUnitFile *first_file = nl_c_expansion(unit, clang->getCursorLocation(first)).file;
    g_autofree char *name = name_of(unit, declaration);

    if (!expansion.file || (!*name && !is_tag(declaration.kind)) ||
        is_invented(unit, declaration, location) ||
        (clang->isInvalidDeclaration(declaration) && is_return_type(unit, declaration, name)))
        return NL_NONE;
    NlSymbol symbol = {.scope = scope_for(unit, declaration)};
    bool is_in_header = !first_file || first_file->is_header;

    symbol.name = nl_index_intern(unit->facts, name);
    symbol.flags = reach_of(unit, first, is_in_header, &symbol) | (unit->is_cpp ? NL_C_CPP : 0);
    if (!nl_c_describe(unit, declaration, &symbol))
        return NL_NONE;
    if (expansion.file->is_outside || (first_file && first_file->is_outside))
        symbol.flags |= NL_SYMBOL_OUTSIDE;
    if (is_unknown_macro(unit, declaration, name) || is_unknown_specifier(unit, declaration, name))
        symbol.flags |= NL_SYMBOL_FOLLOWER;
    symbol.rank = rank_of(unit, declaration, first, expansion);
    identify(unit, first, is_in_header, &symbol);
    if (unit->wanted && (symbol.flags & NL_SYMBOL_LINKED) &&
        declaration.kind != CXCursor_Namespace &&
        nl_c_child_of_kind(unit, declaration, CXCursor_AsmLabelAttr).kind == CXCursor_AsmLabelAttr)
        symbol.flags |= NL_C_RELABELLED;
    locate(unit, location, &symbol);

    NlId id = nl_index_add_symbol(unit->facts, symbol);
    const NlCUnitFile *spelled_in = nl_c_spelling(unit, location).file;
    bool is_pasted = !spelled_in;
    if ((!expansion.file->is_outside || (spelled_in && !spelled_in->is_outside)) &&
        (nl_c_unit_wants(unit, name) || (is_pasted && (symbol.flags & NL_SYMBOL_LINKED))))
        nl_c_add_use(unit, location, id, NL_USE_DECLARES);
    return id;
}

/* An explicit specialisation of a member template leads back to itself, hence the limit. */
static CXCursor pattern_of(const NlCUnit *unit, CXCursor declaration)
{
    enum {
        MAX_STEPS = 16
    };

    for (int i = 0; unit->is_cpp && i < MAX_STEPS; i++) {
        CXCursor pattern = unit->clang->getSpecializedCursorTemplate(declaration);
        if (!unit->clang->isDeclaration(pattern.kind))
            break;
        declaration = pattern;
    }
    return declaration;
}

NlId nl_c_symbol(NlCUnit *unit, CXCursor declaration)
{
    if (!unit->clang->isDeclaration(declaration.kind) && declaration.kind != CXCursor_LabelStmt)
        return NL_NONE;
    if (!unit->current->symbols)
        unit->current->symbols = g_hash_table_new_full(hash_cursor, cursors_equal, g_free, NULL);

    CursorKey key = {unit->clang, pattern_of(unit, declaration)};
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(unit->current->symbols, &key, NULL, &known))
        return GPOINTER_TO_UINT(known);

    NlId id = add_symbol(unit, key.cursor);
    g_hash_table_insert(unit->current->symbols, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(id));
    return id;
}

void nl_c_add_use(NlCUnit *unit, CXSourceLocation location, NlId symbol, uint32_t flags)
{
    if (!symbol)
        return;
    NlCSpot spelling = nl_c_spelling(unit, location);
    const NlSymbol *meant = nl_index_symbol(unit->facts, symbol);

    if (nl_c_spells(unit, spelling, nl_index_text(unit->facts, meant->name))) {
        NlId scope = flags & NL_USE_DECLARES ? meant->scope : unit->scope;
        /* The template shows where its names are looked up. */
        if (unit->is_in_instantiation && !(flags & NL_USE_DECLARES))
            flags = NL_C_USE_INSTANTIATED;
        nl_index_add_use(unit->facts,
                         (NlUse){nl_c_place(unit, spelling), meant->name, symbol, scope, flags});
    } else if (!spelling.file && nl_c_expansion(unit, location).file) {
        NlPin pin = {
            .symbol = symbol,
            .reason = NL_PIN_BUILT,
            .place = nl_c_place(unit, nl_c_expansion(unit, location)),
            .why = nl_index_intern(unit->facts, "token pasting or a compiler flag makes the name"),
        };
        nl_index_add_pin(unit->facts, pin);
    }
}
