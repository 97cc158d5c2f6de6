/* Stands in for the front end, and goes wrong in the way that the file's name says. Other files give one function. */
#include "base/file.h"
#include "front/front.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static void misbehave(es_arena *arena, const char *name, const char *path)
{
    es_error ignored;

    if (strcmp(name, "abort.cpp") == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        abort();
    }
    if (strcmp(name, "killed.cpp") == 0)
        raise(SIGKILL);
    if (strcmp(name, "exit.cpp") == 0)
        _exit(7);
    if (strcmp(name, "silent.cpp") == 0)
        _exit(0);
    if (strcmp(name, "edited.cpp") == 0) {
        sleep(1); /* past the grain of the file system's clock */
        es_file_replace(path, "new", 3, &ignored);
    }
    if (strcmp(name, "noisy.cpp") == 0)
        dprintf(STDOUT_FILENO, "noise\n");
    if (strcmp(name, "greedy.cpp") == 0)
        memset(es_arena_alloc(arena, (size_t)64 << 20), 1, (size_t)64 << 20);
    while (strcmp(name, "hang.cpp") == 0 || strcmp(name, "greedy.cpp") == 0)
        pause();
}

bool es_front_load(es_error *err)
{
    (void)err;
    return true;
}

bool es_front_lower(es_arena *arena, const es_front_request *request, es_unit *out, es_error *err)
{
    es_name name = es_intern(es_path_relative(request->root, request->file));
    es_function function = {.key = name, .name = name};

    misbehave(arena, name, request->file);
    if (strcmp(name, "refused.cpp") == 0)
        return es_error_set(err, "libclang cannot be loaded");
    if (strcmp(name, "invalid.cpp") != 0)
        ES_PUSH(arena, &function.sites, (es_site){.at = {name, 1, 1}});
    ES_PUSH(arena, &function.blocks, (es_block){.exit.kind = ES_EXIT_RETURN});
    *out = (es_unit){.file = name};
    ES_PUSH(arena, &out->functions, function);
    ES_PUSH(arena, &out->inputs, name);
    return true;
}

/* A header goes wrong like the file of its name. */
bool es_front_lower_shared(es_arena *arena, const es_front_request *request, const es_front_sharing *sharing,
                           es_unit *out)
{
    es_front_request last = *request;
    es_front_turn turn = {.headers = sharing->headers};
    es_error ignored;

    for (; !turn.file; turn = sharing->pause(sharing->context))
        ES_EACH(header, &turn.headers)
            misbehave(arena, es_intern_n(*header + 1, strlen(*header) - 2), NULL);
    last.file = turn.file;
    return es_front_lower(arena, &last, out, &ignored);
}

bool es_front_precompile(es_arena *arena, const es_front_request *request, es_manifest *manifest, es_unit *out)
{
    (void)arena;
    (void)request;
    (void)manifest;
    (void)out;
    return false;
}

bool es_front_lower_precompiled(es_arena *arena, const es_front_request *request, const es_manifest *manifest,
                                es_unit *out)
{
    (void)arena;
    (void)request;
    (void)manifest;
    (void)out;
    return false;
}
