/* A compilation database. It is never accepted unless Jansson, given all of it at once, takes it for a list. */
#include "harness.h"
#include "project/commands.h"

#include <jansson.h>

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_project project = {.root = "/nonexistent", .working = "/nonexistent"};
    size_t mark = es_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    es_commands commands;
    es_error err = {""};

    serve((es_blob){"db.json", text, size});
    if (!es_database_read(arena, &project, "/nonexistent/db.json", &commands, &err)) {
        require(strstr(err.message, "db.json"), "a refusal names the file");
        return;
    }
    json_t *whole = json_loadb(text + mark, size - mark, 0, NULL);
    require(commands.units.count && commands.units.count <= json_array_size(whole), "each unit has an entry");
    json_decref(whole);
}
