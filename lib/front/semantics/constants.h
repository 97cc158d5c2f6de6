/* Which calls and constants are evaluated at compile time. */
#ifndef ES_FRONT_SEMANTICS_CONSTANTS_H
#define ES_FRONT_SEMANTICS_CONSTANTS_H

#include "front/semantics/semantics.h"

/* Whether the function is declared `consteval`. */
bool es_function_is_consteval(es_semantics *sema, CXCursor function);
/* False when it is declared neither `constexpr` nor `consteval`. */
bool es_function_may_be_constexpr(CXCursor function);
/* Whether it is declared `constexpr` or `constinit`. */
bool es_variable_is_constant_initialised(CXCursor variable);
/* Whether evaluating it may reach std::is_constant_evaluated() or `if consteval`, outside the standard library. */
bool es_constant_depends_on_context(es_semantics *sema, CXCursor expression);

#endif
