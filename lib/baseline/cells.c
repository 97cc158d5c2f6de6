#include "baseline/cells.h"

#include "results/utf8.h"

#include <ctype.h>

/* What a spreadsheet or our own reader would act on at the start of a cell. */
static const char special_first[] = "\"#=+-@<>|";

size_t es_line_end_length(const char *text)
{
    return text[0] == '\r' && text[1] == '\n' ? 2 : text[0] == '\r' || text[0] == '\n';
}

/* The quote that closes the cell that `open` starts. NULL when it is no quoted cell, as in `"fast" path`, or when the
 * quote would swallow other rows. */
static const char *closing_quote(const char *open)
{
    bool has_tab = false;
    bool has_break = false;

    for (const char *at = open + 1; *at && !(has_tab && has_break); at++) {
        has_tab |= *at == '\t';
        has_break |= es_line_end_length(at) > 0;
        if (at[0] == '"' && at[1] == '"')
            at++;
        else if (*at == '"')
            return strchr("\t\r\n", at[1 + strspn(at + 1, " ")]) ? at : NULL;
    }
    return NULL;
}

static const char *trimmed(es_arena *arena, const char *start, size_t length)
{
    for (; length && *start == ' '; length--)
        start++;
    while (length && start[length - 1] == ' ')
        length--;
    return es_arena_strndup(arena, start, length);
}

/* Reads one cell, and leaves `*text` at the tab, line end or NUL after it. */
static const char *read_cell(es_arena *arena, const char **text, uint32_t *line)
{
    const char *start = *text + strspn(*text, " ");
    const char *close = *start == '"' ? closing_quote(start) : NULL;

    if (!close) {
        *text = start + strcspn(start, "\t\r\n");
        return trimmed(arena, start, (size_t)(*text - start));
    }
    char *cell = es_arena_alloc(arena, (size_t)(close - start));
    size_t length = 0;
    for (const char *at = start + 1; at < close; at++) {
        size_t line_end = es_line_end_length(at);

        cell[length++] = (char)(line_end ? '\n' : *at);
        *line += line_end > 0;
        at += *at == '"' || line_end == 2;
    }
    *text = close + 1 + strspn(close + 1, " ");
    return trimmed(arena, cell, length);
}

es_cell_rows es_cells_split(es_arena *arena, const char *text)
{
    es_cell_rows records = {0};

    for (uint32_t line = 1; *text; line++) {
        es_cell_row record = {.line = line};

        ES_PUSH(arena, &record.cells, read_cell(arena, &text, &line));
        while (*text == '\t') {
            text++;
            ES_PUSH(arena, &record.cells, read_cell(arena, &text, &line));
        }
        text += es_line_end_length(text);
        while (record.cells.count && !*record.cells.items[record.cells.count - 1])
            record.cells.count--;
        if (record.cells.count)
            ES_PUSH(arena, &records, record);
    }
    return records;
}

/* The byte that the escape at `text` stands for; 0 when the backslash there is just a backslash. */
static char escaped_byte(const char *text, size_t *length)
{
    *length = 2;
    if (text[1] == 'x' && isxdigit((unsigned char)text[2]) && isxdigit((unsigned char)text[3])) {
        *length = 4;
        return (char)strtoul((char[]){text[2], text[3], '\0'}, NULL, 16);
    }
    switch (text[1]) {
    case 't':
        return '\t';
    case 'n':
        return '\n';
    case '\\':
        return '\\';
    }
    return (char)(strchr(special_first, text[1]) ? text[1] : '\0');
}

const char *es_cell_unescape(es_arena *arena, const char *cell)
{
    if (!strchr(cell, '\\'))
        return cell;
    char *text = es_arena_alloc(arena, strlen(cell) + 1);
    for (char *next = text; *cell; next++) {
        size_t length;

        if (*cell == '\\' && (*next = escaped_byte(cell, &length)))
            cell += length;
        else
            *next = *cell++;
    }
    return text;
}

void es_cell_escape(es_buffer *out, const char *text)
{
    if (*text && strchr(special_first, *text))
        es_buffer_putc(out, '\\');
    for (const char *at = text; *at;) {
        uint32_t character;
        size_t length = es_utf8_decode(at, &character);
        bool is_outer_space = *at == ' ' && (at == text || !at[1]);

        if (*at == '\\' || *at == '\t' || *at == '\n') {
            es_buffer_puts(out, *at == '\\' ? "\\\\" : *at == '\t' ? "\\t" : "\\n");
            at++;
        } else if (!length || es_utf8_is_control(character) || is_outer_space) {
            es_buffer_printf(out, "\\x%02x", (unsigned char)*at++);
        } else {
            es_buffer_append(out, at, length);
            at += length;
        }
    }
}
