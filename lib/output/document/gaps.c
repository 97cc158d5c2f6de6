#include "output/document/scope.h"
#include "output/document/source.h"
#include "project/layout.h"

static const char *cause_of(es_selection *selection, es_name file)
{
    if (es_selection_is_excluded(selection, file))
        return "excluded by the configuration";
    if (es_selection_is_waived(selection, file))
        return "unaudited by the configuration; followed when called";
    if (es_selection_lists_file(selection, file))
        return "templates that only excluded files instantiate";
    if (file[0] == '/')
        return "outside the project; followed when called";
    return "files not selected by \"include\"; followed when called";
}

/* `files` gains each file that has a body. */
static void add_unlisted(es_document *document, const es_program *program, es_selection *selection, es_map *files)
{
    es_arena scratch = {0};
    es_map seen = {0};
    es_map places = {0};

    ES_EACH(function, &document->results->functions)
        es_map_put_pair(&scratch, &seen, function->definition->at.file, function->definition->id, function);
    ES_EACH(symbol, &program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_definition *definition = body->function->definition;

            if (!definition)
                continue;
            es_name file = definition->at.file;
            es_map_put(document->arena, files, file, file);
            if (es_map_get_pair(&seen, file, definition->id))
                continue;
            es_map_put_pair(&scratch, &seen, file, definition->id, definition);
            const uint32_t *place = es_map_get(&places, file);
            if (!place) {
                place = es_arena_copy(&scratch, &document->gaps.count, sizeof *place);
                es_map_put(&scratch, &places, file, place);
                ES_PUSH(document->arena, &document->gaps,
                        (es_gap){.kind = file[0] == '/' ? ES_GAP_FOREIGN : ES_GAP_UNSELECTED,
                                 .file = file,
                                 .cause = cause_of(selection, file)});
            }
            document->gaps.items[*place].bodies++;
        }
    }
    es_arena_free(&scratch);
}

static void add_unparsed(es_document *document)
{
    es_name last = NULL;

    ES_EACH(problem, &document->results->problems) {
        if (problem->unit && problem->unit != last)
            ES_PUSH(document->arena, &document->gaps,
                    (es_gap){.kind = ES_GAP_UNPARSED,
                             .file = problem->unit,
                             .cause = "compiler errors, so bodies may be missing",
                             .detail = problem->message});
        last = problem->unit;
    }
}

static void add_unbuilt(es_document *document, es_name file, const char *cause)
{
    es_arena scratch = {0};
    es_strings lines = es_source_lines(&scratch, document->root, file);
    uint32_t count = lines.count - (lines.count && !*lines.items[lines.count - 1]);

    ES_PUSH(document->arena, &document->gaps,
            (es_gap){.kind = ES_GAP_UNBUILT, .file = file, .cause = cause, .lines = count});
    es_arena_free(&scratch);
}

static int by_cause(const void *left, const void *right)
{
    const es_gap *a = left;
    const es_gap *b = right;
    int order = strcmp(a->cause, b->cause);

    return order ? order : strcmp(a->file, b->file);
}

void es_document_add_gaps(es_document *document, const es_program *program, const es_commands *commands,
                          es_selection *selection, const es_names *tracked, const es_uncompiled_list *uncompiled)
{
    static const char unincluded[] = "headers that nothing includes";
    es_map known = {0};

    add_unlisted(document, program, selection, &known);
    add_unparsed(document);
    ES_EACH(unit, &commands->units)
        es_map_put(document->arena, &known, unit->name, unit);
    ES_EACH(file, tracked) {
        bool is_source = es_layout_is_source(*file);

        if ((is_source || es_layout_is_header(*file)) && !es_map_get(&program->inputs, *file) &&
            es_map_add(document->arena, &known, *file))
            add_unbuilt(document, *file, is_source ? "sources in git that no compile command covers" : unincluded);
    }
    ES_EACH(each, uncompiled) {
        if (!each->target && es_map_add(document->arena, &known, each->file))
            add_unbuilt(document, each->file, each->is_header ? unincluded : "sources that no compile command covers");
    }
    ES_SORT(&document->gaps, by_cause);
}
