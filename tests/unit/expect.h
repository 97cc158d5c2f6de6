/* Expectations for unit tests. One that fails is printed, and the test goes on. */
#ifndef ES_TESTS_EXPECT_H
#define ES_TESTS_EXPECT_H

#include "base/arena.h"

#include <stdbool.h>

extern es_arena test_arena;

#define EXPECT(condition) expect_true(__FILE__, __LINE__, condition, #condition)
#define EXPECT_TEXT(actual, wanted) expect_text(__FILE__, __LINE__, actual, wanted, true)
#define EXPECT_PART(actual, wanted) expect_text(__FILE__, __LINE__, actual, wanted, false)

void expect_true(const char *file, int line, bool holds, const char *condition);
void expect_text(const char *file, int line, const char *actual, const char *wanted, bool is_whole);

/* Frees the arena, and gives the exit status. */
int expect_finish(void);

#endif
