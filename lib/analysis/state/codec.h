/* Two-way coding: one function describes a structure, and serves both to encode and to decode it. Names, terms, traces
 * and functions are written once, then referred back to. The bytes hold no address and no line of C++. */
#ifndef ES_ANALYSIS_STATE_CODEC_H
#define ES_ANALYSIS_STATE_CODEC_H

#include "analysis/state/state.h"
#include "base/map.h"
#include "base/wire.h"

struct es_analysis;

typedef enum es_coded_kind {
    ES_CODED_NAME,
    ES_CODED_TERM,
    ES_CODED_TRACE,
    ES_CODED_FUNCTION,
    ES_CODED_KINDS
} es_coded_kind;

/* To encode, set `out`. To decode, set the fields from `in` to `make_trace`. The rest starts as zero. */
typedef struct es_codec {
    es_buffer *out;

    es_wire in;
    es_arena *arena;                 /* for what is decoded */
    const es_map *functions, *slots; /* by fingerprint */
    const es_map *origins;           /* by digest */
    struct es_analysis *analysis;    /* only passed to `make_trace` */
    const es_trace *(*make_trace)(struct es_analysis *, const es_function *, uint32_t site, const es_trace *inner);

    es_arena scratch;
    es_map places; /* the back reference to each item that has been written */
    uint32_t counts[ES_CODED_KINDS];
    ES_ARRAY(const void *) known[ES_CODED_KINDS]; /* the items that have been read */
    uint32_t depth;
} es_codec;

#define ES_CODE_NUMBER(c, field, most)                                   \
    do {                                                                 \
        if ((c)->out)                                                    \
            es_wire_put_number((c)->out, (uint64_t)(field));             \
        else                                                             \
            (field) = (__typeof__(field))es_wire_number(&(c)->in, most); \
    } while (0)

/* A decoded array has no spare room, so states may share it. */
#define ES_CODE_ARRAY(c, array, code_item)                                                          \
    do {                                                                                            \
        if ((c)->out)                                                                               \
            es_wire_put_number((c)->out, (array)->count);                                           \
        else if (((array)->count = es_wire_count(&(c)->in)))                                        \
            (array)->items = ES_NEW_ARRAY((c)->arena, __typeof__(*(array)->items), (array)->count); \
        for (uint32_t at_ = 0; at_ < (array)->count && !(c)->in.is_damaged; at_++)                  \
            code_item(c, &(array)->items[at_]);                                                     \
    } while (0)

#define ES_CODE_FLAGS(c, ...) es_code_flags(c, (bool *[]){__VA_ARGS__}, ES_COUNT(((bool *[]){__VA_ARGS__})))

void es_code_flags(es_codec *c, bool *const *flags, size_t count);
void es_code_u32(es_codec *c, uint32_t *value);
void es_code_signed(es_codec *c, int64_t *value);

/* These four take NULL too. */
void es_code_name(es_codec *c, es_name *name);
void es_code_function(es_codec *c, const es_function **function);
void es_code_term(es_codec *c, const es_term **term);
void es_code_trace(es_codec *c, const es_trace **trace);

/* Writes `fingerprint` and returns `item`, or reads a fingerprint and returns its entry in `index`. */
const void *es_code_fingerprint(es_codec *c, const void *item, uint64_t fingerprint, const es_map *index);

/* Records that both states and summaries hold. */
void es_code_thrown(es_codec *c, es_thrown *thrown);
void es_code_assumption(es_codec *c, es_assumption *assumption);
void es_code_defect(es_codec *c, es_defect *defect);
void es_code_write(es_codec *c, es_write *write);

/* Frees the scratch memory. False when the input was malformed, or was not read to its end. */
bool es_codec_finish(es_codec *c);

#endif
