/* Whether a function is noexcept or noreturn. In doubt, the answer is no. */
#ifndef ES_FRONT_SEMANTICS_SPECIFIERS_H
#define ES_FRONT_SEMANTICS_SPECIFIERS_H

#include "front/semantics/classes.h"

bool es_function_is_noexcept(es_semantics *sema, CXCursor function);
bool es_function_type_is_noexcept(CXType function);
bool es_special_is_noexcept(es_semantics *sema, es_class *class, es_member_kind kind);

bool es_function_is_noreturn(es_semantics *sema, CXCursor function);
bool es_function_type_is_noreturn(CXType function);

#endif
