/* The preambles of units with the same flags form a prefix tree, with a unit at each leaf. Each unbranched run of
 * headers that several units share becomes a trunk (see workers.h). Tasks are listed depth first, so that few trunks
 * are alive at once, and the heaviest first, so that no core is left waiting for one at the end. */
#include "extract/plan.h"

#include "base/digest.h"
#include "base/limits.h"
#include "base/text.h"
#include "project/flags.h"

#include <sys/stat.h>

enum {
    HEADERS_WEIGHT = 32 << 10, /* what a unit costs besides its own file, in bytes of source */
};

typedef struct node {
    es_part part;   /* of a leaf, or of some leaf below */
    es_name header; /* NULL for a leaf and for the top of a group */
    uint64_t weight;
    uint32_t unit_count;
    ES_ARRAY(struct node *) children;
} node;

typedef ES_ARRAY(node *) nodes;

typedef struct planner {
    es_arena *arena;
    const es_overlay *overlay;
    node top;
    es_plan plan;
} planner;

/* ---- The tree ---- */

static node *make_leaf(es_arena *arena, const es_command *command, uint32_t unit)
{
    struct stat status = {0};

    stat(command->file, &status);
    node leaf = {.part = {.command = command, .unit = unit},
                 .weight = HEADERS_WEIGHT + (uint64_t)status.st_size,
                 .unit_count = 1};
    return es_arena_copy(arena, &leaf, sizeof leaf);
}

static node *add_inner(es_arena *arena, node *parent, es_name header, const node *leaf)
{
    node *added = es_arena_copy(arena, &(node){.part = leaf->part, .header = header}, sizeof(node));

    ES_PUSH(arena, &parent->children, added);
    return added;
}

static node *child_for(es_arena *arena, node *parent, es_name header, const node *leaf)
{
    ES_EACH(child, &parent->children)
        if ((*child)->header == header)
            return *child;
    return add_inner(arena, parent, header, leaf);
}

static void add_leaf(es_arena *arena, node *at, const es_names *headers, node *leaf)
{
    for (uint32_t i = 0;; at = child_for(arena, at, headers->items[i++], leaf)) {
        at->weight += leaf->weight;
        at->unit_count++;
        if (i == headers->count)
            break;
    }
    ES_PUSH(arena, &at->children, leaf);
}

/* ---- Units with the same flags ---- */

typedef struct popular_header {
    es_name header;
    uintptr_t unit_count;
} popular_header;

/* C's headers are small, so they come last. Otherwise they could separate units that might share a large header. */
static int rank_of(es_name header)
{
    static const char *const c_starts[] = {"<cc", "<ce", "<cf", "<ci", "<cl", "<cs", "<ct", "<cw"};

    if (strchr(header, '.'))
        return 2;
    for (size_t i = 0; i < ES_COUNT(c_starts); i++)
        if (es_has_prefix(header, c_starts[i]))
            return 1;
    return 0;
}

static int compare_popularity(const void *left, const void *right)
{
    const popular_header *a = left, *b = right;

    if (rank_of(a->header) != rank_of(b->header))
        return rank_of(a->header) - rank_of(b->header);
    if (a->unit_count != b->unit_count)
        return a->unit_count > b->unit_count ? -1 : 1;
    return strcmp(a->header, b->header);
}

static es_names headers_of(es_arena *arena, const es_preamble *preamble, const es_map *unit_counts)
{
    ES_ARRAY(popular_header) unordered = {0};
    es_names headers = {0};

    ES_EACH(step, &preamble->unordered)
        ES_PUSH(arena, &unordered, (popular_header){step->header, (uintptr_t)es_map_get(unit_counts, step->header)});
    ES_SORT(&unordered, compare_popularity);
    ES_EACH(one, &unordered)
        ES_PUSH(arena, &headers, one->header);
    ES_EACH(step, &preamble->ordered)
        ES_PUSH(arena, &headers, step->header);
    return headers;
}

static void add_group(planner *p, const nodes *leaves)
{
    const es_command *command = leaves->items[0]->part.command;
    es_preamble_reader *reader =
        leaves->count > 1 ? es_preamble_reader_new(p->arena, command->directory, &command->flags, p->overlay) : NULL;
    node group = {.part = leaves->items[0]->part};
    es_map unit_counts = {0};

    ES_EACH(leaf, leaves) {
        const es_preamble *preamble = reader ? es_preamble_read(reader, (*leaf)->part.command->file) : NULL;

        (*leaf)->part.preamble = preamble;
        for (uint32_t i = 0; preamble && i < preamble->unordered.count; i++) {
            es_name header = preamble->unordered.items[i].header;
            es_map_put(p->arena, &unit_counts, header, (void *)((uintptr_t)es_map_get(&unit_counts, header) + 1));
        }
    }
    ES_EACH(leaf, leaves) {
        const es_preamble *preamble = (*leaf)->part.preamble;
        es_names headers = preamble ? headers_of(p->arena, preamble, &unit_counts) : (es_names){0};

        add_leaf(p->arena, preamble ? &group : &p->top, &headers, *leaf);
    }
    /* Units with forced headers share at least those. */
    if (group.unit_count > 1 && es_flags_forced_headers(p->arena, &command->flags).count)
        ES_PUSH(p->arena, &p->top.children, es_arena_copy(p->arena, &group, sizeof group));
    else
        ES_EACH(child, &group.children)
            ES_PUSH(p->arena, &p->top.children, *child);
}

static uint64_t flags_digest(const es_command *command)
{
    uint64_t digest = es_digest_text(0, command->directory);

    ES_EACH(flag, &command->flags)
        digest = es_digest_text(digest, *flag);
    return digest | 1;
}

/* ---- Tasks ---- */

static int compare_weights(const void *left, const void *right)
{
    const node *a = *(const node *const *)left, *b = *(const node *const *)right;

    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->part.unit > b->part.unit) - (a->part.unit < b->part.unit);
}

static uint32_t add_task(planner *p, es_task task, es_part part)
{
    ES_PUSH(p->arena, &p->plan.tasks, task);
    ES_PUSH(p->arena, &p->plan.parts, part);
    return p->plan.tasks.count - 1;
}

static void add_tasks(planner *p, node *parent, uint32_t trunk, unsigned depth)
{
    ES_SORT(&parent->children, compare_weights);
    ES_EACH(child, &parent->children) {
        es_part shared = {.command = (*child)->part.command};
        node *fork = *child;

        if (fork->unit_count == 1) {
            add_task(p, (es_task){.trunk = trunk}, fork->part);
            continue;
        }
        for (;; fork = fork->children.items[0]) {
            if (fork->header)
                ES_PUSH(p->arena, &shared.headers, fork->header);
            if (fork->children.count > 1)
                break;
        }
        add_tasks(p, fork,
                  depth < ES_DEEPEST_TRUNK ? add_task(p, (es_task){.trunk = trunk, .is_trunk = true}, shared) : trunk,
                  depth + 1);
    }
}

es_plan es_plan_make(es_arena *arena, const es_overlay *overlay, const es_command_list *commands, bool shares)
{
    planner p = {.arena = arena, .overlay = overlay};
    ES_ARRAY(nodes *) groups = {0};
    es_map group_by_flags = {0};

    for (uint32_t unit = 0; unit < commands->count; unit++) {
        uint64_t key = shares ? flags_digest(commands->items[unit]) : unit + 1;
        nodes *group = es_map_get_id(&group_by_flags, key);

        if (!group) {
            group = ES_NEW(arena, nodes);
            es_map_put_id(arena, &group_by_flags, key, group);
            ES_PUSH(arena, &groups, group);
        }
        ES_PUSH(arena, group, make_leaf(arena, commands->items[unit], unit));
    }
    ES_EACH(group, &groups)
        add_group(&p, *group);
    add_tasks(&p, &p.top, ES_NO_TASK, 0);
    return p.plan;
}
