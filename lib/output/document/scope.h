/* What a report covers, what it leaves out, and what its levels rest on. All follow es_document_fill. */
#ifndef ES_OUTPUT_DOCUMENT_SCOPE_H
#define ES_OUTPUT_DOCUMENT_SCOPE_H

#include "ir/program.h"
#include "output/document/document.h"
#include "project/selection.h"
#include "rules/rules.h"

/* The bodies without a level. `tracked` are the project's files, spelled like es_location.file, as far as they are
 * known: a source or a header among them that no unit reads is a gap too, and so is each of `uncompiled`. */
void es_document_add_gaps(es_document *document, const es_program *program, const es_commands *commands,
                          es_selection *selection, const es_names *tracked, const es_uncompiled_list *uncompiled);

/* The project's rules, its invariants and the reviews that raised a level. */
void es_document_add_grounds(es_document *document, const es_rules *rules);

#endif
