#include "audit/check_key.h"

#include "audit/pipeline.h"
#include "base/digest.h"
#include "base/observed.h"
#include "extract/tool.h"

static uint64_t add_texts(uint64_t digest, const es_strings *texts)
{
    ES_EACH(text, texts)
        digest = es_digest_text(digest, *text);
    return es_digest_number(digest, texts->count);
}

static uint64_t digest_inputs(const es_audit *audit, const struct stat *program)
{
    static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH", "ESAUDIT_TIMEOUT", "ESAUDIT_MEMORY",
                                            "ESAUDIT_SHARE_HEADERS"};
    uint64_t digest = es_digest_number(es_status_digest(program), es_tool_digest(&audit->rules));

    for (size_t i = 0; i < ES_COUNT(variables); i++)
        digest = es_digest_optional(digest, getenv(variables[i]));
    digest = es_digest_optional(es_digest_text(digest, audit->project.root), audit->project.config);
    digest = add_texts(es_digest_number(digest, audit->rules.text_digest), &audit->paths);
    ES_EACH(unit, &audit->commands.units) {
        digest = es_digest_text(es_digest_text(digest, unit->file), unit->directory);
        digest = es_digest_optional(add_texts(digest, &unit->flags), unit->problem);
        digest = es_digest_optional(digest, unit->link);
    }
    return es_digest_optional(digest, audit->commands.database);
}

bool es_check_key_make(es_audit *audit, uint64_t invocation, es_run_key *out)
{
    const es_request *request = &audit->request;
    struct stat program;
    es_error ignored;

    /* The journal of files cannot record what git answers, and shards must be verified on every run. */
    if (request->no_cache || request->is_staged || request->facts.count || stat("/proc/self/exe", &program) != 0 ||
        !es_audit_find_commands(audit, &ignored))
        return false;
    *out = (es_run_key){audit->project.root, invocation, digest_inputs(audit, &program)};
    return true;
}
