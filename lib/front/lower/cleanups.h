/* What must run when a scope is left, by a jump or by an exception. The cleanups in force are a list that is never
 * changed in place: any node names the state at some point of the body, and keeps the block that unwinds from it. */
#ifndef ES_FRONT_LOWER_CLEANUPS_H
#define ES_FRONT_LOWER_CLEANUPS_H

#include "front/builder/builder.h"

typedef enum es_cleanup_kind {
    ES_CLEANUP_DESTROY,
    ES_CLEANUP_DESTROY_ELEMENTS, /* `type` is theirs, and `object` the first of the array */
    ES_CLEANUP_FREE,
    ES_CLEANUP_ATTRIBUTE, /* the function that a variable's `cleanup` attribute names */
    ES_CLEANUP_END_CATCH,
    ES_CLEANUP_TRY, /* runs nothing; `unwind` is its first handler */
} es_cleanup_kind;

typedef struct es_cleanup {
    es_cleanup_kind kind;
    es_typed type;
    es_storage object;
    es_found deallocator; /* of FREE: a class's own operator delete */
    es_register from, to; /* of DESTROY_ELEMENTS: the indices, without `to` */
    es_attribution origin;
    bool only_on_unwind; /* a part of something that is still being built */
    bool outlives;       /* it is not run at the end of the full expression that pushed it */
    bool is_conditional; /* it runs only if the local `flag` is set */
    uint32_t flag;
    struct es_cleanup *outer;
    es_block_id unwind; /* 0 until it is needed */
} es_cleanup;

void es_cleanup_push(es_builder *b, es_cleanup cleanup);
/* Pushes the destruction of `cleanup.object` if `cleanup.type` needs one. `what` names the object in evidence. */
void es_cleanup_push_destroy(es_builder *b, es_cleanup cleanup, const char *what);
/* In a loop that builds an array: on unwinding, destroys the elements from index `from` up to the current one. */
void es_cleanup_push_built(es_builder *b, es_typed element, es_register first, es_register from, es_element_loop loop);
/* Where an exception goes from the current point. */
es_block_id es_cleanup_unwind(es_builder *b);

/* Runs the cleanups inside `mark`, for a jump: they stay in force for the code that follows. */
void es_cleanup_run(es_builder *b, const es_cleanup *mark);
/* Runs them and drops them. */
void es_cleanup_leave(es_builder *b, es_cleanup *mark);
/* The same at the end of a full expression, except for the cleanups that outlive it. */
void es_cleanup_end_temporaries(es_builder *b, es_cleanup *mark);
/* Drops the cleanups inside `mark` that run only on unwinding. Call it once the object under construction is
 * complete. */
void es_cleanup_dismiss(es_builder *b, es_cleanup *mark);
/* The innermost cleanup that two states share. */
const es_cleanup *es_cleanup_common(const es_cleanup *left, const es_cleanup *right);

/* Declares a temporary's storage. With `is_extended`, a reference will extend its lifetime. */
uint32_t es_temporary_begin(es_builder *b, es_typed type, bool is_extended);
/* Schedules the temporary's destruction, once it has been built. */
void es_temporary_end(es_builder *b, uint32_t local, es_typed type, bool is_extended);

#endif
