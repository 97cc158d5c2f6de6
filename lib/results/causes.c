#include "results/causes.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/text.h"

/* ---- Order ---- */

/* Corrupt memory, then what is lost, then an object that is merely inconsistent. */
static int harm_of(es_defect_kind kind)
{
    if (kind == ES_DEFECT_DANGLING || kind == ES_DEFECT_UNUSABLE)
        return 0;
    return kind == ES_DEFECT_LEAK ? 1 : 2;
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* `rank` still holds the order in which they were found. */
static int by_harm(const void *left, const void *right)
{
    const es_root_cause *a = *(es_root_cause *const *)left;
    const es_root_cause *b = *(es_root_cause *const *)right;
    int order = a->is_discarded - b->is_discarded;

    order = order ? order : a->witness->is_out_of_memory - b->witness->is_out_of_memory;
    order = order ? order : harm_of(a->witness->kind) - harm_of(b->witness->kind);
    order = order ? order : compare_numbers(b->reached.count, a->reached.count);
    order = order ? order : (a->function > b->function) - (a->function < b->function);
    order = order ? order : compare_numbers(a->witness->at.line, b->witness->at.line);
    return order ? order : compare_numbers(a->rank, b->rank);
}

int es_root_cause_compare(const es_root_cause *a, const es_root_cause *b)
{
    return compare_numbers(a ? a->rank : UINT32_MAX, b ? b->rank : UINT32_MAX);
}

/* ---- Linking ---- */

typedef struct gathered {
    es_root_cause *cause;
    const es_witness *nearest; /* of the cause's `function` */
    bool is_kept;              /* some caller may go on using the broken object */
} gathered;

static bool is_nearer(const es_witness *a, const es_witness *b)
{
    return a->is_inherited != b->is_inherited ? b->is_inherited : a->depth < b->depth;
}

static bool is_more_telling(const es_witness *a, const es_witness *b)
{
    return a->is_out_of_memory != b->is_out_of_memory ? b->is_out_of_memory : is_nearer(a, b);
}

static void add_witness(es_arena *arena, gathered *own, const es_result *row, es_witness *witness)
{
    es_root_cause *cause = own->cause;

    if (!cause->witness || is_more_telling(witness, cause->witness))
        cause->witness = witness;
    if (!own->nearest || is_nearer(witness, own->nearest)) {
        own->nearest = witness;
        cause->function = row;
    }
    if (!cause->reached.count || cause->reached.items[cause->reached.count - 1] != row)
        ES_PUSH(arena, &cause->reached, row);
    own->is_kept |= !witness->is_inherited && !witness->is_discarded;
    cause->is_discarded = !own->nearest->is_inherited && !own->is_kept;
    witness->cause = cause;
}

/* A holder need not be None itself: a review may say so, or only the callable that one caller passes may throw. */
static void move_to_holders(es_arena *scratch, const es_results *results, es_root_cause *const *causes, uint32_t count)
{
    es_map rows = {0};

    for (uint32_t i = 0; count && i < results->functions.count; i++) {
        const es_result *row = &results->functions.items[i];

        es_map_put_pair(scratch, &rows, row->definition->at.file, row->definition->id, row);
    }
    for (uint32_t i = 0; i < count; i++) {
        const es_definition *holder = causes[i]->witness->holder;
        const es_result *row = holder ? es_map_get_pair(&rows, holder->at.file, holder->id) : NULL;

        causes[i]->function = row ? row : causes[i]->function;
    }
}

void es_root_causes_link(es_arena *arena, es_results *results)
{
    es_arena scratch = {0};
    es_map by_origin = {0};
    ES_ARRAY(es_root_cause *) causes = {0};

    ES_EACH(row, &results->functions) {
        ES_EACH(witness, &row->witnesses) {
            gathered *own = es_map_ensure(&scratch, &by_origin, witness->origin, sizeof *own);

            if (!own->cause) {
                own->cause = ES_NEW(arena, es_root_cause);
                own->cause->rank = causes.count;
                ES_PUSH(&scratch, &causes, own->cause);
            }
            add_witness(arena, own, row, witness);
        }
    }
    move_to_holders(&scratch, results, causes.items, causes.count);
    ES_SORT(&causes, by_harm);
    for (uint32_t i = 0; i < causes.count; i++)
        causes.items[i]->rank = i;
    es_arena_free(&scratch);
}

/* ---- Lookups ---- */

static int by_rank(const void *left, const void *right)
{
    return es_root_cause_compare(*(const es_root_cause *const *)left, *(const es_root_cause *const *)right);
}

es_root_causes es_root_causes_of(es_arena *arena, const es_result *functions, uint32_t count)
{
    es_root_causes causes = {0};
    es_map seen = {0};

    for (uint32_t i = 0; i < count; i++)
        ES_EACH(witness, &functions[i].witnesses)
            if (witness->cause && es_map_add(arena, &seen, witness->cause))
                ES_PUSH(arena, &causes, witness->cause);
    ES_SORT(&causes, by_rank);
    return causes;
}

const es_witness *es_worst_witness(const es_result *function, bool is_inherited)
{
    const es_witness *worst = NULL;

    ES_EACH(witness, &function->witnesses)
        if (witness->is_inherited == is_inherited &&
            (!worst || es_root_cause_compare(witness->cause, worst->cause) < 0))
            worst = witness;
    return worst;
}

const es_root_cause *es_worst_cause(const es_result *function)
{
    const es_root_cause *worst = NULL;

    ES_EACH(witness, &function->witnesses)
        if (es_root_cause_compare(witness->cause, worst) < 0)
            worst = witness->cause;
    return worst;
}

const es_witness *es_witness_for(const es_result *function, const es_root_cause *cause)
{
    const es_witness *best = NULL;

    ES_EACH(witness, &function->witnesses)
        if (witness->cause == cause && (!best || is_more_telling(witness, best)))
            best = witness;
    return best;
}

/* ---- Words ---- */

const char *es_root_cause_kind(const es_root_cause *cause)
{
    return cause->witness->is_reviewed ? "review" : es_defect_name(cause->witness->kind);
}

const char *es_root_cause_trigger(const es_root_cause *cause)
{
    return cause->witness->is_out_of_memory ? "out-of-memory" : "ordinary";
}

const char *es_root_cause_when(es_arena *arena, const es_root_cause *cause)
{
    if (!cause)
        return NULL;
    const es_witness *witness = cause->witness;
    const char *when = "on an ordinary exception";

    if (witness->is_out_of_memory)
        when = witness->has_unseen_throw ? "only when memory runs out, unless code out of sight throws"
                                         : "only when memory runs out";
    else if (witness->exception)
        when = es_arena_printf(arena, "%s (%s)", when, witness->exception);
    return cause->is_discarded ? es_arena_printf(arena, "%s; every caller discards the broken object", when) : when;
}

const char *es_defects_total(es_arena *arena, uint32_t defects, uint32_t functions)
{
    return es_arena_printf(arena, "%s, reaching %s", es_counted(arena, defects, "defect"),
                           es_counted(arena, functions, "function"));
}

const char *es_standard_rules_text(es_arena *arena, const es_strings *ids)
{
    return ids->count ? es_arena_printf(arena, " (%s)", es_join_texts(arena, ids->items, ids->count, ", ")) : "";
}
