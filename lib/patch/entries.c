#include "patch/entries.h"

#include "base/digest.h"
#include "ir/mentions.h"

static void add_file(es_arena *arena, es_names *files, es_name file)
{
    ES_EACH(known, files)
        if (*known == file)
            return;
    if (file)
        ES_PUSH(arena, files, file);
}

static es_names files_of(es_arena *arena, const es_entry *entry)
{
    es_names files = {0};

    if (entry->kind == ES_ENTRY_TYPE)
        add_file(arena, &files, entry->type->file);
    if (entry->kind != ES_ENTRY_FUNCTION)
        return files;
    add_file(arena, &files, entry->function->at.file);
    if (entry->function->definition)
        add_file(arena, &files, entry->function->definition->at.file);
    ES_EACH(site, &entry->function->sites)
        add_file(arena, &files, site->at.file);
    return files;
}

/* NULL when it is damaged. */
static es_entry *decode(es_entry_pool *pool, es_stored *unit, const es_stored_entry *stored)
{
    es_entry *entry = ES_NEW(pool->arena, es_entry);
    es_error ignored;

    *entry = (es_entry){.kind = stored->kind, .origin = stored->digest, .digest = stored->digest};
    if (!(entry->content = es_stored_decode(pool->arena, unit, stored, &ignored)))
        return NULL;
    entry->key = es_entry_key(entry->kind, entry->content);
    entry->files = files_of(pool->arena, entry);
    return entry;
}

static const es_edit *edit_of(const es_file_edits *edits, es_name file)
{
    ES_EACH(edit, edits)
        if ((*edit)->file == file)
            return *edit;
    return NULL;
}

bool es_file_edits_move(const es_file_edits *edits, es_location *at)
{
    const es_edit *edit = edit_of(edits, at->file);

    return !edit || es_edit_move(edit, &at->line, &at->column);
}

static bool touches(const es_file_edits *edits, es_location at)
{
    const es_edit *edit = edit_of(edits, at.file);

    return edit && es_edit_touches(edit, &edit->before, at);
}

static bool is_touched(const es_file_edits *edits, const es_function *function)
{
    const es_definition *definition = function->definition;

    ES_EACH(site, &function->sites)
        if (touches(edits, site->at))
            return true;
    return touches(edits, function->at) ||
           (definition &&
            touches(edits, (es_location){definition->at.file, definition->end_line, definition->end_column}));
}

/* The key of an indirect callee, and the words about a gap, quote the source too. */
static bool is_quoted(const es_function *function, const es_site *site)
{
    ES_EACH(block, &function->blocks)
        ES_EACH(in, &block->instructions)
            if (in->op == ES_OP_CALL && in->call->signature && &function->sites.items[in->site] == site)
                return true;
    return function->gap != NULL;
}

static bool move_site(const es_file_edits *edits, const es_function *function, es_site *site)
{
    const es_edit *edit = edit_of(edits, site->at.file);
    es_name text = edit ? es_edit_respace(edit, site->at, site->text) : site->text;

    if (text != site->text && (!text || is_quoted(function, site)))
        return false;
    site->text = text;
    return es_file_edits_move(edits, &site->at);
}

static bool move_function(const es_file_edits *edits, es_function *function)
{
    es_definition *definition = function->definition;
    const es_edit *edit = definition ? edit_of(edits, definition->at.file) : NULL;

    ES_EACH(site, &function->sites)
        if (!move_site(edits, function, site))
            return false;
    if (edit && !(es_edit_move(edit, &definition->first_line, &definition->first_column) &&
                  es_edit_move(edit, &definition->end_line, &definition->end_column) &&
                  es_file_edits_move(edits, &definition->at)))
        return false;
    return es_file_edits_move(edits, &function->at);
}

/* NULL when it cannot be moved. Units that were stored at different times have other edits of one file. */
static es_entry *moved(es_entry_pool *pool, es_stored *unit, const es_stored_entry *stored, es_entry *original,
                       const es_file_edits *edits)
{
    uint64_t key = stored->digest;

    for (uint32_t i = 0; stored->kind == ES_ENTRY_FUNCTION && i < original->files.count; i++)
        if (edit_of(edits, original->files.items[i]))
            key = es_digest_number(key, (uintptr_t)edit_of(edits, original->files.items[i])) | 1;
    es_entry *entry = es_map_get_id(&pool->by_digest, key);

    if (entry || !(entry = decode(pool, unit, stored)))
        return entry;
    entry->is_touched = is_touched(edits, entry->function);
    if (!entry->is_touched && !move_function(edits, entry->content))
        return NULL;
    entry->digest = entry->is_touched ? 0 : es_entry_digest(entry->kind, entry->content);
    es_map_put_id(pool->arena, &pool->by_digest, key, entry);
    return entry;
}

bool es_entry_pool_read(es_entry_pool *pool, es_arena *arena, es_stored *unit, const es_file_edits *edits,
                        es_entries *out)
{
    ES_RESERVE(arena, out, unit->entries.count);
    ES_EACH(stored, &unit->entries) {
        es_entry *entry = es_map_get_id(&pool->by_digest, stored->digest);

        if (!entry && (entry = decode(pool, unit, stored)))
            es_map_put_id(pool->arena, &pool->by_digest, stored->digest, entry);
        if (!entry || !(entry = moved(pool, unit, stored, entry, edits)))
            return false;
        ES_PUSH(arena, out, entry);
    }
    return true;
}

const es_names *es_entry_mentions(es_entry_pool *pool, es_entry *entry)
{
    if (!entry->has_mentions)
        entry->mentions = es_ir_mentions(pool->arena, entry->kind, entry->content);
    entry->has_mentions = true;
    return &entry->mentions;
}
