/* Small questions about libclang's cursors and types that need no state. */
#ifndef ES_FRONT_CLANG_CURSORS_H
#define ES_FRONT_CLANG_CURSORS_H

#include "base/array.h"
#include "base/name.h"
#include "front/clang/libclang.h"

typedef ES_ARRAY(CXCursor) es_cursors;
typedef ES_ARRAY(CXType) es_clang_types;

/* The file that a precompiled preamble begins with. It gives each function an attribute. */
#define ES_PREAMBLE_OPENING "/esaudit/opening.hpp"

/* The direct children, in libclang's order, without that attribute. */
es_cursors es_children(es_arena *arena, CXCursor parent);
/* Whether the children of a class include a member or a base. Those of an instantiation are at most attributes. */
bool es_cursors_have_members(const es_cursors *children);
/* Interns the text and disposes of the string. */
es_name es_take_string(CXString string);

static inline bool es_cursor_exists(CXCursor cursor)
{
    return cursor.kind < CXCursor_FirstInvalid || cursor.kind > CXCursor_LastInvalid;
}

/* Equal for all declarations of one entity: a key for an es_map. */
const void *es_cursor_identity(CXCursor declaration);
/* The definition where the unit has one, else `declaration`. */
CXCursor es_cursor_best(CXCursor declaration);
es_name es_cursor_spelling(CXCursor cursor);
/* The semantic parent, past `extern "C"`. */
CXCursor es_cursor_scope(CXCursor declaration);
CXSourceLocation es_cursor_start(CXCursor cursor);
CXSourceLocation es_cursor_end(CXCursor cursor);

/* Both count templates in. */
bool es_cursor_is_function(CXCursor cursor);
bool es_cursor_is_class(CXCursor cursor);
bool es_cursor_is_template(CXCursor cursor);
bool es_cursor_is_closure(CXCursor cursor);
/* A template, or something inside one, with nothing substituted. */
bool es_cursor_is_pattern(CXCursor declaration);
/* For a template, the kind of what it declares. */
enum CXCursorKind es_cursor_declared_kind(CXCursor cursor);
/* Whether the function has C linkage. */
bool es_cursor_is_extern_c(CXCursor function);
/* Whether the function gets a `this`. */
bool es_cursor_takes_this(CXCursor function);

/* The last child of that kind, or a null cursor. */
CXCursor es_cursor_child(CXCursor parent, enum CXCursorKind kind);
/* The block or function-try-block of this very declaration, or a null cursor. */
CXCursor es_cursor_body(CXCursor function);
es_cursors es_cursor_parameters(es_arena *arena, CXCursor function);
bool es_cursor_has_same_parameters(CXCursor function, CXCursor other);
/* The methods that it overrides directly. */
es_cursors es_cursor_overridden(es_arena *arena, CXCursor method);
/* The canonical type of a declaration or an expression. */
CXType es_cursor_type(CXCursor cursor);

/* Canonical, and without const or volatile. */
CXType es_type_plain(CXType type);
/* The same, of what a reference refers to. */
CXType es_type_referred(CXType type);
/* The same, of the elements of an array of any rank. */
CXType es_type_element(CXType type);
bool es_type_is_reference(CXType type);
bool es_type_is_array(CXType type);
/* Of a canonical type. It counts `bool` and enumerations in. */
bool es_type_is_integral(CXType type);
/* Whether nothing is known of a canonical type until a template is instantiated. */
bool es_type_is_dependent(CXType type);
bool es_type_equals(CXType a, CXType b);
bool es_types_contain(const es_clang_types *types, CXType type);
/* The declaration of a class, also of a template's own class inside its pattern; else a null cursor. */
CXCursor es_type_class(CXType type);
/* The fields of a class, also of an instantiated one. */
es_cursors es_type_fields(es_arena *arena, CXType type);
/* The template arguments that are types, packs flattened. */
es_clang_types es_type_arguments(es_arena *arena, CXType type);
es_clang_types es_cursor_type_arguments(es_arena *arena, CXCursor function);

#endif
