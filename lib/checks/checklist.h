/* What each call of the program means for checklists. */
#ifndef ES_CHECKS_CHECKLIST_H
#define ES_CHECKS_CHECKLIST_H

#include "analysis/query/hierarchy.h"

typedef enum es_move_kind { ES_MOVE_BEGIN, ES_MOVE_END, ES_MOVE_RESET, ES_MOVE_QUERY } es_move_kind;

typedef struct es_move {
    es_move_kind kind;
    const es_step_list *list; /* NULL: any */
    int step;                 /* -1 when it is not known */
    bool names_list;          /* false for a reset of all checklists */
} es_move;

typedef struct es_checklists {
    es_map moves;       /* by es_call: an es_move */
    es_map touched;     /* by function: the es_checklist_bit of those that it or its callees move, as a uint64_t */
    uint64_t called_in; /* those that virtual methods or lambdas move, which unseen code may call */
    es_map passages;    /* for checklist_order.c */
} es_checklists;

/* Worked out on first use. */
es_checklists *es_checklists_of(es_analysis *analysis);

/* Checklists may share a bit. */
uint64_t es_checklist_bit(const es_analysis *analysis, const es_step_list *list);
uint64_t es_checklists_touched(const es_checklists *checklists, const es_function *function);

/* The bodies in sight that a call can run. */
es_functions es_bodies_called(es_arena *arena, es_analysis *analysis, const es_call *call);

#endif
