/* An index of the unit's declarations outside function bodies, and of the functions that it instantiates. */
#ifndef ES_FRONT_SOURCE_DECLARATIONS_H
#define ES_FRONT_SOURCE_DECLARATIONS_H

#include "front/source/tu.h"

/* The children of the translation unit, without the preprocessor's. Instantiated functions are among them. */
es_cursors es_declarations_top_level(es_tu *tu);

/* As clang_visitChildren of the unit, which would leave out a precompiled preamble. */
void es_declarations_visit(es_tu *tu, CXCursorVisitor visitor, CXClientData data);

/* The instantiated member functions of a class. libclang 19 shows an instantiated class no other way. */
es_cursors es_declarations_instantiated(es_tu *tu, CXCursor class);

/* The functions and templates of that name that are no members: friends and instantiations too. */
es_cursors es_declarations_free_functions(es_tu *tu, es_name name);

/* The definition of the class template or partial specialisation whose name is at `location`, or a null cursor. */
CXCursor es_declarations_pattern_at(es_tu *tu, CXSourceLocation location);

/* The definitions of the class templates called `name`, and of their partial and explicit specialisations. */
es_cursors es_declarations_patterns_named(es_tu *tu, es_name name);

/* The specialisations of templates called `name` that have an instantiated member function. */
es_cursors es_declarations_specialisations(es_tu *tu, es_name name);

/* The definitions of macros, except those in a precompiled preamble. macros.h knows them all. */
es_cursors es_declarations_macros(es_tu *tu);

/* The #include lines that were carried out, except those in a precompiled preamble. */
es_cursors es_declarations_includes(es_tu *tu);

/* Adds `cursor` to the es_cursors that `map` holds for `key`. */
void es_group_add(es_arena *arena, es_map *map, const void *key, CXCursor cursor);
es_cursors es_group_get(const es_map *map, const void *key);

#endif
