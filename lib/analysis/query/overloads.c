/* An index of the symbols by name, built on first use. */
#include "analysis/query/overloads.h"

const es_overloads *es_overloads_of(es_analysis *analysis, es_name name)
{
    if (!analysis->overloads.count) {
        ES_EACH(symbol, &analysis->program->symbols) {
            es_overloads *list = es_map_get(&analysis->overloads, (*symbol)->declaration->name);

            if (!list) {
                list = ES_NEW(analysis->arena, es_overloads);
                es_map_put(analysis->arena, &analysis->overloads, (*symbol)->declaration->name, list);
            }
            ES_PUSH(analysis->arena, list, *symbol);
        }
    }
    return es_map_get(&analysis->overloads, name);
}
