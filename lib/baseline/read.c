/* Reads a baseline. Whatever an editor or a spreadsheet does to the file without changing its meaning is accepted;
 * whatever could not be written back is refused. */
#include "base/spelling.h"
#include "base/text.h"
#include "baseline/baseline.h"
#include "baseline/cells.h"
#include "baseline/extent.h"
#include "results/utf8.h"

#include <strings.h>

typedef struct reader {
    es_arena *arena;
    es_arena scratch;
    const char *name;
    es_error *err;
    uint32_t line;
    bool has_format;
    const es_cell_row *header;
    uint32_t position[ES_COLUMN_COUNT]; /* of each column among the cells, from 1; 0 when the header lacks it */
    es_baseline baseline;
} reader;

ES_PRINTF(2, 3) static bool refuse(reader *r, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *message = es_arena_vprintf(r->arena, format, arguments);
    va_end(arguments);
    if (r->line)
        return es_error_set(r->err, "%s:%u: %s", r->name, r->line, message);
    return es_error_set(r->err, "%s: %s", r->name, message);
}

static bool refuse_word(reader *r, const char *what, const char *word, const char *const *choices, size_t count)
{
    const char *nearest = es_nearest_spelling(word, choices, count);

    if (nearest)
        return refuse(r, "unknown %s \"%s\"; did you mean %s?", what, word, nearest);
    return refuse(r, "unknown %s \"%s\"; expected one of: %s", what, word,
                  es_join_texts(r->arena, choices, count, ", "));
}

/* The index of `word` in any case, or `count`. */
static size_t find_word(const char *word, const char *const *choices, size_t count)
{
    size_t index = 0;

    while (index < count && ((*word | 0x20) != (*choices[index] | 0x20) || strcasecmp(word, choices[index]) != 0))
        index++;
    return index;
}

static bool check_encoding(reader *r, const char *text, size_t size)
{
    if (es_has_prefix(text, "\xff\xfe") || es_has_prefix(text, "\xfe\xff"))
        return refuse(r, "the file is UTF-16; save it as UTF-8");
    r->line = 1;
    for (const char *at = text; at < text + size;) {
        if (*at >= ' ' && *at <= '~') {
            at++;
            continue;
        }
        uint32_t character;
        size_t line_end = es_line_end_length(at);
        size_t length = es_utf8_decode(at, &character);

        if (!*at)
            return refuse(r, "there is a NUL byte: the file is damaged, or not UTF-8 text");
        if (!length)
            return refuse(r, "the byte 0x%02x is not UTF-8; save the file as UTF-8", (unsigned char)*at);
        r->line += line_end > 0;
        at += line_end ? line_end : length;
    }
    return true;
}

/* Reads `PREFIX NUMBER`. What a spreadsheet pads a line with may follow. */
static bool read_number(const char *text, const char *prefix, uint32_t *out)
{
    if (!es_has_prefix(text, prefix))
        return false;
    text += strlen(prefix);
    size_t digits = strspn(text, "0123456789");
    if (!digits || digits > 9 || text[digits + strspn(text + digits, ",;\"")])
        return false;
    *out = (uint32_t)strtoul(text, NULL, 10);
    return true;
}

static bool read_comment(reader *r, const es_cell_row *record)
{
    const char *text = record->cells.items[0];
    es_buffer comment = {0};
    uint32_t number;

    if (read_number(text, "# esaudit baseline ", &number)) {
        r->has_format = true;
        return number == ES_BASELINE_FORMAT ||
               refuse(r, "the baseline has format %u, and this esaudit reads format %d; install a newer esaudit",
                      number, ES_BASELINE_FORMAT);
    }
    if (read_number(text, "# analysis ", &number)) {
        r->baseline.revision = number > r->baseline.revision ? number : r->baseline.revision;
        return true;
    }
    ES_EACH(cell, &record->cells)
        es_buffer_printf(&comment, "%s%s", comment.size ? "\t" : "", *cell);
    char *line = es_buffer_finish(&comment, r->arena);
    for (char *at = line; (at = strchr(at, '\n'));)
        *at = ' ';
    ES_PUSH(r->arena, &r->baseline.comments, line);
    return true;
}

static bool is_comment(const es_cell_row *record)
{
    return record->cells.items[0][0] == '#';
}

static bool is_conflict_marker(const es_cell_row *record)
{
    const char *text = record->cells.items[0];

    return es_has_prefix(text, "<<<<<<<") || es_has_prefix(text, "=======") || es_has_prefix(text, ">>>>>>>") ||
           es_has_prefix(text, "|||||||");
}

/* Sorting the lines may have put the header anywhere. */
static bool is_header(const es_cell_row *record)
{
    size_t count = record->cells.count;
    size_t named = 0;

    for (size_t column = ES_COLUMN_FILE; column <= ES_COLUMN_STATUS; column++)
        named += find_word(es_column_names[column], record->cells.items, count) < count;
    return named >= 3;
}

static bool read_header(reader *r, const es_cell_row *record)
{
    uint32_t position[ES_COLUMN_COUNT] = {0};

    for (uint32_t i = 0; i < record->cells.count; i++) {
        const char *title = record->cells.items[i];
        size_t column = find_word(title, es_column_names, ES_COLUMN_COUNT);

        if (column == ES_COLUMN_COUNT && !es_nearest_spelling(title, es_column_names, ES_COLUMN_COUNT))
            return refuse(r, "unknown column \"%s\", which `update` would lose; keep notes in \"reason\"", title);
        if (column == ES_COLUMN_COUNT)
            return refuse_word(r, "column", title, es_column_names, ES_COLUMN_COUNT);
        if (position[column])
            return refuse(r, "the column \"%s\" appears twice", title);
        position[column] = i + 1;
    }
    for (size_t column = ES_COLUMN_FILE; column <= ES_COLUMN_DERIVED; column++) {
        if (!position[column])
            return refuse(r, "the header row lacks the column \"%s\"", es_column_names[column]);
    }
    if (r->header && memcmp(position, r->position, sizeof position) != 0)
        return refuse(r, "this header row differs from the one at line %u", r->header->line);
    memcpy(r->position, position, sizeof position);
    r->header = record;
    return true;
}

/* Whether the record would be the header row if `separator` divided its cells. */
static bool is_csv_header(reader *r, const es_cell_row *record, const char *separator)
{
    es_cell_row divided = {0};

    for (const char *at = record->cells.items[0]; *at; at += *at == *separator) {
        at += strspn(at, "\" ");
        size_t length = strcspn(at, separator);
        size_t title = strcspn(at, "\" ,;");

        ES_PUSH(&r->scratch, &divided.cells, es_arena_strndup(&r->scratch, at, title));
        at += length;
    }
    return is_header(&divided);
}

static bool check_separator(reader *r, const es_cell_rows *records)
{
    ES_EACH(record, records)
        if (is_header(record))
            return true;
    ES_EACH(record, records) {
        bool has_commas = is_csv_header(r, record, ",");

        r->line = record->line;
        if (has_commas || is_csv_header(r, record, ";"))
            return refuse(r, "the cells are not separated by tabs: this is CSV, with %s; save it as tab-separated text",
                          has_commas ? "commas" : "semicolons");
    }
    return true;
}

/* Everything but the rows. */
static bool read_frame(reader *r, const es_cell_rows *records)
{
    const es_cell_row *first_row = NULL;

    ES_EACH(record, records) {
        r->line = record->line;
        if (is_conflict_marker(record))
            return refuse(r, "a merge conflict is unresolved; keep one row for each function, remove the markers, then "
                             "run `esaudit update`");
        if (is_comment(record) && !read_comment(r, record))
            return false;
    }
    r->line = 0;
    if (!r->has_format)
        return refuse(r, "%s: it lacks the line \"# esaudit baseline %d\"",
                      records->count ? "this is no esaudit baseline" : "the baseline is empty", ES_BASELINE_FORMAT);
    ES_EACH(record, records) {
        r->line = record->line;
        if (!is_comment(record) && !first_row)
            first_row = record;
        if (!is_comment(record) && is_header(record) && !read_header(r, record))
            return false;
    }
    r->line = first_row ? first_row->line : 0;
    if (!r->header && first_row && first_row->cells.count == 1)
        return refuse(r, "the cells are not separated by tabs; save the file as tab-separated text");
    return r->header || refuse(r, "the header row (file, function, level, ...) is missing");
}

static const char *cell(reader *r, const es_cell_row *record, es_column column)
{
    uint32_t position = r->position[column];

    return position && position <= record->cells.count
               ? es_cell_unescape(&r->scratch, record->cells.items[position - 1])
               : "";
}

static es_tags split_tags(es_arena *arena, const char *text)
{
    static const char separators[] = " ,\t\n";
    es_tags tags = {0};
    uint32_t kept = 0;

    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);

        ES_PUSH(arena, &tags, es_arena_strndup(arena, text, length));
        text += length;
    }
    ES_SORT(&tags, es_compare_texts);
    ES_EACH(tag, &tags)
        if (!kept || strcmp(tags.items[kept - 1], *tag) != 0)
            tags.items[kept++] = *tag;
    tags.count = kept;
    return tags;
}

static bool read_hash(reader *r, const es_cell_row *record, es_column column, uint64_t *out)
{
    const char *text = cell(r, record, column);
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    bool is_number = !text[strspn(text, "0123456789.,+-Ee")];

    if (text[digits] || digits > 16)
        return refuse(r, "\"%s\" in the column \"%s\" is not 16 hexadecimal digits%s", text, es_column_names[column],
                      is_number ? "; a spreadsheet may have taken it for a number, so import the column as text" : "");
    *out = strtoull(text, NULL, 16);
    return true;
}

static bool read_status(reader *r, const char *text, es_row *row)
{
    size_t status = find_word(text, es_row_status_names, ES_ROW_STATUS_COUNT);

    if (*text && status == ES_ROW_STATUS_COUNT)
        return refuse_word(r, "status", text, es_row_status_names, ES_ROW_STATUS_COUNT);
    row->status = *text ? (es_row_status)status : ES_ROW_DERIVED;
    return true;
}

static bool read_derived(reader *r, const char *text, es_row *row)
{
    es_tags words = split_tags(&r->scratch, text);

    ES_EACH(word, &words) {
        if (strcasecmp(*word, "noexcept") == 0)
            row->is_noexcept = true;
        else if (!row->has_derived && es_level_parse(*word, &row->derived))
            row->has_derived = true;
        else
            return refuse(r, "\"%s\" in the column \"derived\" is not NoThrow, Strong, Basic or None", text);
    }
    return true;
}

static bool read_row(reader *r, const es_cell_row *record)
{
    const char *level = cell(r, record, ES_COLUMN_LEVEL);
    es_row row = {.file = es_intern(cell(r, record, ES_COLUMN_FILE)),
                  .function = es_intern(cell(r, record, ES_COLUMN_FUNCTION)),
                  .basis = split_tags(r->arena, cell(r, record, ES_COLUMN_BASIS)),
                  .accepted = split_tags(r->arena, cell(r, record, ES_COLUMN_ACCEPTED)),
                  .variant = es_intern(cell(r, record, ES_COLUMN_VARIANT)),
                  .reason = es_intern(cell(r, record, ES_COLUMN_REASON)),
                  .reviewer = es_intern(cell(r, record, ES_COLUMN_REVIEWER)),
                  .line = record->line};

    r->line = record->line;
    if (record->cells.count > r->header->cells.count)
        return refuse(r, "the row has %u cells, and the header %u", record->cells.count, r->header->cells.count);
    if (!*row.file || !*row.function)
        return refuse(r, "the row names no %s; cells are separated by tabs, and a title or a note starts with #",
                      *row.file ? "function" : "file");
    if (!es_level_parse(level, &row.level))
        row.bad_level = es_intern(level);
    if (!read_status(r, cell(r, record, ES_COLUMN_STATUS), &row) ||
        !read_derived(r, cell(r, record, ES_COLUMN_DERIVED), &row) ||
        !read_hash(r, record, ES_COLUMN_HASH, &row.hash) || !read_hash(r, record, ES_COLUMN_BODY, &row.body_hash))
        return false;
    ES_PUSH(r->arena, &r->baseline.rows, row);
    return true;
}

static int compare_with_lines(const void *left, const void *right)
{
    int order = es_row_compare(left, right);
    uint32_t a = ((const es_row *)left)->line;
    uint32_t b = ((const es_row *)right)->line;

    return order ? order : (a > b) - (a < b);
}

static bool sort_rows(reader *r)
{
    uint32_t kept = 0;

    ES_SORT(&r->baseline.rows, compare_with_lines);
    ES_EACH(row, &r->baseline.rows) {
        const es_row *last = kept ? &r->baseline.rows.items[kept - 1] : NULL;

        r->line = row->line;
        if (!last || es_row_compare(last, row) != 0)
            r->baseline.rows.items[kept++] = *row;
        else if (!es_row_equal(r->arena, last, row))
            return refuse(r, "%s has a different row at line %u; keep one of them", row->function, last->line);
    }
    r->baseline.rows.count = kept;
    return true;
}

static bool read_rows(reader *r, const es_cell_rows *records)
{
    ES_RESERVE(r->arena, &r->baseline.rows, records->count);
    ES_EACH(record, records) {
        if (!is_comment(record) && !is_header(record) && !read_row(r, record))
            return false;
    }
    return sort_rows(r);
}

bool es_baseline_parse(es_arena *arena, const char *name, const char *text, size_t size, es_baseline *out,
                       es_error *err)
{
    reader r = {.arena = arena, .name = name, .err = err};

    if (!es_baseline_fits(&(es_baseline_extent){0}, name, text, size, err) || !check_encoding(&r, text, size))
        return false;
    es_cell_rows records = es_cells_split(&r.scratch, es_after_byte_order_mark(text));
    bool ok = check_separator(&r, &records) && read_frame(&r, &records) && read_rows(&r, &records);

    es_arena_free(&r.scratch);
    if (ok)
        *out = r.baseline;
    return ok;
}

bool es_baseline_parse_row(es_arena *arena, const char *line, es_row *out)
{
    const es_cell_row header = {.cells.count = ES_COLUMN_COUNT};
    es_error ignored = {0};
    reader r = {.arena = arena, .name = "", .err = &ignored, .header = &header};
    es_cell_rows records = es_cells_split(&r.scratch, line);

    for (uint32_t column = 0; column < ES_COLUMN_COUNT; column++)
        r.position[column] = column + 1;
    bool is_row = read_rows(&r, &records) && r.baseline.rows.count;

    es_arena_free(&r.scratch);
    if (is_row)
        *out = r.baseline.rows.items[0];
    return is_row;
}

const es_row *es_baseline_find(const es_baseline *baseline, const es_row *key)
{
    return baseline->rows.count ? bsearch(key, baseline->rows.items, baseline->rows.count, sizeof *key, es_row_compare)
                                : NULL;
}
