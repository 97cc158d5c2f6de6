/* A reply is a stored unit or a message, then a trailer. */
#include "extract/parse.h"

#include "base/observed.h"
#include "cache/cache.h"
#include "front/front.h"
#include "ir/stored.h"
#include "ir/validate.h"

typedef struct trailer {
    uint64_t size; /* of what precedes it */
    uint64_t state;
    uint64_t has_unit;
} trailer;

static bool is_modelled(void *rules, es_name name, es_name shape)
{
    return es_rules_model(rules, name, shape) != NULL;
}

/* The compiler names a lambda by its absolute path, and the facts must serve a checkout elsewhere. */
static es_name without_root(es_arena *arena, const char *root, es_name message)
{
    const char *prefix = es_arena_printf(arena, " %s/", root);
    es_buffer text = {0};

    for (const char *at; (at = strstr(message, prefix)); message = at + strlen(prefix))
        es_buffer_append(&text, message, (size_t)(at + 1 - message));
    es_buffer_puts(&text, message);
    return es_intern(es_buffer_finish(&text, arena));
}

static es_front_request make_request(const es_parser *parser, const es_command *command)
{
    return (es_front_request){
        .root = parser->project->root,
        .directory = command->directory,
        .file = command->file,
        .flags = command->flags,
        .is_modelled = is_modelled,
        .context = (void *)parser->rules,
        .templates = command->templates,
        .overlay = parser->project->overlay,
        .ends_process = true,
    };
}

static void reply_with_message(const char *message, es_buffer *reply)
{
    es_buffer_puts(reply, message);
    es_buffer_append(reply, &(trailer){.size = reply->size}, sizeof(trailer));
}

static void reply_with_unit(const es_parser *parser, const es_command *command, es_unit *unit, struct timespec started,
                            es_buffer *reply)
{
    es_arena arena = {0};
    es_error err;

    if (!es_ir_validate(unit, &err)) {
        es_error_wrap(&err, "esaudit lowered this file wrongly, which is a bug");
        reply_with_message(err.message, reply);
        return;
    }
    ES_EACH(error, &unit->errors)
        error->message = without_root(&arena, parser->project->root, error->message);
    es_ir_store(unit, reply);
    trailer end = {reply->size, parser->is_for_cache ? es_cache_state(parser->project, command, unit, started) : 0,
                   true};
    es_buffer_append(reply, &end, sizeof end);
}

/* The task of the plan that this process is doing. */
typedef struct position {
    const es_plan *plan;
    es_worker *worker;
    const es_part *part;
} position;

static es_front_turn branch(void *context)
{
    position *at = context;

    at->part = &at->plan->parts.items[es_worker_branch(at->worker)];
    return (es_front_turn){at->part->headers, at->part->preamble ? at->part->command->file : NULL, at->part->preamble};
}

/* Stops the journal that the worker inherited from the parent: nobody would read it. */
static void drop_journal(void)
{
    es_buffer entries = {0};

    es_observed_finish(&entries);
    es_buffer_free(&entries);
}

void es_parse_task(const es_parser *parser, es_worker *worker, uint32_t task, es_buffer *reply)
{
    position at = {&parser->plan, worker, &parser->plan.parts.items[task]};
    es_front_request request = make_request(parser, at.part->command);
    es_front_sharing sharing = {at.part->headers, branch, &at};
    es_arena arena = {0};
    es_unit unit = {0};
    struct timespec started;
    es_error err;

    drop_journal();
    clock_gettime(CLOCK_REALTIME, &started);
    if (parser->plan.tasks.items[task].is_trunk) {
        if (es_front_lower_shared(&arena, &request, &sharing, &unit))
            reply_with_unit(parser, at.part->command, &unit, started, reply);
    } else if (es_front_lower(&arena, &request, &unit, &err)) {
        reply_with_unit(parser, at.part->command, &unit, started, reply);
    } else {
        reply_with_message(err.message, reply);
    }
}

bool es_parse_unwrap(es_buffer *reply, uint64_t *state, es_error *err)
{
    trailer end = {0};

    if (reply->size >= sizeof end)
        memcpy(&end, reply->bytes + reply->size - sizeof end, sizeof end);
    if (end.size + sizeof end != reply->size)
        return es_error_set(err, "the worker that parsed this file ended without a result");
    reply->size = end.size;
    *state = end.state;
    return end.has_unit || es_error_set(err, "%s", es_buffer_text(reply));
}
