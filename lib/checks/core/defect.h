/* For the checks about defects that do not make their function None. */
#ifndef ES_CHECKS_CORE_DEFECT_H
#define ES_CHECKS_CORE_DEFECT_H

#include "checks/shared/checking.h"

/* Whether a callee with a row has the same defect, so that it is reported there. */
bool es_defect_is_inherited(const es_checking *checking, const es_part_of_row *part, const es_defect *defect);

#endif
