/* What the harnesses share. Each is linked with libFuzzer by scripts/fuzz, and with replay.c as an ordinary test.
 * es_file_read is diverted, so no path in an input leads to a real file. */
#ifndef ES_TESTS_HARNESS_H
#define ES_TESTS_HARNESS_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/tree.h"

#include <stdint.h>

/* Each harness defines it. `text` has a NUL after it, and `arena` is freed afterwards. */
void fuzz(es_arena *arena, const char *text, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the process when a promise of the reader is broken. */
void require(bool holds, const char *promise);

/* The only file that exists, in any folder, until the input is done. `path` is its last component. */
void serve(es_blob file);

/* The parts of the input between NUL bytes. */
es_strings split_at_nuls(es_arena *arena, const char *text, size_t size);

/* Stored facts with this content, behind a good header and checksum. */
es_blob seal_facts(es_arena *arena, const char *content, size_t size);

#endif
