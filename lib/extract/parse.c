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
    uint32_t has_unit;
    uint32_t used_preamble;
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
        .wants_initialisers = es_rules_audit_initialisers(parser->rules) && !command->templates.count,
        .ends_process = true,
    };
}

static void reply_with_message(const char *message, es_buffer *reply)
{
    es_buffer_puts(reply, message);
    es_buffer_append(reply, &(trailer){.size = reply->size}, sizeof(trailer));
}

static void reply_with_unit(const es_parser *parser, es_preamble_job *job, es_unit *unit, bool used_preamble,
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
    trailer end = {reply->size,
                   parser->is_for_cache ? es_cache_state(parser->project, job->command, unit, job->started) : 0, true,
                   used_preamble};
    if (end.state && !used_preamble)
        es_preamble_provide(job, unit, reply);
    es_buffer_append(reply, &end, sizeof end);
}

/* When few units are parsed, their sources were probably edited, and kept preambles serve better than sharing. When
 * many are, a header was, which has outdated those. */
void es_parse_plan(es_arena *arena, es_parser *parser, const es_command_list *commands, bool shares)
{
    ES_EACH(command, commands)
        if (parser->preambles.may_make && es_preamble_exists(&parser->preambles, parser->project, *command))
            shares = false;
    parser->plan = es_plan_make(arena, parser->project->overlay, commands, shares);
    for (uint32_t i = 0; i < parser->plan.tasks.count; i++) {
        es_task *task = &parser->plan.tasks.items[i];

        task->has_shortcut =
            !task->is_trunk && task->trunk == ES_NO_TASK &&
            es_preamble_exists(&parser->preambles, parser->project, parser->plan.parts.items[i].command);
    }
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
    es_preamble_job job = {&parser->preambles, parser->project, at.part->command,
                           .request = make_request(parser, at.part->command)};
    es_front_sharing sharing = {at.part->headers, branch, &at};
    es_arena arena = {0};
    es_unit unit = {0};
    es_error err;

    drop_journal();
    clock_gettime(CLOCK_REALTIME, &job.started);
    if (parser->plan.tasks.items[task].is_trunk) {
        if (!es_front_lower_shared(&arena, &job.request, &sharing, &unit))
            return;
        job.command = at.part->command;
        job.request = make_request(parser, job.command);
        reply_with_unit(parser, &job, &unit, false, reply);
    } else if (parser->plan.tasks.items[task].has_shortcut && !es_worker_is_retry(worker) &&
               es_preamble_lower(&job, &unit)) {
        reply_with_unit(parser, &job, &unit, true, reply);
    } else if (es_front_lower(&arena, &job.request, &unit, &err)) {
        reply_with_unit(parser, &job, &unit, false, reply);
    } else {
        reply_with_message(err.message, reply);
    }
}

static trailer trailer_of(const es_buffer *reply)
{
    trailer end = {0};

    if (reply->size >= sizeof end)
        memcpy(&end, reply->bytes + reply->size - sizeof end, sizeof end);
    return end;
}

bool es_parse_used_preamble(const es_buffer *reply)
{
    trailer end = trailer_of(reply);

    return end.size + sizeof end == reply->size && end.used_preamble;
}

bool es_parse_unwrap(es_buffer *reply, uint64_t *state, es_error *err)
{
    trailer end = trailer_of(reply);

    if (end.size + sizeof end != reply->size)
        return es_error_set(err, "the worker that parsed this file ended without a result");
    reply->size = end.size;
    *state = end.state;
    return end.has_unit || es_error_set(err, "%s", es_buffer_text(reply));
}
