/* A compiler is named [TARGET-]DRIVER[-VERSION][-VARIANT][.exe]. What the name in the command leaves open is taken from
 * the name of the file that its links lead to. */
#include "project/compiler.h"

#include "base/file.h"
#include "base/name.h"
#include "base/text.h"
#include "project/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>

/* clang-format off */
static const char *const launchers[] = {"ccache*", "sccache*", "distcc*", "icecc*", "buildcache*", "env", "*=*", NULL};

/* `c++` and `cc` may be any compiler. */
static const struct { const char *name; es_compiler_family family; const char *target; } drivers[] = {
    {"clang-cl", ES_COMPILER_CLANG_CL, NULL}, {"cl", ES_COMPILER_MSVC, NULL},
    {"clang++", ES_COMPILER_CLANG, NULL}, {"clang", ES_COMPILER_CLANG, NULL}, {"zig", ES_COMPILER_CLANG, NULL},
    {"em++", ES_COMPILER_CLANG, "wasm32-unknown-emscripten"}, {"emcc", ES_COMPILER_CLANG, "wasm32-unknown-emscripten"},
    {"g++", ES_COMPILER_GCC, NULL}, {"gcc", ES_COMPILER_GCC, NULL},
    {"c++", ES_COMPILER_OTHER, NULL}, {"cc", ES_COMPILER_OTHER, NULL},
};

/* A target is told from a wrapper's prefix, as in afl-g++, by its processor or else its system. */
static const char *const targets[] = {
    "aarch64*", "arm", "arm-*", "arm64*", "armeb*", "armv*", "thumb*", "avr*", "bpf*", "i[3-6]86*", "x86_64*", "amd64*",
    "loongarch*", "m68k*", "mips*", "msp430*", "powerpc*", "ppc*", "riscv*", "s390*", "sparc*", "wasm*", "xtensa*",
    "*-elf*", "*-eabi*", "*-linux*", "*-none*", "*-unknown*", "*mingw*", "*-cygwin*", "*-*bsd*", "*-rtems*",
    "*-apple-*", NULL,
};
/* clang-format on */

typedef struct name_parts {
    bool is_compiler;
    es_compiler_family family;
    const char *target; /* may be NULL */
    es_version version;
} name_parts;

const char *es_compiler_base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;
    return path;
}

static name_parts parse_name(es_arena *arena, const char *path)
{
    char *name = es_arena_strdup(arena, es_compiler_base_name(path));

    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (es_has_suffix(name, ".exe") || es_has_suffix(name, ".bat") || es_has_suffix(name, ".cmd"))
        *strrchr(name, '.') = '\0';
    for (const char *at = name; at; at = strchr(at, '-') ? strchr(at, '-') + 1 : NULL) {
        for (size_t i = 0; i < ES_COUNT(drivers); i++) {
            if (!es_has_prefix(at, drivers[i].name) || !strchr("-0123456789", at[strlen(drivers[i].name)]))
                continue;
            const char *prefix = es_arena_strndup(arena, name, at > name ? (size_t)(at - name - 1) : 0);

            return (name_parts){true, drivers[i].family, es_word_is_among(prefix, targets) ? prefix : drivers[i].target,
                                es_version_read(at + strcspn(at, "0123456789"))};
        }
    }
    return (name_parts){0};
}

/* ---- The program on the disk ---- */

/* A link to ccache stands for the next program of its name. */
static const char *program_at(es_arena *arena, const char *path)
{
    const char *real = es_path_real(arena, path);

    return real && !es_file_is_folder(real) && !es_word_is_among(es_compiler_base_name(real), launchers) ? real : NULL;
}

/* NULL when it is not on this machine. */
static const char *find_program(es_arena *arena, const char *directory, const char *word)
{
    const char *found = strchr(word, '/') ? program_at(arena, es_path_join(arena, directory, word)) : NULL;
    const char *rest = es_arena_printf(arena, "%s:/usr/bin", getenv("PATH") ? getenv("PATH") : "");

    while (!found && *rest) {
        int length = (int)strcspn(rest, ":");

        if (*rest == '/')
            found = program_at(arena, es_arena_printf(arena, "%.*s/%s", length, rest, es_compiler_base_name(word)));
        rest += length + (rest[length] == ':');
    }
    return found;
}

/* GCC installs c++ as a hard link to g++, or as a copy. */
static bool is_copy_of_gcc(es_arena *arena, const char *program)
{
    const char *sibling = es_path_join(arena, es_path_folder(arena, program), "g++");
    struct stat own, other;

    return stat(program, &own) == 0 && stat(sibling, &other) == 0 && own.st_size == other.st_size;
}

static bool is_this_machine(const char *target)
{
    struct utsname host;

    return uname(&host) == 0 && es_has_prefix(target, host.machine) && target[strlen(host.machine)] == '-' &&
           (es_has_suffix(target, "-linux") || es_has_suffix(target, "-linux-gnu"));
}

static es_compiler identify(es_arena *arena, const char *directory, const char *word)
{
    name_parts written = parse_name(arena, word);
    const char *program = *word ? find_program(arena, directory, word) : NULL;
    name_parts real = program ? parse_name(arena, program) : (name_parts){0};
    const char *triple = written.target ? written.target : real.target;
    es_compiler found = {.family = real.family ? real.family : written.family,
                         .name = es_intern(es_compiler_base_name(word))};

    /* Clang takes its mode from the name that it is called by. */
    if (written.family == ES_COMPILER_CLANG_CL || written.family == ES_COMPILER_MSVC)
        found.family = written.family;
    if (!found.family && (triple || (written.is_compiler && program && is_copy_of_gcc(arena, program))))
        found.family = ES_COMPILER_GCC;
    if (triple && !is_this_machine(triple))
        found.target = strcmp(triple, "mingw32") == 0 ? "i686-w64-mingw32" : triple;
    es_version version = real.version.major ? real.version : written.version;
    if (found.family == ES_COMPILER_GCC)
        found.toolchain = es_toolchain_of_gcc(arena, program, real.target ? real.target : triple, version);
    else if (found.family == ES_COMPILER_CLANG)
        found.toolchain = es_toolchain_of_clang(arena, program, found.target, version);
    return found;
}

/* ---- Commands ---- */

/* After a launcher that we do not know, the compiler is the next word. */
static uint32_t skip_launchers(const es_strings *words)
{
    es_arena scratch = {0};
    uint32_t at = 0;

    while (at < words->count && words->items[at][0] != '-' &&
           es_word_is_among(es_compiler_base_name(words->items[at]), launchers))
        at++;
    if (at + 1 < words->count && words->items[at][0] != '-' && words->items[at + 1][0] != '-' &&
        !parse_name(&scratch, words->items[at]).is_compiler && parse_name(&scratch, words->items[at + 1]).is_compiler)
        at++;
    es_arena_free(&scratch);
    return at;
}

const es_compiler *es_compiler_of(es_compilers *known, const char *directory, const es_strings *words,
                                  uint32_t *first_flag)
{
    uint32_t at = skip_launchers(words);
    const char *word = at < words->count && words->items[at][0] != '-' ? words->items[at++] : "";
    es_name key = *word != '/' && strchr(word, '/') ? es_intern_printf("%s/%s", directory, word) : es_intern(word);
    es_compiler *compiler = es_map_get(&known->by_word, key);

    if (!compiler) {
        compiler = ES_NEW(known->arena, es_compiler);
        *compiler = identify(known->arena, directory, word);
        es_map_put(known->arena, &known->by_word, key, compiler);
    }
    *first_flag = at;
    return compiler;
}
