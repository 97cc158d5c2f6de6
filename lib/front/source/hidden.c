#include "front/source/hidden.h"

#include "base/digest.h"
#include "front/source/declarations.h"

bool es_hidden_find_marker(es_tu *tu, const es_cursors *cursors)
{
    es_name name = es_intern(ES_PREAMBLE_MARKER);

    ES_EACH(cursor, cursors) {
        if (cursor->kind != CXCursor_FunctionDecl || es_cursor_spelling(*cursor) != name)
            continue;
        tu->precompiled->block = es_clang.getCursorLexicalParent(*cursor);
        tu->precompiled->origin = es_clang.getCursorLocation(*cursor).int_data;
        return tu->precompiled->block.kind == CXCursor_LinkageSpec;
    }
    return false;
}

/* Loading a precompiled header moves all its locations by the same amount. */
uint64_t es_hidden_place(const es_tu *tu, CXSourceLocation location)
{
    return (uint64_t)1 << 32 | (uint32_t)(location.int_data - tu->precompiled->origin);
}

static uint64_t add_string(uint64_t digest, CXString string)
{
    digest = es_digest_optional(digest, es_clang.getCString(string));
    es_clang.disposeString(string);
    return digest;
}

uint64_t es_hidden_fingerprint(CXCursor function)
{
    return add_string(0, es_clang.getCursorUSR(function)) | 1;
}

static const void *key_of(const es_tu *tu, CXCursor declaration)
{
    return (const void *)(uintptr_t)(uint32_t)es_hidden_place(tu, es_clang.getCursorLocation(declaration));
}

static void add_function(es_tu *tu, CXCursor function)
{
    if (key_of(tu, function))
        es_group_add(tu->scratch, &tu->precompiled->functions, key_of(tu, function), function);
}

/* As es_map_ensure, for a pair of numbers. */
static void *entry_of(es_tu *tu, es_map *map, uint64_t first, uint64_t second, size_t size)
{
    uint64_t key = es_digest_number(first, second) | 1;
    void *entry = es_map_get_id(map, key);

    if (!entry) {
        entry = es_arena_alloc(tu->scratch, size);
        es_map_put_id(tu->scratch, map, key, entry);
    }
    return entry;
}

/* ---- The top level ---- */

/* The functions that have one place and one fingerprint, and how many of them have been taken. */
typedef struct namesakes {
    es_cursors cursors;
    uint32_t taken;
} namesakes;

static namesakes *namesakes_of(es_tu *tu, es_map *map, uint64_t place, uint64_t fingerprint)
{
    return entry_of(tu, map, place, fingerprint, sizeof(namesakes));
}

/* Of the functions that were loaded, those at the place of some instantiation. */
static es_map sort_loaded(es_tu *tu, const es_cursors *loaded)
{
    es_map places = {0}, sorted = {0};

    ES_EACH(note, &tu->precompiled->manifest->notes)
        if (note->kind == ES_NOTE_INSTANTIATION)
            es_map_put_id(tu->scratch, &places, note->key, note);
    ES_EACH(cursor, loaded) {
        uint64_t place = es_hidden_place(tu, es_clang.getCursorLocation(*cursor));

        if (es_map_get_id(&places, place)) {
            namesakes *group = namesakes_of(tu, &sorted, place, es_hidden_fingerprint(*cursor));
            ES_PUSH(tu->scratch, &group->cursors, *cursor);
        }
    }
    return sorted;
}

/* Each noted instantiation must have been loaded, and no other function that could be taken for it. */
static void add_instantiations(es_tu *tu, const es_cursors *loaded, es_cursors *out)
{
    es_hidden *p = tu->precompiled;
    es_map sorted = sort_loaded(tu, loaded);

    ES_EACH(note, &p->manifest->notes) {
        namesakes *group =
            note->kind == ES_NOTE_INSTANTIATION ? namesakes_of(tu, &sorted, note->key, note->value) : NULL;

        if (group && group->taken++ < group->cursors.count)
            ES_PUSH(tu->scratch, out, group->cursors.items[group->taken - 1]);
    }
    ES_EACH(note, &p->manifest->notes) {
        namesakes *group =
            note->kind == ES_NOTE_INSTANTIATION ? namesakes_of(tu, &sorted, note->key, note->value) : NULL;

        p->is_in_doubt |= group && group->taken != group->cursors.count;
    }
}

static void add_written(es_tu *tu, es_cursors *out)
{
    es_cursors children = es_children(tu->scratch, tu->precompiled->block);

    ES_EACH(child, &children)
        if (es_clang.isDeclaration(child->kind) &&
            es_clang.getCursorLocation(*child).int_data != tu->precompiled->origin)
            ES_PUSH(tu->scratch, out, *child);
}

/* The unit's own declarations follow the empty one that ends its blanked prefix. */
static bool is_separator(const es_tu *tu, CXCursor cursor)
{
    CXSourceLocation location = es_clang.getCursorLocation(cursor);
    unsigned offset;

    if (cursor.kind != CXCursor_UnexposedDecl || !es_clang.Location_isFromMainFile(location))
        return false;
    es_clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset + 1 == tu->precompiled->manifest->prefix_size;
}

static enum CXChildVisitResult add_probed(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_CallExpr)
        add_function(data, es_clang.getCursorReferenced(cursor));
    return CXChildVisit_Recurse;
}

static void add_own(es_tu *tu, CXCursor cursor, es_cursors *out)
{
    if (cursor.kind == CXCursor_Namespace && es_cursor_spelling(cursor) == es_intern(ES_PROBES_NAMESPACE))
        es_clang.visitChildren(cursor, add_probed, tu);
    else
        ES_PUSH(tu->scratch, out, cursor);
}

es_cursors es_hidden_top_level(es_tu *tu, const es_cursors *listed)
{
    es_cursors loaded = {.items = listed->items}, all = {0};

    while (loaded.count < listed->count && !is_separator(tu, listed->items[loaded.count]))
        loaded.count++;
    if (loaded.count == listed->count || !es_hidden_find_marker(tu, &loaded)) {
        tu->precompiled->is_in_doubt = true;
        return all;
    }
    ES_EACH(cursor, listed)
        if (es_cursor_is_function(*cursor))
            add_function(tu, *cursor);
    add_written(tu, &all);
    add_instantiations(tu, &loaded, &all);
    for (uint32_t i = loaded.count + 1; i < listed->count; i++)
        add_own(tu, listed->items[i], &all);
    return all;
}

/* ---- Single declarations ---- */

es_notes es_hidden_notes(es_tu *tu, es_note_kind kind, uint64_t key)
{
    es_hidden *p = tu->precompiled;

    for (uint32_t i = 0, count = p->notes.count ? 0 : p->manifest->notes.count; i < count; i++) {
        es_note note = p->manifest->notes.items[i];
        es_notes *group = entry_of(tu, &p->notes, note.kind, note.key, sizeof *group);

        ES_PUSH(tu->scratch, group, note);
    }
    return *(es_notes *)entry_of(tu, &p->notes, kind, key, sizeof(es_notes));
}

/* A member without a body is not listed, but its class shows it unless that is an instantiation. */
static enum CXChildVisitResult add_declared(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_ConversionFunction)
        add_function(data, cursor);
    return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec || es_cursor_is_class(cursor)
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

static CXCursor find_function(es_tu *tu, uint64_t place, uint64_t fingerprint)
{
    es_cursors listed = es_group_get(&tu->precompiled->functions, (const void *)(uintptr_t)(uint32_t)place);
    CXCursor found = es_clang.getNullCursor();

    ES_EACH(function, &listed) {
        if (es_hidden_fingerprint(*function) != fingerprint)
            continue;
        if (es_cursor_exists(found) && es_cursor_identity(found) != es_cursor_identity(*function))
            return es_clang.getNullCursor();
        found = *function;
    }
    return found;
}

CXCursor es_hidden_function(es_tu *tu, uint64_t place, uint64_t fingerprint)
{
    CXCursor found = find_function(tu, place, fingerprint);

    if (!es_cursor_exists(found) && !tu->precompiled->has_declared) {
        tu->precompiled->has_declared = true;
        es_clang.visitChildren(tu->precompiled->block, add_declared, tu);
        found = find_function(tu, place, fingerprint);
    }
    if (!es_cursor_exists(found)) {
        tu->precompiled->is_in_doubt = true;
        es_map_put_id(tu->scratch, &tu->precompiled->wanted, fingerprint, tu);
    }
    return found;
}

bool es_hidden_is_outermost(const es_tu *tu, CXCursor scope)
{
    return scope.kind == CXCursor_TranslationUnit ||
           (tu->precompiled && scope.data[0] == tu->precompiled->block.data[0]);
}
