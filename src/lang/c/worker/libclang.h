/* libclang, loaded on demand: `clang->getCString` is clang_getCString.
 *
 * namelint: ignore-file, as the members keep libclang's names. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

#define NL_CLANG_FUNCTIONS(X)         \
    X(CXXMethod_isDefaulted)          \
    X(CXXMethod_isDeleted)            \
    X(CXXMethod_isPureVirtual)        \
    X(CXXMethod_isStatic)             \
    X(CXXMethod_isVirtual)            \
    X(Cursor_getArgument)             \
    X(Cursor_getNumArguments)         \
    X(Cursor_getStorageClass)         \
    X(Cursor_getVarDeclInitializer)   \
    X(Cursor_hasVarDeclGlobalStorage) \
    X(Cursor_isAnonymousRecordDecl)   \
    X(Cursor_isFunctionInlined)       \
    X(Cursor_isInlineNamespace)       \
    X(EnumDecl_isScoped)              \
    X(IndexAction_create)             \
    X(IndexAction_dispose)            \
    X(Type_getTemplateArgumentAsType) \
    X(createIndex)                    \
    X(disposeDiagnostic)              \
    X(disposeIndex)                   \
    X(disposeOverriddenCursors)       \
    X(disposeSourceRangeList)         \
    X(disposeString)                  \
    X(disposeTranslationUnit)         \
    X(equalCursors)                   \
    X(equalLocations)                 \
    X(getAllSkippedRanges)            \
    X(getArrayElementType)            \
    X(getCString)                     \
    X(getCXXAccessSpecifier)          \
    X(getCanonicalCursor)             \
    X(getCanonicalType)               \
    X(getChildDiagnostics)            \
    X(getCursor)                      \
    X(getCursorBinaryOperatorKind)    \
    X(getCursorDefinition)            \
    X(getCursorExtent)                \
    X(getCursorLinkage)               \
    X(getCursorLocation)              \
    X(getCursorReferenced)            \
    X(getCursorResultType)            \
    X(getCursorSemanticParent)        \
    X(getCursorSpelling)              \
    X(getCursorType)                  \
    X(getCursorUSR)                   \
    X(getDiagnostic)                  \
    X(getDiagnosticInSet)             \
    X(getDiagnosticLocation)          \
    X(getDiagnosticSeverity)          \
    X(getDiagnosticSpelling)          \
    X(getExpansionLocation)           \
    X(getFileLocation)                \
    X(getFileName)                    \
    X(getInclusions)                  \
    X(getLocationForOffset)           \
    X(getNumDiagnostics)              \
    X(getNumDiagnosticsInSet)         \
    X(getNumOverloadedDecls)          \
    X(getOverloadedDecl)              \
    X(getOverriddenCursors)           \
    X(getPointeeType)                 \
    X(getRangeEnd)                    \
    X(getRangeStart)                  \
    X(getSpecializedCursorTemplate)   \
    X(getSpellingLocation)            \
    X(getTemplateCursorKind)          \
    X(getTranslationUnitCursor)       \
    X(getTypeDeclaration)             \
    X(getTypeSpelling)                \
    X(getTypedefDeclUnderlyingType)   \
    X(hashCursor)                     \
    X(indexSourceFile)                \
    X(isConstQualifiedType)           \
    X(isCursorDefinition)             \
    X(isDeclaration)                  \
    X(isExpression)                   \
    X(isInvalidDeclaration)           \
    X(isPreprocessing)                \
    X(parseTranslationUnit2)          \
    X(saveTranslationUnit)            \
    X(visitChildren)

/* The argument is a member's name, which can't stand in parentheses.
 * NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define NL_CLANG_MEMBER(name) __typeof__(clang_##name) *name;

typedef struct {
    NL_CLANG_FUNCTIONS(NL_CLANG_MEMBER)
} NlClang;

/* Fills the table from the oldest libclang that will do. The library stays loaded. */
bool nl_clang_load(NlClang *clang);

/* A copy of the string, which is disposed of. Free it. */
char *nl_clang_take(const NlClang *clang, CXString string);
