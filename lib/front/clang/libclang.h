/* libclang, loaded on first use: a run that parses nothing does not pay for it.
 * `clang_NAME` is called as `es_clang.NAME`. */
#ifndef ES_FRONT_CLANG_LIBCLANG_H
#define ES_FRONT_CLANG_LIBCLANG_H

#include "base/error.h"
#include "front/clang/version.h"

#include <clang-c/Index.h>

#define ES_CLANG_FUNCTIONS(X)                  \
    X(CXXConstructor_isConvertingConstructor)  \
    X(CXXConstructor_isCopyConstructor)        \
    X(CXXConstructor_isDefaultConstructor)     \
    X(CXXConstructor_isMoveConstructor)        \
    X(getFieldDeclBitWidth)                    \
    X(CXXField_isMutable)                      \
    X(CXXMethod_isConst)                       \
    X(CXXMethod_isCopyAssignmentOperator)      \
    X(CXXMethod_isDefaulted)                   \
    X(CXXMethod_isDeleted)                     \
    X(CXXMethod_isExplicit)                    \
    X(CXXMethod_isMoveAssignmentOperator)      \
    X(CXXMethod_isPureVirtual)                 \
    X(CXXMethod_isStatic)                      \
    X(CXXMethod_isVirtual)                     \
    X(CXXRecord_isAbstract)                    \
    X(Cursor_Evaluate)                         \
    X(Cursor_getArgument)                      \
    X(Cursor_getNumArguments)                  \
    X(Cursor_getNumTemplateArguments)          \
    X(Cursor_getTemplateArgumentKind)          \
    X(Cursor_getTemplateArgumentType)          \
    X(Cursor_getTemplateArgumentUnsignedValue) \
    X(Cursor_getVarDeclInitializer)            \
    X(Cursor_hasAttrs)                         \
    X(Cursor_hasVarDeclExternalStorage)        \
    X(Cursor_hasVarDeclGlobalStorage)          \
    X(Cursor_isAnonymous)                      \
    X(Cursor_isAnonymousRecordDecl)            \
    X(Cursor_isBitField)                       \
    X(Cursor_isDynamicCall)                    \
    X(Cursor_isFunctionInlined)                \
    X(Cursor_isInlineNamespace)                \
    X(Cursor_isMacroFunctionLike)              \
    X(EvalResult_dispose)                      \
    X(EvalResult_getAsLongLong)                \
    X(EvalResult_getKind)                      \
    X(File_isEqual)                            \
    X(IndexAction_create)                      \
    X(IndexAction_dispose)                     \
    X(Location_isFromMainFile)                 \
    X(Location_isInSystemHeader)               \
    X(PrintingPolicy_dispose)                  \
    X(PrintingPolicy_setProperty)              \
    X(Range_isNull)                            \
    X(Type_getCXXRefQualifier)                 \
    X(Type_getClassType)                       \
    X(Type_getNumTemplateArguments)            \
    X(Type_getSizeOf)                          \
    X(Type_getTemplateArgumentAsType)          \
    X(Type_getValueType)                       \
    X(Type_visitFields)                        \
    X(createIndex)                             \
    X(createIndexWithOptions)                  \
    X(disposeDiagnostic)                       \
    X(disposeIndex)                            \
    X(disposeOverriddenCursors)                \
    X(disposeString)                           \
    X(disposeTokens)                           \
    X(disposeTranslationUnit)                  \
    X(equalCursors)                            \
    X(equalLocations)                          \
    X(equalRanges)                             \
    X(equalTypes)                              \
    X(getArgType)                              \
    X(getArrayElementType)                     \
    X(getArraySize)                            \
    X(getCString)                              \
    X(getCXXAccessSpecifier)                   \
    X(getCanonicalCursor)                      \
    X(getCanonicalType)                        \
    X(getChildDiagnostics)                     \
    X(getClangVersion)                         \
    X(getCursorBinaryOperatorKind)             \
    X(getCursorDefinition)                     \
    X(getCursorDisplayName)                    \
    X(getCursorExceptionSpecificationType)     \
    X(getCursorExtent)                         \
    X(getCursorKindSpelling)                   \
    X(getCursorLexicalParent)                  \
    X(getCursorLinkage)                        \
    X(getCursorLocation)                       \
    X(getCursorPrettyPrinted)                  \
    X(getCursorPrintingPolicy)                 \
    X(getCursorReferenced)                     \
    X(getCursorResultType)                     \
    X(getCursorSemanticParent)                 \
    X(getCursorSpelling)                       \
    X(getCursorType)                           \
    X(getCursorUSR)                            \
    X(getCursorUnaryOperatorKind)              \
    X(getDiagnosticInSet)                      \
    X(getDiagnosticLocation)                   \
    X(getDiagnosticSetFromTU)                  \
    X(getDiagnosticSeverity)                   \
    X(getDiagnosticSpelling)                   \
    X(getEnumDeclIntegerType)                  \
    X(getExceptionSpecificationType)           \
    X(getExpansionLocation)                    \
    X(getFile)                                 \
    X(getFileContents)                         \
    X(getFileLocation)                         \
    X(getFileName)                             \
    X(getFileTime)                             \
    X(getIncludedFile)                         \
    X(getInclusions)                           \
    X(getLocationForOffset)                    \
    X(getNonReferenceType)                     \
    X(getNullCursor)                           \
    X(getNullLocation)                         \
    X(getNumArgTypes)                          \
    X(getNumDiagnosticsInSet)                  \
    X(getNumOverloadedDecls)                   \
    X(getOverriddenCursors)                    \
    X(getPointeeType)                          \
    X(getPresumedLocation)                     \
    X(getRange)                                \
    X(getRangeEnd)                             \
    X(getRangeStart)                           \
    X(getResultType)                           \
    X(getSpecializedCursorTemplate)            \
    X(getSpellingLocation)                     \
    X(getTemplateCursorKind)                   \
    X(getTokenExtent)                          \
    X(getTokenSpelling)                        \
    X(getTranslationUnitCursor)                \
    X(getTypeDeclaration)                      \
    X(getTypeSpelling)                         \
    X(getTypedefDeclUnderlyingType)            \
    X(getUnqualifiedType)                      \
    X(hashCursor)                              \
    X(indexLoc_getCXSourceLocation)            \
    X(indexSourceFile)                         \
    X(indexTranslationUnit)                    \
    X(isAttribute)                             \
    X(isConstQualifiedType)                    \
    X(isCursorDefinition)                      \
    X(isDeclaration)                           \
    X(isExpression)                            \
    X(isFunctionTypeVariadic)                  \
    X(isInvalidDeclaration)                    \
    X(isPODType)                               \
    X(isPreprocessing)                         \
    X(isStatement)                             \
    X(isVirtualBase)                           \
    X(isVolatileQualifiedType)                 \
    X(parseTranslationUnit2)                   \
    X(reparseTranslationUnit)                  \
    X(saveTranslationUnit)                     \
    X(tokenize)                                \
    X(visitChildren)

typedef struct es_clang_functions {
#define ES_CLANG_MEMBER(name) __typeof__(clang_##name) *name;
    ES_CLANG_FUNCTIONS(ES_CLANG_MEMBER)
#undef ES_CLANG_MEMBER
} es_clang_functions;

extern es_clang_functions es_clang;
/* The major version; 0 when the library does not say. */
extern long es_clang_version;

/* Loads the library at `path`, which must be version 19 or later, and sets es_clang and es_clang_version. */
bool es_clang_load(const char *path, es_error *err);

#endif
