#include "suggest/writers.h"

#include "base/limits.h"

unsigned es_directions_in(const es_writer *w, const es_written_field *f)
{
    ES_EACH(write, &w->writes)
        if (write->field == f->name)
            return write->directions;
    return 0;
}

/* These write every field, related or not. */
static bool handles_whole_object(const es_function *function)
{
    return function->kind == ES_FUNCTION_CONSTRUCTOR || function->kind == ES_FUNCTION_DESTRUCTOR ||
           function->special != ES_SPECIAL_NONE || es_is_named(function, "swap");
}

static void add_writer(es_writers *m, const es_writer *w)
{
    ES_EACH(write, &w->writes) {
        es_written_field *f = es_map_get(&m->by_name, write->field);

        if (!f) {
            f = es_arena_copy(m->arena, &(es_written_field){.name = write->field}, sizeof *f);
            es_map_put(m->arena, &m->by_name, f->name, f);
            ES_PUSH(m->arena, &m->fields, f);
        }
        ES_PUSH(m->arena, &f->writers, w);
    }
}

es_writers es_writers_find(es_analysis *analysis, const es_profiles *profiles, bool keeps_setters)
{
    es_writers found = {.analysis = analysis, .arena = es_inspect_arena(analysis)};
    es_map setters = {0};
    es_map called = {0};

    ES_EACH(profile, profiles) {
        if (profile->writes.count == 1 && !handles_whole_object(profile->function))
            es_map_put(found.arena, &setters, profile->function->name, profile->writes.items);
        ES_EACH(call, &profile->calls)
            es_map_put(found.arena, &called, call->callee->name, call);
    }
    ES_EACH(profile, profiles) {
        es_writer *w = es_arena_copy(
            found.arena, &(es_writer){.definition = profile->function->definition, .profile = profile}, sizeof *w);

        ES_EACH(write, &profile->writes)
            es_field_writes_add(found.arena, &w->writes, *write);
        ES_EACH(call, &profile->calls) {
            const es_field_write *write = es_map_get(&setters, call->callee->name);

            if (write && !call->is_on_local && !keeps_setters)
                es_field_writes_add(found.arena, &w->writes, *write);
        }
        bool is_setter =
            profile->writes.count == 1 && w->writes.count == 1 && es_map_get(&called, profile->function->name);
        if ((keeps_setters || !is_setter) && w->writes.count <= ES_MOST_WRITTEN_FIELDS &&
            !handles_whole_object(profile->function))
            add_writer(&found, w);
    }
    return found;
}
