#include "output/text/source.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "results/utf8.h"

enum { TAB_WIDTH = 4, MOST_BEFORE = 120, MOST_AFTER = 160 };

/* Appends what stands for the character at `text`, counts the columns that it takes, and returns its length. */
static size_t show_character(es_buffer *shown, const char *text, size_t *width)
{
    uint32_t character;
    size_t length = es_utf8_decode(text, &character);

    if (character == '\t') {
        do
            es_buffer_putc(shown, ' ');
        while (++*width % TAB_WIDTH);
    } else if (character != 0xfeff) {
        bool is_legible = length && !es_utf8_is_control(character);

        es_buffer_append(shown, is_legible ? text : "?", is_legible ? length : 1);
        ++*width;
    }
    return length ? length : 1;
}

/* Where `code` stops being what the line says from `start` on. */
static size_t end_of_code(const char *line, size_t start, const char *code)
{
    size_t length = 0;

    while (code && code[length] && code[length] == line[start + length])
        length++;
    bool is_whole = code && (!code[length] || !line[start + length]);
    return start + (is_whole ? length : 0);
}

bool es_print_source(es_printer *printer, es_location at, const char *code)
{
    const char *line = es_line_at(printer->arena, &printer->sources, printer->tree, printer->root, at.file, at.line);

    if (!line)
        return false;
    size_t start = strnlen(line, at.column ? at.column - 1 : 0);
    size_t end = end_of_code(line, start, code);
    size_t next = start > MOST_BEFORE ? start - MOST_BEFORE / 2 : 0;
    es_buffer shown = {0};
    es_buffer marks = {0};

    es_buffer_puts(&shown, next ? "..." : "");
    size_t width = shown.size;
    size_t indent = width;
    while (line[next] && next < start + MOST_AFTER) {
        size_t offset = next;

        next += show_character(&shown, line + offset, &width);
        if (offset < start)
            indent = width;
        else if (offset < end || !marks.size)
            es_buffer_putc(&marks, marks.size ? '~' : '^');
    }
    es_print_line(printer, "%6u | %s%s", at.line, es_buffer_text(&shown), line[next] ? "..." : "");
    if (at.column && marks.size) {
        es_print(printer, ES_PLAIN, "       | %*s", (int)indent, "");
        es_print(printer, ES_GREEN, "%s", es_buffer_text(&marks));
        es_print_newline(printer);
    }
    es_buffer_free(&shown);
    es_buffer_free(&marks);
    return true;
}
