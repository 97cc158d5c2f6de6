/* For tests written in C: the first check that fails ends the program. Unlike assert, NDEBUG does not remove it. */
#ifndef ES_TESTS_CHECK_H
#define ES_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)

#define CHECK_THAT(condition, ...)                          \
    do {                                                    \
        if (!(condition)) {                                 \
            fprintf(stderr, "%s:%d: ", __FILE__, __LINE__); \
            fprintf(stderr, __VA_ARGS__);                   \
            fputc('\n', stderr);                            \
            exit(1);                                        \
        }                                                   \
    } while (0)

#endif
