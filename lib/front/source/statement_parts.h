/* The children of statements and of `new` expressions, by their roles. */
#ifndef ES_FRONT_SOURCE_STATEMENT_PARTS_H
#define ES_FRONT_SOURCE_STATEMENT_PARTS_H

#include "front/source/tu.h"

/* The parts of an `if`, `for`, `while`, `switch` or range-for, also inside a macro. An absent one is a null cursor. */
typedef struct es_statement_parts {
    CXCursor init;      /* a statement or an expression */
    CXCursor variable;  /* of the condition, or of a range-for */
    CXCursor condition; /* the range of a range-for */
    CXCursor step;
    CXCursor body;
    CXCursor otherwise;
    bool has_hidden_init;   /* there is an init statement, and libclang has no child for it */
    es_cursors hidden_init; /* its variables, where they could be recovered */
} es_statement_parts;
es_statement_parts es_statement_parts_of(es_tu *tu, CXCursor statement);

/* The parts of a `new` expression. */
typedef struct es_new_parts {
    es_cursors placement;
    CXCursor size;        /* of an array; else a null cursor */
    CXCursor initialiser; /* may be a null cursor */
    bool is_array;
    bool is_global; /* `::new` */
} es_new_parts;
es_new_parts es_new_parts_of(es_tu *tu, CXCursor expression);
/* Whether a `delete` expression is `delete[]`. */
bool es_delete_is_array(es_tu *tu, CXCursor expression);

#endif
