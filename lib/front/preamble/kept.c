/* Of a precompiled header, libclang lists neither the declarations nor the functions that were instantiated in it. So
 * the header is made of this:
 *
 *     extern "C++" {                      its children are the declarations
 *     #pragma clang attribute push ...    has every function with a body loaded at once
 *     the source's prefix
 *     #pragma clang attribute pop
 *     void marker() {}                    leads to the block
 *     }
 *
 * The source is then parsed with its prefix blanked out. Those blanks become a second preamble, libclang's own, which
 * lists each function that is loaded while it is built. The manifest tells which of them a plain parse lists. */
#include "front/preamble/kept.h"

#include "base/buffer.h"
#include "base/digest.h"
#include "base/text.h"
#include "front/parse/invocation.h"
#include "front/parse/parse.h"
#include "front/preamble/include_log.h"
#include "front/preamble/probes.h"
#include "front/source/declarations.h"
#include "front/source/hidden.h"
#include "front/source/macros.h"
#include "front/source/references.h"
#include "project/flags.h"

/* `destructor` means nothing to a parse, except that the function must be emitted. Instantiations inherit it. */
static const char opening[] =
    "extern \"C++\" {\n"
    "#pragma clang attribute esaudit.push(__attribute__((__destructor__)), apply_to = function)\n";
static const char closing[] = "\n#pragma clang attribute esaudit.pop\nvoid " ES_PREAMBLE_MARKER "() {}\n}\n";

static bool parse(es_tu *tu, const char *file, const es_clang_arguments *given)
{
    return es_clang.parseTranslationUnit2(tu->clang_index, file, given->arguments.items, (int)given->arguments.count,
                                          given->unsaved.items, given->unsaved.count, given->options,
                                          &tu->unit) == CXError_Success &&
           !es_invocation_has_errors(tu->unit);
}

/* ---- Making ---- */

static bool parse_prefix(es_tu *tu, const es_manifest *manifest)
{
    es_clang_arguments given = es_invocation_make(tu, true);
    const char *file = es_arena_printf(tu->scratch, "%s" ES_PREFIX_SUFFIX, tu->request->file);
    const char *text = es_arena_printf(tu->scratch, "%.*s%s", (int)manifest->prefix_size, manifest->text, closing);
    es_strings arguments = {0};

    es_flags_force(tu->scratch, &arguments, ES_PREAMBLE_OPENING);
    ES_EACH(argument, &given.arguments)
        ES_PUSH(tu->scratch, &arguments, *argument);
    ES_PUSH(tu->scratch, &arguments, "-xc++-header");
    /* Templates keep the points of instantiation that they have in a plain parse. */
    ES_PUSH(tu->scratch, &arguments, "-fno-pch-instantiate-templates");
    given.arguments = arguments;
    ES_PUSH(tu->scratch, &given.unsaved, (struct CXUnsavedFile){ES_PREAMBLE_OPENING, opening, strlen(opening)});
    ES_PUSH(tu->scratch, &given.unsaved, (struct CXUnsavedFile){file, text, strlen(text)});
    given.options |= CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization;
    return strlen(text) == manifest->prefix_size + strlen(closing) && parse(tu, file, &given);
}

typedef struct survey {
    es_tu *tu;
    es_manifest *manifest;
    es_map seen;
    long saved_macros; /* the stack of `#pragma push_macro` is not precompiled */
    bool is_unfit;
} survey;

static long count_word(es_blob content, const char *word)
{
    long count = 0;

    for (const char *at = content.text; at && (at = strstr(at, word)); at++)
        count++;
    return count;
}

static void survey_input(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    survey *s = data;
    const es_source *source = es_source_of(s->tu, file);
    es_blob content = {0};

    (void)stack;
    s->is_unfit |= depth > 0 && source && source->path == s->tu->file;
    if (!source || strcmp(source->path, ES_PREAMBLE_OPENING) == 0 || !es_map_add(s->tu->scratch, &s->seen, source))
        return;
    content.text = es_clang.getFileContents(s->tu->unit, file, &content.size);
    s->saved_macros += count_word(content, "push_macro") - count_word(content, "pop_macro");
    s->is_unfit |= es_blob_uses_include_depth(content);
    ES_PUSH(s->tu->arena, &s->manifest->inputs, source->path);
    ES_PUSH(s->tu->arena, &s->manifest->notes,
            (es_note){ES_NOTE_TIME, es_digest_text(0, source->path), (uint64_t)es_clang.getFileTime(file)});
}

static bool list_inputs(es_tu *tu, es_manifest *manifest)
{
    survey s = {.tu = tu, .manifest = manifest};

    es_clang.getInclusions(tu->unit, survey_input, &s);
    return !s.is_unfit && s.saved_macros <= 0;
}

/* The instantiations are listed first, since the block is complete only at its end. */
static bool take_notes(es_tu *tu, es_notes *notes)
{
    es_cursors listed = es_declarations_top_level(tu);
    es_map seen = {0};

    if (!listed.count)
        return false;
    es_cursors written = es_children(tu->scratch, listed.items[--listed.count]);
    tu->precompiled = ES_NEW(tu->scratch, es_hidden);
    if (!es_hidden_find_marker(tu, &written))
        return false;
    /* An explicit instantiation lists a function once more. */
    ES_KEEP_IF(cursor, &listed, es_map_add(tu->scratch, &seen, cursor->data[0]));
    ES_EACH(cursor, &listed)
        ES_PUSH(tu->arena, notes,
                (es_note){ES_NOTE_INSTANTIATION, es_hidden_place(tu, es_clang.getCursorLocation(*cursor)),
                          es_hidden_fingerprint(*cursor)});
    es_macros_take_notes(tu, notes);
    es_references_take_notes(tu, notes);
    return true;
}

bool es_kept_make(es_tu *tu, es_manifest *manifest)
{
    if (!parse_prefix(tu, manifest))
        return false;
    tu->file = es_source_name(tu, es_arena_printf(tu->scratch, "%s" ES_PREFIX_SUFFIX, tu->request->file));
    return es_clang.saveTranslationUnit(tu->unit, manifest->path, CXSaveTranslationUnit_None) == CXSaveError_None &&
           list_inputs(tu, manifest) && take_notes(tu, &manifest->notes);
}

bool es_kept_add_probes(es_tu *maker, const es_tu *over, es_manifest *manifest)
{
    es_cursors callees = es_references_callees(maker);

    ES_KEEP_IF(callee, &callees,
               over->precompiled && es_map_get_id(&over->precompiled->wanted, es_hidden_fingerprint(*callee)));
    manifest->probes = callees.count ? es_probes_write(maker->arena, &callees) : NULL;
    return callees.count > 0;
}

/* ---- Parsing over it ---- */

/* How many words the argument at `at` takes if it defines a macro or forces a header in; else 0. */
static uint32_t predefinition_length(const es_strings *arguments, uint32_t at)
{
    const char *word = arguments->items[at];

    if (strcmp(word, "-Xclang") == 0 && at + 1 < arguments->count && strcmp(arguments->items[at + 1], "-include") == 0)
        return 4;
    if (es_has_prefix(word, "-D") || es_has_prefix(word, "-U"))
        return word[2] ? 1 : 2;
    return strcmp(word, "-imacros") == 0 ? 2 : 0;
}

/* The preamble has had those. Repeated after it, they would undo its `#undef`s. */
static es_strings without_predefinitions(es_arena *arena, const es_strings *arguments)
{
    es_strings kept = {0};

    for (uint32_t at = 0; at < arguments->count;) {
        uint32_t length = predefinition_length(arguments, at);

        if (!length)
            ES_PUSH(arena, &kept, arguments->items[at]);
        at += length ? length : 1;
    }
    return kept;
}

/* Lines and offsets stay. The semicolon ends libclang's own preamble. */
static struct CXUnsavedFile without_prefix(es_tu *tu, const es_manifest *manifest)
{
    es_buffer whole = {0};

    es_buffer_append(&whole, manifest->text, manifest->size);
    es_buffer_puts(&whole, manifest->probes ? manifest->probes : "");
    size_t size = whole.size;
    char *text = es_arena_copy(tu->scratch, whole.bytes, size);

    es_buffer_free(&whole);
    for (size_t at = 0; at < manifest->prefix_size; at++)
        if (text[at] != '\n')
            text[at] = ' ';
    text[manifest->prefix_size - 1] = ';';
    return (struct CXUnsavedFile){tu->request->file, text, size};
}

static bool parse_rest(es_tu *tu, const es_manifest *manifest)
{
    const char *file = tu->request->file;
    /* Clang would validate by times. The caller has done so by content. */
    const char *const added[] = {"-Xclang", "-include-pch", "-Xclang", manifest->path, "-Xclang", "-fno-validate-pch"};
    es_clang_arguments given = es_invocation_make(tu, true);

    given.arguments = without_predefinitions(tu->scratch, &given.arguments);
    for (size_t i = 0; i < ES_COUNT(added); i++)
        ES_PUSH(tu->scratch, &given.arguments, added[i]);
    ES_KEEP_IF(unsaved, &given.unsaved, strcmp(unsaved->Filename, file) != 0);
    ES_PUSH(tu->scratch, &given.unsaved, without_prefix(tu, manifest));
    given.options |= CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse;
    es_parse_keep_preambles_in_memory(tu);
    return parse(tu, file, &given);
}

/* Clang remembers `#pragma once` with the file's time, so it would read a header again that has been touched. */
static bool may_be_read_again(es_tu *tu, CXFile file)
{
    es_name path = es_source_of(tu, file)->path;
    es_notes times = es_hidden_notes(tu, ES_NOTE_TIME, es_digest_text(0, path));
    es_blob content = {0};

    if (path == tu->file)
        return true;
    if (!times.count || times.items[0].value == (uint64_t)es_clang.getFileTime(file))
        return false;
    content.text = es_clang.getFileContents(tu->unit, file, &content.size);
    return !content.text || es_blob_mentions(content, "once");
}

static bool may_read_a_header_again(es_tu *tu)
{
    es_cursors includes = es_declarations_includes(tu);

    ES_EACH(include, &includes) {
        CXFile file = es_clang.getIncludedFile(*include);

        if (!file || may_be_read_again(tu, file))
            return true;
    }
    return false;
}

/* With a preamble of its own, clang_getInclusions leaves out what the source includes after it. */
es_names es_kept_inputs(es_tu *tu)
{
    es_cursors includes = es_declarations_includes(tu);
    es_names inputs = {0};
    es_map seen = {0};

    ES_EACH(input, &tu->precompiled->manifest->inputs)
        ES_PUSH(tu->arena, &inputs, *input);
    ES_EACH(include, &includes)
        ES_PUSH(tu->arena, &inputs, es_source_of(tu, es_clang.getIncludedFile(*include))->path);
    ES_KEEP_IF(input, &inputs, es_map_add(tu->scratch, &seen, *input));
    return inputs;
}

bool es_kept_parse(es_tu *tu, const es_manifest *manifest)
{
    if (!parse_rest(tu, manifest))
        return false;
    es_source *source = es_source_of(tu, es_clang.getFile(tu->unit, tu->request->file));
    if (!source)
        return false;
    source->text = manifest->text;
    source->size = manifest->size;
    tu->file = source->path;
    tu->precompiled = ES_NEW(tu->scratch, es_hidden);
    tu->precompiled->manifest = manifest;
    es_declarations_top_level(tu);
    return !tu->precompiled->is_in_doubt && !may_read_a_header_again(tu);
}
