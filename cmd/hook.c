/* esaudit hook: picks the action. */
#include "hook.h"

es_exit_status es_command_hook(es_audit *audit, es_error *err)
{
    const es_strings *operands = &audit->options->operands;
    const char *action = operands->count ? operands->items[0] : "";
    bool is_alone = operands->count == 1 || audit->options->has_flags;
    bool ok;

    audit->operands = (es_strings){0};
    for (uint32_t i = 1; i < operands->count; i++)
        ES_PUSH(audit->arena, &audit->operands, operands->items[i]);
    if (is_alone && strcmp(action, "run") == 0)
        return es_hook_run(audit, err);
    if (is_alone && strcmp(action, "install") == 0)
        ok = es_audit_open(audit, err) && es_hook_install(audit, err);
    else if (is_alone && strcmp(action, "uninstall") == 0)
        ok = es_hook_uninstall(audit, err);
    else
        ok = es_error_set(err, "`hook` takes one of: install, uninstall, run");
    return ok ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
}
