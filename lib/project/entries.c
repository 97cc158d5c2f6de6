/* Only the brackets and commas of the outer list are read here; Jansson reads what is between them. */
#include "project/entries.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

typedef struct reader {
    const char *path;
    const char *start, *at, *end;
    es_error *err;
} reader;

static bool fail_at(const reader *r, const char *place, const char *problem)
{
    size_t line = 1;
    size_t column = 0;

    for (const char *at = r->start; at < place && at < r->end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 0 : column + ((*at & 0xC0) != 0x80);
    }
    return es_error_set(r->err, "%s:%zu:%zu: not valid JSON: %s", r->path, line, column, problem);
}

static bool skip(reader *r, char sign)
{
    r->at += strspn(r->at, " \t\r\n");
    bool is_there = r->at < r->end && *r->at == sign;
    r->at += is_there;
    return is_there;
}

/* NULL on failure. */
static json_t *read_value(reader *r)
{
    size_t rest = (size_t)(r->end - r->at);
    size_t window = rest < ES_LARGEST_DATABASE_ENTRY ? rest : ES_LARGEST_DATABASE_ENTRY;
    json_error_t fault;
    json_t *value = json_loadb(r->at, window, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &fault);

    r->at += fault.position;
    if (!value && window < rest && (size_t)fault.position >= window)
        es_error_set(r->err, "%s: an entry is larger than %d MiB", r->path, ES_LARGEST_DATABASE_ENTRY >> 20);
    else if (!value)
        fail_at(r, r->at, fault.text);
    return value;
}

static bool read_list(reader *r, es_entry_taker *take, void *context)
{
    size_t count = 0;

    if (!skip(r, '[')) {
        json_t *other = read_value(r);

        if (other)
            es_error_set(r->err, "%s: a compilation database is a list of entries", r->path);
        json_decref(other);
        return false;
    }
    while (!skip(r, ']')) {
        if (count && !skip(r, ','))
            return fail_at(r, r->at + 1, r->at < r->end ? "',' or ']' expected" : "']' expected near end of file");
        if (++count > ES_MOST_DATABASE_ENTRIES)
            return es_error_set(r->err, "%s has more than %d entries", r->path, ES_MOST_DATABASE_ENTRIES);
        json_t *entry = read_value(r);
        bool ok = entry && (take(context, entry, r->err) || es_error_wrap(r->err, "%s: entry %zu", r->path, count));

        json_decref(entry);
        if (!ok)
            return false;
    }
    r->at += strspn(r->at, " \t\r\n");
    return r->at == r->end || fail_at(r, r->at + 1, "end of file expected");
}

bool es_entries_read(const char *path, es_entry_taker *take, void *context, es_error *err)
{
    es_arena scratch = {0};
    char *text;
    size_t size;
    bool ok = es_file_read_up_to(&scratch, path, ES_LARGEST_DATABASE, &text, &size, err);

    if (ok) {
        const char *start = es_after_byte_order_mark(text);

        ok = read_list(&(reader){path, start, start, text + size, err}, take, context);
    }
    es_arena_free(&scratch);
    return ok;
}
