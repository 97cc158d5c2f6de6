/* Deeply nested source and long call chains need more stack than a process starts with. */
#ifndef ES_BASE_STACK_H
#define ES_BASE_STACK_H

/* Runs `work` on a thread with a stack of up to 1 GiB (untouched pages cost nothing) and waits for it.
 * A caller that is on such a stack stays there. */
void es_run_on_large_stack(void (*work)(void *context), void *context);

#endif
