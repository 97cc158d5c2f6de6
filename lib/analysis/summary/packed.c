/* A new field of a summary needs a line here; a new field of a state needs one in its component. */
#include "analysis/summary/packed.h"

#include "analysis/query/fingerprints.h"
#include "analysis/state/codec.h"

#include <assert.h>
#include <xxhash.h>

static void code_notice(es_codec *c, es_notice *notice)
{
    ES_CODE_NUMBER(c, notice->kind, ES_NOTICE_LATE_CONTRACT);
    es_code_trace(c, &notice->trace);
    es_code_name(c, &notice->subject);
    es_code_thrown(c, &notice->thrown);
    es_code_u32(c, &notice->invariant);
}

static void code_effect(es_codec *c, es_effect_on *effect)
{
    bool is_in_state = effect->history.place != NULL;

    es_code_term(c, &effect->change.place);
    es_code_term(c, &effect->change.value);
    ES_CODE_FLAGS(c, &effect->drops, &is_in_state);
    if (!is_in_state)
        es_code_write(c, &effect->history);
    else if (!c->out)
        effect->history.place = effect->change.place;
}

static void code_outcome(es_codec *c, es_outcome *outcome)
{
    if (!c->out)
        outcome->state = ES_NEW(c->arena, es_state);
    es_state_code(c, (es_state *)outcome->state);
    ES_CODE_ARRAY(c, &outcome->effects, code_effect);
    /* A history that the state has too is stored only there. */
    for (uint32_t i = 0; !c->out && i < outcome->effects.count; i++) {
        es_write *history = &outcome->effects.items[i].history;
        const es_write *stored = history->place ? es_state_history(outcome->state, history->place) : history;

        if (stored)
            *history = *stored;
        else
            es_wire_fail(&c->in);
    }
}

static void code_exposure(es_codec *c, es_exposure *exposure)
{
    es_code_term(c, &exposure->place);
    es_code_write(c, &exposure->history);
    es_code_thrown(c, &exposure->thrown);
}

static void code_verdict(es_codec *c, es_verdict *verdict)
{
    code_exposure(c, &verdict->exposed);
    code_exposure(c, &verdict->rolled_back);
    ES_CODE_ARRAY(c, &verdict->assumptions, es_code_assumption);
    ES_CODE_ARRAY(c, &verdict->defects, es_code_defect);
    ES_CODE_ARRAY(c, &verdict->thrown, es_code_thrown);
    ES_CODE_FLAGS(c, &verdict->is_certain, &verdict->can_check_first, &verdict->is_basic_by_design);
}

static void code_head(es_codec *c, es_summary *summary)
{
    ES_CODE_ARRAY(c, &summary->assumptions, es_code_assumption);
    ES_CODE_ARRAY(c, &summary->requests, es_code_term);
    ES_CODE_ARRAY(c, &summary->notices, code_notice);
    ES_CODE_FLAGS(c, &summary->is_saturated, &summary->builds_in_place, &summary->destroys_in_place);
    es_code_term(c, &summary->count);
    code_verdict(c, &summary->verdict);
}

static void code_outcomes(es_codec *c, es_summary *summary)
{
    ES_CODE_ARRAY(c, &summary->returns, code_outcome);
    ES_CODE_ARRAY(c, &summary->throws, code_outcome);
}

static void code_context_entry(es_codec *c, es_context_entry *entry)
{
    es_code_term(c, &entry->request);
    es_code_term(c, &entry->value);
}

static es_codec decoder(es_analysis *analysis, es_arena *arena, es_wire bytes)
{
    return (es_codec){.in = bytes,
                      .arena = arena,
                      .functions = &analysis->fingerprints->functions,
                      .slots = &analysis->fingerprints->slots,
                      .origins = &analysis->fingerprints->origins,
                      .analysis = analysis,
                      .make_trace = es_trace_make};
}

/* Callees and coverage are left out of the digest, so the rest must not refer back to them. */
static void code_callee(es_codec *c, const es_function **callee)
{
    const es_function *read = es_code_fingerprint(c, *callee, c->out ? (*callee)->fingerprint : 0, c->functions);

    if (!c->out)
        *callee = read;
}

static void code_coverage(es_codec *c, uint8_t *flags)
{
    ES_CODE_NUMBER(c, *flags, UINT8_MAX);
}

static void code_part(es_codec *c, es_summary *summary, void (*code)(es_codec *, es_summary *))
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
    es_codec c = {.out = out};
    es_summary copy = *summary;

    assert(!summary->missing);
    ES_CODE_ARRAY(&c, &copy.callees, code_callee);
    ES_CODE_ARRAY(&c, &copy.coverage, code_coverage);
    size_t start = out->size;
    code_part(&c, &copy, code_head);
    code_part(&c, &copy, code_outcomes);
    es_codec_finish(&c);
    return XXH3_64bits(out->bytes + start, out->size - start) | 1;
}

bool es_summary_unpack(es_analysis *analysis, es_summary *summary)
{
    es_codec c = decoder(analysis, analysis->summaries, es_wire_over(summary->packed.bytes, summary->packed.size));

    ES_CODE_ARRAY(&c, &summary->callees, code_callee);
    ES_CODE_ARRAY(&c, &summary->coverage, code_coverage);
    code_part(&c, summary, code_head);
    if (summary->missing)
        c.in.at = c.in.end;
    else
        code_part(&c, summary, code_outcomes);
    return es_codec_finish(&c);
}

void es_context_pack(const es_calling_context *calling_context, es_buffer *out)
{
    es_codec c = {.out = out};
    es_calling_context copy = *calling_context;

    ES_CODE_ARRAY(&c, &copy, code_context_entry);
    es_codec_finish(&c);
}

bool es_context_unpack(es_analysis *analysis, es_arena *arena, es_wire bytes, es_calling_context *out)
{
    es_codec c = decoder(analysis, arena, bytes);

    ES_CODE_ARRAY(&c, out, code_context_entry);
    return es_codec_finish(&c);
}
