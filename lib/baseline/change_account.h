/* What a change amounts to, in words. */
#ifndef ES_BASELINE_CHANGE_ACCOUNT_H
#define ES_BASELINE_CHANGE_ACCOUNT_H

#include "baseline/gate.h"

/* One sentence for each thing about `function` that differs between the baselines of the two gates, other than its
 * level and its name. They live in the arena of `now`. */
es_strings es_change_account(const es_gate *then, const es_gate *now, const es_result *function);

#endif
