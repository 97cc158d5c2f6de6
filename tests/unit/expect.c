#include "expect.h"

#include <stdio.h>
#include <string.h>

es_arena test_arena;
static int checked;
static int failed;

void expect_true(const char *file, int line, bool holds, const char *condition)
{
    checked++;
    failed += !holds;
    if (!holds)
        fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
}

void expect_text(const char *file, int line, const char *actual, const char *wanted, bool is_whole)
{
    checked++;
    if (actual && (is_whole ? strcmp(actual, wanted) == 0 : strstr(actual, wanted) != NULL))
        return;
    failed++;
    fprintf(stderr, "%s:%d: expected%s:\n%s\ngot:\n%s\n", file, line, is_whole ? "" : " a part", wanted,
            actual ? actual : "NULL");
}

int expect_finish(void)
{
    printf("%d expectations, %d failed\n", checked, failed);
    es_arena_free(&test_arena);
    return failed || !checked;
}
