/* Looks for a witness that a body breaks the promise in its doc comment. */
#ifndef ES_CHECKS_CORE_BREACH_H
#define ES_CHECKS_CORE_BREACH_H

#include "checks/shared/checking.h"

/* Returns whether there is one, and if so adds it to `evidence`. A body is also below a level when the analysis is
 * unsure, or for a change that documentation does not count, and neither is a witness. */
bool es_breach_find(const es_checking *checking, const es_part_of_row *part, es_level promised,
                    es_evidence_list *evidence);

#endif
