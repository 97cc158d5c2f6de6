/* A precompiled header would not do: libclang lists neither the functions instantiated in one nor its references. So
 * the process is forked in the middle of a parse, and each copy ends with the whole syntax tree of a plain one.
 *
 * The main file is a script, which libclang reads from a pipe:
 *
 *     #include <vector>
 *     #include "common.h"
 *     #include "/dev/fd/pause"    the indexer reports this line, and there we fork
 *     #include "/dev/fd/7"        each copy has put the next script there; the last includes the unit's file
 */
#include "front/preamble/shared_parse.h"
#include "base/text.h"
#include "project/project.h"

#include "base/buffer.h"
#include "front/parse/invocation.h"
#include "front/preamble/verify.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define SCRIPT_FOLDER "/dev/fd/"
static const char pause_file[] = SCRIPT_FOLDER "pause";

typedef struct driver {
    es_tu *tu;
    const es_front_sharing *sharing;
    es_front_turn turn;
    uint32_t steps_begun; /* of this turn */
    int next_script;      /* the descriptor that is kept for it */
    es_include_log log;
    bool has_failed;
} driver;

bool es_shared_is_script(CXFile file)
{
    CXString name = es_clang.getFileName(file);
    const char *text = es_clang.getCString(name);
    bool is_script = text && es_has_prefix(text, SCRIPT_FOLDER);

    es_clang.disposeString(name);
    return is_script;
}

/* A container may lack /dev/fd, and libclang's indexer crashes when its main file is missing. */
static bool has_name(int descriptor)
{
    char name[sizeof SCRIPT_FOLDER + 3 * sizeof descriptor];

    snprintf(name, sizeof name, SCRIPT_FOLDER "%d", descriptor);
    return access(name, R_OK) == 0;
}

static bool put_in_pipe(int descriptor, const es_buffer *text)
{
    int ends[2];

    if (descriptor < 0 || !has_name(descriptor) || pipe(ends) != 0)
        return false;
    bool ok = fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0 &&
              write(ends[1], text->bytes, text->size) == (ssize_t)text->size && dup2(ends[0], descriptor) == descriptor;
    close(ends[0]);
    close(ends[1]);
    return ok;
}

/* libclang remembers files by name, so each script has a descriptor of its own. */
static void begin_turn(driver *d, es_front_turn turn)
{
    int descriptor = d->next_script;
    es_buffer script = {0};

    d->turn = turn;
    d->steps_begun = 0;
    d->next_script = open("/dev/null", O_RDONLY);
    ES_EACH(header, &turn.headers)
        es_buffer_printf(&script, "#include %s\n", *header);
    if (turn.file)
        es_buffer_printf(&script, "#include \"%s\"\n", turn.file);
    else
        es_buffer_printf(&script, "#include \"%s\"\n#include \"" SCRIPT_FOLDER "%d\"\n", pause_file, d->next_script);
    d->has_failed |= d->next_script < 0 || !put_in_pipe(descriptor, &script);
    es_buffer_free(&script);
}

static int should_abort(CXClientData data, void *reserved)
{
    const driver *d = data;

    (void)reserved;
    return d->has_failed || d->log.is_unusable;
}

/* The indexer frees the text of unsaved files when it returns, while the unit still points to it. */
static bool is_unsaved(es_tu *tu, CXFile file)
{
    const es_front_request *request = tu->request;

    if (!request->overlay || !request->overlay->files.count)
        return false;
    const char *name = es_take_string(es_clang.getFileName(file));
    return es_overlay_find(request->overlay, es_project_resolve(tu->scratch, request->directory, name)) != NULL;
}

static CXIdxClientFile note_directive(CXClientData data, const CXIdxIncludedFileInfo *info)
{
    driver *d = data;
    CXSourceLocation at = es_clang.indexLoc_getCXSourceLocation(info->hashLoc);
    CXFile includer = NULL;

    es_clang.getFileLocation(at, &includer, NULL, NULL, NULL);
    d->has_failed |= !info->file || is_unsaved(d->tu, info->file);
    if (should_abort(d, NULL))
        return NULL;
    if (!es_shared_is_script(includer))
        es_include_log_add(d->tu, &d->log, at, info->file);
    else if (strcmp(info->filename, pause_file) == 0)
        begin_turn(d, d->sharing->pause(d->sharing->context));
    else if (!es_shared_is_script(info->file))
        es_include_log_add_scripted(
            d->tu, &d->log, d->steps_begun < d->turn.headers.count ? d->turn.headers.items[d->steps_begun++] : NULL,
            info->file);
    return NULL;
}

bool es_shared_parse(es_tu *tu, const es_front_sharing *sharing)
{
    es_clang_arguments invocation = es_invocation_make(tu, true);
    driver d = {.tu = tu, .sharing = sharing, .next_script = open("/dev/null", O_RDONLY)};
    const char *first_script = es_arena_printf(tu->scratch, SCRIPT_FOLDER "%d", d.next_script);
    IndexerCallbacks callbacks = {.abortQuery = should_abort, .ppIncludedFile = note_directive};

    ES_PUSH(tu->scratch, &invocation.unsaved, (struct CXUnsavedFile){pause_file, "", 0});
    begin_turn(&d, (es_front_turn){.headers = sharing->headers});
    ES_EACH(flag, &tu->request->flags)
        d.has_failed |= es_blob_uses_include_depth((es_blob){.text = *flag, .size = strlen(*flag)});
    /* The indexer drops what the compiler's driver has to say. */
    if (d.has_failed || !es_invocation_is_accepted(tu, &invocation))
        return false;
    /* Without that option the unit is taken for a precompiled header, and its templates are not instantiated. */
    int code =
        es_clang.indexSourceFile(es_clang.IndexAction_create(tu->clang_index), &d, &callbacks, sizeof callbacks,
                                 CXIndexOpt_IndexImplicitTemplateInstantiations, first_script,
                                 invocation.arguments.items, (int)invocation.arguments.count, invocation.unsaved.items,
                                 invocation.unsaved.count, &tu->unit, invocation.options);
    if (code != CXError_Success || d.has_failed || !d.turn.file || es_invocation_has_errors(tu->unit))
        return false;
    tu->file = es_source_name(tu, d.turn.file);
    return es_preamble_verify(tu, d.turn.preamble, &d.log);
}
