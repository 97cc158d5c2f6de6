/* For the checks about exceptions that end the process or leave a scope. */
#ifndef ES_CHECKS_SHARED_ESCAPE_H
#define ES_CHECKS_SHARED_ESCAPE_H

#include "checks/shared/checking.h"

/* Whether the exception deserves a finding: its throw is in sight, or `also_report` asks for its kind. */
bool es_escape_counts(const es_checking *checking, const es_part_of_row *part, const es_thrown *thrown);

/* A finding for the observation's exception, with the calls that lead to its throw as evidence. */
es_finding es_escape_finding(const es_checking *checking, const es_part_of_row *part, const es_observation *escape,
                             const char *message, const char *fix);

/* Reports the finding as a note, whatever the check's severity. It gets a key of its own, so that a baseline which has
 * recorded the note does not excuse the same exception once that is known to be possible. */
void es_escape_note(es_checking *checking, es_finding finding);

#endif
