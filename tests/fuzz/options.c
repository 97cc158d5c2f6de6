/* esaudit's own arguments, with NULs between them. They are parsed, and no command is run. */
#include "../../cmd/options.h"

#include "harness.h"
#include "project/words.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_strings parts = split_at_nuls(arena, text, size);
    es_strings line = {0};
    es_options options;
    es_error err = {""};

    ES_PUSH(arena, &line, "esaudit");
    ES_EACH(part, &parts) {
        es_strings words = {0};

        ES_PUSH(arena, &line, *part);
        require(es_words_split(arena, es_shell_quote(arena, *part), &words, &err) && words.count == 1 &&
                    strcmp(words.items[0], *part) == 0,
                "a quoted word reads back");
    }
    ES_PUSH(arena, &line, NULL);
    if (es_options_parse(arena, (int)line.count - 1, (char **)line.items, &options, &err))
        es_options_suggest(arena, &options, "check", &options.request.operands);
    else
        require(*err.message, "a refusal says why");
}
