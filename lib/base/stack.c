#include "base/stack.h"

#include <pthread.h>
#include <stddef.h>

typedef struct job {
    void (*work)(void *context);
    void *context;
} job;

static void *start(void *argument)
{
    job *todo = argument;

    todo->work(todo->context);
    return NULL;
}

void es_run_on_large_stack(void (*work)(void *context), void *context)
{
    job todo = {work, context};

    /* A cap on address space may refuse the largest sizes. */
    for (size_t size = (size_t)1 << 30; size >= (size_t)1 << 24; size /= 4) {
        pthread_attr_t attributes;
        pthread_t thread;

        pthread_attr_init(&attributes);
        int failed = pthread_attr_setstacksize(&attributes, size) || pthread_create(&thread, &attributes, start, &todo);
        pthread_attr_destroy(&attributes);
        if (!failed) {
            pthread_join(thread, NULL);
            return;
        }
    }
    work(context);
}
