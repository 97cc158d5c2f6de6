#include "base/stack.h"

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/resource.h>

/* It holds in a forked process too, which goes on with the stack of the thread that forked. */
static _Thread_local bool is_on_large_stack;

typedef struct job {
    void (*work)(void *context);
    void *context;
} job;

static void *start(void *argument)
{
    job *todo = argument;

    is_on_large_stack = true;
    todo->work(todo->context);
    return NULL;
}

/* Under a cap on address space, most of it is left for the heap. */
static size_t largest_size(void)
{
    const size_t gibibyte = (size_t)1 << 30, mebibyte = (size_t)1 << 20;
    struct rlimit cap;

    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY || cap.rlim_cur / 6 > gibibyte)
        return gibibyte;
    return (size_t)cap.rlim_cur / 6 / mebibyte * mebibyte;
}

void es_run_on_large_stack(void (*work)(void *context), void *context)
{
    job todo = {work, context};

    /* The system may refuse the largest sizes. */
    for (size_t size = is_on_large_stack ? 0 : largest_size(); size >= (size_t)1 << 24; size /= 4) {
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
