/* A journal of what this process saw of the file system, so that a later one can tell that it would see the same.
 * base/file.h and base/tree.h report to it; so must any other code that looks at the disk while it is kept. It is
 * global so that no reader can be left out by not being handed it. Unless it was started, the notes do nothing. */
#ifndef ES_BASE_OBSERVED_H
#define ES_BASE_OBSERVED_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

void es_observed_start(void);
bool es_observed_is_kept(void);

/* Ends the journal and appends it to `out`. False when it was spoilt. */
bool es_observed_finish(es_buffer *out);

/* Whether all that a journal tells is still so. Reads only the files whose size, times or inode differ. */
bool es_observed_holds(const char *entries, size_t size);

/* Call these two before the look that they stand for. */
void es_observe_presence(const char *path); /* whether it exists, as what, and where a link leads */
void es_observe_listing(const char *path);  /* the names in a folder */

/* A path was not there, at some time after es_observe_presence was called for another in its folder. */
void es_observe_absence(const char *path);

/* `before` is the file's status from before the bytes were read. */
void es_observe_content(const char *path, const struct stat *before, const void *bytes, size_t size);

/* The run depends on something that the journal cannot hold. */
void es_observed_spoil(void);

/* A digest of the device, inode, mode, size and times. Never 0. */
uint64_t es_status_digest(const struct stat *status);

#endif
