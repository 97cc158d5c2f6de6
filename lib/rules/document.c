/* Builds the tree from libyaml's events. An alias shares its anchor's node, but that node's whole size counts toward
 * the limits again, so a walk of the tree does bounded work. An anchor is known only once its node is complete, so
 * there are no cycles. */
#include "rules/document.h"

#include "base/digest.h"
#include "base/map.h"

#include <yaml.h>

typedef struct weight {
    size_t values;
    size_t bytes;
} weight;

typedef struct anchor {
    const es_yaml *node;
    weight weight;
    unsigned height;
} anchor;

typedef struct builder {
    es_arena *arena;
    const char *file;
    const char *bytes;
    size_t size;
    yaml_parser_t parser;
    yaml_event_t event; /* the next one that has not been used */
    es_map anchors;
    weight total;
    unsigned deepest; /* reached inside the node being built */
    es_error *err;
} builder;

static bool fail_at(builder *b, size_t line)
{
    return es_error_wrap(b->err, "%s:%zu", b->file, line);
}

static bool fail_here(builder *b)
{
    return fail_at(b, b->event.start_mark.line + 1);
}

static size_t line_of_offset(const builder *b, size_t offset)
{
    size_t line = 1;

    for (size_t i = 0; i < offset && i < b->size; i++)
        line += b->bytes[i] == '\n';
    return line;
}

/* A hint at the usual mistake behind a libyaml error. libyaml tells its errors apart only by their text. */
static const char *hint_for(const char *problem, const char *context)
{
    if (strstr(context, "alias"))
        return "; put quotes around a value that starts with *";
    if (strstr(problem, "escape") || strstr(problem, "hexdecimal"))
        return "; put a pattern that has backslashes in single quotes";
    if (strstr(problem, "tab character") || strstr(problem, "cannot start any token"))
        return "; indent with spaces, not tabs, and put quotes around a value that starts with @, % or `";
    return "";
}

static void mention_no_break_space(builder *b)
{
    for (size_t i = 0; i + 1 < b->size; i++) {
        if (memcmp(b->bytes + i, "\xC2\xA0", 2) == 0) {
            es_error_wrap(b->err, "line %zu has a no-break space, which YAML takes for a letter", line_of_offset(b, i));
            return;
        }
    }
}

static bool fail_syntax(builder *b)
{
    const yaml_parser_t *parser = &b->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";

    if (parser->error == YAML_READER_ERROR) {
        es_error_set(b->err, "%s; save the file as UTF-8 text", problem);
        return fail_at(b, line_of_offset(b, parser->problem_offset));
    }
    if (parser->context)
        es_error_set(b->err, "invalid YAML: %s (%s from line %zu)%s", problem, parser->context,
                     parser->context_mark.line + 1, hint_for(problem, parser->context));
    else
        es_error_set(b->err, "invalid YAML: %s%s", problem, hint_for(problem, ""));
    mention_no_break_space(b);
    return fail_at(b, parser->problem_mark.line + 1);
}

static bool advance(builder *b)
{
    yaml_event_delete(&b->event);
    return yaml_parser_parse(&b->parser, &b->event) || fail_syntax(b);
}

static bool charge(builder *b, weight more, unsigned depth)
{
    b->total.values += more.values;
    b->total.bytes += more.bytes;
    if (depth > b->deepest)
        b->deepest = depth;
    if (depth > ES_DOCUMENT_DEEPEST)
        es_error_set(b->err, "values nest more than %d deep", ES_DOCUMENT_DEEPEST);
    else if (b->total.values > ES_DOCUMENT_MOST_VALUES)
        es_error_set(b->err, "more than %d values, counting what aliases repeat", ES_DOCUMENT_MOST_VALUES);
    else if (b->total.bytes > ES_DOCUMENT_MOST_BYTES)
        es_error_set(b->err, "more than %d MiB of text, counting what aliases repeat", ES_DOCUMENT_MOST_BYTES >> 20);
    else
        return true;
    return fail_here(b);
}

static bool spells_null(const char *text)
{
    return !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0 || strcmp(text, "Null") == 0 ||
           strcmp(text, "NULL") == 0;
}

static const es_yaml *build_node(builder *b, unsigned depth);

static bool fill_scalar(builder *b, es_yaml *node)
{
    const char *text = (const char *)b->event.data.scalar.value;
    size_t length = b->event.data.scalar.length;

    if (strlen(text) != length) {
        es_error_set(b->err, "a value holds a NUL character");
        return fail_here(b);
    }
    if (b->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || !spells_null(text)) {
        node->kind = ES_YAML_TEXT;
        node->text = es_arena_strndup(b->arena, text, length);
    }
    return charge(b, (weight){.bytes = length}, 0) && advance(b);
}

static bool note_key(builder *b, es_map *seen, const es_yaml *key, size_t line)
{
    if (key->kind != ES_YAML_TEXT) {
        es_error_set(b->err, "a key must be a word");
        return fail_at(b, line);
    }
    es_name name = es_intern(key->text);
    const es_yaml *first = es_map_get(seen, name);
    if (first) {
        es_error_set(b->err, "duplicate key \"%.200s\"; the first is on line %u", name, first->line);
        return fail_at(b, line);
    }
    es_map_put(b->arena, seen, name, key);
    return true;
}

static bool fill_collection(builder *b, es_yaml *node, unsigned depth)
{
    es_map keys = {0};

    node->kind = b->event.type == YAML_MAPPING_START_EVENT ? ES_YAML_MAPPING : ES_YAML_LIST;
    if (!advance(b))
        return false;
    while (b->event.type != YAML_MAPPING_END_EVENT && b->event.type != YAML_SEQUENCE_END_EVENT) {
        size_t line = b->event.start_mark.line + 1;
        bool is_key = node->kind == ES_YAML_MAPPING && node->children.count % 2 == 0;
        const es_yaml *child = build_node(b, depth + 1);

        if (!child || (is_key && !note_key(b, &keys, child, line)))
            return false;
        ES_PUSH(b->arena, &node->children, child);
    }
    return advance(b);
}

static const es_yaml *follow_alias(builder *b, unsigned depth)
{
    es_name name = es_intern((const char *)b->event.data.alias.anchor);
    const anchor *target = es_map_get(&b->anchors, name);

    if (!target) {
        es_error_set(b->err, "the alias *%.200s has no complete anchor before it%s", name, hint_for("", "alias"));
        fail_here(b);
        return NULL;
    }
    return charge(b, target->weight, depth + target->height) && advance(b) ? target->node : NULL;
}

static es_name anchor_of(const yaml_event_t *event)
{
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT          ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                                        : event->data.sequence_start.anchor;

    return name ? es_intern((const char *)name) : NULL;
}

static bool has_tag(const yaml_event_t *event)
{
    return (event->type == YAML_SCALAR_EVENT          ? event->data.scalar.tag
            : event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.tag
                                                      : event->data.sequence_start.tag) != NULL;
}

/* NULL on failure. */
static const es_yaml *build_node(builder *b, unsigned depth)
{
    if (b->event.type == YAML_ALIAS_EVENT)
        return follow_alias(b, depth);
    if (has_tag(&b->event)) { /* `exclude: !tests/a.cpp` would otherwise be an empty value with a tag. */
        es_error_set(b->err, "YAML tags are not supported; put quotes around a value that starts with !");
        fail_here(b);
        return NULL;
    }
    es_yaml *node = ES_NEW(b->arena, es_yaml);
    es_name name = anchor_of(&b->event);
    weight before = b->total;
    unsigned deepest_before = b->deepest;

    node->line = (uint32_t)b->event.start_mark.line + 1;
    node->column = (uint32_t)b->event.start_mark.column + 1;
    b->deepest = 0;
    if (!charge(b, (weight){.values = 1}, depth) ||
        !(b->event.type == YAML_SCALAR_EVENT ? fill_scalar(b, node) : fill_collection(b, node, depth)))
        return NULL;
    if (name) {
        anchor *made = ES_NEW(b->arena, anchor);

        *made = (anchor){node, {b->total.values - before.values, b->total.bytes - before.bytes}, b->deepest - depth};
        es_map_put(b->arena, &b->anchors, name, made);
    }
    if (deepest_before > b->deepest)
        b->deepest = deepest_before;
    return node;
}

static bool build_stream(builder *b, const es_yaml **out)
{
    static const es_yaml nothing = {.kind = ES_YAML_NULL, .line = 1, .column = 1};
    const es_yaml *root = &nothing;

    if (!advance(b)) /* to the stream's start */
        return false;
    if (!advance(b))
        return false;
    while (b->event.type == YAML_DOCUMENT_START_EVENT) {
        size_t line = b->event.start_mark.line + 1;
        const es_yaml *node = advance(b) ? build_node(b, 1) : NULL;

        if (!node || !advance(b))
            return false;
        if (node->kind == ES_YAML_NULL)
            continue;
        if (root != &nothing) {
            es_error_set(b->err, "a second YAML document starts here; remove the \"---\"");
            return fail_at(b, line);
        }
        root = node;
    }
    *out = root;
    return true;
}

bool es_document_parse(es_arena *arena, const char *file, const char *bytes, size_t size, const es_yaml **out,
                       es_error *err)
{
    builder b = {.arena = arena, .file = file, .bytes = bytes, .size = size, .err = err};

    if (!yaml_parser_initialize(&b.parser))
        return es_error_set(err, "%s: out of memory", file);
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)bytes, size);
    bool ok = build_stream(&b, out);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    return ok;
}

const es_yaml *es_document_find(const es_yaml *mapping, const char *key)
{
    for (uint32_t i = 0; i < mapping->children.count; i += 2)
        if (strcmp(mapping->children.items[i]->text, key) == 0)
            return mapping->children.items[i + 1];
    return NULL;
}

uint64_t es_document_digest(uint64_t digest, const es_yaml *node)
{
    if (node->kind == ES_YAML_TEXT)
        return es_digest_text(digest, node->text);
    digest = es_digest_number(digest, (uint64_t)node->children.count << 8 | node->kind);
    ES_EACH(child, &node->children)
        digest = es_document_digest(digest, *child);
    return digest;
}
