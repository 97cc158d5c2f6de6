/* Questions about the types of expressions and declarations. */
#ifndef ES_FRONT_BUILDER_TYPED_H
#define ES_FRONT_BUILDER_TYPED_H

#include "front/builder/builder.h"

/* What has no type, such as the parentheses of a dependent initialiser, is void. */
es_typed es_typed_from(es_builder *b, CXType type);
/* Of an expression or a declaration. */
es_typed es_typed_of(es_builder *b, CXCursor cursor);
/* What a pointer or reference refers to, or an array holds. */
es_typed es_typed_target(es_builder *b, es_typed type);
es_typed es_typed_without_reference(es_builder *b, es_typed type);
es_name es_typed_pointer(es_builder *b, es_typed target);
const es_type *es_typed_entry(es_builder *b, es_typed type);

static inline bool es_typed_is_reference(es_typed type)
{
    return type.kind == ES_TYPE_REFERENCE || type.kind == ES_TYPE_RVALUE_REFERENCE;
}

/* Whether it is always in memory. */
static inline bool es_typed_is_object(es_typed type)
{
    return type.kind == ES_TYPE_CLASS || type.kind == ES_TYPE_ARRAY || type.kind == ES_TYPE_DEPENDENT;
}

static inline bool es_typed_is_integral(es_typed type)
{
    return type.kind == ES_TYPE_BOOL || type.kind == ES_TYPE_INTEGER || type.kind == ES_TYPE_ENUM;
}

static inline bool es_typed_is_const(es_typed type)
{
    return es_clang.isConstQualifiedType(type.clang);
}

bool es_typed_is_named(es_builder *b, es_typed type, const char *name);
/* Whether `type` is the class `base` or derives from it. */
bool es_typed_derives(es_builder *b, es_typed type, es_typed base);
bool es_typed_is_aggregate(es_builder *b, es_typed type);
bool es_typed_needs_destructor(es_builder *b, es_typed type);
/* The fields of a class, modelled or not, without unnamed bit-fields. */
es_cursors es_typed_fields(es_builder *b, es_typed type);
/* Whether it is the type of an anonymous struct or union. */
bool es_typed_is_anonymous(es_typed type);
bool es_typed_is_union(es_typed type);

#endif
