/* Encodes and decodes terms, traces and the other parts of a state. */
#include "analysis/state/codec.h"

#include "base/limits.h"

enum { ABSENT, NEW, FIRST_KNOWN };

void es_code_flags(es_codec *c, bool *const *flags, size_t count)
{
    uint32_t bits = 0;

    for (size_t i = 0; i < count; i++)
        bits |= (uint32_t)*flags[i] << i;
    ES_CODE_NUMBER(c, bits, UINT32_MAX);
    for (size_t i = 0; !c->out && i < count; i++)
        *flags[i] = bits >> i & 1;
}

void es_code_u32(es_codec *c, uint32_t *value)
{
    ES_CODE_NUMBER(c, *value, UINT32_MAX);
}

/* The sign goes into the lowest bit, so that small numbers are short. */
void es_code_signed(es_codec *c, int64_t *value)
{
    uint64_t zigzag = (uint64_t)*value << 1 ^ (*value < 0 ? UINT64_MAX : 0);

    ES_CODE_NUMBER(c, zigzag, UINT64_MAX);
    if (!c->out)
        *value = (int64_t)(zigzag >> 1 ^ (zigzag & 1 ? UINT64_MAX : 0));
}

/* ---- What is written once ---- */

/* Codes a reference to `*item`. True at its first occurrence: the caller then codes its content and calls `share`. */
static bool is_new(es_codec *c, es_coded_kind kind, const void **item)
{
    uint64_t place = ABSENT;

    if (c->out && *item && !(place = (uintptr_t)es_map_get(&c->places, *item)))
        place = NEW;
    ES_CODE_NUMBER(c, place, c->known[kind].count + NEW);
    if (!c->out)
        *item = place >= FIRST_KNOWN ? c->known[kind].items[place - FIRST_KNOWN] : NULL;
    return place == NEW;
}

static const void *share(es_codec *c, es_coded_kind kind, const void *item)
{
    if (c->out)
        es_map_put(&c->scratch, &c->places, item, (void *)(uintptr_t)(FIRST_KNOWN + c->counts[kind]++));
    else
        ES_PUSH(&c->scratch, &c->known[kind], item);
    return item;
}

static es_name code_text(es_codec *c, const char *text)
{
    if (c->out) {
        es_wire_put_part(c->out, text, text ? strlen(text) : 0);
        return text;
    }
    es_wire part = es_wire_part(&c->in);
    return es_intern_n(part.at ? (const char *)part.at : "", es_wire_size(part));
}

void es_code_name(es_codec *c, es_name *name)
{
    const void *item = *name;

    if (is_new(c, ES_CODED_NAME, &item))
        item = share(c, ES_CODED_NAME, code_text(c, item));
    if (!c->out)
        *name = item;
}

const void *es_code_fingerprint(es_codec *c, const void *item, uint64_t fingerprint, const es_map *index)
{
    if (c->out) {
        es_wire_put_word(c->out, fingerprint);
        return item;
    }
    item = es_map_get_id(index, es_wire_word(&c->in));
    if (!item)
        es_wire_fail(&c->in);
    return item;
}

void es_code_function(es_codec *c, const es_function **function)
{
    const void *item = *function;

    if (is_new(c, ES_CODED_FUNCTION, &item))
        item = share(c, ES_CODED_FUNCTION,
                     es_code_fingerprint(c, item, *function ? (*function)->fingerprint : 0, c->functions));
    if (!c->out)
        *function = item;
}

/* False when the bytes nest without end. */
static bool descend(es_codec *c)
{
    if (!c->out && c->depth >= ES_DEEPEST_STORED_TERM)
        return es_wire_fail(&c->in);
    c->depth++;
    return true;
}

void es_code_term(es_codec *c, const es_term **term)
{
    const void *item = *term;

    if (is_new(c, ES_CODED_TERM, &item) && descend(c)) {
        es_term shape = *term ? **term : (es_term){0};

        ES_CODE_NUMBER(c, shape.kind, ES_HAS);
        ES_CODE_NUMBER(c, shape.op, UINT8_MAX);
        ES_CODE_NUMBER(c, shape.flags, UINT16_MAX);
        es_code_signed(c, &shape.n);
        if (shape.kind == ES_SLOT)
            shape.slot = es_code_fingerprint(c, shape.slot, shape.slot ? shape.slot->fingerprint : 0, c->slots);
        else
            es_code_name(c, &shape.name);
        es_code_term(c, &shape.a);
        es_code_term(c, &shape.b);
        es_code_term(c, &shape.c);
        c->depth--;
        item = share(c, ES_CODED_TERM, c->out || c->in.is_damaged ? item : es_term_make(shape));
    }
    if (!c->out)
        *term = item;
}

void es_code_trace(es_codec *c, const es_trace **trace)
{
    const void *item = *trace;

    if (is_new(c, ES_CODED_TRACE, &item) && descend(c)) {
        es_trace step = *trace ? **trace : (es_trace){0};

        es_code_function(c, &step.function);
        es_code_u32(c, &step.site);
        es_code_trace(c, &step.inner);
        c->depth--;
        if (!c->out && (!step.function || step.site >= step.function->sites.count))
            es_wire_fail(&c->in);
        if (!c->out && !c->in.is_damaged)
            item = c->make_trace(c->analysis, step.function, step.site, step.inner);
        share(c, ES_CODED_TRACE, item);
    }
    if (!c->out)
        *trace = item;
}

/* ---- Records ---- */

void es_code_thrown(es_codec *c, es_thrown *thrown)
{
    ES_CODE_NUMBER(c, thrown->cause, ES_CAUSE_GUESS);
    es_code_name(c, &thrown->name);
    es_code_name(c, &thrown->type);
    es_code_trace(c, &thrown->trace);
    ES_CODE_FLAGS(c, &thrown->is_doubtful);
}

/* A rule of a file is cited by its digest, so that a summary stays valid when the rule moves. */
static const es_origin *code_origin(es_codec *c, const es_origin *given)
{
    es_origin origin = given ? *given : (es_origin){0};
    bool has_digest = origin.digest != 0;

    ES_CODE_FLAGS(c, &has_digest);
    if (has_digest)
        return es_code_fingerprint(c, given, origin.digest, c->origins);
    es_code_name(c, &origin.at.file);
    es_code_u32(c, &origin.at.line);
    es_code_u32(c, &origin.at.column);
    ES_CODE_FLAGS(c, &origin.is_standard);
    return given ? given : es_arena_copy(c->arena, &origin, sizeof origin);
}

static const es_review *code_review(es_codec *c, const es_review *given)
{
    es_review review = given ? *given : (es_review){0};
    bool has_reason = review.reason != NULL;

    ES_CODE_NUMBER(c, review.level, ES_NONE);
    review.reviewer = code_text(c, review.reviewer);
    ES_CODE_FLAGS(c, &has_reason);
    review.reason = has_reason ? code_text(c, review.reason) : NULL;
    return given ? given : es_arena_copy(c->arena, &review, sizeof review);
}

void es_code_assumption(es_codec *c, es_assumption *assumption)
{
    bool has_rule = assumption->rule != NULL;
    bool has_review = assumption->review != NULL;

    ES_CODE_NUMBER(c, assumption->kind, ES_ASSUMPTION_RULE);
    es_code_name(c, &assumption->subject);
    es_code_trace(c, &assumption->trace);
    ES_CODE_FLAGS(c, &has_rule, &has_review);
    if (has_rule)
        assumption->rule = code_origin(c, assumption->rule);
    if (has_review)
        assumption->review = code_review(c, assumption->review);
}

void es_code_defect(es_codec *c, es_defect *defect)
{
    ES_CODE_NUMBER(c, defect->kind, ES_DEFECT_INVARIANT);
    es_code_term(c, &defect->place);
    es_code_term(c, &defect->value);
    es_code_u32(c, &defect->invariant);
    es_code_name(c, &defect->reason);
    es_code_name(c, &defect->subject);
    es_code_name(c, &defect->key);
    es_code_function(c, &defect->holder);
    es_code_trace(c, &defect->cause);
    es_code_trace(c, &defect->skipped);
    es_code_trace(c, &defect->grounds);
    es_code_name(c, &defect->grounds_note);
    es_code_name(c, &defect->fix);
    es_code_thrown(c, &defect->thrown);
    ES_CODE_FLAGS(c, &defect->is_swallowed, &defect->is_by_release);
}

void es_code_write(es_codec *c, es_write *write)
{
    es_code_term(c, &write->place);
    es_code_name(c, &write->type);
    es_code_trace(c, &write->trace);
    es_code_trace(c, &write->undo);
    es_code_signed(c, &write->id);
    es_code_signed(c, &write->stale);
    ES_CODE_FLAGS(c, &write->is_guessed, &write->is_relative, &write->is_crossed, &write->is_merged, &write->is_raised,
                  &write->is_lowered, &write->is_raw);
}

bool es_codec_finish(es_codec *c)
{
    es_arena_free(&c->scratch);
    return !c->in.is_damaged && c->in.at == c->in.end;
}
