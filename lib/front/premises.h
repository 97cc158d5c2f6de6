/* Whether a shared parse came to the same as a plain one: checks what an opening foretold against what happened. */
#ifndef ES_FRONT_PREMISES_H
#define ES_FRONT_PREMISES_H

#include "front/context.h"
#include "front/opening.h"

/* An include directive that the preprocessor carried out, whether or not a guard then kept it out of the file. */
typedef struct es_directive {
    CXSourceLocation at;
    CXFile target;
    es_name step; /* the header, when it is a step that went ahead */
} es_directive;

typedef ES_ARRAY(es_directive) es_directives;

/* `directives` are all those of the parse, in order. */
bool es_premises_hold(es_entities *e, const es_opening *opening, const es_directives *directives);

#endif
