#include "cache/store.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/map.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A few rows to a slot, so that going back to another branch parses nothing. */
enum { ROWS_PER_SLOT = 3, PATIENCE_MS = 5000 };

/* Nothing is synced: a row that a power cut damages fails its checksum. The schema is not trusted, since anyone may
 * have written the file. */
static const char set_up[] =
    "PRAGMA synchronous = OFF; PRAGMA trusted_schema = OFF; PRAGMA page_size = 16384;"
    "CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, slot INTEGER, tool INTEGER, seal INTEGER, bytes BLOB);"
    "CREATE INDEX IF NOT EXISTS facts_by_slot ON facts (slot, id);";
static const char find_rows[] =
    "SELECT seal, bytes, id FROM facts WHERE slot = ?1 AND tool = ?2 ORDER BY id DESC LIMIT ?3";
static const char add_row[] = "INSERT INTO facts (slot, tool, seal, bytes) VALUES (?1, ?2, ?3, ?4)";
static const char trim_slot[] = "DELETE FROM facts WHERE slot = ?1 AND id NOT IN "
                                "(SELECT id FROM facts WHERE slot = ?1 ORDER BY id DESC LIMIT ?2)";
static const char delete_earlier[] = "DELETE FROM facts WHERE slot = ?1 AND tool = ?2";
static const char list_rows[] = "SELECT id, length(bytes) FROM facts ORDER BY id";
static const char delete_row[] = "DELETE FROM facts WHERE id = ?1";

struct es_store {
    es_arena *arena;
    es_map used; /* the ids of the rows found or put */
    const char *path;
    const char *journal;
    sqlite3 *database; /* NULL once it is given up */
    bool was_replaced;
};

uint64_t es_store_seal(const es_stored_row *row)
{
    return XXH3_64bits_withSeed(row->bytes, row->size, es_digest_number(row->slot, row->tool));
}

void es_store_close(es_store *store)
{
    sqlite3_close(store->database);
    store->database = NULL;
}

static int connect_to_file(es_store *store)
{
    int result = sqlite3_open_v2(store->path, &store->database,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOFOLLOW, NULL);

    if (result != SQLITE_OK)
        return result;
    sqlite3_busy_timeout(store->database, PATIENCE_MS);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return sqlite3_exec(store->database, set_up, NULL, NULL, NULL);
}

/* A damaged file, or one with other tables, is replaced once. After other trouble the run does without. */
static void recover(es_store *store, int result)
{
    bool is_damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR;

    es_store_close(store);
    if (!is_damaged || store->was_replaced || unlink(store->path) != 0)
        return;
    store->was_replaced = true;
    unlink(store->journal);
    if (connect_to_file(store) != SQLITE_OK)
        es_store_close(store);
}

es_store *es_store_open(es_arena *arena, const char *root)
{
    const char *folder = es_path_join(arena, root, ".esaudit");
    es_store *store = ES_NEW(arena, es_store);
    es_error ignored;
    const char *real = es_file_make_folders(folder, &ignored) ? es_path_real(arena, folder) : NULL;

    store->arena = arena;
    if (!real)
        return store;
    const char *gitignore = es_path_join(arena, real, ".gitignore");
    store->path = es_path_join(arena, real, "cache.sqlite");
    store->journal = es_arena_printf(arena, "%s-journal", store->path);
    if (!es_file_exists(gitignore))
        es_file_replace(gitignore, "*\n", 2, &ignored);
    int result = connect_to_file(store);
    if (result != SQLITE_OK)
        recover(store, result);
    return store;
}

/* Prepares `sql`, with `numbers` as its first parameters. */
static int prepare(es_store *store, const char *sql, const uint64_t *numbers, int count, sqlite3_stmt **out)
{
    int result = sqlite3_prepare_v2(store->database, sql, -1, out, NULL);

    for (int i = 0; i < count && result == SQLITE_OK; i++)
        result = sqlite3_bind_int64(*out, i + 1, (sqlite3_int64)numbers[i]);
    return result;
}

static void mark_used(es_store *store, sqlite3_int64 id)
{
    if (id)
        es_map_put_id(store->arena, &store->used, (uint64_t)id, store);
}

bool es_store_find(es_store *store, uint64_t slot, uint64_t tool,
                   bool (*accept)(void *context, const es_stored_row *row), void *context)
{
    sqlite3_stmt *rows = NULL;
    bool is_found = false;

    if (!store->database)
        return false;
    int result = prepare(store, find_rows, (uint64_t[]){slot, tool, ROWS_PER_SLOT}, 3, &rows);
    if (result == SQLITE_OK) {
        while (!is_found && (result = sqlite3_step(rows)) == SQLITE_ROW) {
            es_stored_row row = {.slot = slot,
                                 .tool = tool,
                                 .seal = (uint64_t)sqlite3_column_int64(rows, 0),
                                 .bytes = sqlite3_column_blob(rows, 1)};

            row.size = (size_t)sqlite3_column_bytes(rows, 1);
            is_found = row.bytes && accept(context, &row);
            if (is_found)
                mark_used(store, sqlite3_column_int64(rows, 2));
        }
    }
    sqlite3_finalize(rows);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        recover(store, result);
    return is_found;
}

/* Runs a statement that yields no rows, unless preparing it gave a bad `result`. */
static int finish(sqlite3_stmt *statement, int result)
{
    if (result == SQLITE_OK)
        result = sqlite3_step(statement);
    sqlite3_finalize(statement);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

static int write_row(es_store *store, const es_stored_row *row)
{
    sqlite3_stmt *statement = NULL;
    int result = SQLITE_OK;

    if (row->supersedes) {
        result = prepare(store, delete_earlier, (uint64_t[]){row->slot, row->tool}, 2, &statement);
        if ((result = finish(statement, result)) != SQLITE_OK)
            return result;
    }
    result = prepare(store, trim_slot, (uint64_t[]){row->slot, ROWS_PER_SLOT - 1}, 2, &statement);
    if ((result = finish(statement, result)) != SQLITE_OK)
        return result;
    result = prepare(store, add_row, (uint64_t[]){row->slot, row->tool, row->seal}, 3, &statement);
    if (result == SQLITE_OK)
        result = sqlite3_bind_blob64(statement, 4, row->bytes, row->size, SQLITE_STATIC);
    return finish(statement, result);
}

void es_store_put(es_store *store, const es_stored_row *row)
{
    if (!store->database)
        return;
    int result = sqlite3_exec(store->database, "BEGIN IMMEDIATE", NULL, NULL, NULL);
    if (result == SQLITE_OK)
        result = write_row(store, row);
    if (result == SQLITE_OK)
        result = sqlite3_exec(store->database, "COMMIT", NULL, NULL, NULL);
    if (result == SQLITE_OK)
        mark_used(store, sqlite3_last_insert_rowid(store->database));
    if (result == SQLITE_READONLY || result == SQLITE_TOOBIG)
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    else if (result != SQLITE_OK)
        recover(store, result);
}

/* ---- Pruning ---- */

typedef struct sized_row {
    uint64_t id, size;
} sized_row;

typedef ES_ARRAY(sized_row) sized_rows;

uint64_t es_store_size(const es_store *store)
{
    struct stat status;

    return store->path && stat(store->path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* The oldest first. */
static sized_rows measure_rows(es_store *store)
{
    sqlite3_stmt *rows = NULL;
    sized_rows all = {0};

    if (prepare(store, list_rows, NULL, 0, &rows) == SQLITE_OK)
        while (sqlite3_step(rows) == SQLITE_ROW)
            ES_PUSH(store->arena, &all,
                    (sized_row){(uint64_t)sqlite3_column_int64(rows, 0), (uint64_t)sqlite3_column_int64(rows, 1)});
    sqlite3_finalize(rows);
    return all;
}

/* Deletes the used or the unused rows that add up to `excess` bytes, and shrinks the file. False when there is none,
 * or on trouble. */
static bool shed(es_store *store, bool is_used, uint64_t excess)
{
    int result = sqlite3_exec(store->database, "BEGIN IMMEDIATE", NULL, NULL, NULL);
    sized_rows all = measure_rows(store);
    uint64_t freed = 0;

    ES_EACH(row, &all) {
        sqlite3_stmt *statement = NULL;

        if (result != SQLITE_OK || freed >= excess || (row->id && es_map_get_id(&store->used, row->id)) != is_used)
            continue;
        result = prepare(store, delete_row, &row->id, 1, &statement);
        result = finish(statement, result);
        freed += row->size;
    }
    bool ok = result == SQLITE_OK && freed;
    return sqlite3_exec(store->database, ok ? "COMMIT; VACUUM" : "ROLLBACK", NULL, NULL, NULL) == SQLITE_OK && ok;
}

/* Shrinking rewrites the file, so unused rows go until a quarter of the limit is free again. */
void es_store_prune(es_store *store, uint64_t limit)
{
    uint64_t size = es_store_size(store);

    if (!store->database || size <= limit)
        return;
    if (!shed(store, false, size - limit / 4 * 3))
        sqlite3_exec(store->database, "VACUUM", NULL, NULL, NULL);
    while ((size = es_store_size(store)) > limit &&
           (shed(store, false, size - limit) || shed(store, true, size - limit)))
        continue;
}
