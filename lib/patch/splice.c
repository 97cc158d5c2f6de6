/* The one-definition rule makes an inline function or a template mean the same in every unit, so one unit's parse can
 * serve the others. What differs is which further entries each unit has. */
#include "patch/splice.h"

typedef struct splicer {
    es_entry_pool *pool;
    es_arena *arena;
    bool is_control; /* the unit is the donor */
    es_map inputs;
    es_map entries; /* by key */
    es_names keys;  /* in the unit's order, then those that were added */
    es_map needed;  /* the keys that the old bodies lead to */
    es_map taken;   /* pairs of a donor and a key */
} splicer;

static es_entry *entry_in(const es_map *entries, es_name key)
{
    return es_map_get(entries, key);
}

/* A unit has it because it is written there, whoever uses it. */
static bool is_root(const es_entry *entry)
{
    if (entry->kind == ES_ENTRY_TYPE)
        return entry->type->is_polymorphic && !entry->type->arguments.count && entry->type->file &&
               entry->type->file[0] != '/';
    return entry->kind == ES_ENTRY_FUNCTION && entry->function->definition && !entry->function->is_instantiation;
}

/* Whether a result can depend on it although no code mentions it. */
static bool counts_by_itself(const es_entry *entry)
{
    if (entry->kind == ES_ENTRY_TYPE)
        return entry->type->is_polymorphic && !entry->type->is_modelled;
    return entry->kind == ES_ENTRY_FUNCTION &&
           (entry->function->definition || (entry->function->is_virtual && entry->function->blocks.count));
}

/* Adds what `entry` leads to, as far as the roots. */
static void reach(splicer *s, es_entry *entry, es_map *keys)
{
    ES_EACH(key, es_entry_mentions(s->pool, entry)) {
        es_entry *next = entry_in(&s->entries, *key);

        if (next && !is_root(next) && es_map_add(s->arena, keys, *key))
            reach(s, next, keys);
    }
}

/* ---- Taking from a donor ---- */

/* The donor may have seen a definition that this unit does not. */
static bool is_the_same_here(const splicer *s, const es_entry *entry)
{
    ES_EACH(file, &entry->files)
        if (!es_map_get(&s->inputs, *file))
            return false;
    return s->is_control || !strchr(entry->key, ES_UNIT_LOCAL_MARK);
}

static bool may_add(const splicer *s, const es_entry *entry)
{
    bool is_open_class = entry->kind == ES_ENTRY_TYPE && (!entry->type->is_complete || counts_by_itself(entry));

    return is_the_same_here(s, entry) && (s->is_control || (!is_open_class && !is_root(entry)));
}

/* Whether `less` is the same function as `more`, but has not been instantiated. */
static bool lacks_instantiation(const es_entry *less, const es_entry *more)
{
    return more->kind == ES_ENTRY_FUNCTION && less->kind == ES_ENTRY_FUNCTION && more->function->is_instantiation &&
           ((more->function->blocks.count && !less->function->blocks.count) ||
            more->function->callbacks.count > less->function->callbacks.count);
}

static bool take(splicer *s, const es_donor *donor, es_name key);

static bool take_mentioned(splicer *s, const es_donor *donor, es_entry *given)
{
    const es_entries *members = es_map_get(&donor->local_members, given->key);

    ES_EACH(key, es_entry_mentions(s->pool, given))
        if (!take(s, donor, *key))
            return false;
    for (uint32_t i = 0; members && i < members->count; i++)
        if (!take(s, donor, members->items[i]->key))
            return false;
    return true;
}

static bool take(splicer *s, const es_donor *donor, es_name key)
{
    es_entry *given = entry_in(&donor->after, key), *old = entry_in(&donor->before, key),
             *own = entry_in(&s->entries, key);

    if (!given || es_map_get_pair(&s->taken, donor, key))
        return true;
    es_map_put_pair(s->arena, &s->taken, donor, key, key);
    if (!own) {
        if (!may_add(s, given))
            return false;
        ES_PUSH(s->arena, &s->keys, key);
    } else if (!old || own->origin != old->origin) {
        /* The unit has its own view of it, which stands unless the new code instantiates it. */
        bool was_needed = es_map_get(&s->needed, key) && old && old->digest == given->digest;

        return own->is_touched || was_needed || !lacks_instantiation(own, given);
    } else if (own->digest == given->digest) {
        return is_root(own) || take_mentioned(s, donor, given);
    } else if (!is_the_same_here(s, given) || (!s->is_control && lacks_instantiation(given, own))) {
        return false;
    }
    es_map_put(s->arena, &s->entries, key, given);
    return take_mentioned(s, donor, given);
}

static const es_donor *donor_of(const es_donors *donors, const es_entry *touched)
{
    ES_EACH(donor, donors) {
        const es_entry *old = entry_in(&(*donor)->before, touched->key);

        if (old && old->origin == touched->origin)
            return *donor;
    }
    return NULL;
}

/* ---- Dropping ---- */

static bool mentions_one_of(splicer *s, es_entry *entry, const es_map *keys)
{
    ES_EACH(key, es_entry_mentions(s->pool, entry))
        if (es_map_get(keys, *key))
            return true;
    return false;
}

/* What was local to an old body is gone for sure, and so is all that was instantiated with it. The unit may have its
 * own hidden use for any other instantiation. */
static bool may_drop(splicer *s, const es_entries *dropped)
{
    es_map gone = {0};

    ES_EACH(entry, dropped) {
        const es_entry *owner =
            (*entry)->is_touched && (*entry)->function->owner ? entry_in(&s->entries, (*entry)->function->owner) : NULL;

        if ((*entry)->is_touched)
            es_map_add(s->arena, &gone, (*entry)->key);
        if (owner && owner->type->is_closure)
            es_map_add(s->arena, &gone, owner->key);
    }
    for (size_t count = 0; count != gone.count;) {
        count = gone.count;
        ES_EACH(entry, dropped)
            if (mentions_one_of(s, *entry, &gone))
                es_map_add(s->arena, &gone, (*entry)->key);
    }
    ES_EACH(entry, dropped)
        if (counts_by_itself(*entry) && !es_map_get(&gone, (*entry)->key))
            return false;
    return true;
}

/* An entry that is still touched has vanished from its donor. */
static bool drop_unused(splicer *s, es_entries *out)
{
    es_map used = {0};
    es_entries dropped = {0};

    ES_EACH(key, &s->keys) {
        es_entry *entry = entry_in(&s->entries, *key);

        if (!entry->is_touched && !es_map_get(&s->needed, *key))
            reach(s, entry, &used);
    }
    ES_EACH(key, &s->keys) {
        es_entry *entry = entry_in(&s->entries, *key);
        bool is_kept = es_map_get(&used, *key) || (!entry->is_touched && !es_map_get(&s->needed, *key));

        if (entry->is_touched && (is_kept || is_root(entry)))
            return false;
        ES_PUSH(s->arena, is_kept ? out : &dropped, entry);
    }
    return may_drop(s, &dropped);
}

static bool splice(splicer s, const es_donors *donors, const es_names *inputs, es_entries *entries)
{
    es_entries before = *entries;

    ES_EACH(input, inputs)
        es_map_add(s.arena, &s.inputs, *input);
    ES_EACH(entry, &before) {
        es_map_put(s.arena, &s.entries, (*entry)->key, *entry);
        ES_PUSH(s.arena, &s.keys, (*entry)->key);
    }
    ES_EACH(entry, &before)
        if ((*entry)->is_touched)
            reach(&s, *entry, &s.needed);
    ES_EACH(entry, &before) {
        const es_donor *donor = (*entry)->is_touched ? donor_of(donors, *entry) : NULL;

        if ((*entry)->is_touched && (!donor || !take(&s, donor, (*entry)->key)))
            return false;
    }
    *entries = (es_entries){0};
    return drop_unused(&s, entries);
}

bool es_splice(es_entry_pool *pool, es_arena *arena, const es_donors *donors, const es_names *inputs,
               es_entries *entries)
{
    return splice((splicer){.pool = pool, .arena = arena}, donors, inputs, entries);
}

/* ---- Donors ---- */

static bool is_local(const es_file_edits *edits, const es_entry *entry)
{
    ES_EACH(edit, edits)
        if (entry->kind == ES_ENTRY_FUNCTION && es_edit_touches(*edit, &(*edit)->after, entry->function->at))
            return true;
    return false;
}

/* Entries that nothing mentions may differ, unless they count by themselves. */
static bool agrees(es_arena *arena, const es_file_edits *edits, const es_donor *donor, const es_entries *after,
                   const es_entries *spliced)
{
    es_map keys = {0};

    ES_EACH(entry, spliced) {
        const es_entry *parsed = entry_in(&donor->after, (*entry)->key);

        if (parsed ? parsed->digest != (*entry)->digest : counts_by_itself(*entry))
            return false;
        es_map_add(arena, &keys, (*entry)->key);
    }
    ES_EACH(entry, after)
        if (!es_map_get(&keys, (*entry)->key) && (counts_by_itself(*entry) || is_local(edits, *entry)))
            return false;
    return true;
}

const es_donor *es_donor_make(es_entry_pool *pool, const es_file_edits *edits, const es_names *inputs,
                              const es_entries *before, const es_entries *after)
{
    es_donor *donor = ES_NEW(pool->arena, es_donor);
    es_arena scratch = {0};
    es_entries spliced = *before;

    ES_EACH(entry, before)
        es_map_put(pool->arena, &donor->before, (*entry)->key, *entry);
    ES_EACH(entry, after) {
        es_map_put(pool->arena, &donor->after, (*entry)->key, *entry);
        if (!is_local(edits, *entry) || !(*entry)->function->owner)
            continue;
        es_entries *members =
            es_map_ensure(pool->arena, &donor->local_members, (*entry)->function->owner, sizeof *members);

        ES_PUSH(pool->arena, members, *entry);
    }
    const es_donor *only = donor;
    bool is_sound = splice((splicer){.pool = pool, .arena = &scratch, .is_control = true}, &(es_donors){&only, 1, 0},
                           inputs, &spliced) &&
                    agrees(&scratch, edits, donor, after, &spliced);

    es_arena_free(&scratch);
    return is_sound ? donor : NULL;
}
