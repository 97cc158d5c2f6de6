/* One `code_` function describes each structure, for writing and for reading alike. A new field of a summary, or of
 * anything in one, needs a line here. Names, terms, traces and functions are written once, then referred back to. */
#include "analysis/summary/packed.h"

#include "analysis/query/fingerprints.h"

#include <assert.h>
#include <xxhash.h>

enum { ABSENT, NEW, FIRST_KNOWN };
enum { DEEPEST_TERM = 100000 };

typedef enum shared_kind { NAME, TERM, TRACE, FUNCTION, SHARED_KINDS } shared_kind;

typedef struct codec {
    es_arena scratch;
    es_buffer *out; /* NULL when reading */
    es_map places;  /* of what has been written, plus FIRST_KNOWN */
    uint32_t counts[SHARED_KINDS];

    es_wire in;
    es_analysis *analysis;
    es_arena *arena;
    ES_ARRAY(const void *) known[SHARED_KINDS];
    uint32_t depth;
    const es_state *state; /* of the outcome at hand */
} codec;

#define CODE_NUMBER(c, field, most)                                      \
    do {                                                                 \
        if ((c)->out)                                                    \
            es_wire_put_number((c)->out, (uint64_t)(field));             \
        else                                                             \
            (field) = (__typeof__(field))es_wire_number(&(c)->in, most); \
    } while (0)

/* What is read has no room to spare, so it may be shared. */
#define CODE_ARRAY(c, array, code_item)                                                             \
    do {                                                                                            \
        if ((c)->out)                                                                               \
            es_wire_put_number((c)->out, (array)->count);                                           \
        else if (((array)->count = es_wire_count(&(c)->in)))                                        \
            (array)->items = ES_NEW_ARRAY((c)->arena, __typeof__(*(array)->items), (array)->count); \
        for (uint32_t at_ = 0; at_ < (array)->count && !(c)->in.is_damaged; at_++)                  \
            code_item(c, &(array)->items[at_]);                                                     \
    } while (0)

#define CODE_FLAGS(c, ...) code_flags(c, (bool *[]){__VA_ARGS__}, ES_COUNT(((bool *[]){__VA_ARGS__})))

static void code_flags(codec *c, bool *const *flags, size_t count)
{
    uint32_t bits = 0;

    for (size_t i = 0; i < count; i++)
        bits |= (uint32_t)*flags[i] << i;
    CODE_NUMBER(c, bits, UINT32_MAX);
    for (size_t i = 0; !c->out && i < count; i++)
        *flags[i] = bits >> i & 1;
}

static void code_u32(codec *c, uint32_t *value)
{
    CODE_NUMBER(c, *value, UINT32_MAX);
}

/* The sign goes into the lowest bit, so that small numbers are short. */
static void code_signed(codec *c, int64_t *value)
{
    uint64_t coarsened = (uint64_t)*value << 1 ^ (*value < 0 ? UINT64_MAX : 0);

    CODE_NUMBER(c, coarsened, UINT64_MAX);
    if (!c->out)
        *value = (int64_t)(coarsened >> 1 ^ (coarsened & 1 ? UINT64_MAX : 0));
}

/* ---- What is written once ---- */

/* Whether the content of `*item` must follow, and then a call of share. */
static bool is_new(codec *c, shared_kind kind, const void **item)
{
    uint64_t place = ABSENT;

    if (c->out && *item && !(place = (uintptr_t)es_map_get(&c->places, *item)))
        place = NEW;
    CODE_NUMBER(c, place, c->known[kind].count + NEW);
    if (!c->out)
        *item = place >= FIRST_KNOWN ? c->known[kind].items[place - FIRST_KNOWN] : NULL;
    return place == NEW;
}

static const void *share(codec *c, shared_kind kind, const void *item)
{
    if (c->out)
        es_map_put(&c->scratch, &c->places, item, (void *)(uintptr_t)(FIRST_KNOWN + c->counts[kind]++));
    else
        ES_PUSH(&c->scratch, &c->known[kind], item);
    return item;
}

static es_name code_text(codec *c, const char *text)
{
    if (c->out) {
        es_wire_put_part(c->out, text, text ? strlen(text) : 0);
        return text;
    }
    es_wire part = es_wire_part(&c->in);
    return es_intern_n(part.at ? (const char *)part.at : "", es_wire_size(part));
}

static void code_name(codec *c, es_name *name)
{
    const void *item = *name;

    if (is_new(c, NAME, &item))
        item = share(c, NAME, code_text(c, item));
    if (!c->out)
        *name = item;
}

static const void *code_fingerprint(codec *c, const void *item, uint64_t fingerprint,
                                    const es_map *(*list)(const es_fingerprints *))
{
    if (c->out) {
        es_wire_put_word(c->out, fingerprint);
        return item;
    }
    item = es_map_get_id(list(c->analysis->fingerprints), es_wire_word(&c->in));
    if (!item)
        es_wire_fail(&c->in);
    return item;
}

static const es_map *functions_of(const es_fingerprints *fingerprints)
{
    return &fingerprints->functions;
}

static const es_map *slots_of(const es_fingerprints *fingerprints)
{
    return &fingerprints->slots;
}

static void code_function(codec *c, const es_function **function)
{
    const void *item = *function;

    if (is_new(c, FUNCTION, &item))
        item = share(c, FUNCTION, code_fingerprint(c, item, *function ? (*function)->fingerprint : 0, functions_of));
    if (!c->out)
        *function = item;
}

/* False when the bytes nest without end. */
static bool descend(codec *c)
{
    if (!c->out && c->depth >= DEEPEST_TERM)
        return es_wire_fail(&c->in);
    c->depth++;
    return true;
}

static void code_term(codec *c, const es_term **term)
{
    const void *item = *term;

    if (is_new(c, TERM, &item) && descend(c)) {
        es_term shape = *term ? **term : (es_term){0};

        CODE_NUMBER(c, shape.kind, ES_HAS);
        CODE_NUMBER(c, shape.op, UINT8_MAX);
        CODE_NUMBER(c, shape.flags, UINT16_MAX);
        code_signed(c, &shape.n);
        if (shape.kind == ES_SLOT)
            shape.slot = code_fingerprint(c, shape.slot, shape.slot ? shape.slot->fingerprint : 0, slots_of);
        else
            code_name(c, &shape.name);
        code_term(c, &shape.a);
        code_term(c, &shape.b);
        code_term(c, &shape.c);
        c->depth--;
        item = share(c, TERM, c->out || c->in.is_damaged ? item : es_term_make(shape));
    }
    if (!c->out)
        *term = item;
}

static void code_trace(codec *c, const es_trace **trace)
{
    const void *item = *trace;

    if (is_new(c, TRACE, &item) && descend(c)) {
        es_trace step = *trace ? **trace : (es_trace){0};

        code_function(c, &step.function);
        code_u32(c, &step.site);
        code_trace(c, &step.inner);
        c->depth--;
        if (!c->out && (!step.function || step.site >= step.function->sites.count))
            es_wire_fail(&c->in);
        if (!c->out && !c->in.is_damaged)
            item = es_trace_make(c->analysis, step.function, step.site, step.inner);
        share(c, TRACE, item);
    }
    if (!c->out)
        *trace = item;
}

/* ---- Evidence ---- */

static void code_thrown(codec *c, es_thrown *thrown)
{
    CODE_NUMBER(c, thrown->cause, ES_CAUSE_GUESS);
    code_name(c, &thrown->name);
    code_name(c, &thrown->type);
    code_trace(c, &thrown->trace);
}

static const es_origin *code_origin(codec *c, const es_origin *given)
{
    es_origin origin = given ? *given : (es_origin){0};

    code_name(c, &origin.at.file);
    code_u32(c, &origin.at.line);
    code_u32(c, &origin.at.column);
    CODE_FLAGS(c, &origin.is_standard);
    return given ? given : es_arena_copy(c->arena, &origin, sizeof origin);
}

static const es_review *code_review(codec *c, const es_review *given)
{
    es_review review = given ? *given : (es_review){0};
    bool has_reason = review.reason != NULL;

    CODE_NUMBER(c, review.level, ES_NONE);
    review.reviewer = code_text(c, review.reviewer);
    CODE_FLAGS(c, &has_reason);
    review.reason = has_reason ? code_text(c, review.reason) : NULL;
    return given ? given : es_arena_copy(c->arena, &review, sizeof review);
}

static void code_assumption(codec *c, es_assumption *assumption)
{
    bool has_rule = assumption->rule != NULL;
    bool has_review = assumption->review != NULL;

    CODE_NUMBER(c, assumption->kind, ES_ASSUMPTION_RULE);
    code_name(c, &assumption->subject);
    code_trace(c, &assumption->trace);
    CODE_FLAGS(c, &has_rule, &has_review);
    if (has_rule)
        assumption->rule = code_origin(c, assumption->rule);
    if (has_review)
        assumption->review = code_review(c, assumption->review);
}

static void code_defect(codec *c, es_defect *defect)
{
    CODE_NUMBER(c, defect->kind, ES_DEFECT_INVARIANT);
    code_term(c, &defect->place);
    code_term(c, &defect->value);
    code_u32(c, &defect->invariant);
    code_name(c, &defect->reason);
    code_name(c, &defect->key);
    code_function(c, &defect->holder);
    code_trace(c, &defect->cause);
    code_trace(c, &defect->skipped);
    code_thrown(c, &defect->thrown);
    CODE_FLAGS(c, &defect->is_swallowed);
}

static void code_notice(codec *c, es_notice *notice)
{
    CODE_NUMBER(c, notice->kind, ES_NOTICE_LATE_CONTRACT);
    code_trace(c, &notice->trace);
    code_name(c, &notice->subject);
    code_thrown(c, &notice->thrown);
    code_u32(c, &notice->invariant);
}

/* ---- States ---- */

static void code_cell(codec *c, es_cell *cell)
{
    code_term(c, &cell->root);
    code_term(c, &cell->value);
    code_trace(c, &cell->origin);
    code_name(c, &cell->resource);
    CODE_FLAGS(c, &cell->has_escaped, &cell->is_published, &cell->is_maybe_held, &cell->is_lost, &cell->is_exposed);
}

static void code_write(codec *c, es_write *write)
{
    code_term(c, &write->place);
    code_name(c, &write->type);
    code_trace(c, &write->trace);
    code_trace(c, &write->undo);
    code_signed(c, &write->id);
    code_signed(c, &write->stale);
    CODE_FLAGS(c, &write->is_guessed, &write->is_relative, &write->is_crossed, &write->is_merged, &write->is_raised,
               &write->is_lowered);
}

static void code_binding(codec *c, es_binding *binding)
{
    code_u32(c, &binding->name);
    code_term(c, &binding->value);
}

/* Most values are `usual`. */
static void code_unless(codec *c, bool is_usual, int64_t usual, int64_t *value)
{
    if (!is_usual)
        code_signed(c, value);
    else if (!c->out)
        *value = usual;
}

static void code_constraint(codec *c, es_constraint *constraint)
{
    bool lacks_low = constraint->range.low == INT64_MIN;
    bool lacks_high = constraint->range.high == INT64_MAX;
    bool lacks_excluded = !constraint->range.excludes;

    code_term(c, &constraint->term);
    CODE_FLAGS(c, &lacks_low, &lacks_high, &lacks_excluded);
    code_unless(c, lacks_low, INT64_MIN, &constraint->range.low);
    code_unless(c, lacks_high, INT64_MAX, &constraint->range.high);
    code_unless(c, lacks_excluded, 0, &constraint->range.excluded);
    if (!c->out)
        constraint->range.excludes = !lacks_excluded;
}

static void code_state(codec *c, es_state *state)
{
    assert(!state->marks.count && !state->handler && !state->swallowed);
    CODE_ARRAY(c, &state->cells, code_cell);
    CODE_ARRAY(c, &state->registers, code_binding);
    CODE_ARRAY(c, &state->writes, code_write);
    CODE_ARRAY(c, &state->constraints, code_constraint);
    code_term(c, &state->value);
    code_term(c, &state->kept);
    code_signed(c, &state->clobber);
    CODE_NUMBER(c, state->trips, UINT64_MAX);
    code_u32(c, &state->uncoarsened);
    CODE_FLAGS(c, &state->may_be_infeasible, &state->has_lost_flags, &state->is_dead);
    CODE_ARRAY(c, &state->thrown, code_thrown);
    CODE_ARRAY(c, &state->assumptions, code_assumption);
    CODE_ARRAY(c, &state->defects, code_defect);
    CODE_ARRAY(c, &state->settled, code_u32);
}

/* ---- Summaries ---- */

/* A history with a place is that place's own in the state. */
static void code_effect(codec *c, es_effect_on *effect)
{
    code_term(c, &effect->change.place);
    code_term(c, &effect->change.value);
    bool is_own = effect->history.place != NULL;

    CODE_FLAGS(c, &effect->drops, &is_own);
    if (!is_own) {
        code_write(c, &effect->history);
    } else if (!c->out) {
        const es_write *own = es_state_history(c->state, effect->change.place);

        if (own)
            effect->history = *own;
        else
            es_wire_fail(&c->in);
    }
}

static void code_outcome(codec *c, es_outcome *outcome)
{
    if (!c->out)
        outcome->state = ES_NEW(c->arena, es_state);
    code_state(c, (es_state *)outcome->state);
    c->state = outcome->state;
    CODE_ARRAY(c, &outcome->effects, code_effect);
}

static void code_exposure(codec *c, es_exposure *exposure)
{
    code_term(c, &exposure->place);
    code_write(c, &exposure->history);
    code_thrown(c, &exposure->thrown);
}

static void code_verdict(codec *c, es_verdict *verdict)
{
    code_exposure(c, &verdict->exposed);
    code_exposure(c, &verdict->rolled_back);
    CODE_ARRAY(c, &verdict->assumptions, code_assumption);
    CODE_ARRAY(c, &verdict->defects, code_defect);
    CODE_ARRAY(c, &verdict->thrown, code_thrown);
    CODE_FLAGS(c, &verdict->is_certain, &verdict->can_check_first, &verdict->is_basic_by_design);
}

static void code_outline(codec *c, es_summary *summary)
{
    CODE_ARRAY(c, &summary->assumptions, code_assumption);
    CODE_ARRAY(c, &summary->requests, code_term);
    CODE_ARRAY(c, &summary->notices, code_notice);
    CODE_FLAGS(c, &summary->is_saturated);
    code_term(c, &summary->count);
    code_verdict(c, &summary->verdict);
}

static void code_outcomes(codec *c, es_summary *summary)
{
    CODE_ARRAY(c, &summary->returns, code_outcome);
    CODE_ARRAY(c, &summary->throws, code_outcome);
}

static void code_context_entry(codec *c, es_context_entry *given)
{
    code_term(c, &given->wanted);
    code_term(c, &given->value);
}

static bool finish(codec *c)
{
    es_arena_free(&c->scratch);
    return !c->in.is_damaged && c->in.at == c->in.end;
}

/* Apart from the rest, which must not refer back to them: callers cannot see them. */
static void code_callee(codec *c, const es_function **callee)
{
    const es_function *read = code_fingerprint(c, *callee, c->out ? (*callee)->fingerprint : 0, functions_of);

    if (!c->out)
        *callee = read;
}

static void code_part(codec *c, es_summary *summary, void (*code)(codec *, es_summary *))
{
    es_buffer *out = c->out;
    es_buffer plain = {0};
    es_wire rest = c->in;

    if (out)
        c->out = &plain;
    else
        c->in = es_wire_sparse(&rest, &c->scratch);
    code(c, summary);
    if (out)
        es_wire_put_sparse(out, plain.bytes, plain.size);
    else if (c->in.is_damaged || c->in.at != c->in.end)
        es_wire_fail(&rest);
    c->out = out;
    c->in = rest;
    es_buffer_free(&plain);
}

uint64_t es_summary_pack(const es_summary *summary, es_buffer *out)
{
    codec c = {.out = out};
    es_summary copy = *summary;

    assert(!summary->lacks);
    CODE_ARRAY(&c, &copy.callees, code_callee);
    size_t start = out->size;
    code_part(&c, &copy, code_outline);
    code_part(&c, &copy, code_outcomes);
    finish(&c);
    return XXH3_64bits(out->bytes + start, out->size - start) | 1;
}

bool es_summary_unpack(es_analysis *analysis, es_summary *summary)
{
    codec c = {.in = es_wire_over(summary->packed.bytes, summary->packed.size),
               .analysis = analysis,
               .arena = analysis->summaries};

    CODE_ARRAY(&c, &summary->callees, code_callee);
    code_part(&c, summary, code_outline);
    if (summary->lacks)
        c.in.at = c.in.end;
    else
        code_part(&c, summary, code_outcomes);
    return finish(&c);
}

void es_context_pack(const es_calling_context *calling_context, es_buffer *out)
{
    codec c = {.out = out};
    es_calling_context copy = *calling_context;

    CODE_ARRAY(&c, &copy, code_context_entry);
    finish(&c);
}

bool es_context_unpack(es_analysis *analysis, es_arena *arena, es_wire bytes, es_calling_context *out)
{
    codec c = {.in = bytes, .analysis = analysis, .arena = arena};

    CODE_ARRAY(&c, out, code_context_entry);
    return finish(&c);
}
