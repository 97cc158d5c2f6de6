/* A macro is known by the digest of its name, since a precompiled preamble gives no more than that. */
#include "front/source/macros.h"

#include "base/digest.h"
#include "base/limits.h"
#include "front/source/declarations.h"
#include "front/source/hidden.h"
#include "front/source/source.h"

/* The form of a definition is one of these, or else the digest of the name that it ends in, which is odd. */
enum { FORM_PLAIN = 0, FORM_FUNCTION = 2 };

typedef struct macro {
    es_cursors unread; /* the definitions that are not among `forms` yet */
    ES_ARRAY(uint64_t) forms;
} macro;

static uint64_t digest_of(es_name name)
{
    return es_digest_optional(0, name) | 1;
}

static uint64_t form_of(es_tu *tu, CXCursor definition)
{
    /* clang_Cursor_isMacroFunctionLike knows nothing of a macro that has since been undefined. */
    es_position name = es_position_at(tu, es_clang.getCursorLocation(definition), ES_VIEW_FILE), last = name;
    es_position next = es_position_next(name);

    if (!name.source)
        return es_clang.Cursor_isMacroFunctionLike(definition) ? FORM_FUNCTION : FORM_PLAIN;
    if (es_position_is(next, "(") && es_position_token(next)->offset == es_position_token(name)->end)
        return FORM_FUNCTION;
    for (; next.source; next = es_position_next(next))
        last = next;
    return es_position_text(last) == es_position_text(name) ? FORM_PLAIN : digest_of(es_position_text(last));
}

static macro *enter(es_tu *tu, uint64_t digest)
{
    macro *m = es_map_get_id(&tu->macros, digest);

    if (!m) {
        m = ES_NEW(tu->scratch, macro);
        es_map_put_id(tu->scratch, &tu->macros, digest, m);
    }
    return m;
}

static void enter_all(es_tu *tu)
{
    es_cursors definitions = es_declarations_macros(tu);
    es_notes notes = tu->precompiled ? tu->precompiled->manifest->notes : (es_notes){0};

    ES_EACH(note, &notes) {
        macro *m = note->kind == ES_NOTE_MACRO ? enter(tu, note->key) : NULL;
        if (m)
            ES_PUSH(tu->scratch, &m->forms, note->value);
    }
    ES_EACH(definition, &definitions) {
        macro *m = enter(tu, digest_of(es_cursor_spelling(*definition)));
        ES_PUSH(tu->scratch, &m->unread, *definition);
    }
}

static macro *find(es_tu *tu, uint64_t digest)
{
    if (!tu->macros.count)
        enter_all(tu);
    return es_map_get_id(&tu->macros, digest);
}

bool es_macro_exists(es_tu *tu, es_name name)
{
    return name && find(tu, digest_of(name));
}

/* `#define CHECK CHECK_IMPL` takes them too, by ending in the name of a macro that does. */
static bool takes_arguments(es_tu *tu, uint64_t digest, unsigned aliases_left)
{
    macro *m = find(tu, digest);

    if (!m)
        return false;
    ES_EACH(definition, &m->unread)
        ES_PUSH(tu->scratch, &m->forms, form_of(tu, *definition));
    m->unread.count = 0;
    ES_EACH(form, &m->forms)
        if (*form == FORM_FUNCTION ||
            (*form != FORM_PLAIN && aliases_left && takes_arguments(tu, *form, aliases_left - 1)))
            return true;
    return false;
}

bool es_macro_takes_arguments(es_tu *tu, es_name name)
{
    return name && takes_arguments(tu, digest_of(name), ES_MOST_MACRO_ALIASES);
}

void es_macros_take_notes(es_tu *tu, es_notes *notes)
{
    es_cursors definitions = es_declarations_macros(tu);

    ES_EACH(definition, &definitions)
        ES_PUSH(tu->arena, notes,
                (es_note){ES_NOTE_MACRO, digest_of(es_cursor_spelling(*definition)), form_of(tu, *definition)});
}
