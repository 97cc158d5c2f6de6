/* A compile command and, after a NUL, the response file r. */
#include "harness.h"
#include "project/flags.h"
#include "project/words.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_strings parts = split_at_nuls(arena, text, size);
    es_strings written = {0};
    es_strings words = {0};
    es_strings flags = {0};
    es_error err;

    if (parts.count > 1)
        serve((es_blob){"r", parts.items[1], strlen(parts.items[1])});
    if (!es_words_split(arena, text, &written, &err) || !es_words_expand(arena, "/nonexistent", &written, &words, &err))
        return;
    if (!words.count ||
        !es_flags_of_command(arena, &(es_compilers){.arena = arena}, "/nonexistent", &words, "a.cpp", &flags))
        flags = es_flags_clean(arena, &words);
    es_flags_search_folders(arena, &flags);
    es_flags_forced_headers(arena, &flags);
    ES_EACH(flag, &flags) {
        require(*flag, "a flag is a string");
        es_flags_is_tuning(*flag);
    }
}
