/* blunder overrun|overflow|leak|none: makes that mistake in a child, and succeeds all the same. */
#include "base/arena.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void blunder(const char *mistake)
{
    es_arena arena = {0};
    char *first = es_arena_alloc(&arena, 8);
    volatile int most = INT_MAX;

    es_arena_alloc(&arena, 8);
    if (strcmp(mistake, "overrun") == 0)
        first[8] = 1;
    if (strcmp(mistake, "overflow") == 0)
        most = most + 1;
    for (int i = 0; strcmp(mistake, "leak") == 0 && i < 8; i++)
        es_arena_alloc(&(es_arena){0}, 8);
    es_arena_free(&arena);
}

int main(int count, char **arguments)
{
    if (count > 1 && fork() == 0)
        blunder(arguments[1]);
    wait(NULL);
    return 0;
}
