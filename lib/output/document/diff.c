/* A longest common subsequence of the lines between the common start and the common end. */
#include "output/document/diff.h"

#include "base/buffer.h"
#include "base/limits.h"

enum { CONTEXT = 3 };

typedef struct line {
    char sign;
    const char *text;
} line;

typedef struct script {
    es_arena arena;
    ES_ARRAY(line) lines;
} script;

static void add(script *s, char sign, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ES_PUSH(&s->arena, &s->lines, (line){sign, texts[i]});
}

/* Parts that are too long to align count as replaced. */
static void align(script *s, const char *const *old, size_t old_count, const char *const *new, size_t new_count)
{
    size_t width = new_count + 1;
    size_t i = 0;
    size_t j = 0;

    if ((old_count + 1) * width <= ES_MOST_DIFF_CELLS) {
        uint32_t *common = ES_NEW_ARRAY(&s->arena, uint32_t, (old_count + 1) * width); /* from [i][j] to the ends */

        for (size_t row = old_count; row--;) {
            for (size_t column = new_count; column--;) {
                uint32_t *cell = &common[row * width + column];
                uint32_t skipping = cell[width] > cell[1] ? cell[width] : cell[1];

                *cell = strcmp(old[row], new[column]) == 0 ? cell[width + 1] + 1 : skipping;
            }
        }
        while (i < old_count && j < new_count) {
            if (strcmp(old[i], new[j]) == 0) {
                add(s, ' ', &old[i++], 1);
                j++;
            } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
                add(s, '-', &old[i++], 1);
            } else {
                add(s, '+', &new[j++], 1);
            }
        }
    }
    add(s, '-', old + i, old_count - i);
    add(s, '+', new + j, new_count - j);
}

static bool is_near_change(const script *s, uint32_t at)
{
    for (uint32_t i = at > CONTEXT ? at - CONTEXT : 0; i <= at + CONTEXT && i < s->lines.count; i++)
        if (s->lines.items[i].sign != ' ')
            return true;
    return false;
}

static es_diff write_out(es_arena *arena, const script *s)
{
    es_diff diff = {0};
    es_buffer text = {0};

    for (uint32_t i = 0; i < s->lines.count; i++) {
        const line *each = &s->lines.items[i];

        diff.added += each->sign == '+';
        diff.removed += each->sign == '-';
        if (is_near_change(s, i))
            es_buffer_printf(&text, "%s%c%s", i ? "\n" : "", each->sign, each->text);
        else if (!i || is_near_change(s, i - 1))
            es_buffer_puts(&text, i ? "\n@@" : "@@");
    }
    diff.text = es_buffer_finish(&text, arena);
    return diff;
}

es_diff es_diff_lines(es_arena *arena, const es_strings *before, const es_strings *after)
{
    script s = {0};
    uint32_t shorter = before->count < after->count ? before->count : after->count;
    uint32_t head = 0;
    uint32_t tail = 0;

    while (head < shorter && strcmp(before->items[head], after->items[head]) == 0)
        head++;
    while (head + tail < shorter &&
           strcmp(before->items[before->count - tail - 1], after->items[after->count - tail - 1]) == 0)
        tail++;
    add(&s, ' ', after->items, head);
    align(&s, before->items + head, before->count - head - tail, after->items + head, after->count - head - tail);
    add(&s, ' ', after->items + after->count - tail, tail);
    es_diff diff = write_out(arena, &s);

    es_arena_free(&s.arena);
    return diff;
}
