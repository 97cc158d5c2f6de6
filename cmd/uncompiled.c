#include "uncompiled.h"

#include "checks/checks.h"
#include "project/uncompiled.h"

es_findings es_uncompiled_findings(es_audit *audit)
{
    es_severity severity = es_check_severity(&audit->rules, es_check_named(ES_UNCOMPILED));
    es_findings findings = {0};

    if (severity == ES_OFF)
        return findings;
    es_uncompiled_list sources = es_uncompiled_find(audit->arena, &audit->project, &audit->commands, audit->selection,
                                                    &audit->extraction.program.inputs);
    ES_EACH(source, &sources) {
        es_finding finding = {.check = ES_UNCOMPILED, .severity = severity, .at = {.file = source->file}};

        if (source->target) {
            finding.message = es_arena_printf(audit->arena, "%s is not audited: a symbolic link leads to %s",
                                              source->file, source->target);
            finding.cause = "links to files that are not selected; name their targets in `include` or `exclude`";
            finding.fix = "Name the target in `include`, or in `exclude`.";
        } else {
            finding.message = es_arena_printf(
                audit->arena, "%s is not audited: no C++ unit of the compilation database compiles it", source->file);
            finding.cause = "sources that the build leaves out; regenerate the database, or name them in `exclude`";
            finding.fix = "Add the file to the build and regenerate the database, or name it in `exclude`.";
        }
        ES_PUSH(audit->arena, &findings, finding);
    }
    return findings;
}
