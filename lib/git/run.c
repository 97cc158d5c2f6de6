/* Runs git. Its streams are unnamed temporary files, so neither side can block the other. */
#include "git/git.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAM_COUNT = 3 };

static es_git_output read_back(es_arena *arena, FILE *stream)
{
    off_t size = lseek(fileno(stream), 0, SEEK_END);
    es_git_output out = {.text = es_arena_alloc(arena, size > 0 ? (size_t)size + 1 : 1)};

    if (size > 0 && fseek(stream, 0, SEEK_SET) == 0)
        out.size = fread(out.text, 1, (size_t)size, stream);
    return out;
}

static char *without_line_end(es_git_output output)
{
    if (output.size && output.text[output.size - 1] == '\n')
        output.text[output.size - 1] = '\0';
    return output.text;
}

/* git's own options stand before it. */
static const char *command_of(const char *const *words)
{
    for (size_t i = 0; words[i]; i++)
        if (*words[i] != '-' && !(i && strcmp(words[i - 1], "-c") == 0))
            return words[i];
    return "";
}

static bool spawn(const es_git *git, const char *const *words, FILE *const *streams, es_error *err)
{
    posix_spawn_file_actions_t actions;
    es_strings line = {0};
    pid_t process;
    int status = 0;

    for (const char *const *word = ES_GIT_WORDS("git", "-C", git->top, "--literal-pathspecs", "--no-optional-locks");
         *word; word++)
        ES_PUSH(git->arena, &line, *word);
    for (const char *const *word = words; *word; word++)
        ES_PUSH(git->arena, &line, *word);
    ES_PUSH(git->arena, &line, NULL);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    int cause = posix_spawnp(&process, "git", &actions, NULL, (char *const *)line.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        return es_error_set(err, "cannot run git: %s", strerror(cause));
    while (waitpid(process, &status, 0) < 0)
        if (errno != EINTR)
            return es_error_set(err, "cannot wait for git: %s", strerror(errno));
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    const char *said = without_line_end(read_back(git->arena, streams[STDERR_FILENO]));
    return es_error_set(err, "git %s: %s", command_of(words), *said ? said : "it failed");
}

bool es_git_run(const es_git *git, const char *const *words, const es_blob *input, es_git_output *out, es_error *err)
{
    FILE *streams[STREAM_COUNT] = {tmpfile(), tmpfile(), tmpfile()};
    bool ok = streams[0] && streams[1] && streams[2];

    if (ok && input && input->size)
        ok = fwrite(input->text, 1, input->size, streams[0]) == input->size && fflush(streams[0]) == 0 &&
             lseek(fileno(streams[0]), 0, SEEK_SET) == 0;
    if (!ok)
        es_error_set(err, "cannot write a temporary file for git: %s", strerror(errno));
    ok = ok && spawn(git, words, streams, err);
    if (ok && out)
        *out = read_back(git->arena, streams[STDOUT_FILENO]);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i])
            fclose(streams[i]);
    return ok;
}

bool es_git_line(const es_git *git, const char *const *words, const char **out, es_error *err)
{
    es_git_output output;

    if (!es_git_run(git, words, NULL, &output, err))
        return false;
    *out = without_line_end(output);
    return true;
}

bool es_git_records(const es_git *git, const char *const *words, es_strings *out, es_error *err)
{
    es_git_output output;

    if (!es_git_run(git, words, NULL, &output, err))
        return false;
    for (const char *at = output.text; at < output.text + output.size; at += strlen(at) + 1)
        ES_PUSH(git->arena, out, at);
    return true;
}

es_blob es_git_join_records(es_arena *arena, const es_strings *records)
{
    size_t size = 0;

    ES_EACH(record, records)
        size += strlen(*record) + 1;
    char *text = es_arena_alloc(arena, size + 1);
    char *at = text;
    ES_EACH(record, records)
        at = stpcpy(at, *record) + 1;
    return (es_blob){.text = text, .size = size};
}

const char *es_git_use_index(es_arena *arena, const char *path)
{
    const char *before = getenv("GIT_INDEX_FILE");

    before = before ? es_arena_strdup(arena, before) : NULL;
    if (path)
        setenv("GIT_INDEX_FILE", path, 1);
    else
        unsetenv("GIT_INDEX_FILE");
    return before;
}
