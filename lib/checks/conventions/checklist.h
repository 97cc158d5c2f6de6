/* Which calls begin or end a step of a checklist, or reset or query it, and which functions reach such calls. */
#ifndef ES_CHECKS_CONVENTIONS_CHECKLIST_H
#define ES_CHECKS_CONVENTIONS_CHECKLIST_H

#include "checks/shared/checking.h"

typedef enum es_checklist_op_kind {
    ES_CHECKLIST_BEGIN,
    ES_CHECKLIST_END,
    ES_CHECKLIST_RESET,
    ES_CHECKLIST_QUERY
} es_checklist_op_kind;

typedef struct es_checklist_op {
    es_checklist_op_kind kind;
    const es_step_list *list; /* NULL: any */
    int step;                 /* -1 when it is not known */
    bool names_list;          /* false for a reset of all checklists */
} es_checklist_op;

typedef struct es_checklists {
    es_map ops;         /* by es_call: an es_checklist_op */
    es_map touched;     /* by function: a uint64_t with the es_checklist_bit of each list that it or a callee uses */
    uint64_t called_in; /* the lists that virtual methods or lambdas use, which unseen code may call */
    es_map passages;    /* for checklist_order.c */
} es_checklists;

/* Worked out on first use. */
es_checklists *es_checklists_of(es_checking *checking);

/* A bit that stands for the list. Beyond 64 lists, several share one. */
uint64_t es_checklist_bit(const es_analysis *analysis, const es_step_list *list);
uint64_t es_checklists_touched(const es_checklists *checklists, const es_function *function);

/* The known bodies that a call can run. */
es_function_list es_bodies_called(es_arena *arena, es_analysis *analysis, const es_call *call);

#endif
