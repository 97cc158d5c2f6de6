/* From a build's flags to those that libclang is given. */
#ifndef ES_PROJECT_FLAGS_H
#define ES_PROJECT_FLAGS_H

#include "project/compiler.h"

#include <stdbool.h>

/* Among cleaned flags, these are ours and not Clang's. They name the command's compiler, and its version follows. */
#define ES_FLAG_GCC "--gcc="
#define ES_FLAG_CLANG "--clang="

/* Keeps the flags that can change what the source means, and turns warnings off. An option that takes a path or a
 * macro comes out as two words, `-I` and `DIR`, however it was written. */
es_strings es_flags_clean(es_arena *arena, const es_strings *flags);

typedef enum es_value_kind { ES_VALUE_OTHER, ES_VALUE_FOLDER, ES_VALUE_HEADER } es_value_kind;

/* An option with its value, which is "" if it has none that can be told apart. */
typedef struct es_flag {
    const char *option;
    const char *value;
    es_value_kind kind;
} es_flag;

typedef ES_ARRAY(es_flag) es_flag_list;

/* What es_flags_clean has kept, without what it always adds. */
es_flag_list es_flags_given(es_arena *arena, const es_strings *cleaned);

/* Whether the word is an option whose value is the next word. */
bool es_flags_takes_value(const char *word);

/* As es_flags_clean, for a whole command that compiles `file` in `directory`: launchers, the compiler, its flags. Adds
 * what the compiler implies. False when the command does not compile C++ source. */
bool es_flags_of_command(es_arena *arena, es_compilers *known, const char *directory, const es_strings *words,
                         const char *file, es_strings *out);

/* What follows `option`, such as `--target=`, in the last flag that begins with it. NULL when none does. */
const char *es_flags_value(const es_strings *flags, const char *option);

/* The folders that cleaned flags add to the search for includes, as written. */
es_strings es_flags_search_folders(es_arena *arena, const es_strings *flags);

/* The headers that cleaned flags force in ahead of the source, as written. */
es_strings es_flags_forced_headers(es_arena *arena, const es_strings *flags);

/* Appends the cleaned flags that force a header in. */
void es_flags_force(es_arena *arena, es_strings *flags, const char *header);

/* Whether a cleaned flag merely tunes the code for a processor or a run-time check, so that a parse may do without it.
 */
bool es_flags_is_tuning(const char *flag);

#endif
