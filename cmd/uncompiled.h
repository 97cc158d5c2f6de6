/* The findings about sources that are listed and yet not audited. */
#ifndef ES_CMD_UNCOMPILED_H
#define ES_CMD_UNCOMPILED_H

#include "audit.h"

/* For an audit whose facts are extracted. They have no function. */
es_findings es_uncompiled_findings(es_audit *audit);

#endif
