#include "patch/edit.h"

#include "base/buffer.h"
#include "base/comments.h"
#include "base/lines.h"
#include "base/map.h"
#include "base/text.h"

/* A last token shows a comment that is not closed, and gives the final gap an end. */
es_source_version es_source_version_read(es_arena *arena, es_blob text)
{
    static const char last_token[] = "\n\n;";
    es_buffer whole = {0};

    es_buffer_append(&whole, text.text, text.size);
    es_buffer_puts(&whole, last_token);
    size_t size = whole.size;
    const char *copy = es_buffer_finish(&whole, arena);

    return (es_source_version){copy, es_lex(arena, copy, size), es_line_starts(arena, copy, size)};
}

/* ---- Tokens and locations ---- */

static uint32_t line_of(const es_source_version *version, uint32_t offset)
{
    return es_line_of(&version->line_starts, offset);
}

/* ES_NO_TOKEN when the location is in none. */
static uint32_t token_at(const es_source_version *version, uint32_t line, uint32_t column)
{
    if (!line || line > version->line_starts.count)
        return ES_NO_TOKEN;
    uint32_t offset = version->line_starts.items[line - 1] + column - 1;
    uint32_t index = es_tokens_first_ending_after(&version->tokens, offset);

    return index < version->tokens.count && version->tokens.items[index].offset <= offset ? index : ES_NO_TOKEN;
}

static bool is_spaced(const es_tokens *tokens, uint32_t index)
{
    return index && tokens->items[index - 1].end != tokens->items[index].offset;
}

/* ES_NO_TOKEN when there is none, or a directive comes first. */
static uint32_t closing_brace(const es_tokens *tokens, uint32_t open)
{
    int depth = 0;

    for (uint32_t i = open; i < tokens->count; i++) {
        const es_token *token = &tokens->items[i];

        if (token->directive != ES_NO_TOKEN)
            break;
        depth += es_token_is(token, "{") - es_token_is(token, "}");
        if (!depth)
            return i;
    }
    return ES_NO_TOKEN;
}

/* ---- Comparing ---- */

typedef struct comparison {
    es_arena *arena;
    es_edit *edit;
    uint32_t before, after; /* the next tokens */
} comparison;

/* Where the compiler, but not our lexer, may read two tokens as one. */
static bool may_fuse(const es_token *left, const es_token *right)
{
    bool has_literal = left->kind != ES_TOKEN_PUNCTUATION && right->kind != ES_TOKEN_PUNCTUATION;

    return has_literal || (es_token_is(left, ">") && (right->text[0] == '>' || right->text[0] == '='));
}

static bool has_same_promise(const comparison *c)
{
    const es_source_version *before = &c->edit->before, *after = &c->edit->after;
    es_arena scratch = {0};
    const char *old = es_gap_before(&scratch, before->text, &before->tokens, c->before);
    const char *new = es_gap_before(&scratch, after->text, &after->tokens, c->after);
    bool is_same = strcmp(old, new) == 0 || (!es_comment_may_promise(old) && !es_comment_may_promise(new));

    es_arena_free(&scratch);
    return is_same;
}

static bool has_comment(const es_source_version *version, uint32_t index)
{
    uint32_t start = index ? version->tokens.items[index - 1].end : 0, end = version->tokens.items[index].offset;

    return end > start && memchr(version->text + start, '/', end - start);
}

/* Passes the next token of both versions, if it is the same. */
static bool step(comparison *c)
{
    es_edit *edit = c->edit;

    if (c->after >= edit->after.tokens.count)
        return false;
    const es_token *old = &edit->before.tokens.items[c->before], *new = &edit->after.tokens.items[c->after];
    uint32_t size = old->end - old->offset;
    bool is_directive = old->directive != ES_NO_TOKEN;

    if (size != new->end - new->offset ||
        memcmp(edit->before.text + old->offset, edit->after.text + new->offset, size) != 0 ||
        is_directive != (new->directive != ES_NO_TOKEN) ||
        (is_directive && c->before - old->directive != c->after - new->directive))
        return false;
    if ((has_comment(&edit->before, c->before) || has_comment(&edit->after, c->after)) && !has_same_promise(c))
        return false;
    if (is_spaced(&edit->before.tokens, c->before) != is_spaced(&edit->after.tokens, c->after) && c->before) {
        /* In a directive, a space is part of a header's name, of a macro's form, or of what `#` spells. */
        if (is_directive ? c->before - old->directive > 1 : may_fuse(old - 1, old))
            return false;
        ES_PUSH(c->arena, &edit->respaced, c->before);
    }
    if (edit->first_moved == ES_NO_TOKEN && line_of(&edit->before, old->offset) != line_of(&edit->after, new->offset))
        edit->first_moved = c->before;
    c->before++;
    c->after++;
    return true;
}

/* Both versions have just passed the opening brace of a closed body. */
static void pass_body(comparison *c)
{
    es_edit *edit = c->edit;
    es_edited_body body = {{c->before - 1, closing_brace(&edit->before.tokens, c->before - 1)},
                           {c->after - 1, closing_brace(&edit->after.tokens, c->after - 1)}};
    uint32_t respaced_count = edit->respaced.count;

    if (body.before.close == ES_NO_TOKEN || body.after.close == ES_NO_TOKEN)
        return; /* it is compared like any other text */
    while (c->before <= body.before.close && step(c))
        continue;
    if (c->before > body.before.close)
        return;
    edit->respaced.count = respaced_count;
    if (edit->first_moved != ES_NO_TOKEN && edit->first_moved > body.before.open)
        edit->first_moved = ES_NO_TOKEN;
    ES_PUSH(c->arena, &edit->bodies, body);
    c->before = body.before.close + 1;
    c->after = body.after.close + 1;
}

static es_map opening_braces(es_arena *arena, const es_edit *edit, const es_locations *closed_bodies)
{
    es_map braces = {0};

    ES_EACH(at, closed_bodies) {
        uint32_t index = at->file == edit->file ? token_at(&edit->before, at->line, at->column) : ES_NO_TOKEN;

        if (index != ES_NO_TOKEN)
            es_map_add(arena, &braces, &edit->before.tokens.items[index]);
    }
    return braces;
}

bool es_edit_compare(es_arena *arena, es_edit *edit, const es_locations *closed_bodies)
{
    es_arena scratch = {0};
    es_map braces = opening_braces(&scratch, edit, closed_bodies);
    comparison c = {.arena = arena, .edit = edit};

    edit->first_moved = ES_NO_TOKEN;
    while (c.before < edit->before.tokens.count && step(&c))
        if (es_map_get(&braces, &edit->before.tokens.items[c.before - 1]))
            pass_body(&c);
    es_arena_free(&scratch);
    return c.before == edit->before.tokens.count && c.after == edit->after.tokens.count;
}

bool es_edit_is_within(const es_edit *edit, const es_locations *closed_bodies)
{
    es_arena scratch = {0};
    es_map braces = edit->bodies.count ? opening_braces(&scratch, edit, closed_bodies) : (es_map){0};
    bool is_within = true;

    ES_EACH(body, &edit->bodies)
        is_within = is_within && es_map_get(&braces, &edit->before.tokens.items[body->before.open]);
    es_arena_free(&scratch);
    return is_within;
}

/* ---- From the old version to the new ---- */

bool es_edit_touches(const es_edit *edit, const es_source_version *version, es_location at)
{
    uint32_t index = edit->bodies.count && at.file == edit->file ? token_at(version, at.line, at.column) : ES_NO_TOKEN;

    ES_EACH(body, &edit->bodies) {
        es_token_range range = version == &edit->before ? body->before : body->after;

        if (index >= range.open && index <= range.close)
            return true;
    }
    return false;
}

/* ES_NO_TOKEN inside an edited body. */
static uint32_t index_after(const es_edit *edit, uint32_t index)
{
    uint32_t moved = index;

    ES_EACH(body, &edit->bodies) {
        if (index == ES_NO_TOKEN || index <= body->before.open)
            break;
        moved = index < body->before.close ? ES_NO_TOKEN : index - body->before.close + body->after.close;
    }
    return moved;
}

bool es_edit_move(const es_edit *edit, uint32_t *line, uint32_t *column)
{
    uint32_t old = token_at(&edit->before, *line, *column), new = index_after(edit, old);

    if (new == ES_NO_TOKEN)
        return false;
    uint32_t within = edit->before.line_starts.items[*line - 1] + *column - 1 - edit->before.tokens.items[old].offset;
    uint32_t offset = edit->after.tokens.items[new].offset + within;

    *line = line_of(&edit->after, offset);
    *column = offset - edit->after.line_starts.items[*line - 1] + 1;
    return true;
}

/* The first respaced token after `index`, or ES_NO_TOKEN. */
static uint32_t next_respaced(const es_edit *edit, uint32_t index)
{
    ES_EACH(each, &edit->respaced)
        if (*each > index)
            return *each;
    return ES_NO_TOKEN;
}

es_name es_edit_respace(const es_edit *edit, es_location at, es_name text)
{
    uint32_t first = edit->respaced.count && text ? token_at(&edit->before, at.line, at.column) : ES_NO_TOKEN;
    uint32_t changed = next_respaced(edit, first);

    if (changed == ES_NO_TOKEN || changed - first > ES_LONGEST_TOKENS_TEXT)
        return text;
    for (uint32_t last = first; last < edit->before.tokens.count && last - first <= ES_LONGEST_TOKENS_TEXT; last++) {
        if (es_tokens_text(&edit->before.tokens, first, last) != text)
            continue;
        if (last < changed)
            return text;
        /* Where a text that was cut short ends is not known. */
        return es_has_suffix(text, "...") || index_after(edit, last) == ES_NO_TOKEN
                   ? NULL
                   : es_tokens_text(&edit->after.tokens, index_after(edit, first), index_after(edit, last));
    }
    return text; /* it is a phrase, and no expression */
}
