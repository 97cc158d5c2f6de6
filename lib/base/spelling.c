#include "base/spelling.h"

#include "base/arena.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS_PER_EDIT = 3, MOST_EDITS = 8, SHORTEST_STEM = 3 };

static int fold(char letter)
{
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

static bool same(char a, char b)
{
    return fold(a) == fold(b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The optimal string alignment distance, or `limit` + 1 as soon as it is known to be more than `limit`. */
static size_t distance(const char *a, const char *b, size_t limit)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t width = b_length + 1;

    if (a_length > b_length + limit || b_length > a_length + limit)
        return limit + 1;
    size_t *rows = es_realloc(NULL, 3 * width * sizeof *rows);
    size_t *older = rows;
    size_t *old = rows + width;
    size_t *row = old + width;
    size_t least = 0;

    for (size_t j = 0; j < width; j++)
        older[j] = old[j] = row[j] = j;
    for (size_t i = 1; i <= a_length && least <= limit; i++) {
        size_t *spare = older;

        older = old;
        old = row;
        row = spare;
        least = row[0] = i;
        for (size_t j = 1; j < width; j++) {
            row[j] = smaller(smaller(old[j], row[j - 1]) + 1, old[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], older[j - 2] + 1);
            least = smaller(least, row[j]);
        }
    }
    size_t edits = smaller(row[b_length], limit + 1);
    free(rows);
    return edits;
}

static bool one_starts_the_other(const char *a, const char *b)
{
    size_t length = 0;

    while (a[length] && same(a[length], b[length]))
        length++;
    return length >= SHORTEST_STEM && (!a[length] || !b[length]);
}

const char *es_nearest_spelling(const char *word, const char *const *choices, size_t count)
{
    size_t limit = smaller((strlen(word) + 1) / LETTERS_PER_EDIT, MOST_EDITS);
    const char *nearest = NULL;

    for (size_t i = 0; i < count; i++) {
        size_t edits = distance(word, choices[i], limit);

        if (edits == 0)
            return choices[i];
        if (edits <= limit) {
            nearest = choices[i];
            limit = edits - 1;
        }
    }
    for (size_t i = 0; i < count && !nearest; i++)
        if (one_starts_the_other(word, choices[i]))
            nearest = choices[i];
    return nearest;
}
