/* Questions about libclang's trees that emit nothing. Implicit conversions, materialisations and the like all show as
 * an UnexposedExpr with one child, called a wrapper here. */
#ifndef ES_FRONT_BUILDER_SYNTAX_H
#define ES_FRONT_BUILDER_SYNTAX_H

#include "front/builder/builder.h"

/* The children that are expressions. */
es_cursors es_syntax_operands(es_builder *b, CXCursor cursor);
/* The last of them, else a null cursor. Those before it may belong to a written type. */
CXCursor es_syntax_last_operand(es_builder *b, CXCursor cursor);
es_cursors es_syntax_arguments(es_builder *b, CXCursor call);
/* What parentheses or a wrapper hold, else a null cursor. */
CXCursor es_syntax_unwrap(es_builder *b, CXCursor expression);
/* Without any of them. */
CXCursor es_syntax_strip(es_builder *b, CXCursor expression);
/* A default argument or an implied value: it has neither text nor children. */
bool es_syntax_is_omitted(es_builder *b, CXCursor expression);
/* Whether an element of an aggregate's parentheses, `T(a)`, stands for a member that was left out. */
bool es_syntax_is_omitted_member(es_builder *b, CXCursor element);
/* The object of a member access; a null cursor for an implicit `this`. */
CXCursor es_syntax_member_base(es_builder *b, CXCursor member);
/* The function that a call's callee names, else a null cursor. */
CXCursor es_syntax_named_function(es_builder *b, CXCursor callee);
/* Before C++17: the operand of a copy or move that may be elided, else a null cursor. */
CXCursor es_syntax_elided(es_builder *b, CXCursor call);
/* A field's default member initialiser, else a null cursor. */
CXCursor es_syntax_field_initialiser(es_builder *b, CXCursor field);
/* The text of one that has no cursor, else NULL. */
const char *es_syntax_hidden_initialiser(es_builder *b, CXCursor field);
/* Whether it has one of either kind. */
bool es_syntax_has_initialiser(es_builder *b, CXCursor field);

/* The spelling of the cursor's token number `index`, or "". */
es_name es_syntax_token(es_builder *b, CXCursor cursor, unsigned index);
/* Whether `word` is among the cursor's first `count` tokens. */
bool es_syntax_has_token(es_builder *b, CXCursor cursor, unsigned count, const char *word);
/* Whether it is what `__LINE__` expands to. Its value is left open, so that facts do not change when code moves. */
bool es_syntax_is_line_number(es_builder *b, CXCursor expression);
/* The name of the UNKNOWN that replaces a constant for which es_constant_depends_on_context holds. */
#define ES_UNKNOWN_CONSTANT "constant that may depend on is_constant_evaluated"
/* Whether it calls a consteval function whose result may depend on is_constant_evaluated. */
bool es_syntax_is_unknown_immediate(es_builder *b, CXCursor expression);
/* The value that an integral constant has at run time. It says nothing of side effects, which libclang ignores. */
bool es_syntax_fold(es_builder *b, CXCursor expression, int64_t *value);

typedef enum es_category { ES_LVALUE, ES_XVALUE, ES_PRVALUE } es_category;
/* The value category, which libclang does not tell, of what is written, before any implicit conversion. */
es_category es_syntax_category(es_builder *b, CXCursor expression);
bool es_syntax_is_among(const char *word, const char *const *words, size_t count);

/* ---- Order of evaluation (order.c) ---- */

typedef enum es_openness {
    ES_SEQUENCED,
    ES_OPEN,
    ES_OPEN_ONCE, /* open, but the expression cannot be lowered twice */
} es_openness;
/* Whether two operands that C++ may evaluate in either order both hold calls or writes. */
es_openness es_syntax_openness(es_builder *b, CXCursor expression);

typedef enum es_order { ES_ORDER_OPEN, ES_ORDER_FORWARD, ES_ORDER_BACKWARD } es_order;
/* How the arguments of a call or a construction are sequenced. */
es_order es_syntax_argument_order(es_builder *b, CXCursor call);
bool es_syntax_is_operator_call(es_builder *b, CXCursor call);
/* Whether a call to it is only a cast: std::move, std::forward, std::addressof and their kin. */
bool es_syntax_is_cast_function(CXCursor function);

#endif
