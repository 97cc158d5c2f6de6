#include "project/precompiled.h"

#include "base/file.h"
#include "base/name.h"
#include "base/text.h"
#include "project/flags.h"
#include "project/layout.h"

void es_precompiled_note_use(es_precompiled *known, uint32_t unit, const char *directory, const es_strings *words)
{
    for (uint32_t at = 0; at + 1 < words->count; at++) {
        if (strcmp(words->items[at], "-include-pch") != 0)
            continue;
        at += 1 + (strcmp(words->items[at + 1], "-Xclang") == 0 && at + 2 < words->count);
        es_map_put_id(&known->arena, &known->output_by_unit, unit + 1,
                      es_intern(es_path_join(&known->arena, directory, words->items[at])));
    }
}

/* CMake precompiles an empty source instead, and forces the header into each unit by its own name. */
void es_precompiled_note_output(es_precompiled *known, const char *directory, const char *file, const es_strings *words)
{
    es_arena *arena = &known->arena;

    for (uint32_t at = 0; at + 1 < words->count; at++) {
        const char *output = words->items[at + 1];

        if (strcmp(words->items[at], "-o") == 0 && (es_has_suffix(output, ".gch") || es_has_suffix(output, ".pch")) &&
            !es_layout_is_source(file))
            es_map_put(arena, &known->header_by_output, es_intern(es_path_join(arena, directory, output)),
                       es_intern(es_path_join(arena, directory, file)));
    }
}

/* For `-include NAME`, GCC takes NAME.gch from any folder that it searches, even where there is no NAME. */
static es_name source_of_forced(es_precompiled *known, const es_command *command, const char *name)
{
    es_arena scratch = {0};
    const char *output = es_arena_printf(&scratch, "%s.gch", name);
    es_strings folders = es_flags_search_folders(&scratch, &command->flags);
    es_name header = NULL;

    for (uint32_t i = 0; !header && i <= folders.count; i++) {
        const char *folder = es_path_join(&scratch, command->directory, i ? folders.items[i - 1] : ".");

        header = es_map_get(&known->header_by_output, es_intern(es_path_join(&scratch, folder, output)));
    }
    es_arena_free(&scratch);
    return header;
}

/* A precompiled header comes before all that is forced in. */
static void force_first(es_arena *arena, es_command *command, es_name header)
{
    es_strings flags = {0};

    es_flags_force(arena, &flags, header);
    ES_EACH(flag, &command->flags)
        ES_PUSH(arena, &flags, *flag);
    command->flags = flags;
}

static void replace_in(es_arena *arena, es_precompiled *known, es_command *command, es_name used)
{
    es_name source = used ? es_map_get(&known->header_by_output, used) : NULL;
    es_strings *flags = &command->flags;

    for (uint32_t at = 0; at + 2 < flags->count; at++) {
        /* Cleaned, it is `-Xclang -include -Xclang NAME`. */
        es_name header =
            strcmp(flags->items[at], "-include") == 0 ? source_of_forced(known, command, flags->items[at + 2]) : NULL;

        if (header)
            flags->items[at + 2] = header;
    }
    if (source)
        force_first(arena, command, source);
}

void es_precompiled_replace(es_arena *arena, es_precompiled *known, es_commands *commands)
{
    for (uint32_t i = 0; known->header_by_output.count && i < commands->units.count; i++)
        replace_in(arena, known, &commands->units.items[i], es_map_get_id(&known->output_by_unit, i + 1));
    es_arena_free(&known->arena);
    *known = (es_precompiled){0};
}
