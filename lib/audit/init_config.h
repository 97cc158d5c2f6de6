/* The configuration that `init` writes. */
#ifndef ES_AUDIT_INIT_CONFIG_H
#define ES_AUDIT_INIT_CONFIG_H

#include "audit/audit.h"

typedef struct es_init_settings {
    bool is_header_only;
    es_strings header_flags;
    const char *flags_file; /* that they were taken from; else NULL */
    es_scope_globs scope;
} es_init_settings;

/* The commented text for a project without one. Unless it is header-only, the audit's commands must have been found. */
const char *es_init_config(es_audit *audit, const es_init_settings *settings);

/* The text `config`, followed by the flags and the unaudited folders of a header-only library. */
const char *es_init_config_extend(es_arena *arena, const char *config, const es_init_settings *settings);

#endif
