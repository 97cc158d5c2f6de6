/* A reply is a stored unit or a message, then a trailer. */
#include "extract/parse.h"

#include "cache/cache.h"
#include "front/front.h"
#include "ir/stored.h"
#include "ir/validate.h"
#include "project/flags.h"

typedef struct trailer {
    uint64_t size; /* of what precedes it */
    uint64_t state;
    uint64_t has_unit;
} trailer;

static bool is_modelled(void *rules, es_name name, es_name shape)
{
    return es_rules_model(rules, name, shape) != NULL;
}

/* An error without a place is about the flags. */
static bool accepts_flags(const es_unit *unit)
{
    ES_EACH(error, &unit->errors)
        if (!error->at.line)
            return false;
    return true;
}

static es_strings without_processor(es_arena *arena, const es_strings *flags)
{
    es_strings rest = {0};

    ES_EACH(flag, flags)
        if (!es_flags_is_tuning(*flag) || (*flag)[1] != 'm')
            ES_PUSH(arena, &rest, *flag);
    return rest;
}

/* A build for GCC, or for another machine, may name a processor that this clang refuses. */
static bool lower(es_arena *arena, es_front_request request, es_unit *out, es_error *err)
{
    bool ok = es_front_lower(arena, &request, out, err);
    uint32_t flag_count = request.flags.count;
    es_unit second = {0};
    es_error ignored;

    if (ok && accepts_flags(out))
        return true;
    request.flags = without_processor(arena, &request.flags);
    if (request.flags.count == flag_count || !es_front_lower(arena, &request, &second, &ignored) ||
        !accepts_flags(&second))
        return ok;
    *out = second;
    return true;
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

void es_parse_prepare(uint32_t unit_count)
{
    if (unit_count > 1)
        es_front_preload();
}

void es_parse_unit(const es_project *project, const es_command *command, const es_rules *rules, bool is_for_cache,
                   es_buffer *reply)
{
    const char *root = project->root;
    es_front_request request = {
        .root = root,
        .directory = command->directory,
        .file = command->file,
        .flags = command->flags,
        .is_modelled = is_modelled,
        .context = (void *)rules,
        .overlay = project->overlay,
        .ends_process = true,
    };
    es_arena arena = {0};
    es_unit unit = {0};
    struct timespec started;
    trailer end = {0};
    es_error err;

    clock_gettime(CLOCK_REALTIME, &started);
    if (!lower(&arena, request, &unit, &err)) {
        es_buffer_puts(reply, err.message);
    } else if (!es_ir_validate(&unit, &err)) {
        es_buffer_printf(reply, "esaudit lowered this file wrongly, which is a bug: %s", err.message);
    } else {
        ES_EACH(error, &unit.errors)
            error->message = without_root(&arena, root, error->message);
        es_ir_store(&unit, reply);
        end.has_unit = true;
        end.state = is_for_cache ? es_cache_state(project, command, &unit, started) : 0;
    }
    end.size = reply->size;
    es_buffer_append(reply, &end, sizeof end);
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
