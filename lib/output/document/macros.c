/* All the code of a macro's body has the location of the outermost invocation. So a defect lies wholly in a macro when
 * the throw has the location of the acquisition or the write, and the sites there come from a macro's body. */
#include "output/document/macros.h"

static bool throws_in_place(const es_witness *witness)
{
    ES_EACH_STEP(step, &witness->chains)
        if (step->role == ES_ROLE_THROW && step->depth == witness->depth)
            return es_location_equal(step->at, witness->at);
    return false;
}

/* The innermost macro whose body has all the function's code at that place; NULL when there is none. */
static es_name macro_at(const es_function *function, es_location at)
{
    const es_site *first = NULL;
    uint32_t shared = UINT32_MAX;

    ES_EACH(site, &function->sites) {
        uint32_t depth = 0;

        if (!es_location_equal(site->at, at) || !site->macros.count)
            continue;
        first = first ? first : site;
        while (depth < shared && depth < site->macros.count &&
               site->macros.items[depth].name == first->macros.items[depth].name)
            depth++;
        shared = depth;
    }
    while (first && shared--)
        if (!first->macros.items[shared].in_argument)
            return first->macros.items[shared].name;
    return NULL;
}

void es_document_link_macro_defects(es_document *document)
{
    es_map firsts = {0};

    ES_EACH(defect, &document->defects) {
        const es_witness *witness = defect->cause ? defect->cause->witness : NULL;

        if (!witness || witness->is_reviewed || !throws_in_place(witness))
            continue;
        defect->macro = macro_at(defect->root->bodies.items[0], witness->at);
        if (!defect->macro)
            continue;
        es_name key = es_intern_printf("%s %u %s\n%s", defect->macro, witness->repeat, defect->when, witness->key);
        es_report_defect *first = es_map_get(&firsts, key);

        defect->is_repeat = first != NULL;
        if (first)
            ES_PUSH(document->arena, &first->repeats, defect);
        else
            es_map_put(document->arena, &firsts, key, defect);
    }
}
