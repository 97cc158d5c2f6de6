#include "suggest/writers.h"

#include "analysis/query/policy.h"

enum {
    MOST_WRITTEN = 12, /* a function that writes more fields resets or loads an object, and links none of them */
};

unsigned es_directions_in(const es_writer *w, const es_written *f)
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
           function->special != ES_SPECIAL_NONE || strcmp(es_unqualified(function->name), "swap") == 0;
}

static void add_writer(es_writers *m, const es_writer *w)
{
    ES_EACH(write, &w->writes) {
        es_written *f = es_map_get(&m->by_name, write->field);

        if (!f) {
            f = es_arena_copy(m->arena, &(es_written){.name = write->field}, sizeof *f);
            es_map_put(m->arena, &m->by_name, f->name, f);
            ES_PUSH(m->arena, &m->fields, f);
        }
        ES_PUSH(m->arena, &f->writers, w);
    }
}

static void find_writers(es_writers *m, const es_conducts *conducts, bool keeps_setters)
{
    es_map setters = {0};
    es_map called = {0};

    ES_EACH(conduct, conducts) {
        if (conduct->writes.count == 1 && !handles_whole_object(conduct->function))
            es_map_put(m->arena, &setters, conduct->function->name, conduct->writes.items);
        ES_EACH(call, &conduct->calls)
            es_map_put(m->arena, &called, call->callee->name, call);
    }
    ES_EACH(conduct, conducts) {
        es_writer *w = es_arena_copy(
            m->arena, &(es_writer){.definition = conduct->function->definition, .conduct = conduct}, sizeof *w);

        ES_EACH(write, &conduct->writes)
            es_field_writes_add(m->arena, &w->writes, *write);
        ES_EACH(call, &conduct->calls) {
            const es_field_write *write = es_map_get(&setters, call->callee->name);

            if (write && !call->is_on_local && !keeps_setters)
                es_field_writes_add(m->arena, &w->writes, *write);
        }
        bool is_setter =
            conduct->writes.count == 1 && w->writes.count == 1 && es_map_get(&called, conduct->function->name);
        if ((keeps_setters || !is_setter) && w->writes.count <= MOST_WRITTEN &&
            !handles_whole_object(conduct->function))
            add_writer(m, w);
    }
}

es_writers es_writers_find(es_analysis *analysis, const es_conducts *conducts, bool keeps_setters)
{
    es_writers found = {.analysis = analysis, .arena = analysis->arena};

    find_writers(&found, conducts, keeps_setters);
    return found;
}
