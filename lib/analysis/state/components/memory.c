/* Memory: what each place and register holds. Owns `cells` with their `root` and `value`, `registers` and `value`. It
 * copies, moves and encodes cells whole, with the fields that lifetime and escape keep in them. */
#include "analysis/state/component.h"
#include "analysis/state/lifetime.h"

static bool is_unchanged(const es_cell *cell)
{
    return cell->value->kind == ES_INITIAL && cell->value->a == cell->root;
}

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_LIST(arena, &state->cells, is_lasting);
    ES_COPY_LIST(arena, &state->registers, is_lasting);
}

static void join(const es_joining *how, es_state *into)
{
    const es_state *from = how->from;

    ES_EACH(theirs, &from->cells) {
        uint32_t count = into->cells.count;
        es_cell *mine = es_state_cell(how->arena, into, theirs->root);

        /* A local that only one path has is not read on the other. */
        if (into->cells.count > count && es_is_private_root(mine->root))
            mine->value = theirs->value;
    }
    ES_EACH(mine, &into->cells) {
        const es_cell *theirs = es_state_find(from, mine->root);

        mine->value = es_join(mine->value, theirs ? theirs->value : es_initial(mine->root), how->iterations);
    }
    ES_EACH(mine, &into->registers)
        ES_EACH(theirs, &from->registers)
            if (theirs->name == mine->name)
                mine->value = es_join(mine->value, theirs->value, how->iterations);
    if (from->value)
        into->value = into->value ? es_join(into->value, from->value, NULL) : from->value;
}

static bool has_values_of(const es_state *state, const es_state *other)
{
    ES_EACH(theirs, &other->cells) {
        const es_cell *mine = es_state_find(state, theirs->root);

        if (theirs->value != (mine ? mine->value : es_initial(theirs->root)))
            return false;
    }
    return true;
}

static bool has_binding(const es_state *state, const es_binding *wanted)
{
    ES_EACH(binding, &state->registers)
        if (binding->name == wanted->name && binding->value == wanted->value)
            return true;
    return false;
}

static bool equal(const es_state *a, const es_state *b)
{
    ES_EACH(binding, &b->registers)
        if (!has_binding(a, binding))
            return false;
    return a->registers.count == b->registers.count && a->value == b->value && has_values_of(a, b) &&
           has_values_of(b, a);
}

/* Hashes the constant booleans and null pointers in an object. They dismiss guards, and report failures. */
static uint64_t flags_in(const es_term *where, const es_term *value)
{
    uint64_t digest = 0;

    if (value->kind == ES_CONSTANT &&
        (where->flags & ES_BOOLEAN || (where->kind == ES_SLOT && !value->n && !(where->flags & ES_PLAIN))))
        return es_stir(where->hash, (uint64_t)value->n);
    for (; value->kind == ES_STORE; value = value->a) {
        bool is_element = es_is_index(value->b) && (where->kind != ES_POINTEE || !es_is_constant(value->b, 0));
        uint64_t inner = is_element ? 0 : flags_in(value->b, value->c);

        digest += inner ? es_stir(where->hash, inner) : 0;
    }
    return digest;
}

/* Hashes a place without its indexes, so that all iterations of a loop over an array get the same key. */
static uint64_t shape_of(const es_term *place)
{
    if (place->kind != ES_PART)
        return place->kind == ES_POINTEE && place->a->kind == ES_INITIAL ? es_stir(shape_of(place->a->a), 1)
                                                                         : place->hash;
    return es_is_index(place->b) ? shape_of(place->a) : es_stir(shape_of(place->a), place->b->hash);
}

static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    key->safety += changes->count > 0;
    ES_EACH(change, changes) {
        uint64_t shape = shape_of(change->place);

        key->changed |= (uint64_t)1 << shape % 64 | (uint64_t)1 << (shape >> 8) % 64;
        if (change->place->flags & ES_BOOLEAN && es_is_constant(change->value, 1))
            key->flags += change->place->hash;
    }
    ES_EACH(cell, &state->cells) {
        if (cell->root->kind != ES_FRESH && cell->root->flags & ES_OWN)
            key->flags += flags_in(cell->root, cell->value);
        if (!is_unchanged(cell))
            key->values += es_stir(cell->root->hash, cell->value->hash);
    }
    ES_EACH(binding, &state->registers) {
        key->values += es_stir(binding->name, binding->value->hash);
        if (es_is_constant(binding->value, 0))
            key->flags += es_stir(binding->name, 1);
    }
    if (state->value) {
        key->values += state->value->hash;
        key->flags += es_is_constant(state->value, 0);
    }
}

/* Merges a cell whose root is rewritten into the cell of its new root. */
static void move_cell(es_arena *arena, es_state *state, const es_cell *old, es_rewriter *values, es_rewriter *places)
{
    es_changes changes = {0};

    if (old->root->kind == ES_FRESH) {
        const es_term *root = es_rewrite(places, old->root);
        bool is_new = !es_state_find(state, root);
        es_cell *cell = es_state_cell(arena, state, root);
        es_cell joined = *old;

        joined.root = root;
        joined.value = es_join(cell->value, es_rewrite(values, old->value), NULL);
        joined.has_escaped |= !is_new && cell->has_escaped;
        joined.is_exposed |= !is_new && cell->is_exposed;
        *cell = joined;
        return;
    }
    es_cell_changes(arena, old, &changes);
    ES_EACH(change, &changes)
        es_poke(arena, state, es_rewrite(places, change->place), es_rewrite(places, change->value), true);
}

static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    ES_ARRAY(es_cell) moved = {0};
    uint32_t count = 0;

    ES_EACH(cell, &state->cells) {
        if (cell->root->kind != ES_LOCAL && es_rewrite(places, cell->root) != cell->root) {
            ES_PUSH(arena, &moved, *cell);
        } else {
            cell->value = es_rewrite(values, cell->value);
            state->cells.items[count++] = *cell;
        }
    }
    state->cells.count = count;
    ES_EACH(cell, &moved)
        move_cell(arena, state, cell, values, places);
    ES_EACH(binding, &state->registers)
        binding->value = es_rewrite(values, binding->value);
    state->value = es_rewrite(values, state->value);
}

static void collect(es_state *state, uint32_t stamp, bool has_ended)
{
    (void)has_ended;
    ES_KEEP_IF(cell, &state->cells,
               cell->is_lost ||
                   ((!es_is_private_root(cell->root) || cell->root->stamp == stamp) && !is_unchanged(cell)));
}

static bool apply(es_application *call, es_state *next)
{
    next->value = es_rewrite(call->terms, call->callee->value);
    return true;
}

static void code_cell(es_codec *c, es_cell *cell)
{
    es_code_term(c, &cell->root);
    es_code_term(c, &cell->value);
    es_code_trace(c, &cell->origin);
    es_code_name(c, &cell->resource);
    ES_CODE_FLAGS(c, &cell->has_escaped, &cell->is_published, &cell->is_maybe_held, &cell->is_lost, &cell->is_exposed);
}

static void code_binding(es_codec *c, es_binding *binding)
{
    es_code_u32(c, &binding->name);
    es_code_term(c, &binding->value);
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->cells, code_cell);
    ES_CODE_ARRAY(c, &state->registers, code_binding);
    es_code_term(c, &state->value);
}

static void put_assignment(es_buffer *out, const es_term *place, const es_term *value, const char *remark)
{
    es_buffer_puts(out, "    ");
    es_print_term(out, place);
    es_buffer_puts(out, " = ");
    es_print_term(out, value);
    es_buffer_printf(out, "%s\n", remark);
}

static void print(const es_state_printer *printer, const es_state *state)
{
    es_changes effects = es_state_effects(printer->arena, state);

    ES_EACH(effect, &effects) {
        const es_write *write = es_state_explain(state, effect->place);

        put_assignment(printer->out, effect->place, effect->value, write && write->is_guessed ? " (guessed)" : "");
    }
    ES_EACH(cell, &state->cells)
        if (cell->root->kind == ES_FRESH)
            put_assignment(printer->out, cell->root, cell->value, cell->has_escaped ? " (kept)" : "");
}

const es_component es_memory_component = {.name = "memory",
                                          .copy = copy,
                                          .join = join,
                                          .equal = equal,
                                          .hash = hash,
                                          .rewrite = rewrite,
                                          .collect = collect,
                                          .apply = apply,
                                          .code = code,
                                          .print = print};
