#include "output/text/printer.h"

#include "results/query.h"
#include "results/utf8.h"

static void put_text(FILE *stream, const char *text)
{
    while (*text) {
        uint32_t character;
        size_t length = es_utf8_decode(text, &character);

        if (length && !es_utf8_is_control(character)) {
            fwrite(text, 1, length, stream);
            text += length;
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        }
    }
}

ES_PRINTF(3, 0) static void print(es_printer *printer, es_color color, const char *format, va_list arguments)
{
    static const char *const codes[] = {"0", "1", "1;31", "1;32", "1;33", "1;35", "1;36"};
    bool is_colored = printer->has_color && color != ES_PLAIN;

    if (is_colored)
        fprintf(printer->stream, "\033[%sm", codes[color]);
    put_text(printer->stream, es_arena_vprintf(printer->arena, format, arguments));
    if (is_colored)
        fputs("\033[0m", printer->stream);
}

void es_print(es_printer *printer, es_color color, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print(printer, color, format, arguments);
    va_end(arguments);
}

void es_print_newline(es_printer *printer)
{
    fputc('\n', printer->stream);
    printer->lines++;
}

void es_print_line(es_printer *printer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    print(printer, ES_PLAIN, format, arguments);
    va_end(arguments);
    es_print_newline(printer);
}

void es_print_block(es_printer *printer, const char *indent, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");

        es_print_line(printer, "%s%.*s", indent, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void es_print_location(es_printer *printer, es_location at)
{
    const char *path = at.file ? es_printer_path(printer, at.file) : "esaudit";

    if (at.file && at.line && at.column)
        es_print(printer, ES_BOLD, "%s:%u:%u: ", path, at.line, at.column);
    else if (at.file && at.line)
        es_print(printer, ES_BOLD, "%s:%u: ", path, at.line);
    else
        es_print(printer, ES_BOLD, "%s: ", path);
}

const char *es_printer_path(es_printer *printer, const char *file)
{
    return es_path_from_working(printer->arena, printer->root, printer->working, file);
}

const char *es_printer_count(es_printer *printer, uint32_t count, const char *noun)
{
    return es_counted(printer->arena, count, noun);
}
