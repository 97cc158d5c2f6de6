/* Versions after 19 print two things as they were written, and this file converts them back: the class of a member
 * pointer, which 19 qualifies in full, and the arguments of a partial specialisation's own name, in which 19 numbers
 * the template's parameters. Other differences, such as default arguments that 19 fills in, cannot be recovered. */
#include "front/semantics/spellings.h"

#include "base/buffer.h"
#include "base/text.h"
#include "front/semantics/names.h"

#include <ctype.h>

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 0x7F;
}

/* Where the qualified name that ends at `end` begins. */
static const char *name_start(const char *text, const char *end)
{
    while (end > text && (is_in_word(end[-1]) || end[-1] == ':'))
        end--;
    return end;
}

/* Replaces each `from` that is no part of a longer word. */
static es_name replace(const char *text, es_name from, es_name to)
{
    es_buffer out = {0};

    for (const char *at; (at = strstr(text, from)); text = at + strlen(from)) {
        bool is_whole = (at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(from)]);

        es_buffer_append(&out, text, (size_t)(at - text));
        es_buffer_puts(&out, is_whole ? to : from);
    }
    es_buffer_puts(&out, text);
    return es_intern_buffer(&out);
}

/* The next `::*` outside template arguments. */
static const char *next_member_pointer(const char *text)
{
    for (int depth = 0; *text; text++) {
        if (depth == 0 && es_has_prefix(text, "::*"))
            return text;
        depth += (*text == '<') - (*text == '>');
    }
    return NULL;
}

/* Takes each class from the canonical type, as long as that calls it by the same name. */
static es_name qualify_member_pointers(const char *text, const char *canonical)
{
    es_buffer out = {0};

    for (const char *at, *twin; (at = next_member_pointer(text)) && (twin = next_member_pointer(canonical));) {
        const char *start = name_start(text, at), *full = name_start(canonical, twin), *word = at;

        while (word > start && word[-1] != ':')
            word--;
        bool is_same = word < at && *full != ':' && twin - full >= at - word &&
                       strncmp(twin - (at - word), word, (size_t)(at - word)) == 0;
        es_buffer_append(&out, text, (size_t)((is_same ? start : at) - text));
        es_buffer_append(&out, full, is_same ? (size_t)(twin - full) : 0);
        es_buffer_puts(&out, "::*");
        text = at + strlen("::*");
        canonical = twin + strlen("::*");
    }
    es_buffer_puts(&out, text);
    return es_intern_buffer(&out);
}

static es_name spelling(CXType type)
{
    return es_name_printed(es_clang.getTypeSpelling(type));
}

static es_name number_parameters(es_semantics *sema, es_name text, CXCursor specialisation)
{
    es_name written = es_name_printed(es_clang.getCursorDisplayName(specialisation)), numbered = written;
    es_cursors children = es_children(sema->scratch, specialisation);

    ES_EACH(child, &children)
        if (child->kind == CXCursor_TemplateTypeParameter && *es_cursor_spelling(*child))
            numbered = replace(numbered, es_cursor_spelling(*child), spelling(es_cursor_type(*child)));
    return replace(text, written, numbered);
}

es_name es_spelling_of_parameter(es_semantics *sema, CXCursor parameter)
{
    es_name text = spelling(es_clang.getCursorType(parameter));

    if (es_clang_version == ES_OLDEST_LIBCLANG)
        return text;
    if (strstr(text, "::*"))
        text = qualify_member_pointers(text, spelling(es_cursor_type(parameter)));
    es_cursors children = strchr(text, '<') ? es_children(sema->scratch, parameter) : (es_cursors){0};
    ES_EACH(child, &children) {
        CXCursor named = es_clang.getCursorReferenced(*child);

        if (child->kind == CXCursor_TypeRef && named.kind == CXCursor_ClassTemplatePartialSpecialization)
            text = number_parameters(sema, text, named);
    }
    return text;
}
