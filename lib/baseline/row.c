#include "baseline/row.h"

#include "base/buffer.h"
#include "base/text.h"

#include <inttypes.h>
#include <xxhash.h>

const char *const es_column_names[] = {"file",  "function", "level",   "status", "hash",     "derived",
                                       "basis", "accepted", "variant", "reason", "reviewer", "body"};
const char *const es_row_status_names[] = {"derived", "needs-review", "reviewed"};

bool es_tags_have_all(const es_tags *tags, const es_tags *wanted)
{
    ES_EACH(tag, wanted) {
        if (!es_strings_have(tags, *tag))
            return false;
    }
    return true;
}

void es_tags_add(es_arena *arena, es_tags *tags, const char *tag)
{
    if (es_strings_have(tags, tag))
        return;
    ES_PUSH(arena, tags, tag);
    for (uint32_t i = tags->count - 1; i && strcmp(tags->items[i - 1], tag) > 0; i--) {
        tags->items[i] = tags->items[i - 1];
        tags->items[i - 1] = tag;
    }
}

void es_tags_add_counted(es_arena *arena, es_tags *tags, const char *stem, uint32_t count)
{
    es_tags_add(arena, tags, count > 1 ? es_arena_printf(arena, "%s*%u", stem, count) : stem);
}

/* A merge can leave two counts of one thing. */
uint32_t es_tags_count(const es_tags *tags, const char *stem)
{
    uint32_t most = 0;

    ES_EACH(tag, tags) {
        const char *rest = es_has_prefix(*tag, stem) ? *tag + strlen(stem) : "?";
        uint32_t count = *rest == '*' ? (uint32_t)strtoul(rest + 1, NULL, 10) : !*rest;

        most = count > most ? count : most;
    }
    return most;
}

const char *es_tag_make(es_arena *arena, const char *label, const char *text)
{
    return es_arena_printf(arena, "%s:%08" PRIx32, label, (uint32_t)XXH3_64bits(text, strlen(text)));
}

const char *es_tag_of_finding(es_arena *arena, const es_finding *finding)
{
    return finding->key ? es_tag_make(arena, finding->check, finding->key) : finding->check;
}

es_row es_row_derive(es_arena *arena, const es_result *function, const es_findings *findings)
{
    const es_definition *definition = function->definition;
    es_row row = {.file = definition->at.file,
                  .function = definition->id,
                  .level = function->level,
                  .status = function->assumed || function->level == ES_NONE ? ES_ROW_NEEDS_REVIEW : ES_ROW_DERIVED,
                  .hash = definition->hash,
                  .has_derived = true,
                  .derived = function->level,
                  .is_noexcept = function->is_noexcept,
                  .variant = "",
                  .reason = "",
                  .reviewer = "",
                  .body_hash = definition->body_hash};

    ES_EACH(finding, findings)
        if (!finding->is_binding)
            es_tags_add_counted(arena, &row.accepted, es_tag_of_finding(arena, finding), finding->repeats + 1);
    return row;
}

bool es_row_promise(const es_row *row, es_level *out)
{
    bool level_counts =
        !row->bad_level && (!row->has_derived || (row->status != ES_ROW_REVIEWED && row->level < row->derived));

    *out = level_counts ? row->level : row->derived;
    return level_counts || row->has_derived;
}

bool es_row_is_review(const es_row *row)
{
    return row->status == ES_ROW_REVIEWED && !row->bad_level &&
           (*row->reason || !row->has_derived || row->level == row->derived);
}

bool es_row_was_reviewed(const es_row *row)
{
    return row->status == ES_ROW_REVIEWED || es_strings_have(&row->basis, ES_LAPSED);
}

int es_row_compare(const void *left, const void *right)
{
    const es_row *a = left;
    const es_row *b = right;
    int order = strcmp(a->file, b->file);

    order = order ? order : strcmp(a->function, b->function);
    return order ? order : strcmp(a->variant, b->variant);
}

static const char *hexadecimal(es_arena *arena, uint64_t hash)
{
    return hash ? es_arena_printf(arena, "%016" PRIx64, hash) : "";
}

const char *es_row_cell(es_arena *arena, const es_row *row, es_column column)
{
    switch (column) {
    case ES_COLUMN_FILE:
        return row->file;
    case ES_COLUMN_FUNCTION:
        return row->function;
    case ES_COLUMN_LEVEL:
        return row->bad_level ? row->bad_level : es_level_name(row->level);
    case ES_COLUMN_STATUS:
        return es_row_status_names[row->status];
    case ES_COLUMN_HASH:
        return hexadecimal(arena, row->hash);
    case ES_COLUMN_DERIVED:
        if (!row->has_derived)
            return "";
        return es_arena_printf(arena, "%s%s", es_level_name(row->derived), row->is_noexcept ? " noexcept" : "");
    case ES_COLUMN_BASIS:
        return es_join_texts(arena, row->basis.items, row->basis.count, " ");
    case ES_COLUMN_ACCEPTED:
        return es_join_texts(arena, row->accepted.items, row->accepted.count, " ");
    case ES_COLUMN_VARIANT:
        return row->variant;
    case ES_COLUMN_REASON:
        return row->reason;
    case ES_COLUMN_REVIEWER:
        return row->reviewer;
    case ES_COLUMN_BODY:
        return hexadecimal(arena, row->body_hash);
    }
    return "";
}

bool es_row_equal(es_arena *arena, const es_row *a, const es_row *b)
{
    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++) {
        if (strcmp(es_row_cell(arena, a, column), es_row_cell(arena, b, column)) != 0)
            return false;
    }
    return true;
}
